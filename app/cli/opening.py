"""What every command begins with: the settings and the database, or one sentence on why not."""

from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from pydantic import ValidationError
from sqlalchemy import URL

from app.rules.refusals import Refusal
from app.settings import Settings
from app.store.cluster import ClusterError, FolderInUse, default_data_dir, private_database, running_database
from app.store.database import FAULTS, Database, revision_of, revisions
from app.store.rotation import Rotation

DataDir = Annotated[Path | None, typer.Option(help="Where the private database lives.", show_default="the platform's")]


def fail(sentence: str) -> NoReturn:
    typer.echo(sentence, err=True)
    raise typer.Exit(1)


def reason_for(error: Exception) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0]


def settings_with(public_url: str | None = None) -> Settings:
    try:
        return Settings(public_url=public_url) if public_url else Settings()
    except ValidationError as error:
        first = error.errors()[0]
        fail(f"SANDTABLE_{str(first['loc'][0]).upper()}: {first['msg'].removeprefix('Value error, ')}.")


@dataclass(frozen=True)
class Place:
    url: URL | str
    data_dir: Path | None
    """If the database is the private one."""


@contextmanager
def database_place(
    settings: Settings, data_dir: Path | None, *, share: bool = False, create: bool = True
) -> Iterator[Place]:
    """With `share`, a private database that a server is running will do."""
    if settings.database_url:
        yield Place(settings.database_url.get_secret_value(), None)
        return
    folder = (data_dir or default_data_dir()).resolve()
    if not create and not (folder / "postgres").exists():
        fail(f"There is no database in {folder}: give the same --data-dir as the server.")
    with ExitStack() as stack:
        try:
            try:
                url = stack.enter_context(private_database(folder))
            except FolderInUse:
                if not share:
                    raise
                url = running_database(folder)
        except ClusterError as error:
            fail(str(error))
        yield Place(url, folder)


@dataclass(frozen=True)
class Opened:
    database: Database
    backups: Rotation | None
    revision: str | None
    """Of its schema, as it was found."""


@asynccontextmanager
async def opened(place: Place, *, migrate: bool = True) -> AsyncIterator[Opened]:
    database = Database(place.url)
    backups = Rotation(database, place.data_dir) if place.data_dir else None
    try:
        try:
            async with database.snapshot() as connection:
                revision = await revision_of(connection)
            if migrate:
                await _migrate(database, revision, backups)
        except (*FAULTS, ValueError) as error:
            reason = reason_for(error)
            fail(f"Cannot use the database ({reason}): check SANDTABLE_DATABASE_URL, and that PostgreSQL is running.")
        yield Opened(database, backups, revision)
    finally:
        await database.close()


async def _migrate(database: Database, revision: str | None, backups: Rotation | None) -> None:
    head, *older = revisions()
    if revision not in (None, head, *older):
        fail("This database was made by a newer Sandtable: upgrade this one to open it.")
    if backups and revision in older:
        try:
            path = await backups.make("before-upgrade", datetime.now(UTC))
        except (Refusal, OSError) as error:
            fail(f"The database must be backed up before it is upgraded, and could not be: {error}")
        typer.echo(f"Upgrading the database. Its backup from before is {path}", err=True)
    await database.migrate()
