"""The `sandtable` command."""

import asyncio
import gc
import logging
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer
import uvicorn
from alembic.util import CommandError
from pydantic import ValidationError
from sqlalchemy import URL

from app.campaigns.people import host_is_signed_in, new_link, the_host
from app.play.limits import COMMAND_BYTES
from app.server import create_app
from app.settings import Settings
from app.store.cluster import ClusterError, FolderInUse, default_data_dir, private_database, running_database
from app.store.database import FAULTS, Database

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

DataDir = Annotated[Path | None, typer.Option(help="Where the private database lives.", show_default="the platform's")]
Port = Annotated[int, typer.Option(min=0, max=65535)]
PublicUrl = Annotated[str | None, typer.Option(help="The address at which other people reach this server.")]


def main() -> None:
    """A bare `sandtable`, with or without options, serves."""
    arguments = sys.argv[1:]
    bare = not arguments or (arguments[0].startswith("-") and arguments[0] != "--help")
    cli(["serve", *arguments] if bare else arguments)


@cli.command()
def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other computers in.")] = "127.0.0.1",
    port: Port = 8000,
    data_dir: DataDir = None,
    public_url: PublicUrl = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser on the first start.")] = False,
) -> None:
    """Run the server."""
    settings = _settings(public_url)
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s")
    # uvicorn raises the signal again once it has stopped, and the private database must still be shut down then.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with _listen(host, port) as listener, _database_url(settings, data_dir) as url:
        here = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        port = listener.getsockname()[1]
        again = "sandtable link" + (f" --port {port}" if port != 8000 else "")
        again += f' --data-dir "{data_dir.resolve()}"' if data_dir else ""
        loop_factory = uvicorn.Config("", log_config=None).get_loop_factory()
        with asyncio.Runner(loop_factory=loop_factory) as runner:
            runner.run(_serve(settings, url, listener, f"http://{here}:{port}", again, open_browser=not no_open))


@cli.command()
def link(port: Port = 8000, data_dir: DataDir = None, public_url: PublicUrl = None) -> None:
    """Print a new one-time link that signs the host in."""
    settings = _settings(public_url)

    async def make(url: URL | str) -> str:
        async with _opened(url) as database:
            return await new_link(database, "host_link", await the_host(database))

    with _database_url(settings, data_dir, share=True) as url:
        typer.echo((settings.public_url or f"http://127.0.0.1:{port}") + asyncio.run(make(url)))


async def _serve(
    settings: Settings, url: URL | str, listener: socket.socket, local: str, again: str, *, open_browser: bool
) -> None:
    async with _opened(url) as database:
        config = uvicorn.Config(
            create_app(settings, database),
            log_config=None,
            # Paths hold link secrets.
            access_log=False,
            server_header=False,
            proxy_headers=settings.trusted_proxy is not None,
            forwarded_allow_ips=settings.trusted_proxy,
            ws_max_size=COMMAND_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=5,
        )
        address = settings.public_url or local
        typer.echo(f"Sandtable is at {address}. Ctrl+C stops it.")
        if not await host_is_signed_in(database):
            path = await new_link(database, "host_link", await the_host(database))
            typer.echo(f"Sign in as the host with this one-time link:\n\n    {address}{path}\n")
            if open_browser:
                threading.Thread(target=webbrowser.open, args=[address + path], daemon=True).start()
        typer.echo(f"For another sign-in link, run: {Path(sys.argv[0]).parent / again}")
        # What start-up made lives for good, so the collector need not walk it again and again.
        gc.freeze()
        await uvicorn.Server(config).serve([listener])


def _fail(sentence: str) -> NoReturn:
    typer.echo(sentence, err=True)
    raise typer.Exit(1)


def _settings(public_url: str | None) -> Settings:
    try:
        return Settings(public_url=public_url) if public_url else Settings()
    except ValidationError as error:
        first = error.errors()[0]
        _fail(f"SANDTABLE_{str(first['loc'][0]).upper()}: {first['msg'].removeprefix('Value error, ')}.")


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        _fail(f"Cannot listen on {host} port {port} ({reason}): stop what is using it, or choose another --port.")


@contextmanager
def _database_url(settings: Settings, data_dir: Path | None, *, share: bool = False) -> Iterator[URL | str]:
    """With `share`, a private database that a server is running will do."""
    if settings.database_url:
        yield settings.database_url.get_secret_value()
        return
    folder = data_dir or default_data_dir()
    with ExitStack() as stack:
        try:
            try:
                url = stack.enter_context(private_database(folder))
            except FolderInUse:
                if not share:
                    raise
                url = running_database(folder)
        except ClusterError as error:
            _fail(str(error))
        if not share:
            typer.echo(f"Data folder: {folder.resolve()}")
        yield url


@asynccontextmanager
async def _opened(url: URL | str) -> AsyncIterator[Database]:
    database = Database(url)
    try:
        try:
            await database.migrate()
        except (*FAULTS, ValueError) as error:
            reason = str(getattr(error, "orig", error)).partition("\n")[0]
            _fail(f"Cannot use the database ({reason}): check SANDTABLE_DATABASE_URL, and that PostgreSQL is running.")
        except CommandError:
            _fail("This database was made by a newer Sandtable: upgrade this one to open it.")
        yield database
    finally:
        await database.close()
