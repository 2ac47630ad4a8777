"""Actions open to anyone, and those that change the order of play."""

import math
from dataclasses import replace
from typing import Literal

from pydantic import Field, StrictInt

from app.rules.command import Command, Id
from app.rules.entries import Event, signed
from app.rules.geometry.plane import ahead
from app.rules.refusals import Refusal
from app.rules.traveller.actions.base import Attempt, CheckAction, CrewAction, note, vehicle_of
from app.rules.traveller.care import first_aid_dms, give_first_aid, mend, mendable, repair_dms
from app.rules.traveller.character import seen_character
from app.rules.traveller.checks import Check, skill_dms
from app.rules.traveller.crew import Crew, own_crew, team_of
from app.rules.traveller.sight import Smoke
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.turns import end_turn, next_turn, turn, up
from app.rules.traveller.units import Unit, Vehicle


def seen_crew(fight: Fight, crew: Crew, key: str) -> Crew:
    """Someone that a command names, as the doer's side knows them."""
    return fight.get(Crew, seen_character(fight.as_side(crew.side), key).id)


def ally(fight: Fight, crew: Crew, key: str) -> Crew:
    other = seen_crew(fight, crew, key)
    if other.side != crew.side:
        raise Refusal(f"{other.name} is not on your side.")
    return other


def require_beside(fight: Fight, crew: Crew, unit: Unit) -> None:
    if math.dist(fight.get(Unit, crew.unit).position, unit.position) > fight.rules.beside:
        raise Refusal(f"{crew.name} must be within {fight.rules.beside:g} m of {unit.name}.")


def shift_initiative(play: Fighting, crew: Crew, by: int) -> None:
    """To the end of their next turn. A team keeps together."""
    for member in team_of(play, play.get(Crew, crew.id)):
        play.put(replace(member, shifted=member.shifted + by))


class WholeTurn(CrewAction):
    """For a team, the turn of them all. It names the round, so that a late click cannot take a later turn."""

    cost = "free"
    program = ""

    round: StrictInt

    def check(self, fight: Fight) -> Crew:
        crew = self.doer(fight)
        if self.round != turn(fight).round:
            raise Refusal(f"This is round {turn(fight).round}, not that one.")
        return crew


class EndTurn(WholeTurn):
    """End the turn of a crew member, or of their whole team."""

    type: Literal["end_turn"]

    def apply(self, play: Fighting) -> None:
        crew = self.check(play)
        note(play, crew, f"{crew.team or crew.name} ends the turn.")
        end_turn(play)


class Delay(CrewAction):
    """Before doing anything, once a round: act just after someone else, and keep that count."""

    cost = "free"
    program = ""

    type: Literal["delay"]
    after: Id

    def check(self, fight: Fight) -> tuple[Crew, Crew]:
        crew = self.doer(fight)
        other = seen_crew(fight, crew, self.after)
        if any(each.delayed or each.significant_spent or each.minors_spent for each in up(fight)):
            raise Refusal("One can delay only once a round, and before doing anything.")
        if other.acted or not other.fighting or other.id in turn(fight).up:
            raise Refusal(f"{other.name} is not still to act this round.")
        return crew, other

    def apply(self, play: Fighting) -> None:
        crew, other = self.check(play)
        ties = (*other.ties[:-1], other.ties[-1] - 1)
        for each in team_of(play, crew):
            initiative = other.count - (each.count - (each.initiative or 0))
            play.put(replace(each, initiative=initiative, ties=ties, delayed=True))
        note(play, crew, f"{crew.team or crew.name} delays to {other.count}.")
        next_turn(play)


class Hasten(Command):
    """At any time, for the next round: +2 Initiative, and −1 on every check."""

    type: Literal["hasten"]
    crew: Id
    hasten: bool = True

    def odds(self, game: Fight) -> None:
        own_crew(game, self.crew)

    def apply(self, play: Fighting) -> None:
        crew = own_crew(play, self.crew)
        for each in team_of(play, crew):
            play.put(replace(each, hasten=self.hasten))
        text = f"{crew.team or crew.name} will {'hasten' if self.hasten else 'not hasten'} next round."
        play.log(Event(kind="note", text=text, side=crew.side), [crew.side])


class Lead(CheckAction):
    """Significant: the Effect of a Leadership check goes on one ally's Initiative for a round."""

    type: Literal["lead"]
    ally: Id

    def attempt(self, fight: Fight, crew: Crew) -> Attempt:
        other = ally(fight, crew, self.ally)
        if other.id in turn(fight).up or not other.fighting:
            raise Refusal("Lead someone else, who is still in the fight.")
        if other.unit != crew.unit and not (crew.comms and other.comms):
            raise Refusal(f"{crew.name} is out of contact with {other.name}.")
        dms, name = skill_dms(fight, crew, ["Leadership"], "SOC"), other.team or other.name
        notes = [f"The Effect, good or bad, goes on {name}'s Initiative until their next turn is over."]
        return Attempt("Leadership", f"{crew.name} gives orders", dms, {"speeds them up": 1}, notes)

    def outcome(self, play: Fighting, crew: Crew, check: Check) -> str:
        shift_initiative(play, play.get(Crew, self.ally), check.effect)
        return f"{signed(check.effect)} Initiative"


class FirstAid(CheckAction):
    """Significant: a Medic check heals twice its Effect, once for each wounding."""

    type: Literal["first_aid"]
    patient: Id

    def attempt(self, fight: Fight, crew: Crew) -> Attempt:
        patient = ally(fight, crew, self.patient)
        require_beside(fight, crew, fight.get(Unit, patient.unit))
        deed = f"{crew.name} treats {patient.name}"
        return Attempt(deed, deed, first_aid_dms(fight, crew, patient), {"heals": 1})

    def outcome(self, play: Fighting, crew: Crew, check: Check) -> str:
        return give_first_aid(play, self.patient, check.effect)


class Repair(CheckAction):
    """Significant: a Mechanic check mends one hit on a system of one's own vehicle, or one Hull."""

    type: Literal["repair"]
    part: Id = Field(description="A key of the vehicle's `damage`, or `Hull`.")

    def attempt(self, fight: Fight, crew: Crew) -> Attempt:
        vehicle = vehicle_of(fight, crew, working=False)
        dms = repair_dms(fight, crew, vehicle, self.part)
        return Attempt("Repair", f"{crew.name} works on the {mendable(vehicle)[self.part]}", dms, {"mends it": 0})

    def outcome(self, play: Fighting, crew: Crew, check: Check) -> str:
        return mend(play, crew.unit, self.part, check.effect)


class FightFire(CheckAction):
    """Significant: a Mechanic check puts the vehicle's fire out."""

    type: Literal["fight_fire"]

    def attempt(self, fight: Fight, crew: Crew) -> Attempt:
        vehicle = vehicle_of(fight, crew, working=False)
        if not vehicle.burning:
            raise Refusal(f"{vehicle.name} is not on fire.")
        dms = skill_dms(fight, crew, ["Mechanic"], None)
        return Attempt("Fight the fire", f"{crew.name} fights the fire", dms, {"puts it out": 0})

    def outcome(self, play: Fighting, crew: Crew, check: Check) -> str:
        play.put(replace(play.get(Vehicle, crew.unit), burning=not check.success))
        return "the fire is out" if check.success else "it burns on"


class MakeSmoke(CrewAction):
    """Significant: a cloud just ahead, from the vehicle's dischargers or a grenade."""

    cost = "significant"

    type: Literal["smoke"]

    def check(self, fight: Fight) -> Crew | Vehicle:
        crew = self.doer(fight)
        holder = vehicle_of(fight, crew, working=False) if crew.vehicle else crew
        if not holder.smoke:
            raise Refusal(f"{holder.name} has no smoke.")
        return holder

    def apply(self, play: Fighting) -> None:
        holder = self.check(play)
        play.put(replace(holder, smoke=holder.smoke - 1))
        crew, tables = self.spend(play), play.rules
        unit = play.get(Unit, crew.unit)
        centre = ahead(unit.position, unit.heading, tables.smoke_radius)
        play.put(Smoke(id=play.new_id(), position=centre, radius=tables.smoke_radius, rounds=tables.smoke_rounds))
        note(play, crew, f"{unit.name} makes smoke.")
        play.reveals()
