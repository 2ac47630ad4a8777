"""Running one websocket at a table, whatever it speaks."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect

from app.play.table import LiveTable
from app.play.watcher import Watcher

NORMAL = 1000
UNSUPPORTED_DATA = 1003
CLOSE_SECONDS = 2


async def serve(
    socket: WebSocket,
    table: LiveTable,
    watcher: Watcher,
    still_allowed: Callable[[], Awaitable[object]],
    on_text: Callable[[str], Awaitable[None]],
) -> None:
    """Until either end closes it. Frames coming in are handled one at a time, in order."""

    async def write() -> None:
        while True:
            await socket.send_text(await watcher.next_frame())

    async def read() -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            if message.get("text") is None:
                watcher.close(UNSUPPORTED_DATA)
                return
            await on_text(message["text"])

    tasks: list[asyncio.Task[None]] = []
    try:
        # A token withdrawn between the first check and taking a place would otherwise go unnoticed.
        await still_allowed()
        await socket.accept()
        tasks = [asyncio.create_task(write()), asyncio.create_task(read())]
        endings: list[asyncio.Future[Any]] = [*tasks, watcher.closed]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    finally:
        watcher.close(NORMAL)
        table.leave(watcher)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    await hang_up(socket, watcher.closed.result())


async def hang_up(socket: WebSocket, code: int) -> None:
    # The other end may be gone, or may have stopped reading.
    with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        await asyncio.wait_for(socket.close(code), CLOSE_SECONDS)
