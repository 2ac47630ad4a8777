"""A table in memory: its state as last committed, its views, and who is watching."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ParamSpec, TypeVar

from app.play.news import News
from app.play.seats import Seat, actor_for, load_seats
from app.play.watcher import NO_SEAT, TRY_AGAIN, Frames, Update, Watcher
from app.rules.audience import Actor, Audience
from app.rules.codec import decode, encode
from app.rules.command import Route
from app.rules.entries import Entry, Logged, readable
from app.rules.game import Board, Game
from app.rules.offshoots import ORIGIN
from app.rules.referee import kinds
from app.rules.refusals import Refusal, Unknown
from app.rules.ruleset import Ruleset
from app.rules.state import Changes, State
from app.rules.table import OUTCOME, PINNED, Pinned, Side
from app.rules.undo import UNDONE, Barrier, undone
from app.rules.views import LiveView, Patch
from app.store.documents import Documents
from app.store.history import LATEST, History

RECENT = 100
SNAPSHOT_EVERY = 200
"""Commits; or as many as there are entities, so that a big table's snapshots cost no more a commit."""

LARGE = 500
"""Entities."""

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Heading:
    id: str
    name: str
    campaign_id: str
    campaign_name: str
    refereed: bool
    roster: bool
    stage: str = "play"
    """Or "draft", or "scenario": those two are for GMs alone."""


@dataclass(frozen=True)
class Loaded:
    state: State
    version: int
    snapshot: int
    """The version that loading began from."""


async def load_state(history: History, ruleset: Ruleset[Any, Any], up_to: int = LATEST) -> Loaded:
    rows = await history.changes(up_to)

    def replay() -> State:
        state = State()
        for _, changes in rows:
            state.apply(decode(kinds(ruleset), changes))
        return state

    return Loaded(await asyncio.to_thread(replay), rows[-1][0], rows[0][0])


def unveiled(state: State) -> bool:
    """The secrets of a game that another table opened are that table's too, and outlast it."""
    return OUTCOME in state.entities and ORIGIN not in state.entities


class LiveTable:
    def __init__(self, heading: Heading, history: History, board: Board[Any, Any], loaded: Loaded) -> None:
        self.heading = heading
        self.history = history
        self.board = board
        self.version = loaded.version
        self.sides = tuple(side.id for side in sorted(board.state.all(Side), key=lambda side: side.order))
        self.seats: dict[str, Seat] = {}
        self.names: dict[str, str] = {}
        self.watchers: list[Watcher] = []
        self.used = time.monotonic()
        self.lock = asyncio.Lock()
        """Held from reading the state to telling the watchers: one commit is in flight at a time."""
        self.in_doubt = False
        """PostgreSQL may hold commits that this copy lacks."""
        self.saving: asyncio.Task[None] | None = None
        self.news = News()
        """The hub puts its own here."""
        self.documents = Documents(history.database)
        """And its own here."""
        self._snapshot = loaded.snapshot
        self._views: dict[Audience, LiveView] = {}

    # Reading

    def actor(self, seat_id: str, viewpoint: str | None = None) -> Actor:
        if seat_id not in self.seats or (self.heading.stage != "play" and self.seats[seat_id].role != "gm"):
            raise Unknown("There is no such table.")
        finished = unveiled(self.board.state)
        return actor_for(self.seats[seat_id], self.sides, viewpoint, refereed=self.heading.refereed, finished=finished)

    def game(self, actor: Actor) -> Game[Any, Any]:
        return Game(self.board, actor)

    def view(self, actor: Actor) -> dict[str, Any]:
        """It changes with the next commit: use it before any `await`."""
        if actor.audience not in self._views:
            self._views[actor.audience] = LiveView(self.board, actor.audience)
        return self._views[actor.audience].view

    async def log(
        self, actor: Actor, limit: int = RECENT, before: str | None = None, after: str | None = None
    ) -> list[Entry]:
        page = await self.history.page(actor.reads, limit, before, after)
        struck = undone(self.board.state)
        return [struck.mark(entry, version) for version, entry in page if version <= self.version]

    async def recap(self, actor: Actor) -> list[Entry]:
        """What the seat has been told since it last made a move."""
        since, struck = await self.history.last_move(actor.seat), undone(self.board.state)
        page = await self.history.page(actor.reads, 2 * RECENT)
        return [struck.mark(entry, version) for version, entry in page if since is not None and version > since]

    async def routes(self, actor: Actor, at: str | None) -> list[Route]:
        async with self.lock:
            return list(await self.aside(self.board.ruleset.routes, self.game(actor), at))

    async def aside(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Work that grows with the table, which on a large one must not hold up the others. Hold the lock."""
        if len(self.board.state.entities) < LARGE:
            return work(*args, **kwargs)
        return await asyncio.to_thread(work, *args, **kwargs)

    @property
    def online(self) -> set[str]:
        return {watcher.actor.seat for watcher in self.watchers}

    # Watching

    async def watch(self, seat_id: str, viewpoint: str | None, frames: Frames) -> Watcher:
        async with self.lock:
            actor = self.actor(seat_id, viewpoint)
            log = await self.log(actor)
            watcher = Watcher(actor, viewpoint, frames)
            self.view(actor)
            watcher.send(await self.aside(frames.snapshot, self, actor, log))
            arrived = seat_id not in self.online
            self.watchers.append(watcher)
            self._tell_presence(self.watchers if arrived else [watcher])
            return watcher

    def leave(self, watcher: Watcher) -> None:
        self.used = time.monotonic()
        self.watchers.remove(watcher)
        if watcher.actor.seat not in self.online:
            self._tell_presence(self.watchers)

    def _tell_presence(self, watchers: list[Watcher]) -> None:
        self.news.stir(self.heading.campaign_id, self.heading.id)
        for watcher in watchers:
            watcher.send(watcher.frames.presence(self, watcher.actor))

    async def refresh_seats(self) -> None:
        async with self.lock:
            self.seats = await load_seats(self.history.database, self.heading.campaign_id, self.heading.id)
            if self.heading.roster:
                party = {"player": self.sides[0]}
                self.seats = {key: replace(seat, side=party.get(seat.role)) for key, seat in self.seats.items()}
            self.names = {seat.id: seat.name for seat in self.seats.values()}
            await self._reseat()
            self._tell_presence(self.watchers)

    async def _reseat(self) -> None:
        for watcher in list(self.watchers):
            before = watcher.actor
            try:
                watcher.actor = actor = self.actor(before.seat, watcher.viewpoint)
            except Refusal:
                watcher.close(NO_SEAT)
                continue
            if actor != before:
                watcher.send(watcher.frames.reseat(self, before, actor, await self.log(actor)))

    # Taking in what is committed. The caller holds the lock.

    async def catch_up(self) -> None:
        """Take in the commits that PostgreSQL has and this copy lacks. Watchers who might miss one start afresh."""
        self.in_doubt = True
        try:
            if missed := await self.history.changes_after(self.version):
                log = await self.history.logged(missed[0][0], missed[-1][0])
                for version, changes in missed:
                    await self.take_in(decode(kinds(self.board.ruleset), changes), log[version])
        except Exception:
            for watcher in self.watchers:
                watcher.close(TRY_AGAIN)
            raise
        self.in_doubt = False

    async def take_in(self, changes: Changes, log: list[Logged]) -> None:
        if isinstance(pinned := changes.get(PINNED), Pinned):
            await self._repin(pinned)
        state, large = self.board.state, len(changes) >= LARGE
        # Requests read the views without the lock, so a thread works on copies.
        views = {audience: view.copy() for audience, view in self._views.items()} if large else self._views

        def notice() -> dict[Audience, tuple[Patch, frozenset[str]]]:
            return {audience: view.update(state.entities, changes) for audience, view in views.items()}

        noticed = await asyncio.to_thread(notice) if large else notice()
        self._views = views
        state.apply(changes)
        self.version += 1
        # A commit that leaves a barrier may have opened another table.
        self.news.stir(self.heading.campaign_id, None if Barrier.id in changes else self.heading.id)
        shared: defaultdict[Any, dict[Any, Any]] = defaultdict(dict)
        for watcher in list(self.watchers):
            actor = watcher.actor
            try:
                (patch, added), entries = noticed[actor.audience], readable(log, actor.reads)
                if patch or entries:
                    recent = await self.log(actor) if UNDONE in changes else None
                    same = (actor.audience, actor.seat if recent else None, *(entry["id"] for entry in entries))
                    update = Update(patch, added, entries, recent, shared[same])
                    frame = partial(watcher.frames.update, self, actor, update)
                    watcher.send(await asyncio.to_thread(frame) if large else frame())
            except Exception:
                # The commit stands, and its sender must be told so, whatever becomes of one socket.
                logger.exception("Could not update a watcher of table %s", self.heading.id)
                watcher.close(TRY_AGAIN)
        if OUTCOME in changes and not self.heading.refereed:
            await self._reseat()
        if self.version - self._snapshot >= max(SNAPSHOT_EVERY, len(state.entities)):
            self._snapshot = self.version
            self.saving = asyncio.create_task(self._save_snapshot(self.version, dict(state.entities)))

    async def _repin(self, pinned: Pinned) -> None:
        ruleset, in_doubt = self.board.ruleset, self.in_doubt
        self.in_doubt = True
        rules = await self.documents.get(ruleset.rules_type, pinned.rules)
        terrain = await self.documents.get(ruleset.terrain_type, pinned.terrain)
        self.board, self.in_doubt = replace(self.board, rules=rules, terrain=terrain), in_doubt

    async def _save_snapshot(self, version: int, entities: Changes) -> None:
        try:
            await self.history.save_snapshot(version, await asyncio.to_thread(encode, entities))
        except Exception:
            logger.exception("Could not snapshot table %s. Its commits are safe.", self.heading.id)
