"""A campaign's page, the socket that keeps it up to date, and choosing a scenario there."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect

from app.api.access import Server
from app.api.dashboard import serve_dashboard
from app.campaigns.campaigns import Membership, membership
from app.campaigns.dashboard import Dashboard, Overview
from app.play.house_rules import option_defaults
from app.rules import games
from app.web.campaign_pages import Member
from app.web.rendering import page, render
from app.web.sessions import Person, person
from app.web.table_pages import HEARTBEAT_SECONDS

router = APIRouter(prefix="/campaigns/{campaign}")


@router.get("")
async def show_campaign(server: Server, member: Member, person: Person) -> Response:
    now = await Overview(server.hub, member).read()
    return page("campaign/page.html", person=person, member=member, now=now, scenarios=games.scenarios())


@router.get("/scenarios")
async def choose_scenario(server: Server, member: Member) -> Response:
    member.require_gm()
    now = await Overview(server.hub, member).read()
    return page("campaign/choose.html", member=member, now=now, scenarios=games.scenarios())


@router.get("/scenarios/{scenario}")
async def table_form(scenario: str, server: Server, member: Member) -> Response:
    member.require_gm()
    ruleset, found = games.find_scenario(scenario)
    usual = (await option_defaults(server.database, member.campaign.id)).get(ruleset.id, {})
    return page("campaign/table_form.html", member=member, ruleset=ruleset, scenario=found, usual=usual)


@router.websocket("/stream")
async def stream_page(socket: WebSocket, campaign: str, server: Server) -> None:
    role = None

    async def admit() -> Membership:
        return await membership(server.database, await person(socket, server), campaign)

    async def words(member: Membership, before: Dashboard | None, now: Dashboard) -> str:
        nonlocal role
        before, role = before if role == member.seat.role else None, member.seat.role
        return render("campaign/update.html", member=member, before=before, now=now, scenarios=games.scenarios())

    async def beat() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await asyncio.sleep(HEARTBEAT_SECONDS)
                await socket.send_text('{"type":"ping"}')

    beating = asyncio.create_task(beat())
    try:
        await serve_dashboard(socket, server, admit, words)
    finally:
        beating.cancel()
