"""The connection pool, and migrating on start."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, cast

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Executable, Row, exc, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from app.paths import MIGRATIONS

FAULTS = (OSError, exc.DBAPIError, exc.TimeoutError, asyncpg.PostgresError, asyncpg.InterfaceError)
"""What a query raises when it fails. While connecting, SQLAlchemy lets the driver's own errors through."""

APPLICATION = "sandtable"
_MIGRATION_LOCK = 0x53414E44
AnyRow = Row[*tuple[Any, ...]]


class Database:
    def __init__(self, url: URL | str) -> None:
        """`url` is SQLAlchemy's, or a `postgresql://` one as libpq reads it."""
        given: dict[str, Any] = {"server_settings": {"application_name": APPLICATION}}
        if isinstance(url, str):
            url, given["dsn"] = "postgresql+asyncpg://", url.replace("postgresql+asyncpg:", "postgresql:", 1)
        # Most work is one statement, which needs no BEGIN and COMMIT of its own.
        self._engine = create_async_engine(
            url, connect_args=given, isolation_level="AUTOCOMMIT", pool_size=8, max_overflow=4, hide_parameters=True
        )
        self._transactions = self._engine.execution_options(isolation_level="READ COMMITTED")
        self._snapshots = self._engine.execution_options(isolation_level="REPEATABLE READ")

    def snapshot(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """For several reads as of one moment."""
        return self._snapshots.begin()

    def transaction(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._transactions.begin()

    async def all(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> Sequence[AnyRow]:
        async with self._engine.connect() as connection:
            result = await connection.execute(statement, parameters)
            return result.all() if result.returns_rows else []

    async def first(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> AnyRow | None:
        return next(iter(await self.all(statement, parameters)), None)

    async def run(self, statement: Executable) -> None:
        await self.all(statement)

    async def migrate(self) -> None:
        async with self.transaction() as connection:
            await connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), "head"))

    async def close(self) -> None:
        await self._engine.dispose()


async def driver(connection: AsyncConnection) -> "asyncpg.Connection[Any]":
    """For COPY. It is inside the transaction only once a statement has gone through `connection`."""
    return cast("asyncpg.Connection[Any]", (await connection.get_raw_connection()).driver_connection)


async def revision_of(connection: AsyncConnection) -> str | None:
    """The schema's, or None in an empty database."""
    return await connection.run_sync(lambda sync: MigrationContext.configure(sync).get_current_revision())


def revisions() -> list[str]:
    """Those that this Sandtable knows, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(alembic_config(None)).walk_revisions()]


def alembic_config(connection: Connection | None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
