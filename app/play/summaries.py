"""What a dashboard needs of a table. It is stored as the table leaves memory, so that listing it loads nothing."""

import logging
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from sqlalchemy import func, literal, select
from sqlalchemy.dialects.postgresql import insert

from app.play.seats import NO_SIDE
from app.play.table import LiveTable, load_state, unveiled
from app.rules.audience import REFEREE, Audience
from app.rules.codec import adapter
from app.rules.draft import DRAFT
from app.rules.games import RULESETS
from app.rules.ruleset import Ruleset
from app.rules.standing import Glance, Standing, standing
from app.rules.state import State
from app.rules.table import Pinned, Side
from app.store.database import Database
from app.store.history import History
from app.store.schema import commits, summaries, tables

UNREAD = Standing(news="How it stands could not be read.")
"""One table's fault must not keep anyone from the campaign's page."""

logger = logging.getLogger(__name__)


def _key(audience: Audience) -> str:
    return ",".join(sorted(audience.sides))


@dataclass(frozen=True, kw_only=True)
class Summary:
    sides: dict[str, str]
    """Their names by id, in order."""
    terrain: str
    """Its hash."""
    unveiled: bool
    standings: dict[str, Standing]

    def seen_by(self, audience: Audience) -> Standing:
        return self.standings.get(_key(audience), UNREAD)


def summarise(ruleset: Ruleset[Any, Any], state: State) -> Summary:
    names = {side.id: side.name for side in sorted(state.all(Side), key=lambda side: side.order)}
    sides, [pinned] = tuple(names), state.all(Pinned)
    audiences = (REFEREE, *map(Audience.of, (sides, (*sides, NO_SIDE), *zip(sides, strict=True))))
    standings = {}
    try:
        for audience in () if DRAFT in state.entities else audiences:
            standings[_key(audience)] = standing(ruleset, Glance(state, audience), sides)
    except Exception:
        logger.exception("Could not say how a game of %s stands", ruleset.id)
    return Summary(sides=names, terrain=pinned.terrain, unveiled=unveiled(state), standings=standings)


_latest: WeakKeyDictionary[LiveTable, tuple[int, Summary]] = WeakKeyDictionary()


def summary_of(table: LiveTable) -> Summary:
    if table not in _latest or _latest[table][0] != table.version:
        _latest[table] = table.version, summarise(table.board.ruleset, table.board.state)
    return _latest[table][1]


async def _store(database: Database, table_id: str, version: int, summary: Summary) -> None:
    # By way of `tables`, since it may have been deleted for good meanwhile.
    body = adapter(Summary).dump_json(summary).decode()
    row = insert(summaries).from_select(
        ["table_id", "version", "body"],
        select(tables.c.id, literal(version), literal(body)).where(tables.c.id == table_id),
    )
    await database.run(
        row.on_conflict_do_update(
            constraint=summaries.primary_key,
            set_={"version": version, "body": body},
            where=summaries.c.version < version,
        )
    )


async def keep_summaries(database: Database, leaving: Iterable[LiveTable]) -> None:
    """One that is not kept is only worked out again."""
    try:
        for table in leaving:
            await _store(database, table.heading.id, table.version, summary_of(table))
    except Exception:
        logger.exception("Could not keep the summary of a table. Its commits are safe.")


async def stored_summaries(database: Database, table_ids: Collection[str]) -> Mapping[str, Summary]:
    """After a crash or an import some are out of date. Each of those is read once, and not kept in memory."""
    latest = select(func.max(commits.c.version)).where(commits.c.table_id == tables.c.id).scalar_subquery()
    current = (summaries.c.table_id == tables.c.id) & (summaries.c.version == latest.correlate(tables))
    listed = select(tables.c.id, tables.c.ruleset, summaries.c.body).select_from(tables.outerjoin(summaries, current))
    found = {}
    for row in await database.all(listed.where(tables.c.id.in_(table_ids))) if table_ids else ():
        found[row.id] = (
            adapter(Summary).validate_json(row.body) if row.body else await _afresh(database, row.id, row.ruleset)
        )
    return found


async def _afresh(database: Database, table_id: str, game: str) -> Summary:
    try:
        loaded = await load_state(History(database, table_id), RULESETS[game])
    except (LookupError, ValueError):
        logger.exception("Could not read table %s", table_id)
        return Summary(sides={}, terrain="", unveiled=False, standings={})
    summary = summarise(RULESETS[game], loaded.state)
    await _store(database, table_id, loaded.version, summary)
    return summary
