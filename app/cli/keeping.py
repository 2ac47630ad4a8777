"""Backing up and restoring the whole server; exporting and importing one campaign."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from app.campaigns.archive import export as exporting
from app.campaigns.archive.importing import import_campaign
from app.campaigns.archive.layout import LeftOut, file_name
from app.campaigns.campaigns import campaigns_of, membership
from app.campaigns.people import the_host
from app.cli.opening import DataDir, Opened, database_place, fail, opened, reason_for, settings_with
from app.rules.refusals import Refusal
from app.store.backup import SUFFIX, Backup, back_up
from app.store.database import FAULTS
from app.store.disk import Disk, written_whole
from app.store.rotation import stamp

Target = Annotated[Path, typer.Argument(help="The file to write, or a folder to put it in.", show_default="here")]
WHY = {"unrefereed": "it has no referee and is not finished", "binned": "it is in the bin"}


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        fail(str(error))
    except FAULTS as error:
        fail(f"That failed ({reason_for(error)}), and nothing was changed.")


def _run(
    work: Callable[[Opened], Awaitable[None]],
    data_dir: Path | None,
    *,
    share: bool = True,
    create: bool = False,
    migrate: bool = True,
) -> None:
    async def run() -> None:
        async with opened(place, migrate=migrate) as found:
            await work(found)

    with _explained(), database_place(settings_with(), data_dir, share=share, create=create) as place:
        asyncio.run(run())


def _within(target: Path, name: str) -> Path:
    path = (target / name if target.is_dir() else target).resolve()
    if not path.parent.is_dir():
        fail(f"There is no folder {path.parent}.")
    return path


def _tell_of(left_out: list[LeftOut]) -> None:
    for table in left_out:
        typer.echo(f"Left out of the file: {table.name}, since {WHY[table.reason]}.")


def backup(file: Target = Path(), data_dir: DataDir = None) -> None:
    """Write all that the server holds to one file. The server may be running."""
    path = _within(file, f"sandtable-{stamp(datetime.now(UTC))}{SUFFIX}")
    _run(lambda found: back_up(found.database, path), data_dir, migrate=False)
    typer.echo(f"Backed up to {path}")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `sandtable backup` or the daily backups made.")],
    data_dir: DataDir = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before replacing what is there.")] = False,
) -> None:
    """Put a backup in place of all that the server holds. Stop the server first."""

    async def work(found: Opened) -> None:
        if found.revision:
            if not yes:
                typer.confirm(f"Replace every campaign on this server with what {file.name} holds?", abort=True)
            now = datetime.now(UTC)
            if found.backups:
                # The file being restored may be the oldest of these, and must not be rotated away.
                before = await found.backups.make("before-restore", now, spare=source_path)
            else:
                await back_up(found.database, before := here / f"before-restore-{stamp(now)}{SUFFIX}")
            typer.echo(f"What was there is backed up in {before}")
        await source.restore(found.database, private=found.backups is not None)

    source_path, here = file.resolve(), Path.cwd()
    with _explained(), file.open("rb") as stream:
        source = Backup(stream)
        _run(work, data_dir, share=False, create=True, migrate=False)
    typer.echo("Restored. Sign-ins, links and tokens are as they were when the backup was made.")


def export(
    campaign: Annotated[str, typer.Argument(help="Its name, or the id in its page's address.")],
    file: Target = Path(),
    data_dir: DataDir = None,
) -> None:
    """Write one campaign to a file, with its history and no credentials."""

    async def work(found: Opened) -> None:
        host = await the_host(found.database)
        known = await campaigns_of(found.database, host)
        meant = [each for each in known if campaign.casefold() in (each.id, each.name.casefold())]
        if len(meant) != 1:
            listed = ", ".join(f"{each.name} ({each.id})" for each in meant or known) or "none"
            fail(f"Name one campaign. There are: {listed}.")
        manifest = await exporting.manifest_of(found.database, await membership(found.database, host, meant[0].id))
        path = _within(file, file_name(manifest.name))
        async with written_whole(path) as stream:
            async for chunk in exporting.chunks(found.database, manifest):
                stream.write(chunk)
        _tell_of(manifest.left_out)
        typer.echo(f"Exported to {path}")

    _run(work, data_dir)


def import_(file: Annotated[Path, typer.Argument(help="An exported campaign.")], data_dir: DataDir = None) -> None:
    """Make a new campaign from a file. The host becomes its GM."""

    async def work(found: Opened) -> None:
        host, disk = await the_host(found.database), Disk(found.backups.data_dir if found.backups else None)
        with typer.progressbar(length=100, label="Importing", file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
            made = await import_campaign(
                found.database, disk, host, stream, lambda done: bar.update(round(100 * done) - bar.pos)
            )
        _tell_of(made.left_out)
        typer.echo(f"Imported as /campaigns/{made.id}. Invite its players back from that page.")

    with _explained(), file.open("rb") as stream:
        _run(work, data_dir, create=True)
