"""What else is on the field: gates, and what a shot leaves behind."""

import math
from dataclasses import dataclass
from typing import NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.command import Ring, Sector
from app.rules.geometry.plane import Point
from app.rules.hawkmoon.skirmish.tables import Fight
from app.rules.state import Entity


class GateView(TypedDict):
    name: str
    side: str
    ends: tuple[Point, Point]
    open: bool


@dataclass(frozen=True, kw_only=True)
class Gate(Entity):
    """Barred, it is a wall to all but its own side."""

    kind = "gate"
    section = "gates"

    name: str
    side: str
    ends: tuple[Point, Point]
    open: bool = False

    @property
    def position(self) -> Point:
        (ax, ay), (bx, by) = self.ends
        return (ax + bx) / 2, (ay + by) / 2

    def view(self, audience: Audience) -> GateView:
        return GateView(name=self.name, side=self.side, ends=self.ends, open=self.open)


class AreaView(TypedDict):
    name: str
    effect: str
    centre: Point
    radius: float
    until: int


@dataclass(frozen=True, kw_only=True)
class Area(Entity):
    """A bubble of acid, or a shriek that goes on."""

    kind = "area"
    section = "areas"

    name: str
    effect: str
    damage: str
    centre: Point
    radius: float
    until: int
    """It is gone at the end of this round."""

    def holds(self, point: Point) -> bool:
        return math.dist(self.centre, point) <= self.radius

    def view(self, audience: Audience) -> AreaView:
        return AreaView(name=self.name, effect=self.effect, centre=self.centre, radius=self.radius, until=self.until)


def areas(fight: Fight) -> list[Area]:
    return sorted(fight.all(Area), key=lambda area: (area.until, area.id))


class Shape(TypedDict):
    """The ground that a shot covers."""

    effect: str
    circles: list[Ring]
    cone: NotRequired[Sector]


class FlashView(Shape):
    shot: str


@dataclass(frozen=True, kw_only=True)
class Flash(Entity):
    """The latest shot that covered ground, for the map to show."""

    kind = "flash"

    id: str = "flash"
    shot: str
    shape: Shape

    def view(self, audience: Audience) -> FlashView:
        return FlashView(**self.shape, shot=self.shot)
