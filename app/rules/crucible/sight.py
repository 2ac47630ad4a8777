"""Line of sight, cover and facings."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.crucible.cards import Facing
from app.rules.crucible.tables import Battle, Cover
from app.rules.crucible.unit import Unit
from app.rules.entries import Modifier, modifier
from app.rules.geometry.measured import Kind, MeasuredMap
from app.rules.geometry.plane import Point, arc, distance_to_segment, towards
from app.rules.state import Entity

OBSTACLES: dict[Kind, str] = {"woods": "Woods", "building": "A building", "crest": "A crest"}


class SmokeView(TypedDict):
    position: Point
    radius: float


@dataclass(frozen=True, kw_only=True)
class Smoke(Entity):
    kind = "smoke"
    section = "smoke"

    position: Point
    radius: float
    until: int
    """It clears at the end of this turn."""

    def view(self, audience: Audience) -> SmokeView:
        return SmokeView(position=self.position, radius=self.radius)


class Sight:
    """As the table stands when it is made."""

    def __init__(self, game: Battle) -> None:
        rules = game.rules
        self._terrain = _remembered(game.terrain, tuple(rules.screens.items()))
        self._beside = rules.spacing
        self._wrecks = [(each.position, rules.wreck_radius) for each in game.all(Unit) if each.fate == "wrecked"]
        self._smoke = [(each.position, each.radius) for each in game.all(Smoke)]

    def obstacle(self, one: Point, other: Point) -> str | None:
        """The same both ways. A TU looks past a wreck that it stands beside."""
        one, other = sorted((one, other))
        if found := self._terrain(one, other):
            return found
        for centre, radius in self._smoke:
            if distance_to_segment(centre, one, other) < radius:
                return "Smoke"
        for centre, radius in self._wrecks:
            between = one[0] - radius < centre[0] < other[0] + radius
            across = between and distance_to_segment(centre, one, other) < radius
            if across and min(math.dist(centre, one), math.dist(centre, other)) > self._beside + radius:
                return "A wreck"
        return None

    def clear(self, one: Point, other: Point) -> bool:
        return self.obstacle(one, other) is None


def _remembered(terrain: MeasuredMap, screens: tuple[tuple[Kind, float], ...]) -> Callable[[Point, Point], str | None]:
    """The same lines are asked about again and again until someone moves, so the answers are kept with the map."""
    if screens not in terrain.memos:
        terrain.memos[screens] = _terrain_test(terrain, screens)
    test: Callable[[Point, Point], str | None] = terrain.memos[screens]
    return test


def _terrain_test(
    terrain: MeasuredMap, screens: tuple[tuple[Kind, float], ...]
) -> Callable[[Point, Point], str | None]:
    @lru_cache(maxsize=1024)
    def depths(point: Point) -> list[float]:
        return [depth * (kind == "crest" or terrain.inside(kind, point)) for kind, depth in screens]

    @lru_cache(maxsize=16384)
    def obstacle(one: Point, other: Point) -> str | None:
        if terrain.walled(one, other):
            return "A wall"
        for (kind, _), near, far in zip(screens, depths(one), depths(other), strict=True):
            beyond = near + far < math.dist(one, other)
            if beyond and terrain.touches(kind, towards(one, other, near), towards(other, one, far)):
                return OBSTACLES[kind]
        return None

    return obstacle


def cover(game: Battle, target: Unit, origin: Point | None) -> Modifier | None:
    """A building is hard cover and a wood soft. So is a crest just in front, though not from above."""
    terrain, at = game.terrain, target.position
    found: tuple[Cover, str] | None = None
    if terrain.inside("building", at):
        found = "hard", "in a building"
    elif terrain.inside("woods", at):
        found = "soft", "in woods"
    elif origin and origin != at and terrain.touches("crest", at, towards(at, origin, game.rules.screens["crest"])):
        found = "soft", "behind a crest"
    if found is None:
        return None
    return modifier(f"{found[0].title()} cover, {found[1]}", game.rules.cover[found[0]], house=True)


def facing_struck(target: Unit, origin: Point) -> Facing:
    found = arc(target.position, target.heading, origin)
    return "side" if found == "left" or found == "right" else found
