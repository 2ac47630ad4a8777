"""Pings and shown rulers: they go to whoever is at the table now, and are not kept."""

from functools import cache
from typing import Literal, NotRequired

import orjson
from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from app.play.limits import BURST_SECONDS, Throttle
from app.play.table import LiveTable
from app.rules.audience import Actor
from app.rules.command import Id, Position
from app.rules.drawings import TO, To, is_shown, map_point, sides_shown
from app.rules.geometry.plane import Point
from app.rules.refusals import Malformed

A_SECOND = {"ping": 2, "ruler": 10}
"""For each seat, with bursts. A ruler is sent again as it is stretched."""
POINTS = {
    "ping": ((1,), "A ping takes one point."),
    "ruler": ((0, 2), "A ruler takes two points, or none to put it away."),
}


class Signal(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    kind: Literal["ping", "ruler"]
    points: list[Position | Id] = Field(
        max_length=2, description="Each is [x, y] or a hex: one for a ping, two for a ruler, none to put a ruler away."
    )
    to: To = Field(default="side", description=TO)


class SignalFrame(TypedDict):
    type: Literal["signal"]
    kind: str
    points: list[Point]
    to: To
    seat: str
    name: str
    side: NotRequired[str]


@cache
def _throttle(kind: str) -> Throttle:
    return Throttle(f"{kind}s", A_SECOND[kind] * BURST_SECONDS, BURST_SECONDS)


def send_signal(table: LiveTable, actor: Actor, signal: Signal, *, limited: bool) -> None:
    counts, rule = POINTS[signal.kind]
    if len(signal.points) not in counts:
        raise Malformed(rule)
    points = [map_point(table.board.terrain, place) for place in signal.points]
    sides = sides_shown(actor, signal.to)
    if limited:
        _throttle(signal.kind).hit(actor.seat)
    frame = SignalFrame(type="signal", kind=signal.kind, points=points, to=signal.to, seat=actor.seat, name=actor.name)
    if actor.side:
        frame["side"] = actor.side
    text = orjson.dumps(frame).decode()
    for watcher in table.watchers:
        if is_shown(sides, watcher.actor.audience):
            watcher.send(text)
