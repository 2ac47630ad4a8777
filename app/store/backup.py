"""The whole database as one ZIP archive of COPY's text, which any supported PostgreSQL on any system can take back."""

from pathlib import Path
from typing import IO, BinaryIO, cast
from zipfile import ZIP_DEFLATED, ZipFile

import asyncpg
from alembic import command
from pydantic import BaseModel
from sqlalchemy import MetaData, text
from sqlalchemy.ext.asyncio import AsyncConnection

from app.rules.refusals import Refusal
from app.store.database import APPLICATION, Database, alembic_config, driver, revision_of, revisions
from app.store.disk import written_whole
from app.store.schema import metadata
from app.store.zips import Archive, damaged, newer

KIND = "sandtable-backup"
VERSION = 1
MANIFEST = "backup.json"
SUFFIX = ".backup"
REVISIONS_TABLE = "alembic_version"

_OTHERS = text("""
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = :name AND pid <> pg_backend_pid()
""")


class Manifest(BaseModel):
    kind: str = KIND
    version: int = VERSION
    revision: str
    """Of the schema."""
    columns: dict[str, list[str]]
    """By table."""


async def _as_found(connection: AsyncConnection) -> MetaData:
    """Before a migration, the tables are not yet as `schema.py` has them."""
    found = MetaData()
    await connection.run_sync(found.reflect)
    return found


async def back_up(database: Database, path: Path) -> None:
    """As of one moment, while play goes on."""
    async with written_whole(path) as file, database.snapshot() as connection:
        revision = await revision_of(connection)
        if revision is None:
            raise Refusal("That database is empty, so there is nothing to back up.")
        found = (await _as_found(connection)).tables
        columns = {name: table.c.keys() for name, table in found.items() if name != REVISIONS_TABLE}
        raw = await driver(connection)
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
            archive.writestr(MANIFEST, Manifest(revision=revision, columns=columns).model_dump_json(indent=2))
            for name, listed in columns.items():
                with archive.open(f"{name}.copy", "w", force_zip64=True) as member:
                    # asyncpg writes to a file, and so compresses, in a thread.
                    await raw.copy_from_table(name, columns=listed, output=cast(BinaryIO, member))


class Backup:
    """A file to restore, known to be a backup that this Sandtable can read."""

    def __init__(self, file: IO[bytes]) -> None:
        self._archive = Archive(file, "backup. For a campaign's file, use `sandtable import`")
        with self._archive.checking(MANIFEST):
            self._manifest = Manifest.model_validate_json(self._archive.manifest(MANIFEST, KIND, VERSION))
        if self._manifest.revision not in revisions():
            raise newer()

    async def restore(self, database: Database, *, private: bool) -> None:
        """In place of all that the database holds, in one transaction. Only a private one is wholly Sandtable's."""
        async with database.transaction() as connection:
            if await connection.scalar(_OTHERS, {"name": APPLICATION}):
                raise Refusal("A Sandtable is using that database: stop it first.")
            doomed = await _as_found(connection)
            ours = [*metadata.tables, REVISIONS_TABLE]
            dropped = [table for name, table in doomed.tables.items() if private or name in ours]
            await connection.run_sync(doomed.drop_all, dropped)
            foreign = doomed.tables.keys() - {table.name for table in dropped}
            await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), self._manifest.revision))
            for table in (await _as_found(connection)).sorted_tables:
                if table.name not in (REVISIONS_TABLE, *foreign):
                    await self._fill(connection, table.name)
            await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), "head"))

    async def _fill(self, connection: AsyncConnection, name: str) -> None:
        part, raw = f"its table of {name}", await driver(connection)
        try:
            with self._archive.checking(part), self._archive.open(f"{name}.copy") as member:
                await raw.copy_to_table(name, source=cast(BinaryIO, member), columns=self._manifest.columns[name])
        except (asyncpg.DataError, asyncpg.IntegrityConstraintViolationError, asyncpg.UndefinedColumnError):
            raise damaged(part) from None
