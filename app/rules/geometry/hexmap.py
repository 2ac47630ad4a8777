"""Terrain on a hex grid, and cheapest paths across it."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from app.rules.geometry.hexes import Hex, HexGrid
from app.rules.geometry.picture import Picture
from app.rules.geometry.plane import Point

RoadKind = Literal["main", "other"]
WaterKind = Literal["river", "stream"]


@dataclass(frozen=True, kw_only=True)
class Road:
    kind: RoadKind
    hexes: tuple[Hex, ...]


@dataclass(frozen=True, kw_only=True)
class Water:
    kind: WaterKind
    hexsides: tuple[tuple[Hex, Hex], ...]


class Exit(NamedTuple):
    to: Hex
    terrain: str
    road: RoadKind | None
    water: WaterKind | None


@dataclass(frozen=True, kw_only=True)
class HexMap:
    grid: HexGrid
    terrain: dict[Hex, str]
    """Any other hex is clear."""
    vantage: dict[Hex, int] = field(default_factory=dict)
    """Heights."""
    fortified: tuple[Hex, ...] = ()
    names: dict[Hex, str] = field(default_factory=dict)
    roads: tuple[Road, ...] = ()
    waters: tuple[Water, ...] = ()
    picture: Picture | None = None

    def kind(self, at: Hex) -> str:
        return self.terrain.get(at, "clear")

    def spot(self, position: Point | str) -> Hex:
        return self.grid.spot(position)

    def named(self, at: Hex) -> str:
        return f"{self.names[at]} ({at})" if at in self.names else at

    def exits(self, start: Hex) -> dict[Hex, Exit]:
        if start not in self._exits:
            self._exits[start] = {
                to: Exit(to, self.kind(to), self._roads.get((start, to)), self._waters.get((start, to)))
                for to in self.grid.neighbours(start)
            }
        return self._exits[start]

    def spread(
        self, starts: Iterable[Hex], limit: float, cost: Callable[[Exit], float | None], most_hexes: int | None = None
    ) -> Iterator[tuple[Hex, float, Hex | None]]:
        """Each hex in reach, cheapest first, with its cost and the hex before it. A cost of None bars the way."""
        # With a limit on hexes the shortest way comes first, or a cheap detour could use them up.
        heap: list[tuple[int, float, int, Hex, Hex | None]] = [(0, 0, 0, start, None) for start in sorted(starts)]
        reached = set()
        while heap:
            _, spent, steps, at, before = heapq.heappop(heap)
            if at in reached:
                continue
            reached.add(at)
            yield at, spent, before
            for way in self.exits(at).values() if steps != most_hexes else ():
                if way.to not in reached and (more := cost(way)) is not None and spent + more <= limit:
                    heapq.heappush(heap, (steps + 1 if most_hexes else 0, spent + more, steps + 1, way.to, at))

    @cached_property
    def _exits(self) -> dict[Hex, dict[Hex, Exit]]:
        return {}

    @cached_property
    def _roads(self) -> dict[tuple[Hex, Hex], RoadKind]:
        main_last = sorted(self.roads, key=lambda road: road.kind == "main")
        return {way: road.kind for road in main_last for a, b in pairwise(road.hexes) for way in ((a, b), (b, a))}

    @cached_property
    def _waters(self) -> dict[tuple[Hex, Hex], WaterKind]:
        return {way: water.kind for water in self.waters for a, b in water.hexsides for way in ((a, b), (b, a))}


def path_to(end: Hex, before: dict[Hex, Hex | None]) -> list[Hex]:
    path = [end]
    while previous := before[path[-1]]:
        path.append(previous)
    return path[::-1]
