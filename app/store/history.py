"""Reading one table's commits, snapshots and log."""

from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass

import orjson
from sqlalchemy import ColumnElement, func, or_, select, true, tuple_
from sqlalchemy.dialects.postgresql import insert

from app.rules.audience import ALL
from app.rules.codec import FORMAT
from app.rules.entries import Entry, Logged
from app.rules.refusals import Unknown
from app.store.database import Database
from app.store.schema import commits, entries, snapshots

LATEST = 2**31 - 1
_DRAWS = or_(*(commits.c.command.contains(f'"type":"{name}"') for name in ("add_drawing", "erase_drawings")))
_MOVE = (commits.c.changes != "{}") & ~_DRAWS
"""Chat and free rolls change nothing, and drawings nothing of the game."""
PAGE = 250
"""Commits."""


def _readable(reads: frozenset[str]) -> ColumnElement[bool]:
    readable: ColumnElement[bool] = entries.c.readers.overlap(list(reads))
    return readable


@dataclass(frozen=True)
class History:
    database: Database
    table_id: str

    async def changes(self, up_to: int = LATEST) -> list[tuple[int, str]]:
        """With their versions: the last snapshot, then each later commit's changes."""
        snapshot = await self.database.first(
            select(snapshots.c.version, snapshots.c.state)
            .where(snapshots.c.table_id == self.table_id, snapshots.c.version <= up_to)
            .order_by(snapshots.c.version.desc())
            .limit(1)
        )
        if snapshot is None:
            return await self.changes_after(-1, up_to)
        return [(snapshot.version, snapshot.state), *await self.changes_after(snapshot.version, up_to)]

    async def changes_after(self, version: int, up_to: int = LATEST) -> list[tuple[int, str]]:
        rows = await self.database.all(
            select(commits.c.version, commits.c.changes)
            .where(commits.c.table_id == self.table_id, commits.c.version > version, commits.c.version <= up_to)
            .order_by(commits.c.version)
        )
        return [(row.version, row.changes) for row in rows]

    async def pages(self, first: int, last: int) -> AsyncIterator[list[tuple[int, str]]]:
        """The changes of those versions, a few at a time."""
        for start in range(first, last + 1, PAGE):
            yield await self.changes_after(start - 1, min(start + PAGE - 1, last))

    async def told(self, reads: frozenset[str], first: int, last: int) -> set[int]:
        """Those of the versions that have an entry for these readers."""
        [(versions,)] = await self.database.all(
            select(func.array_agg(entries.c.version.distinct())).where(
                entries.c.table_id == self.table_id, entries.c.version.between(first, last), _readable(reads)
            )
        )
        return set(versions or ())

    async def of_kind(self, kind: str, reads: frozenset[str], first: int, last: int) -> list[tuple[int, Entry]]:
        rows = await self.database.all(
            select(entries.c.version, entries.c.body)
            .where(entries.c.table_id == self.table_id, entries.c.version.between(first, last), _readable(reads))
            .where(entries.c.body.contains(f'"kind":"{kind}"'))
            .order_by(entries.c.version, entries.c.place)
        )
        return [(row.version, entry) for row in rows if (entry := orjson.loads(row.body))["kind"] == kind]

    async def draws(self, version: int) -> bool:
        """Whether that commit only draws on the map, or erases."""
        [(draws,)] = await self.database.all(
            select(_DRAWS).where(commits.c.table_id == self.table_id, commits.c.version == version)
        )
        return bool(draws)

    async def save_snapshot(self, version: int, state: str) -> None:
        row = insert(snapshots).values(table_id=self.table_id, version=version, format=FORMAT, state=state)
        await self.database.run(row.on_conflict_do_nothing())

    async def logged(self, first: int, last: int) -> dict[int, list[Logged]]:
        """Every entry of those versions, whoever may read it."""
        rows = await self.database.all(
            select(entries.c.version, entries.c.body, entries.c.readers)
            .where(entries.c.table_id == self.table_id, entries.c.version.between(first, last))
            .order_by(entries.c.version, entries.c.place)
        )
        log: dict[int, list[Logged]] = {version: [] for version in range(first, last + 1)}
        for row in rows:
            log[row.version].append(Logged(orjson.loads(row.body), tuple(row.readers)))
        return log

    async def find_key(self, seat_id: str, key: bytes) -> tuple[int, str, frozenset[str]] | None:
        """The version and command that used this key, and what its sender could read."""
        row = await self.database.first(
            select(commits.c.version, commits.c.command, commits.c.reads).where(
                commits.c.table_id == self.table_id, commits.c.seat_id == seat_id, commits.c.key == key
            )
        )
        return (row.version, row.command, frozenset(row.reads)) if row else None

    async def locate(self, entry_id: str, reads: frozenset[str] | None) -> tuple[int, int]:
        """An entry's version, and its place in that commit. With `reads`, only one that may be read."""
        row = await self.database.first(
            select(entries.c.version, entries.c.place).where(
                entries.c.table_id == self.table_id,
                entries.c.id == entry_id,
                true() if reads is None else _readable(reads),
            )
        )
        if row is None:
            raise Unknown("There is no such entry in this table's log.")
        return row.version, row.place

    async def page(
        self,
        reads: frozenset[str],
        limit: int | None,
        before: str | None = None,
        after: str | None = None,
        *,
        tags: Sequence[str] = (),
        up_to: int | None = None,
    ) -> list[tuple[int, Entry]]:
        """Oldest first, with versions: the first ones after `after`, or else the last ones."""
        order = (entries.c.version, entries.c.place)
        query = (
            select(entries.c.version, entries.c.body)
            .where(entries.c.table_id == self.table_id, _readable(reads))
            .order_by(*(column if after else column.desc() for column in order))
            .limit(limit)
        )
        if tags:
            query = query.where(entries.c.tags.contains(tags))
        if up_to is not None:
            query = query.where(entries.c.version <= up_to)
        if before:
            query = query.where(tuple_(*order) < await self.locate(before, reads))
        if after:
            query = query.where(tuple_(*order) > await self.locate(after, reads))
        page = [(row.version, orjson.loads(row.body)) for row in await self.database.all(query)]
        return page if after else page[::-1]

    async def tagged_since(self, version: int, reads: frozenset[str], any_of: Sequence[str]) -> list[tuple[int, Entry]]:
        rows = await self.database.all(
            select(entries.c.version, entries.c.body)
            .where(entries.c.table_id == self.table_id, entries.c.version >= version)
            .where(_readable(reads), entries.c.tags.overlap(any_of))
            .order_by(entries.c.version, entries.c.place)
        )
        return [(row.version, orjson.loads(row.body)) for row in rows]

    async def tags(self, reads: frozenset[str]) -> list[str]:
        tagged = (entries.c.table_id == self.table_id, entries.c.tags.is_not(None), _readable(reads))
        return sorted(
            tag for (tag,) in await self.database.all(select(func.unnest(entries.c.tags)).where(*tagged).distinct())
        )

    async def landmark(self, version: int) -> tuple[str, int]:
        """The game's last entry that everyone could read as of that version, and how many such have come since."""
        public = (entries.c.table_id == self.table_id, _readable(frozenset([ALL])), _MOVE)
        [row] = await self.database.all(
            select(entries.c.body)
            .join(commits)
            .where(*public, entries.c.version <= version)
            .order_by(entries.c.version.desc(), entries.c.place.desc())
            .limit(1)
        )
        later = select(func.count()).select_from(entries.join(commits)).where(*public, entries.c.version > version)
        [(since,)] = await self.database.all(later)
        return str(orjson.loads(row.body)["text"]), since

    async def last_move(self, seat_id: str) -> int | None:
        mine = select(commits.c.version).where(
            commits.c.table_id == self.table_id, commits.c.seat_id == seat_id, commits.c.version > 0, _MOVE
        )
        row = await self.database.first(mine.order_by(commits.c.version.desc()).limit(1))
        return row.version if row else None

    async def days_still(self, opponents: Collection[str]) -> int:
        """Since the last move by anyone, or word from an opponent."""
        [(quiet,)] = await self.database.all(
            select(func.now() - commits.c.created)
            .where(commits.c.table_id == self.table_id, _MOVE | commits.c.seat_id.in_(opponents))
            .order_by(commits.c.version.desc())
            .limit(1)
        )
        return int(quiet.days)
