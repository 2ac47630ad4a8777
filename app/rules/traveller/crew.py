"""A character in a fight: their place in the round, and what each audience sees of them."""

from dataclasses import dataclass
from typing import Literal, NotRequired

from app.rules.audience import Audience
from app.rules.state import Projection
from app.rules.traveller.character import Character, CharacterView, own_character
from app.rules.traveller.design import Station
from app.rules.traveller.tables import Fight
from app.rules.traveller.units import Unit, Vehicle

StandingOrder = Literal["ask", "always", "never"]
UNTOLD = -1000
"""In a rank, in place of an order of joining: below any real one."""


class CrewView(CharacterView):
    """Past `team`, only for their own side."""

    side: str
    order: int
    fighting: bool
    acted: bool
    stalled: bool
    initiative: NotRequired[int]
    rank: NotRequired[list[int]]
    """Highest first: Initiative, then what breaks ties."""
    team: NotRequired[str]
    significant: NotRequired[int]
    minors: NotRequired[int]
    aim: NotRequired[int]
    dodge: NotRequired[StandingOrder]
    comms: NotRequired[bool]
    hasten: NotRequired[bool]
    ready: NotRequired[str]


@dataclass(frozen=True, kw_only=True)
class Crew(Character):
    kind = "crew"

    side: str
    seen_by: tuple[str, ...]
    order: int
    """Of joining, among their own side."""
    figure: str | None = None
    """Their unit when they are on foot."""
    team: str | None = None
    """The name of those with whom they share one entry in the order, and one turn."""
    ai: bool = False
    offline: bool = False
    ready: str | None = None
    """The personal weapon in their hands."""
    dodge: StandingOrder = "ask"
    comms: bool = True
    initiative: int | None = None
    ties: tuple[int, ...] = ()
    tactics: int = 0
    hasten: bool = False
    """In the next round."""
    aim: int = 0
    stalled: bool = False
    """They lose their next turn."""
    # These last to the end of their next turn.
    reactions: int = 0
    shifted: int = 0
    """Initiative gained from Leadership, or lost to reactions."""
    # These last for the round.
    acted: bool = False
    significant_spent: bool = False
    minors_spent: int = 0
    hastened: int = 0
    delayed: bool = False
    maintained: bool = False

    @property
    def unit(self) -> str:
        unit = self.vehicle or self.figure
        assert unit, "everyone in a fight is aboard or on foot"
        return unit

    @property
    def fighting(self) -> bool:
        return self.conscious and not self.offline

    @property
    def penalties(self) -> dict[str, int]:
        return {"reaction": self.reactions, "hasten": self.hastened > 0}

    @property
    def count(self) -> int:
        return (self.initiative or 0) + self.tactics * self.comms + self.hastened + self.shifted

    @property
    def rank(self) -> tuple[int, ...]:
        return self.count, *self.ties

    # One significant and one minor action, or three minors.

    @property
    def significant_left(self) -> int:
        return int(not self.significant_spent and self.minors_spent <= 1)

    @property
    def minors_left(self) -> int:
        return (1 if self.significant_spent else 3) - self.minors_spent

    def visible_to(self, audience: Audience) -> bool:
        return audience.sees(self.seen_by)

    def view(self, audience: Audience) -> Projection | None:
        if not self.visible_to(audience):
            return None
        own = audience.is_on(self.side)
        view = {
            **self.in_a_fight(audience, self.side),
            "unit": self.unit,
            "side": self.side,
            "order": self.order if own else 0,
            "fighting": self.fighting,
            "acted": self.acted,
            "stalled": self.stalled,
        }
        if self.initiative is not None:
            *first, joined, after = self.rank
            # The order of joining would count the hidden. One who has delayed carries someone else's.
            view |= {"initiative": self.count, "rank": [*first, joined if own and not after else UNTOLD, after]}
        if self.team:
            view["team"] = self.team
        if own:
            view |= {"significant": self.significant_left, "minors": self.minors_left, "aim": self.aim}
            view |= {"dodge": self.dodge, "comms": self.comms, "hasten": self.hasten}
            view |= {"ready": self.ready} if self.ready else {}
        return view


def everyone(fight: Fight) -> list[Crew]:
    """In the order of joining: side by side, as the scenario lists them."""
    sides = fight.sides
    return sorted(fight.all(Crew), key=lambda crew: (sides.index(crew.side), crew.order))


def aboard(fight: Fight, vehicle: Vehicle) -> list[Crew]:
    return sorted(fight.filed(Crew, f"aboard {vehicle.id}"), key=lambda crew: crew.order)


def people_of(fight: Fight, unit: Unit) -> list[Crew]:
    return aboard(fight, unit) if isinstance(unit, Vehicle) else [fight.get(Crew, getattr(unit, "crew", ""))]


def at_station(fight: Fight, vehicle: Vehicle, station: Station) -> Crew | None:
    return next(
        (crew for crew in aboard(fight, vehicle) if station in crew.stations and crew.fighting and not crew.ai), None
    )


def team_of(fight: Fight, crew: Crew) -> list[Crew]:
    return (
        [each for each in everyone(fight) if (each.side, each.team) == (crew.side, crew.team)] if crew.team else [crew]
    )


def own_crew(fight: Fight, key: str) -> Crew:
    return fight.get(Crew, own_character(fight, key).id)
