"""A game step by step, as one seat saw it.

Its steps are the commits that would have sent that seat a frame. They are numbered from 0 with no gaps, so that
nothing about them tells of any other commit.
"""

import asyncio
from bisect import bisect_left
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from typing_extensions import TypedDict

from app.play.table import LiveTable
from app.play.tape import Stored, Tape, read_changes, shown_kinds, take_in
from app.rules.audience import Actor
from app.rules.codec import entity_from
from app.rules.entries import Entry, readable
from app.rules.refusals import Malformed, Refusal, Unknown
from app.rules.undo import Undone, undone
from app.rules.views import Patch

REELS = 16
"""Kept for each table, while it is in memory."""


class Turn(TypedDict):
    step: int
    text: str


@dataclass(frozen=True, kw_only=True)
class Step:
    number: int
    last: int
    view: dict[str, Any]
    patch: Patch | None
    """From the step that the viewer has, if they named one."""
    added: frozenset[str]
    log: list[Entry]
    earlier: list[Entry]
    resumes: int | None
    """If a take-back or a rewind has since undone this step: the next one that stands."""
    turns: list[Turn]


class Reel:
    """One seat's steps, and its place among them."""

    def __init__(self, table: LiveTable, actor: Actor) -> None:
        self.lock = asyncio.Lock()
        self.versions: list[int] = []
        self.turns: list[tuple[int, Entry]] = []
        self.tape = Tape(table.history, table.board, actor.audience)
        self._actor = actor
        self._history = table.history
        self._shown = shown_kinds(table.board)
        self._scanned = -1

    async def extend(self, last: int) -> None:
        """Each commit is looked at once."""
        first, reads = self._scanned + 1, self._actor.reads
        if first > last:
            return
        noticed = await self._history.told(reads, first, last) | ({0} if not first else set())
        turns = await self._history.of_kind("round", reads, first, last)
        if untold := set(range(first, last + 1)) - noticed:
            state: Stored = {}
            await asyncio.to_thread(self._scan, state, await self._history.changes(min(untold) - 1), set())
            async for page in self._history.pages(min(untold), max(untold)):
                noticed |= await asyncio.to_thread(self._scan, state, page, untold)
        self.versions += sorted(noticed)
        self.turns += turns
        self._scanned = last

    def _scan(self, state: Stored, rows: list[tuple[int, str]], untold: set[int]) -> set[int]:
        """Those commits with no entry for this seat that change its view all the same."""
        noticed = set()
        for version, text in rows:
            before = take_in(state, read_changes(self._shown, text))
            if version in untold and any(self._seen(before, key) != self._seen(state, key) for key in before):
                noticed.add(version)
        return noticed

    def _seen(self, state: Stored, key: str) -> object:
        pair = state.get(key)
        return pair and entity_from(self._shown, *pair).view(self._actor.audience)

    def version(self, step: int) -> int:
        if step >= len(self.versions):
            raise Unknown(f"There is no such step. The last is {len(self.versions) - 1}.")
        return self.versions[step]

    def step(self, version: int) -> int:
        """The first at or after it."""
        return bisect_left(self.versions, version)

    def resumes(self, step: int, struck: Undone) -> int | None:
        now = step
        while now < len(self.versions) - 1 and (end := _undone_until(struck, self.versions[now])) is not None:
            now = min(self.step(end + 1), len(self.versions) - 1)
        return None if now == step else now


def _undone_until(struck: Undone, version: int) -> int | None:
    return next((last for first, last in struck.spans if first <= version <= last), None)


def stands(struck: Undone, version: int) -> bool:
    return _undone_until(struck, version) is None


_reels: WeakKeyDictionary[LiveTable, dict[Actor, Reel]] = WeakKeyDictionary()


def _reel(table: LiveTable, actor: Actor) -> Reel:
    # Terrain changes only in a draft, so every step of a game is on the map that it has now.
    if table.heading.stage != "play":
        raise Refusal("A draft has no replay, since nothing is played on it. Start it first.")
    kept = _reels.setdefault(table, {})
    kept[actor] = reel = kept.pop(actor, None) or Reel(table, actor)
    if len(kept) > REELS:
        del kept[next(iter(kept))]
    return reel


async def step_of(
    table: LiveTable, actor: Actor, number: int | None, entry: str | None, had: int | None, earlier: int = 0
) -> Step:
    """That step, or the one that holds that entry, or else the first. `earlier` is how many entries to go back."""
    if number is not None and entry is not None:
        raise Malformed("Name a step or an entry, not both.")
    reel, history = _reel(table, actor), table.history
    located = None if entry is None else (await history.locate(entry, actor.reads))[0]
    async with reel.lock:
        struck = undone(table.board.state)
        # A game that goes on meanwhile must not slow down stepping through its past.
        if had is None or number is None or max(number, had) >= len(reel.versions) - 1:
            await reel.extend(table.version)
        number = reel.step(located) if located is not None else number or 0
        version = reel.version(number)
        if had is not None:
            await reel.tape.wind(reel.version(had))
        patch, added = await reel.tape.wind(version)
        view = reel.tape.view
    log = [
        struck.mark(each, version) for each in readable((await history.logged(version, version))[version], actor.reads)
    ]
    before = await history.page(actor.reads, earlier, up_to=version - 1) if earlier else []
    resumes = reel.resumes(number, struck)
    # Talk and drawings are never undone, and marking them would show how far back a rewind went among hidden moves.
    if resumes and not any(each.get("struck") for each in log) and (log or await history.draws(version)):
        resumes = None
    return Step(
        number=number,
        last=len(reel.versions) - 1,
        view=view,
        patch=None if had is None else patch,
        added=added,
        log=log,
        earlier=[struck.mark(each, at) for at, each in before],
        resumes=resumes,
        turns=_turns(reel, struck) if had is None else [],
    )


async def same_moment(table: LiveTable, one: Actor, step: int, other: Actor) -> int:
    """The step that `other` had come to when `one` was at this one. It is for a GM who changes viewpoint."""
    reels = _reel(table, one), _reel(table, other)
    for reel in reels:
        async with reel.lock:
            await reel.extend(table.version)
    return reels[1].step(reels[0].version(step) + 1) - 1


def _turns(reel: Reel, struck: Undone) -> list[Turn]:
    return [Turn(step=reel.step(at), text=entry["text"]) for at, entry in reel.turns if stands(struck, at)]
