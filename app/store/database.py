"""The connection pool, and migrating on start."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any

import asyncpg
from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Connection, Executable, Row, exc, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from app.paths import MIGRATIONS

FAULTS = (OSError, exc.DBAPIError, exc.TimeoutError, asyncpg.PostgresError, asyncpg.InterfaceError)
"""What a query raises when it fails. While connecting, SQLAlchemy lets the driver's own errors through."""

_MIGRATION_LOCK = 0x53414E44
AnyRow = Row[*tuple[Any, ...]]


class Database:
    def __init__(self, url: URL | str) -> None:
        """`url` is SQLAlchemy's, or a `postgresql://` one as libpq reads it."""
        given: dict[str, Any] = {}
        if isinstance(url, str):
            url, given = "postgresql+asyncpg://", {"dsn": url.replace("postgresql+asyncpg:", "postgresql:", 1)}
        # Most work is one statement, which needs no BEGIN and COMMIT of its own.
        self._engine = create_async_engine(
            url, connect_args=given, isolation_level="AUTOCOMMIT", pool_size=8, max_overflow=4, hide_parameters=True
        )
        self._transactions = self._engine.execution_options(isolation_level="READ COMMITTED")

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


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
