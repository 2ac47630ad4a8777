"""The action economy: who may act, and what it costs them."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from pydantic import Field

from app.rules.command import Command, Id, Odds
from app.rules.entries import Event, Modifier
from app.rules.procedure import Decision
from app.rules.refusals import Refusal
from app.rules.traveller.checks import Check, check_odds
from app.rules.traveller.crew import Crew, own_crew
from app.rules.traveller.design import Station
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.turns import turn
from app.rules.traveller.units import Figure, Vehicle

Cost = Literal["significant", "minor", "free"]


def note(play: Fighting, crew: Crew, text: str) -> None:
    play.log(Event(kind="note", text=text, side=crew.side), crew.seen_by)


def vehicle_of(fight: Fight, crew: Crew, *, working: bool = True) -> Vehicle:
    if crew.vehicle is None:
        raise Refusal(f"{crew.name} is on foot.")
    vehicle = fight.get(Vehicle, crew.vehicle)
    if working and not vehicle.active:
        raise Refusal(f"{vehicle.name} is {vehicle.condition}.")
    return vehicle


def figure_of(fight: Fight, crew: Crew) -> Figure:
    if crew.figure is None:
        raise Refusal(f"{crew.name} is not on foot.")
    return fight.get(Figure, crew.figure)


class CrewAction(Command):
    """Something done in one's own turn. `check` alone decides what is legal, for offers, odds and the act itself."""

    cost: ClassVar[Cost]
    stations: ClassVar[tuple[Station, ...]] = ()
    """Someone aboard a vehicle must be at one of these, if any are named."""
    program: ClassVar[str | None] = None
    """What a Booster AI that is a character needs for it: an Expert program, or "" for none. Unset, it cannot."""

    crew: Id = Field(description="The crew member whose turn it is.")

    def check(self, fight: Fight) -> object:
        return self.doer(fight)

    def doer(self, fight: Fight) -> Crew:
        crew = own_crew(fight, self.crew)
        if not turn(fight).round:
            raise Refusal("Roll Initiative first.")
        if fight.all(Decision):
            raise Refusal("A decision must be made first.")
        if crew.id not in turn(fight).up or not crew.fighting:
            raise Refusal(f"It is not {crew.name}'s turn.")
        self.check_able(fight, crew)
        return crew

    def check_able(self, fight: Fight, crew: Crew) -> None:
        if crew.ai and (self.program is None or (self.program and self.program not in crew.skills)):
            raise Refusal("The Booster AI has no program for that.")
        if crew.vehicle and self.stations and set(self.stations).isdisjoint(crew.stations):
            raise Refusal(f"{crew.name} is not at the {' or '.join(self.stations)} station.")
        if self.cost == "significant" and not crew.significant_left:
            raise Refusal(f"{crew.name} has no significant action left.")
        if self.cost == "minor" and not crew.minors_left:
            raise Refusal(f"{crew.name} has no minor action left.")

    def spend(self, play: Fighting, times: int = 1) -> Crew:
        """Doing anything but aim again loses one's aim."""
        crew = play.get(Crew, self.crew)
        significant = crew.significant_spent or self.cost == "significant"
        minors = crew.minors_spent + times * (self.cost == "minor")
        return play.put(replace(crew, significant_spent=significant, minors_spent=minors, aim=0))

    def odds(self, game: Fight) -> Odds | None:
        self.check(game)
        return None


class BoosterAction(CrewAction):
    """A minor action that the Booster AI can take instead, once a round, in any of its crew's turns."""

    cost = "minor"
    program = ""

    booster: bool = Field(default=False, description="The Booster AI does it, at no cost to the crew member.")

    def check_able(self, fight: Fight, crew: Crew) -> None:
        if not self.booster:
            return super().check_able(fight, crew)
        vehicle = vehicle_of(fight, crew)
        if not (vehicle.design.booster and vehicle.design.booster.intellect):
            raise Refusal(f"{vehicle.name} has no Booster AI running Intellect.")
        if fight.rules.options.booster_as_character:
            raise Refusal("At this table the Booster AI acts in a turn of its own.")
        if not vehicle.booster_online:
            raise Refusal(f"{vehicle.name}'s Booster AI is offline.")
        if vehicle.booster_acted:
            raise Refusal(f"{vehicle.name}'s Booster AI has acted this round.")
        return None

    def spend(self, play: Fighting, times: int = 1) -> Crew:
        if not self.booster:
            return super().spend(play)
        crew = play.get(Crew, self.crew)
        play.put(replace(play.get(Vehicle, crew.unit), booster_acted=True))
        return crew

    def by(self, fight: Fight, crew: Crew) -> str:
        return f"{fight.get(Vehicle, crew.unit).name}'s Booster AI" if self.booster else crew.name


@dataclass(frozen=True)
class Attempt:
    title: str
    deed: str
    """For the log, with who does it."""
    dms: list[Modifier]
    effects: dict[str, int]
    """Labels for the chance of at least these Effects."""
    notes: list[str] = field(default_factory=list)


class CheckAction(CrewAction):
    """An action that is one check."""

    cost: ClassVar[Cost] = "significant"

    def attempt(self, fight: Fight, crew: Crew) -> Attempt:
        raise NotImplementedError

    def outcome(self, play: Fighting, crew: Crew, check: Check) -> str:
        """Apply it, and say in a few words what came of it."""
        raise NotImplementedError

    def needs(self, fight: Fight, crew: Crew, attempt: Attempt) -> int:
        """The least Effect that does any good."""
        return min(attempt.effects.values())

    def check(self, fight: Fight) -> Attempt:
        return self.attempt(fight, self.doer(fight))

    def odds(self, game: Fight) -> Odds:
        attempt = self.check(game)
        return check_odds(game.rules, attempt.title, attempt.dms, attempt.effects, attempt.notes)

    def apply(self, play: Fighting) -> None:
        attempt = self.check(play)
        check, crew = Check.rolled(play, attempt.title, attempt.dms), self.spend(play)
        event = check.event(crew.side, attempt.deed, self.outcome(play, crew, check))
        play.log(event | {"success": check.effect >= self.needs(play, crew, attempt)}, crew.seen_by)
