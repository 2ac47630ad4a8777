"""A table's stored changes, wound to any version and shown to one audience. No rule is run."""

import asyncio
from collections import deque
from dataclasses import replace
from typing import Any

import orjson

from app.play.table import SNAPSHOT_EVERY
from app.rules.audience import Audience
from app.rules.codec import Kinds, entity_from
from app.rules.game import Board
from app.rules.referee import kinds
from app.rules.state import Entity, State
from app.rules.views import LiveView, Patch
from app.store.history import History

Stored = dict[str, tuple[str, dict[str, Any]] | None]
"""Entities by id as they are stored, a kind and its fields; None for one that is not there."""


def shown_kinds(board: Board[Any, Any]) -> Kinds:
    """Much of a history is of kinds that nobody ever sees."""
    return {name: kind for name, kind in kinds(board.ruleset).items() if kind.view is not Entity.view}


def read_changes(shown: Kinds, text: str) -> Stored:
    return {key: pair for key, pair in orjson.loads(text).items() if pair is None or pair[0] in shown}


def take_in(state: Stored, changes: Stored) -> Stored:
    """Gives the changes that would undo these."""
    before = {key: state.get(key) for key in changes}
    for key, pair in changes.items():
        if pair is None:
            state.pop(key, None)
        else:
            state[key] = pair
    return before


class Tape:
    """A short way costs what changed on it. Any other costs a snapshot and the commits since, as loading does."""

    def __init__(self, history: History, board: Board[Any, Any], audience: Audience) -> None:
        self._history = history
        self._shown = shown_kinds(board)
        self._seen = LiveView(replace(board, state=State()), audience)
        self._state: Stored = {}
        self._undo: deque[Stored] = deque(maxlen=SNAPSHOT_EVERY)
        self._version = -1

    @property
    def view(self) -> dict[str, Any]:
        """A copy, which winding on leaves as it is."""
        return self._seen.copy().view

    async def wind(self, version: int) -> tuple[Patch, frozenset[str]]:
        """Gives the patch from the view before, and the ids newly seen. One caller at a time."""
        ahead = version - self._version
        if not ahead:
            return {}, frozenset()
        if -len(self._undo) <= ahead < 0:
            return await asyncio.to_thread(self._back, -ahead)
        if 0 < ahead <= SNAPSHOT_EVERY:
            return await asyncio.to_thread(self._on, await self._history.changes_after(self._version, version))
        return await asyncio.to_thread(self._afresh, await self._history.changes(version))

    def _back(self, commits: int) -> tuple[Patch, frozenset[str]]:
        before: Stored = {}
        for _ in range(commits):
            before = take_in(self._state, self._undo.pop()) | before
        self._version -= commits
        return self._show(before)

    def _on(self, rows: list[tuple[int, str]]) -> tuple[Patch, frozenset[str]]:
        before: Stored = {}
        for self._version, text in rows:
            self._undo.append(take_in(self._state, read_changes(self._shown, text)))
            for key, pair in self._undo[-1].items():
                before.setdefault(key, pair)
        return self._show(before)

    def _afresh(self, rows: list[tuple[int, str]]) -> tuple[Patch, frozenset[str]]:
        before, self._state = self._state, {}
        self._undo.clear()
        for place, (_, text) in enumerate(rows):
            undo = take_in(self._state, read_changes(self._shown, text))
            # The first row may be a snapshot, which is no step from the version before it.
            if place:
                self._undo.append(undo)
        self._version = rows[-1][0]
        return self._show(dict.fromkeys(self._state) | before)

    def _show(self, before: Stored) -> tuple[Patch, frozenset[str]]:
        now = {key: self._state.get(key) for key, pair in before.items() if pair != self._state.get(key)}
        gone = {key: entity_from(self._shown, *pair) for key in now if not now[key] and (pair := before[key])}
        return self._seen.update(gone, {key: pair and entity_from(self._shown, *pair) for key, pair in now.items()})
