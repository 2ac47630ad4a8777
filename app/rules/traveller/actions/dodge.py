"""The driver's reaction: asked for in the attacker's turn, before the dice, unless a standing order answers."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field

from app.rules.command import Command, Id
from app.rules.entries import Chance, Event
from app.rules.procedure import Decision
from app.rules.refusals import Refusal
from app.rules.traveller.actions.base import own_crew
from app.rules.traveller.checks import chance
from app.rules.traveller.crew import Crew, StandingOrder, at_station
from app.rules.traveller.gunnery import Solution
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.vehicle import Vehicle

ORDERS: dict[StandingOrder, str] = {
    "ask": "will ask before dodging",
    "always": "will always dodge",
    "never": "will never dodge",
}


@dataclass(frozen=True, kw_only=True)
class DodgeDecision(Decision):
    kind = "dodge"

    driver: str


def able_driver(fight: Fight, vehicle: Vehicle) -> Crew | None:
    driver = at_station(fight, vehicle, "driver")
    return driver if driver and vehicle.speed and not driver.stalled else None


def offer_dodge(play: Fighting, attacker: Vehicle, target: Vehicle, solution: Solution) -> None:
    driver = able_driver(play, target)
    if driver and driver.dodge == "always":
        _dodge(play, driver)
    elif driver and driver.dodge == "ask":
        question = f"{attacker.name} is firing on {target.name}. Does the driver dodge?"
        seen_by = tuple(side for side in target.seen_by if side in attacker.seen_by)
        dms = solution.shared + list(solution.weapons.values())[-1]
        chances = (
            Chance(label="hit if you dodge", chance=chance(play.rules, [*dms, play.rules.dm("dodge")])),
            Chance(label="hit if you hold steady", chance=chance(play.rules, dms)),
        )
        asked = DodgeDecision(
            id=play.new_id(), side=target.side, question=question, seen_by=seen_by, chances=chances, driver=driver.id
        )
        play.ask(asked)
        text = f"{attacker.name} lays its guns on {target.name}."
        play.log(Event(kind="note", text=text, side=attacker.side), seen_by)


def _dodge(play: Fighting, driver: Crew) -> None:
    """The cost lasts to the end of the driver's next turn, and stacks."""
    slowed = driver.slowed + play.rules.reaction_initiative
    play.put(replace(driver, reactions=driver.reactions + 1, slowed=slowed, aim=0))
    play.put(replace(play.get(Vehicle, driver.vehicle), dodging=True))
    play.log(Event(kind="note", text=f"{driver.name} dodges.", side=driver.side), driver.seen_by)


class Dodge(Command):
    """Answers an attack. A dodge gives the attacker −1, and costs the driver 2 Initiative and −1 DM for a round."""

    type: Literal["dodge"]
    decision: Id
    dodge: bool
    remember: bool = Field(default=False, description="Make this answer the driver's standing order.")

    def odds(self, game: Fight) -> None:
        game.decision(DodgeDecision, self.decision)

    def apply(self, play: Fighting) -> None:
        driver = play.get(Crew, play.answer(DodgeDecision, self.decision).driver)
        if self.remember:
            driver = play.put(replace(driver, dodge="always" if self.dodge else "never"))
        if self.dodge:
            _dodge(play, driver)


class SetStandingOrder(Command):
    """At any time: whether a driver dodges always, never, or asks."""

    type: Literal["standing_order"]
    crew: Id
    dodge: StandingOrder

    def odds(self, game: Fight) -> None:
        crew = own_crew(game, self.crew)
        if "driver" not in crew.stations:
            raise Refusal(f"Only a driver dodges for a vehicle, and {crew.name} is not one.")

    def apply(self, play: Fighting) -> None:
        self.odds(play)
        crew = play.get(Crew, self.crew)
        play.put(replace(crew, dodge=self.dodge))
        play.log(Event(kind="note", text=f"{crew.name} {ORDERS[self.dodge]}.", side=crew.side), [crew.side])
