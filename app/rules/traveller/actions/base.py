"""The action economy: who may act, and what it costs them."""

from dataclasses import replace
from typing import ClassVar, Literal

from pydantic import Field

from app.rules.command import Command, Id, Odds
from app.rules.procedure import Decision
from app.rules.refusals import Refusal, Unknown
from app.rules.traveller.crew import Crew, Station
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.turns import turn
from app.rules.traveller.vehicle import Vehicle

Cost = Literal["significant", "minor", "free"]


def own_crew(fight: Fight, key: str) -> Crew:
    crew = fight.find(Crew, key)
    if crew is None or not fight.actor.audience.sees(crew.seen_by):
        raise Unknown("There is no such crew member.")
    fight.require_side(crew.side)
    return crew


class CrewAction(Command):
    """Something done in one's own turn. `check` alone decides what is legal, for offers, odds and the act itself."""

    cost: ClassVar[Cost]
    station: ClassVar[Station | None] = None

    crew: Id = Field(description="The crew member whose turn it is.")

    def check(self, fight: Fight) -> tuple[Crew, Vehicle]:
        crew = own_crew(fight, self.crew)
        if not turn(fight).round:
            raise Refusal("Roll Initiative first.")
        if fight.all(Decision):
            raise Refusal("A decision must be made first.")
        if turn(fight).crew != crew.id:
            raise Refusal(f"It is not {crew.name}'s turn.")
        vehicle = fight.get(Vehicle, crew.vehicle)
        self.check_doer(crew, vehicle)
        return crew, vehicle

    def check_doer(self, crew: Crew, vehicle: Vehicle) -> None:
        if self.station and self.station not in crew.stations:
            raise Refusal(f"{crew.name} is not at the {self.station} station.")
        if self.cost == "significant" and not crew.significant_left:
            raise Refusal(f"{crew.name} has no significant action left.")
        if self.cost == "minor" and not crew.minors_left:
            raise Refusal(f"{crew.name} has no minor action left.")

    def spend(self, play: Fighting, crew: Crew) -> None:
        """Doing anything but aim again loses one's aim."""
        significant = crew.significant_spent or self.cost == "significant"
        minors = crew.minors_spent + (self.cost == "minor")
        play.put(replace(crew, significant_spent=significant, minors_spent=minors, aim=0))

    def odds(self, game: Fight) -> Odds | None:
        self.check(game)
        return None


class BoosterAction(CrewAction):
    """A minor action that the Booster AI can take instead, once a round, in any of its crew's turns."""

    cost = "minor"

    booster: bool = Field(default=False, description="The Booster AI does it, at no cost to the crew member.")

    def check_doer(self, crew: Crew, vehicle: Vehicle) -> None:
        if not self.booster:
            super().check_doer(crew, vehicle)
        elif not (vehicle.design.booster and vehicle.design.booster.intellect):
            raise Refusal(f"{vehicle.name} has no Booster AI running Intellect.")
        elif not vehicle.booster_online:
            raise Refusal(f"{vehicle.name}'s Booster AI is offline.")
        elif vehicle.booster_acted:
            raise Refusal(f"{vehicle.name}'s Booster AI has acted this round.")

    def spend(self, play: Fighting, crew: Crew) -> None:
        if self.booster:
            play.put(replace(play.get(Vehicle, crew.vehicle), booster_acted=True))
        else:
            super().spend(play, crew)

    def doer(self, crew: Crew, vehicle: Vehicle) -> str:
        return f"{vehicle.name}'s Booster AI" if self.booster else crew.name
