"""The measured map, with the walls that can be climbed and the place that is fought over."""

import math
from dataclasses import dataclass
from functools import lru_cache

import shapely

from app.rules.geometry.measured import MeasuredMap
from app.rules.geometry.plane import Point

Lines = tuple[tuple[Point, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Objective:
    name: str
    position: Point
    radius: float


@dataclass(frozen=True, kw_only=True)
class Ground(MeasuredMap):
    walls: Lines = ()
    """Breast high: they give cover, and hide nothing."""
    objective: Objective

    def in_sight(self, start: Point, end: Point) -> bool:
        return not (self.touches("building", start, end) or self.walled(start, end))


@lru_cache(maxsize=32)
def _shape(lines: Lines) -> shapely.MultiLineString:
    return shapely.MultiLineString(lines)


@lru_cache(maxsize=4096)
def crossings(lines: Lines, start: Point, end: Point) -> tuple[float, ...]:
    """How far along the way it meets those lines, nearest first."""
    met = shapely.intersection(_shape(lines), shapely.LineString([start, end]))
    return tuple(sorted(math.dist(start, point) for point in shapely.get_coordinates(met)))
