"""A new campaign from a file, in one transaction."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any

import asyncpg
from sqlalchemy import Table, func, text
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from app.campaigns.archive.layout import LeftOut, Manifest
from app.campaigns.archive.reader import Batch, CampaignFile
from app.campaigns.tokens import Caller
from app.ids import new_id
from app.play.house_rules import first_row
from app.rules.refusals import Forbidden
from app.store.database import Database, driver
from app.store.disk import Disk
from app.store.schema import campaigns, commits, documents, entries, maps, notes, seats, sittings, snapshots, tables
from app.store.zips import damaged


@dataclass(frozen=True)
class Imported:
    id: str
    seat_id: str
    left_out: list[LeftOut]


def require_host(caller: Caller) -> None:
    if not caller.host:
        raise Forbidden("Only the host can import a campaign.")


async def import_campaign(
    database: Database, disk: Disk, host: Caller, file: IO[bytes], report: Callable[[float], object] = bool
) -> Imported:
    """The host takes the seat of the GM who exported it. `report` is told the fraction that is done."""
    require_host(host)
    source = await asyncio.to_thread(CampaignFile, file)
    disk.require_room(source.size)
    batches, done = source.batches(), 0
    try:
        async with database.transaction() as connection:
            # Plans for checking foreign keys that were made while the tables were small would scan them for each row.
            await connection.execute(text("DISCARD PLANS"))
            await connection.execute(text("SET LOCAL enable_seqscan = off"))
            await _add_campaign(connection, source.manifest, host)
            while batch := await asyncio.to_thread(next, batches, None):
                await _add_batch(connection, batch)
                done += batch.size
                report(done / source.size)
    except (IntegrityError, asyncpg.IntegrityConstraintViolationError, asyncpg.DataError):
        raise damaged("its history") from None
    return Imported(source.manifest.id, source.manifest.exporter, source.manifest.left_out)


async def _add_campaign(connection: AsyncConnection, manifest: Manifest, host: Caller) -> None:
    await connection.execute(insert(campaigns).values(id=manifest.id, name=manifest.name, imported=func.now()))
    await connection.execute(first_row(manifest.id, manifest.house_rules))
    own, holders = {"campaign_id": manifest.id}, {manifest.exporter: host.person_id}
    rows: dict[Table, list[dict[str, Any]]] = {
        seats: [seat.model_dump() | own | {"person_id": holders.get(seat.id)} for seat in manifest.seats],
        tables: [table.model_dump(exclude={"commits", "sides"}) | own for table in manifest.tables],
        notes: [note.model_dump() | own | {"id": new_id()} for note in manifest.notes],
        sittings: [
            {"table_id": table.id, "seat_id": seat, "side": side}
            for table in manifest.tables
            for seat, side in table.sides.items()
        ],
    }
    for target, some in rows.items():
        if some:
            await connection.execute(insert(target), some)


async def _add_batch(connection: AsyncConnection, batch: Batch) -> None:
    raw = await driver(connection)
    for target, records in ((commits, batch.commits), (entries, batch.entries), (snapshots, batch.snapshots)):
        if records:
            await raw.copy_records_to_table(target.name, records=records, columns=target.c.keys())
    if batch.maps:
        # The transaction's own time would lose their order.
        await connection.execute(insert(maps).values(created=func.clock_timestamp()), batch.maps)
    if batch.documents:
        await connection.execute(insert(documents).values(batch.documents).on_conflict_do_nothing())
