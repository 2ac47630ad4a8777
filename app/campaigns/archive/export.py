"""Writing a campaign's file as a stream.

History only grows, so the file is fixed by each table's latest version at one moment. No transaction stays open for a
slow reader, and play goes on meanwhile.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import orjson
from orjson import Fragment
from sqlalchemy import Select, case, func, select

from app.campaigns.archive.layout import (
    MANIFEST,
    LeftOut,
    Manifest,
    SeatRecord,
    TableRecord,
    document_name,
    history_name,
)
from app.campaigns.archive.maps import MapRecord, picture_name
from app.campaigns.archive.notes import NoteRecord
from app.campaigns.campaigns import Membership
from app.campaigns.maps import picture_bytes
from app.campaigns.size import require_room
from app.campaigns.unrefereed import GUARDED
from app.play.house_rules import house_rules_of
from app.rules.table import PINNED
from app.store.database import AnyRow, Database
from app.store.schema import commits, documents, entries, maps, notes, seats, sittings, tables

PAGE_COMMITS = 500
PAGE_BYTES = 1024 * 1024

_REASON = case((tables.c.binned.is_not(None), "binned"), (GUARDED, "unrefereed"))
_COMMITS = select(func.max(commits.c.version) + 1).where(commits.c.table_id == tables.c.id).scalar_subquery()


def _tables(member: Membership) -> Select[*tuple[Any, ...]]:
    listed = select(tables, _REASON.label("reason"), _COMMITS.label("commits"))
    return listed.where(tables.c.campaign_id == member.campaign.id).order_by(tables.c.created)


async def left_out(database: Database, member: Membership) -> list[LeftOut]:
    """An unfinished table with no referee stays out, since its file would show the GM the opponent's secrets."""
    member.require_gm()
    return [LeftOut(**row._asdict()) for row in await database.all(_tables(member)) if row.reason]


async def manifest_of(database: Database, member: Membership) -> Manifest:
    member.require_gm()
    await require_room(database, member.campaign.id)
    async with database.snapshot() as connection:
        listed = (await connection.execute(_tables(member))).all()
        people = (await connection.execute(select(seats).filter_by(campaign_id=member.campaign.id))).all()
        written = (await connection.execute(select(notes).filter_by(campaign_id=member.campaign.id))).all()
        sides: defaultdict[str, dict[str, str]] = defaultdict(dict)
        seated = select(sittings).join(seats).where(seats.c.campaign_id == member.campaign.id)
        for row in await connection.execute(seated):
            sides[row.table_id][row.seat_id] = row.side
        kept = select(maps.c.name, maps.c.layout).filter_by(campaign_id=member.campaign.id).order_by(maps.c.created)
        uploaded = (await connection.execute(kept)).all()
    return Manifest(
        id=member.campaign.id,
        name=member.campaign.name,
        exporter=member.seat.id,
        notes=[NoteRecord(**row._asdict()) for row in written],
        seats=[SeatRecord(**row._asdict()) for row in people],
        tables=[TableRecord(**row._asdict(), sides=sides[row.id]) for row in listed if not row.reason],
        maps=[MapRecord(name=name, layout=orjson.loads(layout)) for name, layout in uploaded],
        house_rules=dict((await house_rules_of(database, member.campaign.id)).edits),
        left_out=[LeftOut(**row._asdict()) for row in listed if row.reason],
    )


class _Spout:
    """What a `ZipFile` has written since it was last drained."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, data: bytes) -> int:
        self._chunks.append(data)
        return len(data)

    def flush(self) -> None:
        pass

    def drain(self) -> bytes:
        drained, self._chunks = b"".join(self._chunks), []
        return drained


async def chunks(database: Database, manifest: Manifest) -> AsyncIterator[bytes]:
    """Should it fail midway, what has been sent lacks the archive's directory, and no import will take it."""
    spout, pinned = _Spout(), set[str]()
    with ZipFile(cast(IO[bytes], spout), "w", ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        for table in manifest.tables:
            heading = ZipInfo(history_name(table.id), time.localtime()[:6])
            heading.compress_type = ZIP_DEFLATED
            with archive.open(heading, "w", force_zip64=True) as member:
                version = 0
                while version < table.commits:
                    page, log = await _page(database, table, version)
                    pinned |= await asyncio.to_thread(_write, member, page, log)
                    version = page[-1].version + 1
                    yield spout.drain()
        for digest in sorted(pinned):
            [row] = await database.all(select(documents.c.body).where(documents.c.hash == digest))
            await asyncio.to_thread(archive.writestr, document_name(digest), row.body)
            yield spout.drain()
        for digest in sorted({each.layout.digest for each in manifest.maps}):
            await asyncio.to_thread(
                archive.writestr, picture_name(digest), await picture_bytes(database, digest), ZIP_STORED
            )
            yield spout.drain()
    yield spout.drain()


async def _page(database: Database, table: TableRecord, first: int) -> tuple[Sequence[AnyRow], Sequence[AnyRow]]:
    """Commits from that version on, and their entries."""
    size = func.octet_length(commits.c.changes)
    ahead = (
        select(commits, (func.sum(size).over(order_by=commits.c.version) - size).label("before"))
        .where(commits.c.table_id == table.id)
        .where(commits.c.version.between(first, min(first + PAGE_COMMITS, table.commits) - 1))
        .subquery()
    )
    async with database.snapshot() as connection:
        page = (await connection.execute(select(ahead).where(ahead.c.before < PAGE_BYTES).order_by("version"))).all()
        if not page:
            raise LookupError(f"Table {table.id} was deleted for good while it was being exported.")
        log = await connection.execute(
            select(*entries.c["version", "readers", "tags", "body"])
            .where(entries.c.table_id == table.id, entries.c.version.between(first, page[-1].version))
            .order_by(entries.c.version, entries.c.place)
        )
        return page, log.all()


def _write(member: IO[bytes], page: Sequence[AnyRow], log: Sequence[AnyRow]) -> set[str]:
    """Gives the hashes of the documents that these commits pin."""
    logged, lines, pinned = defaultdict(list), [], set[str]()
    for version, readers, tags, body in log:
        logged[version].append({"readers": readers, "tags": tags, "entry": Fragment(body)})
    for row in page:
        line = {
            "seat": row.seat_id,
            "key": row.key.hex(),
            "created": row.created,
            "reads": row.reads,
            "command": Fragment(row.command),
            "faces": Fragment(row.faces),
            "changes": Fragment(row.changes),
            "finished": row.finished,
            "log": logged[row.version],
        }
        lines.append(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
        if f'"{PINNED}":' in row.changes and (pin := orjson.loads(row.changes).get(PINNED)):
            pinned |= {pin[1]["rules"], pin[1]["terrain"]}
    member.write(b"".join(lines))
    return pinned
