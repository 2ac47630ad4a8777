"""Making a campaign, and finding the caller's place in one."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, FromClause, insert, select, update

from app.campaigns.tokens import Caller
from app.ids import new_id
from app.play.hub import Hub
from app.play.seats import Seat, load_seats
from app.play.table import LiveTable
from app.rules.refusals import Forbidden, Unknown
from app.store.database import Database
from app.store.schema import campaigns, commits, seats, tables


def finished(table: FromClause) -> ColumnElement[bool]:
    last = select(commits.c.finished).where(commits.c.table_id == table.c.id).order_by(commits.c.version.desc())
    return last.limit(1).correlate(table).scalar_subquery()


FINISHED = finished(tables)


@dataclass(frozen=True, kw_only=True)
class Campaign:
    id: str
    name: str
    imported: datetime | None


@dataclass(frozen=True, kw_only=True)
class TableListing:
    id: str
    name: str
    ruleset: str
    scenario: str
    status: str
    refereed: bool


@dataclass(frozen=True, kw_only=True)
class Membership:
    """Proof that the caller has a seat in a campaign. Whatever reads or changes one starts from this."""

    campaign: Campaign
    address: str | None
    """The public address that its last invite used."""
    seat: Seat
    seats: Mapping[str, Seat]

    def require_gm(self) -> None:
        if self.seat.role != "gm":
            raise Forbidden("Only a GM can do that.")

    def other(self, seat_id: str) -> Seat:
        if seat_id not in self.seats:
            raise Unknown("There is no such seat in this campaign.")
        return self.seats[seat_id]


async def create_campaign(database: Database, caller: Caller, name: str) -> tuple[str, str]:
    """The ids of the campaign and of its GM's seat, which is the host's."""
    if not caller.host:
        raise Forbidden("Only the host can make a campaign.")
    campaign_id, seat_id = new_id(), new_id()
    seat = {"campaign_id": campaign_id, "person_id": caller.person_id, "name": caller.name, "role": "gm"}
    async with database.transaction() as connection:
        await connection.execute(insert(campaigns).values(id=campaign_id, name=name))
        await connection.execute(insert(seats).values(id=seat_id, **seat))
    return campaign_id, seat_id


def held_by(caller: Caller) -> ColumnElement[bool]:
    held = seats.c.id == caller.seat_id if caller.seat_id else seats.c.person_id == caller.person_id
    return held & ~seats.c.revoked


async def campaigns_of(database: Database, caller: Caller) -> list[Campaign]:
    rows = await database.all(
        select(*campaigns.c["id", "name", "imported"])
        .join(seats)
        .where(held_by(caller), campaigns.c.binned.is_(None))
        .order_by(campaigns.c.created.desc())
    )
    return [Campaign(**row._asdict()) for row in rows]


async def membership(database: Database, caller: Caller, campaign_id: str) -> Membership:
    everyone = await load_seats(database, campaign_id)
    seat = next(filter(caller.holds, everyone.values()), None)
    if seat is None:
        raise Unknown("There is no such campaign.")
    [row] = await database.all(select(campaigns).where(campaigns.c.id == campaign_id))
    campaign = Campaign(id=row.id, name=row.name, imported=row.imported)
    return Membership(campaign=campaign, address=row.address, seat=seat, seats=everyone)


async def place_at(hub: Hub, caller: Caller, table_id: str) -> tuple[LiveTable, Seat]:
    table = await hub.table(table_id)
    seat = next(filter(caller.holds, table.seats.values()), None)
    if seat is None:
        raise Unknown("There is no such table.")
    table.actor(seat.id)
    return table, seat


async def tables_of(database: Database, member: Membership) -> list[TableListing]:
    rows = await database.all(
        select(tables, FINISHED.label("finished"))
        .where(tables.c.campaign_id == member.campaign.id, ~tables.c.roster, tables.c.binned.is_(None))
        .where(tables.c.stage == "play")
        .order_by(tables.c.created)
    )
    return [
        TableListing(
            id=row.id,
            name=row.name,
            ruleset=row.ruleset,
            scenario=row.scenario,
            refereed=row.refereed,
            status="finished" if row.finished else "playing",
        )
        for row in rows
    ]


async def remember_address(database: Database, member: Membership, address: str) -> None:
    member.require_gm()
    await database.run(update(campaigns).filter_by(id=member.campaign.id).values(address=address))
