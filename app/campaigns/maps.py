"""A campaign's maps: pictures, with the scale and walls of those that came as Universal VTT files."""

import asyncio
import re
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import IO, Any, Literal

from sqlalchemy import delete, exists, func, insert, select

from app.campaigns.campaigns import Membership, held_by
from app.campaigns.pictures import Layout, read_map
from app.campaigns.size import pinned_terrain, require_room
from app.campaigns.tokens import Caller
from app.ids import new_id
from app.rules.codec import adapter
from app.rules.refusals import Refusal, Unknown
from app.store.database import Database
from app.store.schema import campaigns, documents, maps, notes, seats, tables

DECODER = ThreadPoolExecutor(1, "pictures")
"""One at a time, since the largest takes about a gigabyte."""
UNLISTED = ""
"""In place of a name, for a note's picture. It is kept as a map is, but is not one."""
LISTED = maps.c.name != UNLISTED
NO_MAP = "There is no such map in this campaign."

Size = Literal["picture", "thumbnail"]


@dataclass(frozen=True, kw_only=True)
class MapListing:
    id: str
    name: str
    columns: int
    rows: int
    """In a Universal VTT file's own squares, or else in squares of 100 pixels."""
    scaled: bool
    """It came from a Universal VTT file."""
    walls: int
    picture: str
    """It is at `/pictures/PICTURE`."""


def _listing(key: str, name: str, stored: str) -> MapListing:
    layout: Layout = adapter(Layout).validate_json(stored)
    return MapListing(
        id=key,
        name=name,
        columns=layout.columns,
        rows=layout.rows,
        scaled=layout.across is not None,
        walls=len(layout.walls),
        picture=layout.digest,
    )


def map_row(campaign_id: str, name: str, layout: Layout, picture: bytes, thumbnail: bytes) -> dict[str, Any]:
    row = {"id": new_id(), "campaign_id": campaign_id, "name": name, "digest": layout.digest}
    return row | {"layout": adapter(Layout).dump_json(layout).decode(), "picture": picture, "thumbnail": thumbnail}


async def add_map(database: Database, member: Membership, file_name: str, file: IO[bytes]) -> MapListing:
    """The same file again is the same map."""
    name = " ".join(re.findall(r"[^\W_]+", PureWindowsPath(file_name).stem))[:80].strip() or "Map"
    return await _keep(database, member, name, file)


@asynccontextmanager
async def note_picture(database: Database, member: Membership, file: IO[bytes]) -> AsyncIterator[str]:
    """Gives its digest. It is kept only if a note has it afterwards."""
    digest = (await _keep(database, member, UNLISTED, file)).picture
    try:
        yield digest
    finally:
        await drop_note_picture(database, member, digest)


async def drop_note_picture(database: Database, member: Membership, digest: str | None) -> None:
    """Unless a note still has it."""
    here = member.campaign.id
    wanted = exists().where(notes.c.campaign_id == here, notes.c.picture == digest)
    await database.run(delete(maps).filter_by(campaign_id=here, digest=digest, name=UNLISTED).where(~wanted))


async def _keep(database: Database, member: Membership, name: str, file: IO[bytes]) -> MapListing:
    member.require_gm()
    layout, scaled = await asyncio.get_running_loop().run_in_executor(DECODER, read_map, file)
    row = map_row(member.campaign.id, name, layout, scaled.picture, scaled.thumbnail)
    same = select(maps.c.id, maps.c.name).filter_by(**{key: row[key] for key in ("campaign_id", "digest", "layout")})
    if kept := await database.first(same.where(~LISTED if name == UNLISTED else LISTED)):
        return _listing(kept.id, kept.name, row["layout"])
    await require_room(database, member.campaign.id, len(scaled.picture))
    await database.run(insert(maps).values(row))
    return _listing(row["id"], name, row["layout"])


async def maps_of(database: Database, member: Membership) -> list[MapListing]:
    member.require_gm()
    kept = select(*maps.c["id", "name", "layout"]).filter_by(campaign_id=member.campaign.id)
    rows = await database.all(kept.where(LISTED).order_by(maps.c.created.desc()))
    return await asyncio.to_thread(lambda: [_listing(*row) for row in rows])


async def remove_map(database: Database, member: Membership, map_id: str) -> None:
    """Not while a table could still show it, by an undo or out of the bin."""
    member.require_gm()
    row = await database.first(select(maps.c.digest).filter_by(id=map_id, campaign_id=member.campaign.id).where(LISTED))
    if row is None:
        raise Unknown(NO_MAP)
    pins = pinned_terrain(member.campaign.id).subquery()
    users = select(pins.c.name).join(documents, documents.c.hash == pins.c.hash)
    if user := await database.first(users.where(func.strpos(documents.c.body, row.digest) > 0).limit(1)):
        raise Refusal(f"{user.name} uses that map, or has used it. Delete that for good first.")
    await database.run(delete(maps).filter_by(id=map_id))


async def may_see(database: Database, caller: Caller, digest: str) -> bool:
    """A GM sees all of a campaign's maps, and anyone else in it those that are under a table in play."""
    in_play = exists().where(
        tables.c.campaign_id == maps.c.campaign_id,
        tables.c.picture == digest,
        tables.c.stage == "play",
        tables.c.binned.is_(None),
    )
    seated = (
        select(maps.c.id)
        .select_from(maps.join(campaigns).join(seats))
        .where(held_by(caller), campaigns.c.binned.is_(None))
    )
    return (
        await database.first(seated.where(maps.c.digest == digest, (seats.c.role == "gm") | in_play).limit(1))
        is not None
    )


async def picture_bytes(database: Database, digest: str, size: Size = "picture") -> bytes:
    row = await database.first(select(maps.c[size]).filter_by(digest=digest).limit(1))
    if row is None:
        raise Unknown(NO_MAP)
    return bytes(row[0])
