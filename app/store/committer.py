"""Writing commits. Those of different tables that are ready together go in one statement and one disk flush."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import orjson
from sqlalchemy import Executable, text

from app.rules.codec import FORMAT
from app.rules.entries import Logged
from app.store.database import Database

BATCH = 500

# A table has one commit in flight, so its id is enough to say which commits were stored.
# A commit whose version or key is taken is skipped, with its entries, and the others go on.
WRITE = text(f"""
    WITH stored AS (
        INSERT INTO commits (table_id, version, format, seat_id, key, reads, command, faces, changes, finished)
        SELECT table_id, version, {FORMAT}, seat_id, key, string_to_array(reads, ' '), command, faces, changes, finished
        FROM unnest(
            CAST(:table_id AS text[]), CAST(:version AS int[]), CAST(:seat_id AS text[]), CAST(:key AS bytea[]),
            CAST(:reads AS text[]), CAST(:command AS text[]), CAST(:faces AS text[]), CAST(:changes AS text[]),
            CAST(:finished AS bool[])
        ) AS new (table_id, version, seat_id, key, reads, command, faces, changes, finished)
        ORDER BY table_id
        ON CONFLICT DO NOTHING
        RETURNING table_id, version
    ), logged AS (
        INSERT INTO entries (table_id, version, place, id, readers, tags, body)
        SELECT stored.table_id, version, place, id, string_to_array(readers, ' '), string_to_array(tags, ' '), body
        FROM unnest(
            CAST(:entry_table AS text[]), CAST(:place AS int[]), CAST(:id AS text[]), CAST(:readers AS text[]),
            CAST(:tags AS text[]), CAST(:body AS text[])
        ) AS new (table_id, place, id, readers, tags, body)
        JOIN stored ON stored.table_id = new.table_id
    )
    SELECT table_id FROM stored
""")


@dataclass(frozen=True, kw_only=True)
class Commit:
    table_id: str
    version: int
    seat_id: str
    key: bytes
    reads: frozenset[str]
    """What the seat could read then, so that a repeat gets the same answer."""
    command: str
    faces: list[int]
    changes: str
    finished: bool
    log: list[Logged]


def parameters(commits: Sequence[Commit]) -> dict[str, Any]:
    entries = [(commit.table_id, place, logged) for commit in commits for place, logged in enumerate(commit.log)]
    return {
        "table_id": [commit.table_id for commit in commits],
        "version": [commit.version for commit in commits],
        "seat_id": [commit.seat_id for commit in commits],
        "key": [commit.key for commit in commits],
        "reads": [" ".join(commit.reads) for commit in commits],
        "command": [commit.command for commit in commits],
        "faces": [orjson.dumps(commit.faces).decode() for commit in commits],
        "changes": [commit.changes for commit in commits],
        "finished": [commit.finished for commit in commits],
        "entry_table": [table_id for table_id, _, _ in entries],
        "place": [place for _, place, _ in entries],
        "id": [logged.entry["id"] for _, _, logged in entries],
        "readers": [" ".join(logged.readers) for _, _, logged in entries],
        "tags": [" ".join(logged.tags) or None for _, _, logged in entries],
        "body": [orjson.dumps(logged.entry).decode() for _, _, logged in entries],
    }


Waiting = tuple[Commit, asyncio.Future[bool]]


class Committer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[Waiting] = []
        self._writer: asyncio.Task[None] | None = None

    def write(self, commit: Commit) -> asyncio.Future[bool]:
        """True once it is on disk, False on a conflict. After an error its fate is unknown."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((commit, stored))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        return stored

    async def write_together(self, commits: Sequence[Commit], rows: Sequence[Executable] = ()) -> bool:
        """All of them, or on a conflict none. `rows` are those of any new tables among them."""
        async with self._database.transaction() as connection:
            for row in rows:
                await connection.execute(row)
            stored = len((await connection.execute(WRITE, parameters(commits))).all()) == len(commits)
            if not stored:
                await connection.rollback()
            return stored

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:BATCH], self._waiting[BATCH:]
            await self._flush(batch)

    async def _flush(self, batch: list[Waiting]) -> None:
        try:
            rows = await self._database.all(WRITE, parameters([commit for commit, _ in batch]))
        except Exception as error:
            if len(batch) == 1:
                batch[0][1].set_exception(error)
            else:
                # One table's failure must not fail the others.
                await asyncio.gather(*(self._flush([waiting]) for waiting in batch))
        else:
            stored = {table_id for (table_id,) in rows}
            for commit, future in batch:
                future.set_result(commit.table_id in stored)
