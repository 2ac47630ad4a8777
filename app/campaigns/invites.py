"""Invite links: open one, type a name, and you have a seat."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import Select, delete, func, insert, select, update

from app.campaigns.campaigns import Membership
from app.campaigns.people import SPENT, folded, new_person
from app.campaigns.seating import check_side, sit
from app.campaigns.tokens import Caller, hashed, new_secret
from app.campaigns.unrefereed import check_joining
from app.ids import new_id
from app.play.hub import Hub
from app.play.seats import Role, load_seats
from app.rules.refusals import Malformed, Refusal, Unknown
from app.store.database import Database
from app.store.schema import campaigns, invites, seats, tables

LIFETIME = timedelta(days=7)
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, kw_only=True)
class Invite:
    id: str
    campaign_id: str
    campaign_name: str
    maker_id: str
    role: Role
    table_id: str | None
    side: str | None
    expires: datetime

    @property
    def once(self) -> bool:
        """One that opens secrets, a side's or all of them, admits one person. Any other admits a whole group."""
        return self.role == "gm" or self.side is not None


def _open_invites() -> Select[*tuple[Any, ...]]:
    columns = invites.c["id", "campaign_id", "maker_id", "role", "table_id", "side", "expires"]
    return (
        select(*columns, campaigns.c.name.label("campaign_name"))
        .join_from(invites, campaigns)
        .outerjoin(tables, tables.c.id == invites.c.table_id)
        .where(invites.c.expires > func.now(), campaigns.c.binned.is_(None), tables.c.binned.is_(None))
    )


async def create_invite(
    hub: Hub, member: Membership, role: Role, table_id: str | None, side: str | None
) -> tuple[Invite, str]:
    """Gives its path too, which is never known again."""
    member.require_gm()
    if side is not None and (table_id is None or role == "spectator"):
        raise Malformed("An invite to a side needs its table, and cannot be for a spectator.")
    if table_id is not None:
        table = await hub.table(table_id)
        if member.seat.id not in table.seats:
            raise Unknown("There is no such table.")
        if table.heading.stage != "play":
            raise Refusal("Players cannot see a draft. Start it, then invite them to its table.")
        if side is not None:
            check_side(table, side)
    secret = new_secret()
    await hub.database.run(
        insert(invites).values(
            id=new_id(),
            hash=hashed(secret),
            campaign_id=member.campaign.id,
            maker_id=member.seat.id,
            role=role,
            table_id=table_id,
            side=side,
            expires=datetime.now(UTC) + LIFETIME,
        )
    )
    return await read_invite(hub.database, secret), f"/join/{secret}"


async def invites_of(database: Database, member: Membership) -> list[Invite]:
    member.require_gm()
    query = _open_invites().where(invites.c.campaign_id == member.campaign.id).order_by(invites.c.expires)
    return [Invite(**row._asdict()) for row in await database.all(query)]


async def withdraw(database: Database, member: Membership, invite_id: str) -> None:
    member.require_gm()
    gone = delete(invites).filter_by(id=invite_id, campaign_id=member.campaign.id).returning(invites.c.id)
    if await database.first(gone) is None:
        raise Unknown("There is no such invite.")


async def read_invite(database: Database, secret: str) -> Invite:
    row = await database.first(_open_invites().where(invites.c.hash == hashed(secret)))
    if row is None:
        raise Unknown(SPENT)
    return Invite(**row._asdict())


async def way_back(database: Database, secret: str, visitor: Caller | None) -> str | None:
    """People come back by the link that they first came by, so for them it leads in even once it is spent."""
    if visitor is None:
        return None
    row = await database.first(
        select(invites.c.campaign_id, invites.c.table_id)
        .join(seats, seats.c.invite_id == invites.c.id)
        .where(invites.c.hash == hashed(secret), seats.c.person_id == visitor.person_id)
    )
    return destination(row.campaign_id, row.table_id) if row else None


def destination(campaign_id: str, table_id: str | None) -> str:
    return f"/tables/{table_id}" if table_id else f"/campaigns/{campaign_id}"


async def accept(hub: Hub, secret: str, visitor: Caller | None, name: str) -> tuple[Invite, str | None]:
    """Gives a new session, unless the visitor keeps their own. One who has a seat there already keeps that too."""
    invite, session = await read_invite(hub.database, secret), None
    present = (await load_seats(hub.database, invite.campaign_id)).values()
    held = next(filter(visitor.holds, present), None) if visitor else None
    if held and (held.role == "gm" or not invite.once):
        # A GM who tries out their own link must not use it up.
        return invite, None
    if not held and any(folded(seat.name) == folded(name) for seat in present):
        raise Refusal(
            f"Someone in this campaign is called {name} already. If it is you, ask the GM to reissue your seat."
        )
    seat_id = held.id if held else new_id()
    async with hub.database.transaction() as connection:
        spend = update(invites).where(invites.c.id == invite.id, invites.c.expires > func.now())
        if invite.once and not (await connection.execute(spend.values(expires=LONG_AGO))).rowcount:
            raise Unknown(SPENT)
        if held:
            await connection.execute(update(seats).filter_by(id=seat_id).values(role=invite.role))
        else:
            person_id, session = (visitor.person_id, None) if visitor else await new_person(connection, name)
            seat = {"campaign_id": invite.campaign_id, "person_id": person_id, "invite_id": invite.id}
            await connection.execute(insert(seats).values(id=seat_id, name=name, role=invite.role, **seat))
        if invite.table_id and invite.side:
            await check_joining(connection, invite.table_id, invite.maker_id, seat_id, invite.side)
            await sit(connection, invite.table_id, seat_id, invite.side)
    await hub.seats_changed(invite.campaign_id)
    return invite, session
