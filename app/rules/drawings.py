"""What people draw on the map. It is no part of play: it ends no take-back, and a rewind leaves it be."""

from dataclasses import dataclass
from typing import Any, Literal, NotRequired

from pydantic import Field, StrictBool
from typing_extensions import TypedDict

from app.rules.audience import Actor, Audience
from app.rules.command import Command, Id, Position
from app.rules.game import Play
from app.rules.geometry.hexmap import HexMap
from app.rules.geometry.plane import Point
from app.rules.refusals import Forbidden, Malformed, Refusal, Unknown
from app.rules.state import Entity

MOST_POINTS = 200
MOST_DRAWINGS = 50
"""For each seat. A limit for the whole table would count the other side's."""

Shape = Literal["freehand", "line", "arrow", "circle"]
To = Literal["side", "all"]
TO = "`side` is your side and the referee; for a GM with no side, the referee alone."


def sides_shown(actor: Actor, to: To) -> tuple[str, ...] | None:
    """None for everyone."""
    if to == "all":
        return None
    sides = (actor.side,) if actor.side else ()
    if not actor.audience.sees(sides):
        raise Refusal("You play no side at this table, so show it to everyone.")
    return sides


def is_shown(sides: tuple[str, ...] | None, audience: Audience) -> bool:
    return sides is None or audience.sees(sides)


def map_point(terrain: Any, place: Point | str) -> Point:
    """A hex stands for its centre."""
    if not isinstance(terrain, HexMap):
        if not hasattr(terrain, "spot"):
            raise Refusal("This table has no map.")
        x, y = terrain.spot(place)
    elif isinstance(place, str):
        x, y = terrain.grid.centre(terrain.spot(place))
    else:
        (x, y), (width, height) = place, terrain.grid.size
        if not (0 <= x <= width and 0 <= y <= height):
            raise Malformed(f"That is off the map: give a hex, or [x, y] within {width:g} by {height:g}.")
    return round(x, 2), round(y, 2)


class DrawingView(TypedDict):
    shape: Shape
    points: list[Point]
    seat: str
    side: NotRequired[str]
    to: To


@dataclass(frozen=True, kw_only=True)
class Drawing(Entity):
    kind = "drawing"
    section = "drawings"

    shape: Shape
    points: tuple[Point, ...]
    seat: str
    side: str | None
    shown_to: tuple[str, ...] | None

    def view(self, audience: Audience) -> DrawingView | None:
        if not is_shown(self.shown_to, audience):
            return None
        to: To = "all" if self.shown_to is None else "side"
        view = DrawingView(shape=self.shape, points=list(self.points), seat=self.seat, to=to)
        if self.side:
            view["side"] = self.side
        return view


def _in_sight(play: Play[Any, Any]) -> list[Drawing]:
    return [each for each in play.all(Drawing) if is_shown(each.shown_to, play.actor.audience)]


class AddDrawing(Command):
    """Draw on the map. It stays, in the view's `drawings`, until it is erased."""

    talk = True

    type: Literal["add_drawing"]
    shape: Shape
    points: list[Position | Id] = Field(
        min_length=2,
        max_length=MOST_POINTS,
        description="Each is [x, y] or a hex. A circle has two: its centre, and one on its rim.",
    )
    to: To = Field(default="side", description=TO)

    def apply(self, play: Play[Any, Any]) -> None:
        actor, points = play.actor, tuple(map_point(play.terrain, place) for place in self.points)
        if self.shape == "circle" and len(points) > 2:
            raise Malformed("A circle takes two points: its centre, and one on its rim.")
        if len(set(points)) < 2:
            raise Malformed("A drawing needs two different points.")
        shown_to = sides_shown(actor, self.to)
        if sum(each.seat == actor.seat for each in _in_sight(play)) >= MOST_DRAWINGS:
            raise Refusal(f"You have {MOST_DRAWINGS} drawings on this map, which is the most. Erase some first.")
        play.put(
            Drawing(
                id=play.new_id(), shape=self.shape, points=points, seat=actor.seat, side=actor.side, shown_to=shown_to
            )
        )


class EraseDrawings(Command):
    """Erase one of your drawings, or with none named, all of them. A referee may erase anyone's."""

    talk = True

    type: Literal["erase_drawings"]
    drawing: Id | None = None
    everyones: StrictBool = Field(default=False, description="Referee only: all that you can see, whoever drew them.")

    def apply(self, play: Play[Any, Any]) -> None:
        actor, seen = play.actor, _in_sight(play)
        if self.drawing is not None:
            chosen = [each for each in seen if each.id == self.drawing]
            if not chosen:
                raise Unknown("There is no such drawing.")
            if chosen[0].seat != actor.seat and not actor.umpire:
                raise Forbidden("That is someone else's drawing.")
        elif self.everyones:
            play.require_umpire("erase everyone's drawings")
            chosen = seen
        else:
            chosen = [each for each in seen if each.seat == actor.seat]
        if not chosen:
            raise Refusal("There is no drawing to erase.")
        for each in chosen:
            play.remove(each)
