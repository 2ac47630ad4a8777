"""Deleting goes to a bin, where a table or a campaign stays until someone brings it back or deletes it for good.

Nobody has a seat at what is in the bin (`load_seats`), so it looks as if it had never been, and its sockets close.
"""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Select, delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.campaigns.campaigns import FINISHED, Membership, held_by
from app.campaigns.tokens import Caller
from app.campaigns.unrefereed import CONTESTED, opened_by
from app.ids import new_id
from app.play.hub import Hub
from app.play.opening import new_commit
from app.play.seats import Seat
from app.play.table import Heading, LiveTable
from app.rules import recall
from app.rules.codec import decode, encode
from app.rules.dice.roller import Dice
from app.rules.game import Play
from app.rules.lending import seal
from app.rules.referee import kinds
from app.rules.refusals import Forbidden, Refusal, Unknown
from app.store.committer import WRITE, parameters
from app.store.database import AnyRow, Database
from app.store.schema import campaigns, seats, sittings, tables

OPPONENTS_WAIT = timedelta(days=30)
"""How long the players of a table with no referee have to bring it back."""
NO_CAMPAIGN = "There is no such campaign in the bin."


@dataclass(frozen=True, kw_only=True)
class Binned:
    id: str
    name: str
    binned: datetime


def _opposed(seat_id: str) -> ColumnElement[bool]:
    return exists().where(sittings.c.table_id == tables.c.id, sittings.c.seat_id != seat_id)


async def _spare_contests(connection: AsyncConnection, seat: Seat, which: ColumnElement[bool]) -> None:
    """A GM who is losing cannot make the game vanish."""
    contest = select(tables.c.name).where(which, tables.c.binned.is_(None), CONTESTED, _opposed(seat.id))
    if name := await connection.scalar(contest.limit(1)):
        raise Refusal(f"{name} has no referee, so it cannot be deleted until it is played out, resigned or drawn.")


# Tables


async def _spare_offshoots(connection: AsyncConnection, table: Heading) -> None:
    """Until a game that another table opened ends, each needs the other."""
    trunk = tables.alias()
    waiting = await connection.execute(
        select(tables.c.name, trunk.c.name)
        .select_from(tables)
        .join(trunk, opened_by(trunk))
        .where(tables.c.campaign_id == table.campaign_id, (tables.c.id == table.id) | (trunk.c.id == table.id))
        .where(~FINISHED)
    )
    if pair := waiting.first():
        raise Refusal(f"{pair[1]} is waiting for the result of {pair[0]}. End that game first.")


async def bin_table(hub: Hub, table: LiveTable, seat: Seat) -> None:
    """What it has on loan goes home as it left."""
    if seat.role != "gm":
        raise Forbidden("Only a GM can delete a table.")
    if table.heading.roster:
        raise Refusal("The roster goes only with its campaign.")
    key, roster = table.heading.id, await hub.roster(table.heading.campaign_id, seat)
    # An encounter's lock is always taken before the roster's.
    async with table.lock, roster.lock:
        table.actor(seat.id)
        play = await _play(roster, seat)
        recalled = recall.send_home(play, key, table.heading.name)
        async with hub.database.transaction() as connection:
            await _spare_contests(connection, seat, tables.c.id == key)
            await _spare_offshoots(connection, table.heading)
            await connection.execute(update(tables).filter_by(id=key).values(binned=func.now(), loans=encode(recalled)))
            await _write(connection, roster, play, "bin_table")
        # Commands that wait for the lock must find nobody seated.
        table.seats = {}
        await roster.catch_up()
    await hub.seats_changed(table.heading.campaign_id)


def _tables_in_bin(member: Membership) -> Select[*tuple[Any, ...]]:
    """A GM's are all of them; a player's, those with no referee at which they played."""
    played = exists().where(sittings.c.table_id == tables.c.id, sittings.c.seat_id == member.seat.id)
    binned = select(tables, _opposed(member.seat.id).label("opposed")).order_by(tables.c.binned.desc())
    binned = binned.where(tables.c.campaign_id == member.campaign.id, tables.c.binned.is_not(None))
    return binned if member.seat.role == "gm" else binned.where(~tables.c.refereed, played)


async def binned_tables(database: Database, member: Membership) -> list[Binned]:
    return [Binned(id=row.id, name=row.name, binned=row.binned) for row in await database.all(_tables_in_bin(member))]


async def _take_out(connection: AsyncConnection, member: Membership, table_id: str) -> AnyRow:
    found = _tables_in_bin(member).where(tables.c.id == table_id).with_for_update(of=tables)
    row = (await connection.execute(found)).first()
    if row is None:
        raise Unknown("There is no such table in the bin.")
    return row


async def restore_table(hub: Hub, member: Membership, table_id: str) -> list[str]:
    """Gives the names of what it had on loan and could not have again."""
    roster = await hub.roster(member.campaign.id, member.seat)
    async with roster.lock:
        play = await _play(roster, member.seat)
        async with hub.database.transaction() as connection:
            row = await _take_out(connection, member, table_id)
            missed = recall.lend_again(play, table_id, row.name, decode(kinds(roster.board.ruleset), row.loans))
            await connection.execute(update(tables).filter_by(id=table_id).values(binned=None, loans=None))
            await _write(connection, roster, play, "restore_table")
        await roster.catch_up()
    await hub.seats_changed(member.campaign.id)
    return missed


async def purge_table(database: Database, member: Membership, table_id: str) -> None:
    member.require_gm()
    async with database.transaction() as connection:
        row = await _take_out(connection, member, table_id)
        if not row.refereed and row.opposed and datetime.now(UTC) < (free := row.binned + OPPONENTS_WAIT):
            raise Refusal(
                f"{row.name} had no referee, so its players have until {free.day} {free:%B} to bring it back."
            )
        await connection.execute(delete(tables).filter_by(id=table_id))


async def _play(roster: LiveTable, seat: Seat) -> Play[Any, Any]:
    await roster.catch_up()
    return Play(roster.board, roster.actor(seat.id), Dice(secrets.randbelow), new_id, roster.names)


async def _write(connection: AsyncConnection, roster: LiveTable, play: Play[Any, Any], deed: str) -> None:
    if play.logged:
        seal(play, roster.version + 1)
        command = orjson.dumps({"type": deed}).decode()
        commit = new_commit(roster.heading.id, roster.version + 1, play, command, secrets.token_bytes(16))
        roster.in_doubt = True
        if not (await connection.execute(WRITE, parameters([commit]))).all():
            raise Refusal("The roster changed just then. Try again.")


# Campaigns


async def bin_campaign(hub: Hub, member: Membership) -> None:
    member.require_gm()
    async with hub.database.transaction() as connection:
        await _spare_contests(connection, member.seat, tables.c.campaign_id == member.campaign.id)
        await connection.execute(update(campaigns).filter_by(id=member.campaign.id).values(binned=func.now()))
    await hub.seats_changed(member.campaign.id)


def _in_bin(caller: Caller) -> ColumnElement[bool]:
    gm = exists().where(seats.c.campaign_id == campaigns.c.id, held_by(caller), seats.c.role == "gm")
    return campaigns.c.binned.is_not(None) & gm


async def binned_campaigns(database: Database, caller: Caller) -> list[Binned]:
    listed = select(*campaigns.c["id", "name", "binned"]).where(_in_bin(caller)).order_by(campaigns.c.binned.desc())
    return [Binned(**row._asdict()) for row in await database.all(listed)]


async def restore_campaign(hub: Hub, caller: Caller, campaign_id: str) -> None:
    restored = update(campaigns).where(campaigns.c.id == campaign_id, _in_bin(caller)).values(binned=None)
    if not await hub.database.first(restored.returning(campaigns.c.id)):
        raise Unknown(NO_CAMPAIGN)
    await hub.seats_changed(campaign_id)


async def purge_campaign(database: Database, caller: Caller, campaign_id: str) -> None:
    meant = (campaigns.c.id == campaign_id, _in_bin(caller))
    if not await database.first(select(campaigns.c.id).where(*meant)):
        raise Unknown(NO_CAMPAIGN)
    if not caller.host:
        raise Forbidden("Only the host can delete a campaign for good.")
    await database.run(delete(campaigns).where(*meant))
