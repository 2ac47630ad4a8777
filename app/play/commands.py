"""The one command path: authorise, run the rules, commit, then tell."""

import asyncio
import hashlib
import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Protocol, Self

import orjson

from app.ids import new_id
from app.play.drafting import build, pin_changes
from app.play.house_rules import apply_rules, require_playable
from app.play.limits import Throttle
from app.play.opening import new_commit, open_offshoot
from app.play.seats import Seat
from app.play.table import LiveTable, load_state
from app.rules import referee
from app.rules.audience import Actor
from app.rules.building.commands import DraftCommand
from app.rules.building.gate import admit, keep_for_undo
from app.rules.building.shops import WORKSHOPS
from app.rules.command import Command, Focus
from app.rules.consent import Ask, Claim, Consent, consent
from app.rules.dice.roller import Dice
from app.rules.draft import drafting
from app.rules.entries import Entry, counted, readable
from app.rules.game import Play
from app.rules.house.command import ApplyRules
from app.rules.lending import RosterCommand, seal
from app.rules.offshoots import owed_to, send_back
from app.rules.refusals import Malformed, Refusal
from app.rules.undo import Rewind
from app.store.committer import Committer
from app.store.database import FAULTS
from app.store.documents import Documents

ATTEMPTS = 5

Plays = dict[LiveTable, Play[Any, Any]]
"""What a command does to each table, beginning with the one that it was sent to."""


class Unconfirmed(Exception):
    """PostgreSQL would not take the commit, or did not say whether it had."""


class Tables(Protocol):
    async def table(self, table_id: str) -> LiveTable: ...

    async def roster(self, campaign_id: str, seat: Seat) -> LiveTable: ...


class Held:
    """The table that a command was sent to and, if it comes to that, the other that it changes.

    A table's lock is always taken before that of the roster, or of the table that opened it.
    """

    def __init__(self, table: LiveTable) -> None:
        self.tables = [table]

    async def __aenter__(self) -> Self:
        await self.tables[0].lock.acquire()
        return self

    async def __aexit__(self, *_: object) -> None:
        for table in self.tables:
            table.lock.release()

    async def also(self, find: Callable[[], Awaitable[LiveTable]]) -> LiveTable:
        if len(self.tables) == 1:
            other = await find()
            await other.lock.acquire()
            self.tables.append(other)
            if other.in_doubt:
                await other.catch_up()
        return self.tables[1]


class CommandPath:
    def __init__(self, committer: Committer, throttle: Throttle, documents: Documents, tables: Tables) -> None:
        self._committer = committer
        self._throttle = throttle
        self._documents = documents
        self._tables = tables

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
        async with Held(table) as held:
            for attempt in range(ATTEMPTS):
                actor = table.actor(seat_id, viewpoint)
                if attempt or table.in_doubt:
                    for each in held.tables:
                        await each.catch_up()
                    if (first := await _first_answer(table, seat_id, digest, text)) is not None:
                        return first
                try:
                    if not attempt:
                        self._throttle.hit(seat_id)
                    plays = await self._plays(held, actor, command)
                except Refusal:
                    if key is not None and (first := await _first_answer(table, seat_id, digest, text)) is not None:
                        return first
                    raise
                try:
                    stored = await self._write(plays, text, digest)
                except FAULTS as error:
                    stored, fault = False, error
                if stored:
                    for each, play in plays.items():
                        await each.take_in(play.changes, play.logged)
                    return readable(plays[table].logged, actor.reads)
                for each in held.tables:
                    each.in_doubt = True
        raise Unconfirmed from fault

    async def _plays(self, held: Held, actor: Actor, command: Command) -> Plays:
        table = held.tables[0]
        admit(table.game(actor), command, WORKSHOPS.get(table.board.ruleset.id))
        if isinstance(command, RosterCommand):
            if table.heading.roster:
                raise Refusal("Send that to the encounter's table, not to the roster's.")
            roster = await held.also(partial(self._tables.roster, table.heading.campaign_id, table.seats[actor.seat]))
            plays = {table: _play(table, actor, command.faces), roster: _play(roster, roster.actor(actor.seat))}
            command.apply_to_both(plays[table], plays[roster], table.heading.id)
            for each, play in plays.items():
                require_playable(each, play)
        else:
            plays = {table: await _resolve(table, actor, command)}
            keep_for_undo(plays[table], command, table.version)
            await pin_changes(self._documents, plays[table])
            if origin := owed_to(plays[table]):
                trunk = await held.also(partial(self._tables.table, origin.table))
                # Another server may have opened this game, or ended it: the two copies must agree on that.
                version = table.version
                await trunk.catch_up()
                await table.catch_up()
                if table.version != version:
                    return await self._plays(held, actor, command)
                plays[trunk] = _play(trunk, trunk.actor(actor.seat))
                send_back(plays[table], plays[trunk])
        if _across_tables(plays):
            for each, play in plays.items():
                seal(play, each.version + 1)
        return plays

    async def _write(self, plays: Plays, text: str, key: bytes) -> bool:
        # The sender's key is for the table that they sent it to.
        commits = [
            new_commit(table.heading.id, table.version + 1, play, text, secrets.token_bytes(16) if place else key)
            for place, (table, play) in enumerate(plays.items())
        ]
        if not _across_tables(plays):
            return await self._committer.write(commits[0])
        openings = [
            await open_offshoot(self._documents, table.heading, play.actor, offshoot)
            for table, play in plays.items()
            for offshoot in play.offshoots
        ]
        rows = [row for opening in openings for row in opening.rows]
        return await self._committer.write_together([*commits, *(opening.commit for opening in openings)], rows)


def _across_tables(plays: Plays) -> bool:
    return len(plays) > 1 or any(play.offshoots for play in plays.values())


def _play(table: LiveTable, actor: Actor, faces: Sequence[int] = ()) -> Play[Any, Any]:
    return Play(table.board, actor, Dice(secrets.randbelow, faces), new_id, table.names)


async def _resolve(table: LiveTable, actor: Actor, command: Command) -> Play[Any, Any]:
    play = _play(table, actor, command.faces)
    # A draft has its own undo.
    play.final = drafting(play)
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
        accused = command.accused(play)
        opponents = [seat.id for seat in table.seats.values() if seat.side in accused]
        own_move = bool(actor.side and referee.actions(play.as_side(actor.side), Focus(bar=True)))
        command.settle(play, await table.history.days_still(opponents), own_move=own_move)
        referee.wind_up(play)
    elif isinstance(command, ApplyRules):
        await apply_rules(table, play, command)
    elif isinstance(command, DraftCommand):
        await build(table, play, command)
    elif command.slow:
        await asyncio.to_thread(referee.resolve, play, command, table.version + 1)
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
