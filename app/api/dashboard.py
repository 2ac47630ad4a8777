"""A campaign at a glance, once or as a stream."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import aclosing, suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from fastapi.security.utils import get_authorization_scheme_param

from app.api.access import Parts, Server, identify
from app.api.campaigns import Member
from app.api.frames import dump
from app.api.problems import EXPECTED, explain, problem_response
from app.api.sockets import NORMAL, hang_up
from app.campaigns.campaigns import Membership, membership
from app.campaigns.dashboard import Dashboard, Overview, follow
from app.campaigns.notes import handout_frame
from app.play.watcher import NO_SEAT, TRY_AGAIN

router = APIRouter(tags=["campaigns"], prefix="/campaigns/{campaign}")

Admit = Callable[[], Awaitable[Membership]]
Words = Callable[[Membership, Dashboard | None, Dashboard], Awaitable[str]]
"""The frame that takes a client from one dashboard, or none, to the next."""


@router.get("/dashboard")
async def get_dashboard(server: Server, member: Member) -> Dashboard:
    """Every encounter, with who is at it and who is being waited for, as far as the caller's view of it tells."""
    return await Overview(server.hub, member).read()


def _handouts(before: Dashboard | None, now: Dashboard) -> Iterable[str]:
    had = {note.id for note in (before or now).notes}
    return [handout_frame(note.id, note.title) for note in now.notes if note.new and note.id not in had]


async def serve_dashboard(socket: WebSocket, server: Parts, admit: Admit, words: Words) -> None:
    """A client that stalls holds up only itself, and then gets the latest, so nothing is queued."""

    async def write() -> None:
        before = None
        async with aclosing(follow(server.hub, admit)) as dashboards:
            async for member, now in dashboards:
                for frame in (await words(member, before, now), *_handouts(before, now)):
                    await socket.send_text(frame)
                before = now

    async def read() -> None:
        while (await socket.receive())["type"] == "websocket.receive":
            pass

    await socket.accept()
    tasks, code = [asyncio.create_task(write()), asyncio.create_task(read())], NORMAL
    try:
        with suppress(WebSocketDisconnect):
            await next(asyncio.as_completed(tasks))
    except EXPECTED as error:
        code = NO_SEAT if explain(error)["status"] < 500 else TRY_AGAIN
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    await hang_up(socket, code)


@router.websocket("/stream")
async def stream_dashboard(socket: WebSocket, campaign: str, server: Server) -> None:
    scheme, token = get_authorization_scheme_param(socket.headers.get("authorization"))

    async def admit() -> Membership:
        return await membership(server.database, await identify(server, token * (scheme.lower() == "bearer")), campaign)

    async def words(_: Membership, __: Dashboard | None, now: Dashboard) -> str:
        return dump({"type": "dashboard", "dashboard": now})

    try:
        await admit()
    except EXPECTED as error:
        await socket.send_denial_response(problem_response(error))
    else:
        await serve_dashboard(socket, server, admit, words)
