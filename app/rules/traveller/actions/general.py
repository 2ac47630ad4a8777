"""Actions open to any station."""

from dataclasses import replace
from typing import Literal

from pydantic import StrictInt

from app.rules.command import Odds
from app.rules.entries import Event, Modifier
from app.rules.refusals import Refusal
from app.rules.traveller.actions.base import CrewAction
from app.rules.traveller.checks import Check, check_odds, skill_dms
from app.rules.traveller.crew import Crew
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.turns import end_turn, turn
from app.rules.traveller.vehicle import Vehicle


class EndTurn(CrewAction):
    """It names the round, so that a late click cannot end a later turn."""

    cost = "free"

    type: Literal["end_turn"]
    round: StrictInt

    def check(self, fight: Fight) -> tuple[Crew, Vehicle]:
        checked = super().check(fight)
        if self.round != turn(fight).round:
            raise Refusal(f"This is round {turn(fight).round}, not that one.")
        return checked

    def apply(self, play: Fighting) -> None:
        crew, _ = self.check(play)
        play.log(Event(kind="note", text=f"{crew.name} ends the turn.", side=crew.side), crew.seen_by)
        end_turn(play, crew)


class FightFire(CrewAction):
    """Significant: a Mechanic check puts the vehicle's fire out."""

    cost = "significant"

    type: Literal["fight_fire"]

    def check(self, fight: Fight) -> tuple[Crew, Vehicle]:
        crew, vehicle = super().check(fight)
        if not vehicle.burning:
            raise Refusal(f"{vehicle.name} is not on fire.")
        return crew, vehicle

    def odds(self, game: Fight) -> Odds:
        crew, _ = self.check(game)
        return check_odds(game.rules, "Fight the fire", _mechanic_dms(game, crew), {"puts it out": 0})

    def apply(self, play: Fighting) -> None:
        crew, vehicle = self.check(play)
        check = Check.rolled(play, "Mechanic", _mechanic_dms(play, crew))
        self.spend(play, crew)
        play.put(replace(vehicle, burning=not check.success))
        verdict = "the fire is out" if check.success else "it burns on"
        play.log(check.event(crew.side, f"{crew.name} fights the fire", verdict), crew.seen_by)


def _mechanic_dms(fight: Fight, crew: Crew) -> list[Modifier]:
    return skill_dms(fight, crew, ["Mechanic"], None)
