"""The frames of the JSON stream."""

from typing import Any, Literal, NotRequired

import orjson
from typing_extensions import TypedDict

from app.api.problems import Problem
from app.play.seats import Role
from app.play.table import LiveTable
from app.play.watcher import Update
from app.rules.audience import Actor
from app.rules.entries import Entry
from app.rules.views import diff


class SeatPresence(TypedDict):
    id: str
    name: str
    role: Role
    online: bool
    side: NotRequired[str]
    consents: NotRequired[bool]


class SnapshotFrame(TypedDict):
    """Sent first."""

    type: Literal["snapshot"]
    view: dict[str, Any]
    log: list[Entry]


class UpdateFrame(TypedDict):
    """One for each commit that the seat can notice. `patch` is an RFC 7396 merge patch on the view.

    After a take-back or rewind, `struck` lists those of the seat's latest 100 entries that now stand undone.
    """

    type: Literal["update"]
    patch: dict[str, Any]
    log: list[Entry]
    struck: NotRequired[list[str]]


class ResultFrame(TypedDict):
    """To the sender of a command, after its update. `key` is null for a frame that had none."""

    type: Literal["result"]
    key: str | None
    ok: bool
    problem: NotRequired[Problem]


class PresenceFrame(TypedDict):
    type: Literal["presence"]
    seats: list[SeatPresence]


def presence(table: LiveTable) -> list[SeatPresence]:
    online, seats = table.online, []
    for seat in table.seats.values():
        seats.append(SeatPresence(id=seat.id, name=seat.name, role=seat.role, online=seat.id in online))
        if seat.side:
            seats[-1]["side"] = seat.side
        if seat.consents:
            seats[-1]["consents"] = True
    return seats


def dump(frame: object) -> str:
    return orjson.dumps(frame).decode()


class JsonFrames:
    def snapshot(self, table: LiveTable, actor: Actor, log: list[Entry]) -> str:
        return dump(SnapshotFrame(type="snapshot", view=table.view(actor), log=log))

    def update(self, table: LiveTable, actor: Actor, update: Update) -> str:
        text: str | None = update.shared.get(JsonFrames)
        if text is None:
            frame = UpdateFrame(type="update", patch=update.patch, log=update.log)
            if update.recent is not None:
                frame["struck"] = [entry["id"] for entry in update.recent if entry.get("struck")]
            text = update.shared[JsonFrames] = dump(frame)
        return text

    def reseat(self, table: LiveTable, before: Actor, actor: Actor, log: list[Entry]) -> str | None:
        patch = diff(table.view(before), table.view(actor))
        return dump(UpdateFrame(type="update", patch=patch, log=[])) if patch else None

    def presence(self, table: LiveTable, actor: Actor) -> str:
        return dump(PresenceFrame(type="presence", seats=presence(table)))
