"""Painting and sizing a map of hexes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

from app.rules.building.measured import require_all_on
from app.rules.building.workshop import Brush, Spot
from app.rules.game import Play
from app.rules.geometry.hexes import Hex, HexGrid
from app.rules.geometry.hexmap import HexMap, Road, RoadKind, Water, WaterKind
from app.rules.geometry.picture import Picture
from app.rules.geometry.plane import Point
from app.rules.refusals import Malformed

MOST_HEXES = 40_000
LONGEST_ROAD = 1000
ROADS: dict[str, RoadKind] = {"main-road": "main", "other-road": "other"}
WATERS: dict[str, WaterKind] = {"river": "river", "stream": "stream"}
FEATURES = ("vantage", "fortified", "name", *ROADS, *WATERS)
"""Any other brush that a hex map holds is a kind of terrain."""

Touched = Callable[[Hex], bool]


def check_grid(grid: HexGrid) -> HexGrid:
    highest = max(grid.first_column + grid.columns, grid.first_row + grid.rows) - 1
    if not (2 <= grid.digits <= 3 and min(grid.first_column, grid.first_row) >= 0 and highest < 10**grid.digits):
        raise Malformed(f"This map's columns and rows are numbered up to {'9' * min(3, grid.digits)} at most.")
    if min(grid.columns, grid.rows) < 2 or grid.columns * grid.rows > MOST_HEXES:
        raise Malformed(f"A map has at least 2 columns and 2 rows, and at most {MOST_HEXES:,} hexes.")
    return grid


def hexes_for(grid: HexGrid, brush: Brush | None, given: Sequence[Spot]) -> list[Hex]:
    hexes = [grid.spot(each) for each in given]
    if brush is None:
        return hexes
    if brush.shape == "hexsides" and (len(hexes) % 2 or any(grid.distance(*pair) != 1 for pair in _pairs(hexes))):
        raise Malformed(f"{brush.name} runs along hexsides: give each as its two hexes, one after the other.")
    if brush.shape == "path" and len(set(hexes)) < 2:
        raise Malformed(f"{brush.name} joins two hexes or more.")
    if brush.shape == "path" and sum(grid.distance(*pair) for pair in pairwise(hexes)) > LONGEST_ROAD:
        raise Malformed(f"A road is painted {LONGEST_ROAD:,} hexes at a time at most.")
    if (wanted := {"spot": 1, "corners": 2}.get(brush.shape)) and len(hexes) != wanted:
        raise Malformed(f"{brush.name} takes {'one hex' if wanted == 1 else 'two opposite corners'}.")
    return hexes


def _pairs(hexes: Sequence[Hex]) -> list[tuple[Hex, Hex]]:
    return [(min(pair), max(pair)) for pair in zip(hexes[::2], hexes[1::2], strict=True)]


def paint(terrain: HexMap, brush: str, hexes: Sequence[Hex], text: str) -> HexMap:
    if brush in ROADS:
        return replace(terrain, roads=(*terrain.roads, Road(kind=ROADS[brush], hexes=terrain.grid.joined(hexes))))
    if brush in WATERS:
        sides = tuple(dict.fromkeys(_pairs(hexes)))
        others = _waters(terrain, lambda _, pair: (min(pair), max(pair)) in sides)
        return replace(terrain, waters=(*others, Water(kind=WATERS[brush], hexsides=sides)))
    if brush == "name":
        return replace(terrain, names=terrain.names | {hexes[0]: text})
    if brush == "vantage":
        return replace(terrain, vantage=dict.fromkeys(hexes, 1) | terrain.vantage)
    if brush == "fortified":
        return replace(terrain, fortified=tuple(dict.fromkeys((*terrain.fortified, *hexes))))
    kinds = terrain.terrain | dict.fromkeys(hexes, brush)
    return replace(terrain, terrain={at: kind for at, kind in kinds.items() if kind != "clear"})


def _waters(terrain: HexMap, gone: Callable[[Water, tuple[Hex, Hex]], bool]) -> tuple[Water, ...]:
    left = (
        replace(each, hexsides=tuple(pair for pair in each.hexsides if not gone(each, pair))) for each in terrain.waters
    )
    return tuple(each for each in left if each.hexsides)


def _cut(road: Road, touched: Touched) -> list[Road]:
    runs = (tuple(run) for gone, run in groupby(road.hexes, touched) if not gone)
    return [replace(road, hexes=run) for run in runs if len(run) > 1]


def erase(terrain: HexMap, brush: str, touched: Touched) -> HexMap:
    if brush in ROADS:
        parts = (_cut(road, touched) if road.kind == ROADS[brush] else [road] for road in terrain.roads)
        return replace(terrain, roads=tuple(road for part in parts for road in part))
    if brush in WATERS:
        return replace(
            terrain, waters=_waters(terrain, lambda each, pair: each.kind == brush and any(map(touched, pair)))
        )
    if brush == "name":
        return replace(terrain, names={at: name for at, name in terrain.names.items() if not touched(at)})
    if brush == "vantage":
        return replace(terrain, vantage={at: height for at, height in terrain.vantage.items() if not touched(at)})
    if brush == "fortified":
        return replace(terrain, fortified=tuple(at for at in terrain.fortified if not touched(at)))
    return replace(
        terrain, terrain={at: kind for at, kind in terrain.terrain.items() if kind != brush or not touched(at)}
    )


def fitted(terrain: HexMap) -> HexMap:
    """Without what lies off its grid, and with its roads and rivers between hexes that are neighbours on it."""
    grid = check_grid(terrain.grid)
    for brush in {*FEATURES, *terrain.terrain.values()}:
        terrain = erase(terrain, brush, lambda at: at not in grid.axial)
    whole = tuple(replace(road, hexes=grid.joined(road.hexes)) for road in terrain.roads)
    return replace(terrain, roads=whole, waters=_waters(terrain, lambda _, pair: grid.distance(*pair) != 1))


def regrid(play: Play[Any, HexMap], grid: HexGrid, picture: Picture | None) -> None:
    """What is on the map keeps its hex's number."""
    play.terrain = fitted(replace(play.terrain, grid=grid, picture=picture))
    require_all_on(play, grid.axial.__contains__)


def aligned(grid: HexGrid, digest: str, first: Point, last: Point) -> Picture:
    """Laid so that two points on it, as fractions of its width and height, are under the first hex and the last."""
    start, end = grid.centre(min(grid.axial)), grid.centre(max(grid.axial))
    if not all(0.01 <= (last[axis] - first[axis]) * (1 if end[axis] > start[axis] else -1) <= 2 for axis in (0, 1)):
        raise Malformed("The last hex must lie across the picture from the first, and below it.")
    width, height = ((end[axis] - start[axis]) / (last[axis] - first[axis]) for axis in (0, 1))
    x, y = start[0] - first[0] * width, start[1] - first[1] * height
    return Picture(digest=digest, x=round(x, 2), y=round(y, 2), width=round(width, 2), height=round(height, 2))
