"""What a GM does with seats: add, give a side, reissue and revoke."""

from sqlalchemy import delete, exists, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.campaigns.campaigns import Membership
from app.campaigns.tokens import Purpose, issue
from app.campaigns.unrefereed import check_joining, check_seat_change
from app.ids import new_id
from app.play.hub import Hub
from app.play.seats import Role
from app.play.table import LiveTable
from app.play.watcher import NO_SEAT, TRY_AGAIN
from app.rules.audience import Actor
from app.rules.refusals import Forbidden, Refusal, Unknown
from app.store.database import Database
from app.store.schema import invites, people, seats, sittings, tokens


async def add_seat(hub: Hub, member: Membership, name: str, role: Role) -> tuple[str, str]:
    """The id and API token of a seat that no browser holds."""
    member.require_gm()
    seat_id = new_id()
    async with hub.database.transaction() as connection:
        await connection.execute(insert(seats).values(id=seat_id, campaign_id=member.campaign.id, name=name, role=role))
        token = await issue(connection, "api", seat_id=seat_id)
    await hub.seats_changed(member.campaign.id)
    return seat_id, token


async def vacant_seats(database: Database, member: Membership) -> set[str]:
    """Those that no browser or bot holds: after an import, all but the importer's."""
    bot = exists().where(tokens.c.seat_id == seats.c.id, tokens.c.purpose == "api")
    vacant = select(seats.c.id).filter_by(campaign_id=member.campaign.id, person_id=None).where(~bot)
    return {row.id for row in await database.all(vacant)}


async def with_tokens(database: Database, member: Membership) -> set[str]:
    """The seats that an API token opens."""
    opened = select(seats.c.id).join(tokens).where(seats.c.campaign_id == member.campaign.id, tokens.c.purpose == "api")
    return {row.id for row in await database.all(opened)}


async def revoke_own_token(hub: Hub, member: Membership) -> None:
    """A campaign that was made or imported through the API has one for the host's own seat."""
    member.require_gm()
    if member.seat.person_id is None:
        raise Refusal("That token is the only way in to this seat, so a GM must reissue or revoke the seat itself.")
    await hub.database.run(delete(tokens).filter_by(seat_id=member.seat.id, purpose="api"))
    hub.disconnect({member.seat.id}, TRY_AGAIN)


def check_side(table: LiveTable, side: str) -> None:
    if side not in table.sides:
        raise Unknown(f"There is no such side. This table has: {', '.join(table.sides)}.")


async def sit(connection: AsyncConnection, table_id: str, seat_id: str, side: str) -> None:
    row = insert(sittings).values(table_id=table_id, seat_id=seat_id, side=side)
    await connection.execute(row.on_conflict_do_update(constraint=sittings.primary_key, set_={"side": side}))


async def give_side(hub: Hub, table: LiveTable, actor: Actor, seat_id: str, side: str | None) -> None:
    if not actor.gm:
        raise Forbidden("Only a GM can choose who plays which side.")
    if table.heading.roster:
        raise Refusal("Between fights, every player is in the party.")
    if seat_id not in table.seats:
        raise Unknown("There is no such seat in this campaign.")
    async with hub.database.transaction() as connection:
        await check_joining(connection, table.heading.id, actor.seat, seat_id, side)
        if side is None:
            await connection.execute(delete(sittings).filter_by(table_id=table.heading.id, seat_id=seat_id))
        elif table.seats[seat_id].role == "spectator":
            raise Refusal("A spectator cannot play a side. Make them a player first.")
        else:
            check_side(table, side)
            await sit(connection, table.heading.id, seat_id, side)
    await hub.seats_changed(table.heading.campaign_id)


async def _changeable(connection: AsyncConnection, member: Membership, seat_id: str) -> None:
    """A campaign always keeps a GM who can get in, and an opponent at a table with no referee must consent."""
    member.require_gm()
    seat = member.other(seat_id)
    if seat.id == member.seat.id:
        raise Refusal("You cannot do that to your own seat.")
    if await connection.scalar(select(people.c.host).where(people.c.id == seat.person_id)):
        raise Forbidden("That is the host's seat.")
    await check_seat_change(connection, member.seat.id, seat_id)


async def change_role(hub: Hub, member: Membership, seat_id: str, role: Role) -> None:
    async with hub.database.transaction() as connection:
        await _changeable(connection, member, seat_id)
        await connection.execute(update(seats).filter_by(id=seat_id).values(role=role))
        if role == "spectator":
            await connection.execute(delete(sittings).filter_by(seat_id=seat_id))
        if member.seats[seat_id].role == "gm" and role != "gm":
            await connection.execute(delete(invites).filter_by(maker_id=seat_id))
    await hub.seats_changed(member.campaign.id)


async def reissue(hub: Hub, member: Membership, seat_id: str, purpose: Purpose) -> str:
    """Shut out whoever holds the seat, and give a new secret for it. It opens that seat and nothing else of theirs."""
    async with hub.database.transaction() as connection:
        await _shut_out(connection, member, seat_id)
        secret = await issue(connection, purpose, seat_id=seat_id)
    await _hang_up(hub, member, seat_id)
    return secret


async def revoke(hub: Hub, member: Membership, seat_id: str) -> None:
    """The invite that they came by goes too, or they could walk back in."""
    async with hub.database.transaction() as connection:
        await _shut_out(connection, member, seat_id)
        invite_id = await connection.scalar(
            update(seats).filter_by(id=seat_id).values(revoked=True).returning(seats.c.invite_id)
        )
        await connection.execute(delete(invites).filter_by(id=invite_id))
        await connection.execute(delete(sittings).filter_by(seat_id=seat_id))
    await _hang_up(hub, member, seat_id)


async def _shut_out(connection: AsyncConnection, member: Membership, seat_id: str) -> None:
    await _changeable(connection, member, seat_id)
    await connection.execute(delete(tokens).filter_by(seat_id=seat_id))
    await connection.execute(delete(invites).filter_by(maker_id=seat_id))
    await connection.execute(update(seats).filter_by(id=seat_id).values(person_id=None))


async def _hang_up(hub: Hub, member: Membership, seat_id: str) -> None:
    await hub.seats_changed(member.campaign.id)
    hub.disconnect({seat_id}, NO_SEAT)
