"""Devices on the field: cannons, which stand on the map, and those that are carried."""

from dataclasses import dataclass, replace
from typing import Any, NotRequired, Self

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.geometry.plane import Point
from app.rules.hawkmoon.catalogue import Device, Flaw
from app.rules.hawkmoon.skirmish.figures import Figure
from app.rules.hawkmoon.skirmish.tables import Fight
from app.rules.hawkmoon.stock import Item
from app.rules.ruleset import UnitView
from app.rules.state import Entity


class FlawView(TypedDict):
    name: str
    text: str
    house: bool


class Workings(TypedDict):
    """What only its own side knows."""

    ammunition: int
    capacity: int
    range: float
    shots: int
    cracked: bool
    ready: int
    flaws: list[FlawView]


class CarriedView(TypedDict):
    name: str
    side: str
    device: str
    broken: bool
    user: NotRequired[str]
    worn: NotRequired[bool]
    """In place of its user's armour."""
    workings: NotRequired[Workings]


class CannonView(CarriedView, UnitView):
    heading: float


@dataclass(frozen=True, kw_only=True)
class Gear(Entity):
    name: str
    side: str
    device: Device
    item: Item
    user: str = ""
    """Who carries it; for a cannon, who last fired it."""
    ready: int = 0
    """The first round in which it can be used again."""

    @property
    def faults(self) -> tuple[Flaw, ...]:
        return self.item.faults(self.device)

    @property
    def range(self) -> float:
        return self.item.range(self.device)

    @property
    def worn(self) -> bool:
        return self.device.effect == "ward" and not self.item.broken

    def with_item(self, **changes: Any) -> Self:
        return replace(self, item=replace(self.item, **changes))

    def described(self, audience: Audience) -> CarriedView:
        view = CarriedView(name=self.name, side=self.side, device=self.device.id, broken=self.item.broken)
        if self.user:
            view["user"] = self.user
        if self.worn:
            view["worn"] = True
        if audience.is_on(self.side):
            view["workings"] = Workings(
                ammunition=self.item.ammunition,
                capacity=self.item.capacity(self.device),
                range=self.range,
                shots=self.item.shots,
                cracked=self.item.cracked,
                ready=self.ready,
                flaws=[FlawView(name=flaw.name, text=flaw.text, house=flaw.house) for flaw in self.faults],
            )
        return view


@dataclass(frozen=True, kw_only=True)
class Carried(Gear):
    kind = "carried"
    section = "carried"

    def view(self, audience: Audience) -> CarriedView:
        return self.described(audience)


@dataclass(frozen=True, kw_only=True)
class Cannon(Gear):
    kind = "cannon"
    section = "units"

    position: Point
    heading: float

    def view(self, audience: Audience) -> CannonView:
        return CannonView(**self.described(audience), position=self.position, heading=self.heading)


def _by_name(gear: Gear) -> tuple[str, str]:
    return gear.name, gear.id


def at_hand(fight: Fight, figure: Figure) -> list[Gear]:
    """What it carries, and its side's cannons beside it."""

    def has(gear: Gear) -> bool:
        if isinstance(gear, Cannon):
            return gear.side == figure.side and figure.within(fight.rules.beside, gear.position)
        return gear.user == figure.id

    return sorted(filter(has, fight.all(Gear)), key=_by_name) if figure.human else []


def in_use(fight: Fight, figure: Figure) -> list[Gear]:
    """Those whose drawbacks it suffers."""
    return [gear for gear in at_hand(fight, figure) if gear.user == figure.id]


def all_gear(fight: Fight, side: str) -> list[Gear]:
    return sorted((gear for gear in fight.all(Gear) if gear.side == side), key=_by_name)


def where(fight: Fight, gear: Gear) -> Point:
    return gear.position if isinstance(gear, Cannon) else fight.get(Figure, gear.user).position
