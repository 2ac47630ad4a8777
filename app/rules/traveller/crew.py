"""A character at a station in a vehicle, and what each audience sees of them."""

from dataclasses import dataclass, replace
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.state import Entity
from app.rules.traveller.tables import Fight
from app.rules.traveller.vehicle import Vehicle

Station = Literal["commander", "gunner", "driver", "sensors"]
StandingOrder = Literal["ask", "always", "never"]
Health = Literal["unhurt", "wounded", "unconscious", "dead"]
PHYSICAL = ("STR", "DEX", "END")


class CrewView(TypedDict):
    name: str
    side: str
    unit: str
    order: int
    stations: list[Station]
    health: Health
    fighting: bool
    acted: bool
    stalled: bool
    initiative: NotRequired[int]
    dexterity: NotRequired[int]
    """Breaks ties in Initiative."""
    significant: NotRequired[int]
    minors: NotRequired[int]
    aim: NotRequired[int]
    dodge: NotRequired[StandingOrder]


@dataclass(frozen=True, kw_only=True)
class Crew(Entity):
    kind = "crew"
    section = "crew"

    name: str
    side: str
    seen_by: tuple[str, ...]
    vehicle: str
    order: int
    """Of joining, among their own side."""
    stations: tuple[Station, ...]
    characteristics: dict[str, int]
    """As wounds have left them."""
    skills: dict[str, int]
    published: tuple[str, ...] = ()
    wounded: bool = False
    knocked_out: bool = False
    """Their vehicle is out of the fight."""
    initiative: int | None = None
    acted: bool = False
    significant_spent: bool = False
    minors_spent: int = 0
    aim: int = 0
    reactions: int = 0
    slowed: int = 0
    """Initiative lost to reactions."""
    stalled: bool = False
    """They lose their next turn."""
    dodge: StandingOrder = "ask"

    @property
    def health(self) -> Health:
        spent = sum(self.characteristics[name] == 0 for name in PHYSICAL)
        return "dead" if spent == 3 else "unconscious" if spent == 2 else "wounded" if self.wounded else "unhurt"

    @property
    def fighting(self) -> bool:
        return not self.knocked_out and self.health in ("unhurt", "wounded")

    @property
    def count(self) -> int:
        """Their place in the order this round."""
        return (self.initiative or 0) - self.slowed

    # One significant and one minor action, or three minors.

    @property
    def significant_left(self) -> int:
        return int(not self.significant_spent and self.minors_spent <= 1)

    @property
    def minors_left(self) -> int:
        return (1 if self.significant_spent else 3) - self.minors_spent

    def hurt(self, damage: int) -> "Crew":
        """END first, then the higher of STR and DEX, which keeps them conscious longest."""
        scores = dict(self.characteristics)
        for name in ("END", *sorted(("STR", "DEX"), key=lambda name: -scores[name])):
            lost = min(damage, scores[name])
            scores[name] -= lost
            damage -= lost
        return replace(self, characteristics=scores, wounded=True)

    def view(self, audience: Audience) -> CrewView | None:
        if not audience.sees(self.seen_by):
            return None
        view = CrewView(
            name=self.name,
            side=self.side,
            unit=self.vehicle,
            order=self.order,
            stations=list(self.stations),
            health=self.health,
            fighting=self.fighting,
            acted=self.acted,
            stalled=self.stalled,
        )
        if self.initiative is not None:
            view.update({"initiative": self.count, "dexterity": self.characteristics["DEX"]})
        if audience.is_on(self.side):
            view.update({"significant": self.significant_left, "minors": self.minors_left, "aim": self.aim})
            if "driver" in self.stations:
                view["dodge"] = self.dodge
        return view


def everyone(fight: Fight) -> list[Crew]:
    """In the order of joining: side by side, as the scenario lists them."""
    sides = fight.sides
    return sorted(fight.all(Crew), key=lambda crew: (sides.index(crew.side), crew.order))


def aboard(fight: Fight, vehicle: Vehicle) -> list[Crew]:
    return sorted((crew for crew in fight.all(Crew) if crew.vehicle == vehicle.id), key=lambda crew: crew.order)


def at_station(fight: Fight, vehicle: Vehicle, station: Station) -> Crew | None:
    return next((crew for crew in aboard(fight, vehicle) if station in crew.stations and crew.fighting), None)
