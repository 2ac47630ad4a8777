"""How large a campaign may be, so that every export can be imported."""

from sqlalchemy import func, select

from app.play.limits import CAMPAIGN_BYTES, in_units
from app.rules.refusals import Refusal
from app.store.database import Database
from app.store.schema import commits, entries, tables

# What a line of the campaign's file takes beyond the texts that it holds.
COMMIT_OVERHEAD = 300
ENTRY_OVERHEAD = 150


async def require_room(database: Database, campaign_id: str) -> None:
    """PostgreSQL knows a long text's length without reading it."""
    kept = select(tables.c.id).where(tables.c.campaign_id == campaign_id, tables.c.binned.is_(None))
    texts = sum(func.octet_length(column) for column in commits.c["command", "faces", "changes"])
    history = select(func.sum(texts + COMMIT_OVERHEAD)).where(commits.c.table_id.in_(kept))
    log = select(func.sum(func.octet_length(entries.c.body) + ENTRY_OVERHEAD)).where(entries.c.table_id.in_(kept))
    [(size,)] = await database.all(select(history.scalar_subquery() + log.scalar_subquery()))
    if (size or 0) > CAMPAIGN_BYTES:
        raise Refusal(f"This campaign is over the limit of {in_units(CAMPAIGN_BYTES)}. Move old tables to the bin.")
