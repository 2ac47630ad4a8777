"""Painting and sizing a measured map."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, cast, get_args

import shapely

from app.rules.building.moving import Move, moved
from app.rules.building.workshop import Brush, Spot
from app.rules.game import Play
from app.rules.geometry.measured import AREAS, Feature, Kind, Label, MeasuredMap, shape_of
from app.rules.geometry.plane import Point, rounded
from app.rules.refusals import Malformed, Refusal
from app.rules.state import Entity

SMALLEST, LARGEST = 5, 20_000
MOST_POINTS = 40_000
KINDS: tuple[str, ...] = get_args(Kind)
TOPMOST_FIRST = ("label", "door", "wall", "crest", "building", "woods", "road", "river", "hill")

Painting = Play[Any, MeasuredMap]
Touched = Callable[[Sequence[Point]], bool]


def check(terrain: MeasuredMap) -> MeasuredMap:
    if not all(SMALLEST <= side <= LARGEST for side in (terrain.width, terrain.height)):
        raise Malformed(
            f"That would make the map {terrain.width:g} by {terrain.height:g} {terrain.measure}. "
            f"Each side must be from {SMALLEST} to {LARGEST:,} {terrain.measure}."
        )
    if sum(len(each.points) for each in terrain.features) + len(terrain.labels) > MOST_POINTS:
        raise Refusal(f"A map's shapes can have {MOST_POINTS:,} points in all. Erase some first.")
    if any(len(each.points) < 2 + (each.kind in AREAS) for each in terrain.features):
        raise Malformed("An area needs three points, and a line two.")
    return terrain


def points_for(terrain: MeasuredMap, brush: Brush | None, given: Sequence[Spot]) -> list[Point]:
    """An area or a line may run off the edge, as a wood or a road does."""
    if any(isinstance(each, str) for each in given):
        raise Malformed("This map has no hexes: give each point as [x, y].")
    points = [rounded(cast(Point, each)) for each in given]
    if any(abs(x) > 2 * LARGEST or abs(y) > 2 * LARGEST for x, y in points):
        raise Malformed("That is far off the map.")
    if brush is None:
        return points
    fewest = {"area": 3, "spot": 1}.get(brush.shape, 2)
    exact = brush.shape not in ("area", "line")
    if len(set(points)) < fewest or (exact and len(points) > fewest):
        raise Malformed(f"{brush.name} takes {fewest} different points{'' if exact else ' or more'}.")
    if exact:
        terrain.spot(points[0])
    elif not shapely.intersects(_shape(brush.id, points), shapely.box(0, 0, terrain.width, terrain.height)):
        raise Malformed("That covers none of the map.")
    return points


def _shape(kind: str, points: Sequence[Point]) -> shapely.Geometry:
    return shape_of(cast(Kind, kind), points) if len(points) > 1 else shapely.Point(points[0])


def paint(terrain: MeasuredMap, brush: str, points: Sequence[Point], text: str) -> MeasuredMap:
    if brush == "label":
        return replace(terrain, labels=(*terrain.labels, Label(text=text, position=points[0])))
    return replace(terrain, features=(*terrain.features, Feature(kind=cast(Kind, brush), points=tuple(points))))


def toucher(stroke: Sequence[Point], within: float, kind: str = "") -> Touched:
    if not stroke:
        return lambda _: True
    rubbed = _shape("", stroke)
    return lambda points: bool(shapely.dwithin(_shape(kind, points), rubbed, within))


def erase(terrain: MeasuredMap, brush: str, stroke: Sequence[Point], within: float) -> MeasuredMap:
    """Whole shapes go, as they are drawn."""
    if brush == "label":
        touched = toucher(stroke, 3 * within)
        return replace(terrain, labels=tuple(each for each in terrain.labels if not touched([each.position])))
    touched, outlines = toucher(stroke, within, brush), iter(terrain.outlines(cast(Kind, brush)))
    kept = tuple(each for each in terrain.features if each.kind != brush or not touched(next(outlines)))
    return replace(terrain, features=kept)


def _move_pieces(play: Painting, move: Move) -> None:
    for entity in play.all(Entity):
        if (there := moved(entity, move)) != entity:
            play.put(there)


def stretch(play: Painting, width: float, height: float) -> None:
    """Everything keeps its place on the picture."""
    old = play.terrain
    new = check(replace(old, width=round(width, 2), height=round(height, 2)))
    across, down = new.width / old.width, new.height / old.height

    def move(point: Point) -> Point:
        return rounded((point[0] * across, point[1] * down))

    picture = old.picture and replace(old.picture, width=old.picture.width * across, height=old.picture.height * down)
    play.terrain = replace(moved(new, move), picture=picture)
    _move_pieces(play, lambda point: new.nearest(move(point)))


def resize(play: Painting, width: float, height: float) -> None:
    """The right and bottom edges move, and nothing else."""
    play.terrain = new = check(replace(play.terrain, width=width, height=height))
    require_all_on(play, lambda position: new.holds(position))
    _move_pieces(play, new.nearest)


def require_all_on(play: Play[Any, Any], holds: Callable[[Any], bool]) -> None:
    placed = [each for each in play.all(Entity) if getattr(each, "position", None)]
    off = sorted(getattr(each, "name", each.kind) for each in placed if not holds(getattr(each, "position")))  # noqa: B009
    if off:
        named = ", ".join(off[:3]) + (f" and {len(off) - 3} more" if len(off) > 3 else "")
        raise Refusal(f"That would leave {named} off the map. Move or remove them first.")
