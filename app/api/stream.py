"""The bots' socket: commands in, merge patches out."""

import logging

from fastapi import APIRouter, WebSocket
from fastapi.security.utils import get_authorization_scheme_param

from app.api.access import Server, identify
from app.api.frames import JsonFrames, ResultFrame, dump
from app.api.problems import EXPECTED, explain, problem_response, read_json
from app.api.sockets import serve
from app.api.tables import Viewpoint
from app.campaigns.campaigns import place_at
from app.rules.refusals import Malformed

SHAPE = 'A frame is {"key": "any string", "command": {...}}.'

router = APIRouter()
logger = logging.getLogger(__name__)


@router.websocket("/tables/{table}/stream")
async def stream(socket: WebSocket, table: str, server: Server, viewpoint: Viewpoint = None) -> None:
    scheme, token = get_authorization_scheme_param(socket.headers.get("authorization"))
    token = token if scheme.lower() == "bearer" else ""

    async def on_text(text: str) -> None:
        result = ResultFrame(type="result", key=None, ok=True)
        try:
            frame = read_json(text)
            if not isinstance(frame, dict) or not isinstance(frame.get("key"), str):
                raise Malformed(SHAPE)
            result["key"] = frame["key"]
            if not isinstance(frame.get("command"), dict):
                raise Malformed(SHAPE)
            await server.hub.commands.submit(live, seat.id, frame["command"], frame["key"], viewpoint)
        except Exception as error:
            if not isinstance(error, EXPECTED):
                logger.exception("A command failed at table %s", table)
            result.update({"ok": False, "problem": explain(error)})
        watcher.send(dump(result))

    try:
        live, seat = await place_at(server.hub, await identify(server, token), table)
        watcher = await live.watch(seat.id, viewpoint, JsonFrames())
        await serve(socket, live, watcher, lambda: identify(server, token), on_text)
    except EXPECTED as error:
        await socket.send_denial_response(problem_response(error))
