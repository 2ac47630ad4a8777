"""Pointing at the map."""

from fastapi import APIRouter

from app.api.access import Server
from app.api.tables import Seated
from app.play.signals import Signal, send_signal

router = APIRouter(tags=["tables"], prefix="/tables/{table}")


@router.post("/signals", status_code=204)
async def post_signal(signal: Signal, at: Seated, server: Server) -> None:
    """Ping the map, or show a ruler. Those at the table get a `SignalFrame`, and nothing is kept."""
    send_signal(at.table, at.actor, signal, limited=bool(server.settings.rate_limit))
