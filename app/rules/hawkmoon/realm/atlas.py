"""The map: lands with their borders and neighbours, drawn from a sketch in degrees."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from app.rules.geometry.measured import Label
from app.rules.geometry.plane import Point
from app.rules.refusals import Malformed

Line = tuple[Point, ...]
KM_A_DEGREE = 111.2
SHORTEST_BORDER = 40
"""Lands that touch for fewer km than this are not neighbours."""


@dataclass(frozen=True, kw_only=True)
class Land:
    name: str
    position: Point
    """Of its name."""
    outlines: tuple[Line, ...]
    neighbours: tuple[str, ...]

    def holds(self, point: Point) -> bool:
        """It keeps no shape: `contains_xy` prepares one, and two threads in a prepared shape crash the process."""
        return any(shapely.contains_xy(shapely.Polygon(outline), *point) for outline in self.outlines)


@dataclass(frozen=True, kw_only=True)
class Crossing:
    """A way over the sea that makes two lands neighbours."""

    name: str
    course: Line


@dataclass(frozen=True, kw_only=True)
class Atlas:
    width: float
    height: float
    measure: str = "km"
    lands: dict[str, Land]
    coasts: tuple[Line, ...]
    """A line inside another is the shore of a lake."""
    rivers: tuple[Line, ...]
    graticule: tuple[Line, ...]
    peaks: tuple[Point, ...]
    woods: tuple[Point, ...]
    crossings: tuple[Crossing, ...]
    labels: tuple[Label, ...]

    def spot(self, position: Point | str) -> Point:
        if isinstance(position, str) or not (0 <= position[0] <= self.width and 0 <= position[1] <= self.height):
            raise Malformed(f"That is off the map: give [x, y] within {self.width:g} by {self.height:g} km.")
        return position

    def land_at(self, point: Point) -> str | None:
        return next((key for key, land in self.lands.items() if land.holds(point)), None)

    @cached_property
    def paths(self) -> dict[str, str]:
        """As SVG path data: each land by its id, and `coasts`, `rivers` and `graticule`."""
        lines = {"coasts": self.coasts, "rivers": self.rivers, "graticule": self.graticule}
        lines |= {key: land.outlines for key, land in self.lands.items()}
        return {
            key: "".join("M" + " ".join(f"{x:g} {y:g}" for x, y in line) for line in each)
            for key, each in lines.items()
        }


class Chart:
    """A sketch's degrees, on a cone that touches the globe at the sketch's centre."""

    def __init__(self, sketch: Mapping[str, Any]) -> None:
        self._sketch = sketch
        self._frame = frame = sketch["frame"]
        self._east, self._north = map(float, sketch["centre"].split(","))
        self._box = shapely.box(0, 0, frame["east"] - frame["west"], frame["north"] - frame["south"])

    def points(self, text: str) -> list[Point]:
        return [self._point(*map(float, pair.split(","))) for pair in text.split()]

    def _point(self, east: float, north: float) -> Point:
        parallel = math.radians(self._north)
        apex = KM_A_DEGREE * math.degrees(1 / math.tan(parallel))
        radius, angle = apex - KM_A_DEGREE * (north - self._north), math.radians(east - self._east) * math.sin(parallel)
        x, y = radius * math.sin(angle), apex - radius * math.cos(angle)
        return round(x - self._frame["west"]), round(self._frame["north"] - y)

    def _area(self, text: str, roughness: float) -> BaseGeometry:
        points = self.points(text)
        return shapely.Polygon(_roughened([*points, points[0]], roughness)).buffer(0)

    def drawn(self) -> Atlas:
        sketch = self._sketch
        dry, wet = (shapely.union_all([self._area(each, 4) for each in sketch[key]]) for key in ("coasts", "waters"))
        left = ground = dry.difference(wet).intersection(self._box)
        shapes = {}
        for key, land in sketch["lands"].items():
            outline = self._area(land["outline"], 7)
            shapes[key], left = left.intersection(outline), left.difference(outline)
        pairs = [set(crossing["lands"]) for crossing in sketch["crossings"]]
        grown = {key: shape.buffer(1, quad_segs=1) for key, shape in shapes.items()}
        for one, other in combinations(shapes, 2):
            if grown[one].intersection(shapes[other]).area > SHORTEST_BORDER:
                pairs.append({one, other})
        lands = {
            key: Land(
                name=land["name"],
                position=self.points(land["at"])[0],
                outlines=_lines(part.exterior for part in _polygons(shapes[key])),
                neighbours=tuple(other for other in shapes if {key, other} in pairs),
            )
            for key, land in sketch["lands"].items()
        }
        ranges = [shapely.LineString(self.points(each)) for each in sketch["ranges"]]
        peaks = [line.interpolate(km) for line in ranges for km in range(0, int(line.length) + 1, 62)]
        return Atlas(
            width=self._box.bounds[2],
            height=self._box.bounds[3],
            lands=lands,
            coasts=_lines(ring for part in _polygons(ground) for ring in (part.exterior, *part.interiors)),
            rivers=self._framed(_roughened(self.points(each), 7) for each in sketch["rivers"]),
            graticule=self._framed(
                [[self._point(east, north) for north in (20, 80)] for east in range(-40, 80, 10)]
                + [[self._point(east, north) for east in range(-50, 90, 2)] for north in range(30, 80, 10)]
            ),
            peaks=tuple((round(at.x), round(at.y + 11 * math.sin(at.x))) for at in peaks if ground.contains(at)),
            woods=tuple(self.points(sketch["woods"])),
            crossings=tuple(
                Crossing(name=each.get("name", ""), course=tuple(self.points(each["course"])))
                for each in sketch["crossings"]
            ),
            labels=tuple(Label(text=each["text"], position=self.points(each["at"])[0]) for each in sketch["seas"]),
        )

    def _framed(self, lines: Iterable[list[Point]]) -> tuple[Line, ...]:
        inside = shapely.get_parts([shapely.LineString(line).intersection(self._box) for line in lines])
        return _lines(line for line in inside if not line.is_empty)


def _roughened(points: list[Point], km: float) -> list[Point]:
    """Each point is nudged by where it is, so the map is the same every time."""
    dense = shapely.LineString(points).segmentize(22).coords
    return [
        (
            x + km * (math.sin(y / 31 + x / 83) + 0.6 * math.sin(y / 9 - x / 13)),
            y + km * (math.sin(x / 29 - y / 71) + 0.6 * math.sin(x / 8 + y / 11)),
        )
        for x, y in dense
    ]


def _polygons(shape: BaseGeometry) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon) and part.area > 300]


def _lines(lines: Iterable[BaseGeometry]) -> tuple[Line, ...]:
    return tuple(tuple((round(x), round(y)) for x, y in line.simplify(1).coords) for line in lines)
