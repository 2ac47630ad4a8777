"""Establishing, maintaining and jamming communications."""

from dataclasses import replace
from typing import Literal

from app.rules.entries import Event
from app.rules.refusals import Refusal
from app.rules.traveller.actions.base import Attempt, BoosterAction, CheckAction, vehicle_of
from app.rules.traveller.checks import Check, skill_dms
from app.rules.traveller.comms import Jam, jam_on, on_the_net
from app.rules.traveller.crew import Crew
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.turns import turn


class JamComms(CheckAction):
    """Significant: to the end of next round, any enemy link that is not maintained is lost as each round ends."""

    stations = ("sensors", "commander")
    program = "Comms"

    type: Literal["jam"]

    def attempt(self, fight: Fight, crew: Crew) -> Attempt:
        vehicle_of(fight, crew)
        notes = ["Enemies who do not maintain their comms lose them, with their task chain and Tactics bonus."]
        return Attempt(
            "Jam Communications", f"{crew.name} jams", skill_dms(fight, crew, ["Comms"], "EDU"), {"jams": 0}, notes
        )

    def outcome(self, play: Fighting, crew: Crew, check: Check) -> str:
        if not check.success:
            return "no effect"
        play.put(Jam(id=f"jam-{crew.side}", side=crew.side, effect=check.effect, lapses=turn(play).round + 1))
        return "the enemy is jammed"


class EstablishComms(CheckAction):
    """Significant: get a lost link back. While jammed, the Effect must beat the jammer's."""

    program = "Comms"

    type: Literal["establish_comms"]

    def attempt(self, fight: Fight, crew: Crew) -> Attempt:
        if crew.comms:
            raise Refusal(f"{crew.name} has comms.")
        notes = ["It is opposed by the jammer's Effect."] if jam_on(fight, crew.side) else []
        dms = skill_dms(fight, crew, ["Comms"], "EDU")
        return Attempt("Establish Communications", f"{crew.name} tries the radio", dms, {"succeeds": 0}, notes)

    def needs(self, fight: Fight, crew: Crew, attempt: Attempt) -> int:
        jam = jam_on(fight, crew.side)
        return jam.effect + 1 if jam else 0

    def outcome(self, play: Fighting, crew: Crew, check: Check) -> str:
        jam = jam_on(play, crew.side)
        if not check.success or (jam and check.effect <= jam.effect):
            return "still jammed" if jam else "no link"
        for each in on_the_net(play, crew):
            play.put(replace(each, comms=True, maintained=True))
        return "comms are back"


class MaintainComms(BoosterAction):
    """Minor: keep the link up through this round's jamming."""

    type: Literal["maintain_comms"]

    def check(self, fight: Fight) -> Crew:
        crew = self.doer(fight)
        if not (crew.comms and jam_on(fight, crew.side)) or crew.maintained:
            raise Refusal("There is no link that needs keeping up.")
        return crew

    def apply(self, play: Fighting) -> None:
        self.check(play)
        crew = self.spend(play)
        for each in on_the_net(play, crew):
            play.put(replace(each, maintained=True))
        play.log(Event(kind="note", text=f"{self.by(play, crew)} keeps the link up.", side=crew.side), [crew.side])
