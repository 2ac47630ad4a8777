"""At a table with no referee, the campaign's GM must not get at the opponent's side by way of its seats."""

from sqlalchemy import ColumnElement, FromClause, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.campaigns.campaigns import FINISHED, finished
from app.play.hub import Hub
from app.play.table import LiveTable
from app.rules.refusals import Forbidden, Refusal
from app.store.schema import commits, seats, sittings, tables


def opened_by(trunk: FromClause) -> ColumnElement[bool]:
    """A game that another table opened names that table in its first commit."""
    first = exists().where(commits.c.table_id == tables.c.id, commits.c.version == 0)
    names_it = first.where(func.strpos(commits.c.changes, trunk.c.id) > 0).correlate(tables, trunk)
    return (trunk.c.campaign_id == tables.c.campaign_id) & (trunk.c.id != tables.c.id) & names_it


_TRUNK = tables.alias()
_TRUNK_GOES_ON = exists().where(opened_by(_TRUNK), ~finished(_TRUNK)).correlate(tables)
CONTESTED: ColumnElement[bool] = ~tables.c.refereed & ~FINISHED
GUARDED: ColumnElement[bool] = ~tables.c.refereed & (~FINISHED | _TRUNK_GOES_ON)
"""It holds secrets that are still in play: its own, or those of the table that opened it."""
HOW = 'They can allow it once, under "at the table".'


async def allow_seat_change(hub: Hub, table: LiveTable, seat_id: str, *, allowed: bool) -> None:
    """A player's consent to one change of their seat, or to one more joining their side."""
    if table.seats[seat_id].side is None:
        raise Forbidden("You play no side at this table.")
    mine = update(sittings).filter_by(table_id=table.heading.id, seat_id=seat_id)
    await hub.database.run(mine.values(consents=allowed))
    await hub.seats_changed(table.heading.campaign_id)


async def check_seat_change(connection: AsyncConnection, gm_id: str, seat_id: str) -> None:
    own = sittings.alias()
    allies = select(own.c.side).where(own.c.table_id == sittings.c.table_id, own.c.seat_id == gm_id)
    opposed = await connection.execute(
        select(sittings.c.table_id, sittings.c.consents, tables.c.name, seats.c.name.label("who"))
        .join(tables)
        .join(seats, seats.c.id == sittings.c.seat_id)
        .where(sittings.c.seat_id == seat_id, CONTESTED, sittings.c.side.not_in(allies))
        .with_for_update(of=sittings)
    )
    for row in opposed.all():
        if not row.consents:
            raise Refusal(f"{row.who} is playing {row.name}, which has no referee, so this needs their consent. {HOW}")
        await connection.execute(
            update(sittings).filter_by(table_id=row.table_id, seat_id=seat_id).values(consents=False)
        )


async def check_joining(connection: AsyncConnection, table_id: str, gm_id: str, seat_id: str, side: str | None) -> None:
    guarded = select(tables.c.id).where(tables.c.id == table_id, GUARDED).with_for_update(key_share=True)
    if not await connection.scalar(guarded):
        return
    seated = (await connection.execute(select(sittings).filter_by(table_id=table_id))).all()
    if any(row.seat_id == seat_id and row.side != side for row in seated):
        raise Refusal("This table has no referee, so nobody changes sides until the game is over.")
    holders = {row.seat_id: row.consents for row in seated if row.side == side}
    if not holders or gm_id in holders or seat_id in holders:
        return
    if not any(holders.values()):
        raise Refusal(f"This table has no referee, so joining that side needs its player's consent. {HOW}")
    await connection.execute(update(sittings).filter_by(table_id=table_id, side=side).values(consents=False))
