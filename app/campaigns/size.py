"""How large a campaign may be, so that every export can be imported."""

from datetime import datetime

from sqlalchemy import Select, Text, func, select

from app.play.limits import CAMPAIGN_BYTES, in_units
from app.rules.refusals import Refusal
from app.store.database import Database
from app.store.schema import commits, documents, entries, maps, tables

# What a line of the campaign's file takes beyond the texts that it holds.
COMMIT_OVERHEAD = 300
ENTRY_OVERHEAD = 150


def pinned_terrain(campaign_id: str) -> Select[str, str, datetime | None]:
    """The `hash` of each terrain that the campaign's tables have had, with the table's `name` and `binned`."""
    digest = func.substring(commits.c.changes, '"id":"pinned","rules":"[0-9a-f]+","terrain":"([0-9a-f]+)"', type_=Text)
    own = select(digest.label("hash"), tables.c.name, tables.c.binned).select_from(commits.join(tables))
    return own.where(tables.c.campaign_id == campaign_id, (commits.c.version == 0) | (tables.c.stage != "play"))


async def require_room(database: Database, campaign_id: str, more: int = 0) -> None:
    """PostgreSQL knows a long text's length without reading it."""
    kept = select(tables.c.id).where(tables.c.campaign_id == campaign_id, tables.c.binned.is_(None))
    texts = sum(func.octet_length(column) for column in commits.c["command", "faces", "changes"])
    history = select(func.sum(texts + COMMIT_OVERHEAD)).where(commits.c.table_id.in_(kept))
    log = select(func.sum(func.octet_length(entries.c.body) + ENTRY_OVERHEAD)).where(entries.c.table_id.in_(kept))
    pictures = select(func.sum(func.octet_length(maps.c.picture) + func.octet_length(maps.c.layout)))
    pins = pinned_terrain(campaign_id).subquery()
    ground = select(func.sum(func.octet_length(documents.c.body)))
    ground = ground.where(documents.c.hash.in_(select(pins.c.hash).where(pins.c.binned.is_(None))))
    parts = (history, log, pictures.where(maps.c.campaign_id == campaign_id), ground)
    [sizes] = await database.all(select(*(part.scalar_subquery() for part in parts)))
    if sum(size or 0 for size in sizes) + more > CAMPAIGN_BYTES:
        raise Refusal(
            f"This campaign is over the limit of {in_units(CAMPAIGN_BYTES)}. "
            "Move old tables to the bin, or delete maps."
        )
