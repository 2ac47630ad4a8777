"""What stands behind a side's counters: its chain of command, stocks, air points and standing orders."""

from dataclasses import dataclass
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.geometry.hexes import Hex
from app.rules.goss.tables import Battle
from app.rules.goss.unit import Unit
from app.rules.state import Entity

Echelon = Literal["army", "corps", "division"]
DefensiveFire = Literal["ask", "attackers", "hold"]
Exploiting = Literal["ask", "pass"]
TakingHits = Literal["ask", "advised", "stand", "retreat"]


class FormationView(TypedDict):
    name: str
    side: str
    order: int
    echelon: Echelon
    mechanised: bool
    parent: NotRequired[str]
    adv: NotRequired[int]
    ammunition: NotRequired[int]
    fuel: NotRequired[int]
    trucks: NotRequired[int]


@dataclass(frozen=True, kw_only=True)
class Formation(Entity):
    """Units that belong straight to a corps or an army are its assets."""

    kind = "formation"
    section = "formations"

    name: str
    side: str
    order: int
    echelon: Echelon
    parent: str | None
    mechanised: bool = False
    adv: int = 0
    """Of a corps, or of an army for its own guns."""
    ammunition: int = 0
    fuel: int = 0
    trucks: int = 0
    delivered: bool = False

    def view(self, audience: Audience) -> FormationView | None:
        if not audience.is_on(self.side):
            return None
        view = FormationView(
            name=self.name, side=self.side, order=self.order, echelon=self.echelon, mechanised=self.mechanised
        )
        if self.parent:
            view["parent"] = self.parent
        if self.adv:
            view["adv"] = self.adv
        if self.echelon == "army":
            view.update({"ammunition": self.ammunition, "fuel": self.fuel, "trucks": self.trucks})
        return view


def chain(battle: Battle, formation: str) -> list[Formation]:
    """From it up to its army."""
    links = [battle.get(Formation, formation)]
    while parent := links[-1].parent:
        links.append(battle.get(Formation, parent))
    return links


def army_of(battle: Battle, unit: Unit) -> Formation:
    return chain(battle, unit.command)[-1]


def adv_of(battle: Battle, unit: Unit) -> int:
    return next(link.adv for link in chain(battle, unit.command) if link.adv)


def formations(battle: Battle, side: str) -> list[Formation]:
    return sorted((each for each in battle.all(Formation) if each.side == side), key=lambda each: each.order)


def headquarters(battle: Battle, formation: str) -> Unit | None:
    """Its own, or failing that the next one up."""
    return next((hq for link in chain(battle, formation) for hq in battle.filed(Unit, f"headquarters {link.id}")), None)


class StaffView(TypedDict):
    side: str
    air_a_day: int
    air_for_pm: int
    air: int
    steps_lost: int
    defensive_fire: DefensiveFire
    exploitation: Exploiting
    hits: TakingHits
    sources: list[Hex]


@dataclass(frozen=True, kw_only=True)
class Staff(Entity):
    kind = "staff"
    section = "staffs"

    side: str
    sources: tuple[Hex, ...]
    zone: tuple[Hex, Hex] | None
    """Opposite corners of where it may set up."""
    # The enemy knows what arms a side began with, so a step that needs one that it never had can be passed over.
    air_a_day: int
    longest_range: int
    """Of its guns ashore."""
    has_guns: bool
    has_mechanised: bool
    nation: str = "US"
    """Of the units that the GM adds."""
    mustered: int = 0
    """How many units it has ever had."""
    air_for_pm: int = 0
    air: int = 0
    """Points that can still fly this turn."""
    steps_lost: int = 0
    defensive_fire: DefensiveFire = "ask"
    exploitation: Exploiting = "ask"
    hits: TakingHits = "ask"

    def view(self, audience: Audience) -> StaffView | None:
        if not audience.is_on(self.side):
            return None
        return StaffView(
            side=self.side,
            air_a_day=self.air_a_day,
            air_for_pm=self.air_for_pm,
            air=self.air,
            steps_lost=self.steps_lost,
            defensive_fire=self.defensive_fire,
            exploitation=self.exploitation,
            hits=self.hits,
            sources=list(self.sources),
        )


def staff_id(side: str) -> str:
    return f"staff-{side}"


def staff(battle: Battle, side: str) -> Staff:
    return battle.get(Staff, staff_id(side))
