"""Reading one table's commits, snapshots and log."""

from dataclasses import dataclass

import orjson
from sqlalchemy import select, tuple_
from sqlalchemy.dialects.postgresql import insert

from app.rules.codec import FORMAT
from app.rules.entries import Entry, Logged
from app.rules.refusals import Unknown
from app.store.database import Database
from app.store.schema import commits, entries, snapshots

LATEST = 2**31 - 1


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

    async def locate(self, entry_id: str, reads: frozenset[str]) -> tuple[int, int]:
        """An entry's version, and its place in that commit."""
        row = await self.database.first(
            select(entries.c.version, entries.c.place).where(
                entries.c.table_id == self.table_id, entries.c.id == entry_id, entries.c.readers.overlap(list(reads))
            )
        )
        if row is None:
            raise Unknown("There is no such entry in this table's log.")
        return row.version, row.place

    async def page(
        self, reads: frozenset[str], limit: int, before: str | None, after: str | None
    ) -> list[tuple[int, Entry]]:
        """Oldest first, with versions: the first ones after `after`, or else the last ones."""
        order = (entries.c.version, entries.c.place)
        query = (
            select(entries.c.version, entries.c.body)
            .where(entries.c.table_id == self.table_id, entries.c.readers.overlap(list(reads)))
            .order_by(*(column if after else column.desc() for column in order))
            .limit(limit)
        )
        if before:
            query = query.where(tuple_(*order) < await self.locate(before, reads))
        if after:
            query = query.where(tuple_(*order) > await self.locate(after, reads))
        page = [(row.version, orjson.loads(row.body)) for row in await self.database.all(query)]
        return page if after else page[::-1]
