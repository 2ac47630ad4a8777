"""A hex map as a scenario file writes it: rows of letters, and waypoints for roads and rivers."""

from dataclasses import dataclass
from functools import cached_property

import shapely

from app.rules.geometry.hexes import Hex, HexGrid
from app.rules.geometry.hexmap import HexMap, Road, RoadKind, Water, WaterKind
from app.rules.geometry.plane import Point

LETTERS = {
    "r": "rough",
    "w": "woods",
    "f": "forest",
    "m": "marsh",
    "b": "bocage",
    "v": "village",
    "t": "town",
    "c": "city",
    "~": "sea",
}


@dataclass(frozen=True, kw_only=True)
class Place:
    at: Hex
    name: str = ""
    terrain: str = ""
    vantage: int = 0


@dataclass(frozen=True, kw_only=True)
class RoadSketch:
    kind: RoadKind
    through: tuple[Hex, ...]


@dataclass(frozen=True, kw_only=True)
class WaterSketch:
    kind: WaterKind
    course: tuple[Point, ...]
    """Columns and rows, with fractions. It takes the hexsides whose two hexes it parts."""


@dataclass(frozen=True, kw_only=True)
class Sketch:
    grid: HexGrid
    rows: str
    places: tuple[Place, ...] = ()
    fortified: tuple[Hex, ...] = ()
    roads: tuple[RoadSketch, ...] = ()
    waters: tuple[WaterSketch, ...] = ()

    @cached_property
    def drawn(self) -> HexMap:
        grid = self.grid
        terrain = {
            grid.label(column, row): LETTERS[letter]
            for row, line in enumerate(self.rows.split(), grid.first_row)
            for column, letter in enumerate(line, grid.first_column)
            if letter != "."
        }
        return HexMap(
            grid=grid,
            terrain=terrain | {place.at: place.terrain for place in self.places if place.terrain},
            vantage={place.at: place.vantage for place in self.places if place.vantage},
            names={place.at: place.name for place in self.places if place.name},
            fortified=self.fortified,
            roads=tuple(Road(kind=road.kind, hexes=grid.joined(road.through)) for road in self.roads),
            waters=tuple(Water(kind=water.kind, hexsides=self._parted(water.course)) for water in self.waters),
        )

    def _parted(self, course: tuple[Point, ...]) -> tuple[tuple[Hex, Hex], ...]:
        grid = self.grid
        pairs = [(one, other) for one in grid.axial for other in grid.neighbours(one) if one < other]
        links = shapely.linestrings([[grid.centre(one), grid.centre(other)] for one, other in pairs])
        crossed = shapely.intersects(links, shapely.LineString([grid.point(*point) for point in course]))
        return tuple(pair for pair, hit in zip(pairs, crossed, strict=True) if hit)
