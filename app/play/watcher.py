"""One socket's place at a table: a bounded queue, so that a stalled client holds nobody up."""

import asyncio
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from app.rules.audience import Actor
from app.rules.entries import Entry
from app.rules.views import Patch

if TYPE_CHECKING:
    from app.play.table import LiveTable

BACKLOG = 8 * 1024 * 1024
"""Characters waiting to be sent. Past this the client is dropped, and starts afresh when it reconnects."""

TRY_AGAIN = 1013
NO_SEAT = 4401


@dataclass(frozen=True)
class Update:
    """One commit, as one seat notices it."""

    patch: Patch
    added: frozenset[str]
    """Ids in the patch that are new to the view."""
    log: list[Entry]
    recent: list[Entry] | None
    """After a take-back or a rewind: the latest entries, since some are now struck out."""
    shared: dict[Any, Any]
    """For keeping what is rendered once for all who notice the same."""


class Frames(Protocol):
    """A way to put a table into words: JSON for bots, HTML for browsers."""

    def snapshot(self, table: "LiveTable", actor: Actor, log: list[Entry]) -> str: ...

    def update(self, table: "LiveTable", actor: Actor, update: Update) -> str | None: ...

    def reseat(self, table: "LiveTable", before: Actor, actor: Actor, log: list[Entry]) -> str | None:
        """The seat now plays another side."""

    def presence(self, table: "LiveTable", actor: Actor) -> str: ...


class Watcher:
    def __init__(self, actor: Actor, viewpoint: str | None, frames: Frames) -> None:
        self.actor = actor
        self.viewpoint = viewpoint
        self.frames = frames
        self.closed: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        """Gives the websocket close code."""
        self._queue: asyncio.Queue[str] = asyncio.Queue()
        self._backlog = 0

    def send(self, frame: str | None) -> None:
        if frame is None or self.closed.done():
            return
        if self._backlog > BACKLOG:
            self.close(TRY_AGAIN)
        else:
            self._backlog += len(frame)
            self._queue.put_nowait(frame)

    async def next_frame(self) -> str:
        frame = await self._queue.get()
        self._backlog -= len(frame)
        return frame

    def close(self, code: int) -> None:
        if not self.closed.done():
            self.closed.set_result(code)
