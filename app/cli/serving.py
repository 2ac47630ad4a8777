"""Running the server, and signing in to it."""

import asyncio
import gc
import logging
import signal
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer
import uvicorn

from app.campaigns.people import host_is_signed_in, new_link, the_host
from app.cli.opening import DataDir, Place, database_place, fail, opened, settings_with
from app.play.limits import COMMAND_BYTES
from app.server import create_app
from app.settings import Settings

Port = Annotated[int, typer.Option(min=0, max=65535)]
PublicUrl = Annotated[str | None, typer.Option(help="The address at which other people reach this server.")]


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other computers in.")] = "127.0.0.1",
    port: Port = 8000,
    data_dir: DataDir = None,
    public_url: PublicUrl = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser on the first start.")] = False,
) -> None:
    """Run the server."""
    settings = settings_with(public_url)
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s")
    # uvicorn raises the signal again once it has stopped, and the private database must still be shut down then.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with _listen(host, port) as listener, database_place(settings, data_dir) as place:
        if place.data_dir:
            typer.echo(f"Data folder: {place.data_dir}")
        here = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        port = listener.getsockname()[1]
        again = "sandtable link" + (f" --port {port}" if port != 8000 else "")
        again += f' --data-dir "{data_dir.resolve()}"' if data_dir else ""
        loop_factory = uvicorn.Config("", log_config=None).get_loop_factory()
        with asyncio.Runner(loop_factory=loop_factory) as runner:
            runner.run(_serve(settings, place, listener, f"http://{here}:{port}", again, open_browser=not no_open))


def link(port: Port = 8000, data_dir: DataDir = None, public_url: PublicUrl = None) -> None:
    """Print a new one-time link that signs the host in."""
    settings = settings_with(public_url)

    async def make(place: Place) -> str:
        async with opened(place) as found:
            return await new_link(found.database, "host_link", await the_host(found.database))

    with database_place(settings, data_dir, share=True) as place:
        typer.echo((settings.public_url or f"http://127.0.0.1:{port}") + asyncio.run(make(place)))


async def _serve(
    settings: Settings, place: Place, listener: socket.socket, local: str, again: str, *, open_browser: bool
) -> None:
    async with opened(place) as found:
        config = uvicorn.Config(
            create_app(settings, found.database, found.backups),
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
        if not await host_is_signed_in(found.database):
            path = await new_link(found.database, "host_link", await the_host(found.database))
            typer.echo(f"Sign in as the host with this one-time link:\n\n    {address}{path}\n")
            if open_browser:
                threading.Thread(target=webbrowser.open, args=[address + path], daemon=True).start()
        typer.echo(f"For another sign-in link, run: {Path(sys.argv[0]).parent / again}")
        # What start-up made lives for good, so the collector need not walk it again and again.
        gc.freeze()
        # A batch of commands holds thousands of objects at once, and nearly all are freed by their counts alone.
        gc.set_threshold(50_000)
        await uvicorn.Server(config).serve([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        fail(f"Cannot listen on {host} port {port} ({reason}): stop what is using it, or choose another --port.")
