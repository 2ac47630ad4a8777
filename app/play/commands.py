"""The one command path: authorise, run the rules, commit, then tell."""

import asyncio
import hashlib
import secrets
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from typing import Any

import orjson

from app.ids import new_id
from app.play.limits import Throttle
from app.play.seats import Seat
from app.play.table import LiveTable, load_state
from app.rules import referee
from app.rules.audience import Actor
from app.rules.codec import encode
from app.rules.command import Command, Focus
from app.rules.consent import Ask, Claim, Consent, consent
from app.rules.dice.roller import Dice
from app.rules.entries import Entry, counted, readable
from app.rules.game import Play
from app.rules.lending import RosterCommand, seal
from app.rules.refusals import Malformed, Refusal
from app.rules.undo import Rewind
from app.store.committer import Commit, Committer
from app.store.database import FAULTS

ATTEMPTS = 5


class Unconfirmed(Exception):
    """PostgreSQL would not take the commit, or did not say whether it had."""


def new_commit(table_id: str, version: int, play: Play[Any, Any], command: str, key: bytes) -> Commit:
    return Commit(
        table_id=table_id,
        version=version,
        seat_id=play.actor.seat,
        key=key,
        reads=play.actor.reads,
        command=command,
        faces=play.dice.rolled,
        changes=encode(play.changes),
        finished=play.finished,
        log=play.logged,
    )


class CommandPath:
    def __init__(
        self, committer: Committer, throttle: Throttle, roster: Callable[[str, Seat], Awaitable[LiveTable]]
    ) -> None:
        self._roster = roster
        self._committer = committer
        self._throttle = throttle

    async def submit(
        self, table: LiveTable, seat_id: str, body: object, key: str | None = None, viewpoint: str | None = None
    ) -> list[Entry]:
        """Gives the entries that the sender may read, once they are on disk."""
        command = referee.read_command(table.board.ruleset, body)
        # A sender who hangs up must not leave a commit stored and untold.
        return await asyncio.shield(self._submit(table, seat_id, viewpoint, command, key))

    async def _submit(
        self, table: LiveTable, seat_id: str, viewpoint: str | None, command: Command, key: str | None
    ) -> list[Entry]:
        text = orjson.dumps(command.as_json(), option=orjson.OPT_SORT_KEYS).decode()
        # A command with no key gets one too: it is how a commit whose fate is unknown is recognised.
        digest = secrets.token_bytes(16) if key is None else hashlib.blake2b(key.encode(), digest_size=16).digest()
        fault: Exception | None = None
        roster = await self._roster_for(table, seat_id) if isinstance(command, RosterCommand) else None
        tables = [table, roster] if roster else [table]
        # An encounter's lock is always taken before the roster's.
        async with table.lock, roster.lock if roster else nullcontext():
            for attempt in range(ATTEMPTS):
                actor = table.actor(seat_id, viewpoint)
                if attempt or table.in_doubt or tables[-1].in_doubt:
                    for each in tables:
                        await each.catch_up()
                    if (first := await _first_answer(table, seat_id, digest, text)) is not None:
                        return first
                try:
                    if not attempt:
                        self._throttle.hit(seat_id)
                    if roster and isinstance(command, RosterCommand):
                        plays = _resolve_both(table, roster, actor, command)
                    else:
                        plays = [await _resolve(table, actor, command)]
                except Refusal:
                    if key is not None and (first := await _first_answer(table, seat_id, digest, text)) is not None:
                        return first
                    raise
                try:
                    stored = await self._write(tables, plays, text, digest)
                except FAULTS as error:
                    stored, fault = False, error
                if stored:
                    for each, play in zip(tables, plays, strict=True):
                        await each.take_in(play.changes, play.logged)
                    return readable(plays[0].logged, actor.reads)
                for each in tables:
                    each.in_doubt = True
        raise Unconfirmed from fault

    async def _roster_for(self, table: LiveTable, seat_id: str) -> LiveTable:
        if table.heading.roster:
            raise Refusal("Send that to the encounter's table, not to the roster's.")
        return await self._roster(table.heading.campaign_id, table.seats[table.actor(seat_id).seat])

    def _write(self, tables: list[LiveTable], plays: list[Play[Any, Any]], text: str, key: bytes) -> Awaitable[bool]:
        commit = new_commit(tables[0].heading.id, tables[0].version + 1, plays[0], text, key)
        if len(tables) == 1:
            return self._committer.write(commit)
        # The sender's key is for the table that they sent it to.
        other = new_commit(tables[1].heading.id, tables[1].version + 1, plays[1], text, secrets.token_bytes(16))
        return self._committer.write_together([commit, other])


def _play(table: LiveTable, actor: Actor, command: Command) -> Play[Any, Any]:
    return Play(table.board, actor, Dice(secrets.randbelow, command.faces), new_id, table.names)


def _resolve_both(table: LiveTable, roster: LiveTable, actor: Actor, command: RosterCommand) -> list[Play[Any, Any]]:
    plays = [_play(table, actor, command), _play(roster, roster.actor(actor.seat), command)]
    command.apply_to_both(plays[0], plays[1], table.heading.id)
    for each, play in zip((table, roster), plays, strict=True):
        seal(play, each.version + 1)
    return plays


async def _resolve(table: LiveTable, actor: Actor, command: Command) -> Play[Any, Any]:
    play = _play(table, actor, command)
    # These few need the table's history, or the clock, which rules do not have.
    if isinstance(command, Rewind):
        play.require_umpire("rewind the game")
        await _rewind(table, play, command, actor.reads)
    elif isinstance(command, Ask) and isinstance(command.wish, Rewind):
        version, _ = await table.history.locate(command.wish.entry, actor.reads)
        text, since = await table.history.landmark(version)
        command.put(play, f"a point after “{text[:120]}”, {counted(since, 'line')} back in the log that you share")
    elif isinstance(command, Consent) and isinstance(wish := command.granted(play), Rewind):
        consent(play, command)
        await _rewind(table, play, wish, None)
    elif isinstance(command, Claim):
        opponents = [seat.id for seat in table.seats.values() if seat.side not in (None, actor.side)]
        own_move = bool(actor.side and referee.actions(play.as_side(actor.side), Focus(bar=True)))
        command.settle(play, await table.history.days_still(opponents), own_move=own_move)
    elif command.slow:
        await table.aside(referee.resolve, play, command, table.version + 1)
    else:
        referee.resolve(play, command, table.version + 1)
    return play


async def _rewind(table: LiveTable, play: Play[Any, Any], rewind: Rewind, reads: frozenset[str] | None) -> None:
    since, _ = await table.history.locate(rewind.entry, reads)
    then = await load_state(table.history, table.board.ruleset, since)
    rewind.undo(play, then.state, since, table.version + 1)


async def _first_answer(table: LiveTable, seat_id: str, digest: bytes, command: str) -> list[Entry] | None:
    found = await table.history.find_key(seat_id, digest)
    if found is None:
        return None
    version, first_command, reads = found
    if first_command != command:
        raise Malformed("That key has been used for a different command. Give each command a key of its own.")
    return readable((await table.history.logged(version, version))[version], reads)
