"""The table page, its socket, and what it posts."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Header, Query, Request, Response, WebSocket

from app.api.access import Server
from app.api.problems import EXPECTED, explain
from app.api.sockets import hang_up, serve
from app.api.tables import Hex, Sitting
from app.campaigns.campaigns import place_at
from app.campaigns.seating import give_side
from app.campaigns.unrefereed import allow_seat_change
from app.play.seats import OWN_SIDE
from app.play.signals import Signal, send_signal
from app.play.table import RECENT
from app.play.watcher import NO_SEAT, TRY_AGAIN, Watcher
from app.web.cards import card
from app.web.forms import chat_command, command_from
from app.web.frames import HtmlFrames, everything, scene
from app.web.rendering import page
from app.web.sessions import Person, person

router = APIRouter(prefix="/tables/{table}")

HEARTBEAT_SECONDS = 5
AS_REFEREE = "gm"

As = Annotated[str, Query(alias="as")]
Key = Annotated[str | None, Header(alias="Idempotency-Key")]


def viewpoint(chosen: str) -> str | None:
    """A GM who plays a side sees only what it does, until they ask to see everything."""
    return None if chosen == AS_REFEREE else chosen


async def sitting(table: str, server: Server, person: Person, chosen: As = OWN_SIDE) -> Sitting:
    live, seat = await place_at(server.hub, person, table)
    return Sitting(live, live.actor(seat.id, viewpoint(chosen)), viewpoint(chosen))


Seated = Annotated[Sitting, Depends(sitting)]


@router.get("")
async def show_table(at: Seated, chosen: As = OWN_SIDE) -> Response:
    async with at.table.lock:
        values = everything(at.table, at.actor, await at.table.log(at.actor))
        return await at.table.aside(page, "table/page.html", **values, chosen=chosen)


@router.get("/log")
async def earlier_entries(before: str, at: Seated) -> Response:
    log = await at.table.log(at.actor, before=before)
    return page("table/earlier.html", **scene(at.table, at.actor), log=log, more=len(log) == RECENT)


@router.get("/card")
async def show_card(
    request: Request, at: Seated, group: str | None = None, place: Hex = None, unit: str | None = None
) -> Response:
    command = command_from(request.query_params) if "command" in request.query_params else None
    values = card(at.table.game(at.actor), place and at.table.board.terrain.spot(place), unit, group, command)
    return page(f"{at.table.board.ruleset.id}/card.html", **scene(at.table, at.actor), **values)


@router.post("/commands", status_code=204)
async def post_command(request: Request, at: Seated, server: Server, key: Key = None) -> None:
    """What it did comes by the socket, as it does for everyone else."""
    command = command_from(await request.form())
    if not at.actor.refereed and command.get("type") in ("place", "rewind"):
        command = {"type": "ask", "wish": command}
    await server.hub.commands.submit(at.table, at.actor.seat, command, key, at.viewpoint)


@router.post("/chat", status_code=204)
async def post_chat(
    line: Annotated[str, Form()], to: Annotated[str, Form()], at: Seated, server: Server, key: Key = None
) -> None:
    await server.hub.commands.submit(at.table, at.actor.seat, chat_command(line, to), key, at.viewpoint)


@router.post("/signals", status_code=204)
async def post_signal(signal: Signal, at: Seated, server: Server) -> None:
    send_signal(at.table, at.actor, signal, limited=bool(server.settings.rate_limit))


@router.post("/seats/{seat}", status_code=204)
async def choose_side(seat: str, at: Seated, server: Server, side: Annotated[str, Form()] = "") -> None:
    await give_side(server.hub, at.table, at.actor, seat, side or None)


@router.post("/consent", status_code=204)
async def consent_to_seat_change(at: Seated, server: Server, allowed: Annotated[bool, Form()] = False) -> None:
    await allow_seat_change(server.hub, at.table, at.actor.seat, allowed=allowed)


@router.websocket("/stream")
async def stream(socket: WebSocket, table: str, server: Server, chosen: As = OWN_SIDE) -> None:
    async def ignore(_: str) -> None:
        """Browsers post their commands."""

    beating: asyncio.Task[None] | None = None
    try:
        live, seat = await place_at(server.hub, await person(socket, server), table)
        watcher = await live.watch(seat.id, viewpoint(chosen), HtmlFrames())
        beating = asyncio.create_task(_beat(watcher))
        await serve(socket, live, watcher, lambda: person(socket, server), ignore)
    except EXPECTED as error:
        # A browser can read a close code, but not the status of a refused handshake.
        await socket.accept()
        await hang_up(socket, NO_SEAT if explain(error)["status"] < 500 else TRY_AGAIN)
    finally:
        if beating:
            beating.cancel()


async def _beat(watcher: Watcher) -> None:
    """Scripts cannot see the protocol's own pings, and a dead line looks like a quiet one."""
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        watcher.send('{"type":"ping"}')
