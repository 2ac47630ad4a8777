"""A map with no grid: its terrain, and what that does to a straight line."""

import math
import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple, get_args

import shapely
from shapely.geometry.base import BaseGeometry

from app.rules.geometry.picture import Picture
from app.rules.geometry.plane import Point
from app.rules.refusals import Malformed

Kind = Literal["hill", "woods", "building", "crest", "river", "road", "wall", "door"]
AREAS = ("hill", "woods", "building")
LANES = ("river", "road")
STRAIGHT = ("building", "wall", "door")
_PREPARED = threading.Lock()
"""Tables share a terrain and may work in threads, and two threads in one prepared shape crash the process."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    kind: Kind
    points: tuple[Point, ...]


@dataclass(frozen=True, kw_only=True)
class Label:
    text: str
    position: Point


class Sightline(NamedTuple):
    crests: list[float]
    building: float
    woods: float


@dataclass(frozen=True, kw_only=True)
class MeasuredMap:
    width: float
    height: float
    measure: str
    features: tuple[Feature, ...]
    labels: tuple[Label, ...] = ()
    lane: float = 0
    """The width of its roads and rivers, where the rules measure them."""
    picture: Picture | None = None

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def nearest(self, point: Point) -> Point:
        """That is on the map."""
        return max(0, min(self.width, point[0])), max(0, min(self.height, point[1]))

    def spot(self, position: Point | str) -> Point:
        """A position from a command."""
        if isinstance(position, str) or not self.holds(position):
            raise Malformed(
                f"That is off the map: give [x, y] within {self.width:g} by {self.height:g} {self.measure}."
            )
        return position

    def outlines(self, kind: Kind) -> list[list[Point]]:
        """The shapes as they are both drawn and measured."""
        shapes = [list(feature.points) for feature in self.features if feature.kind == kind]
        return shapes if kind in STRAIGHT else [_smooth(shape, closed=kind in AREAS) for shape in shapes]

    def depth(self, kind: Kind, start: Point, end: Point) -> float:
        """How much of the line lies inside that kind of area."""
        return self._meets(kind, start, end).length

    def crossings(self, kind: Kind, start: Point, end: Point) -> list[float]:
        """How far along the line it enters, leaves or crosses that kind of feature, nearest first."""
        return sorted(math.dist(start, point) for point in shapely.get_coordinates(self._meets(kind, start, end)))

    def inside(self, kind: Kind, point: Point) -> bool:
        with _PREPARED:
            return bool(shapely.contains_xy(self._shapes[kind], *point))

    def touches(self, kind: Kind, start: Point, end: Point) -> bool:
        """Much quicker than `depth` or `crossings`."""
        with _PREPARED:
            return bool(shapely.intersects(self._shapes[kind], shapely.linestrings([start, end])))

    def walled(self, start: Point, end: Point) -> bool:
        """Whether a wall or a shut door cuts the line."""
        return not self._screens.is_empty and bool(shapely.intersects(self._screens, shapely.linestrings([start, end])))

    def wall_ahead(self, start: Point, end: Point) -> float | None:
        """How far along the line it meets a wall. Whatever has been put right on one may leave it."""
        met = self.crossings("wall", start, end) if self.touches("wall", start, end) else ()
        return next((along for along in met if along), None)

    def meets_off_road(self, kind: Kind, start: Point, end: Point) -> float | None:
        """How far along the line it first comes on that kind of feature, where no road or bridge runs through it."""
        shape, line = self._off_road[kind], shapely.linestrings([start, end])
        with _PREPARED:
            if not shapely.intersects(shape, line):
                return None
        # A line of no length has no intersection.
        return min(
            (math.dist(start, at) for at in shapely.get_coordinates(shapely.intersection(shape, line))), default=0
        )

    @cached_property
    def memos(self) -> dict[Hashable, Any]:
        """For what a game works out from the terrain alone. Tables with the same terrain share it."""
        return {}

    @cached_property
    def sightline(self) -> Callable[[Point, Point], Sightline]:
        """Remembered, since the same lines are asked about again and again until someone moves."""

        def measure(start: Point, end: Point) -> Sightline:
            crests = self.crossings("crest", start, end)
            return Sightline(crests, self.depth("building", start, end), self.depth("woods", start, end))

        return lru_cache(maxsize=4096)(measure)

    def _meets(self, kind: Kind, start: Point, end: Point) -> BaseGeometry:
        return shapely.intersection(self._shapes[kind], shapely.LineString([start, end]))

    @cached_property
    def _shapes(self) -> dict[Kind, BaseGeometry]:
        shapes: dict[Kind, BaseGeometry] = {}
        for kind in get_args(Kind):
            whole = shapely.union_all([shape_of(kind, outline) for outline in self.outlines(kind)])
            shapes[kind] = whole.buffer(self.lane / 2) if kind in LANES else whole
        shapely.prepare(list(shapes.values()))
        return shapes

    @cached_property
    def _screens(self) -> BaseGeometry:
        screens = shapely.MultiLineString([*self.outlines("wall"), *self.outlines("door")])
        shapely.prepare(screens)
        return screens

    @cached_property
    def _off_road(self) -> dict[Kind, BaseGeometry]:
        shapes = {kind: shape.difference(self._shapes["road"]) for kind, shape in self._shapes.items()}
        shapely.prepare(list(shapes.values()))
        return shapes


def shape_of(kind: Kind, outline: Sequence[Point]) -> BaseGeometry:
    """An outline drawn by hand may cross itself. What it winds round is inside."""
    if kind in AREAS:
        return shapely.make_valid(shapely.Polygon(outline), method="structure", keep_collapsed=False)
    return shapely.LineString(outline)


def _smooth(points: list[Point], *, closed: bool) -> list[Point]:
    """Chaikin's corner cutting, so that a few points make a natural curve."""
    for _ in range(3):
        cut = [
            (round(ax + (bx - ax) * part, 1), round(ay + (by - ay) * part, 1))
            for (ax, ay), (bx, by) in pairwise([*points, points[0]] if closed else points)
            for part in (0.25, 0.75)
        ]
        points = cut if closed else [points[0], *cut, points[-1]]
    return points
