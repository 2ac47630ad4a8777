"""A map with no pieces on it, drawn by its game's own template, for a card on the dashboard."""

import asyncio
from typing import Any

from fastapi import APIRouter, Response

from app.api.access import Server
from app.campaigns.dashboard import terrain_of
from app.rules import games
from app.rules.ruleset import Ruleset
from app.web.campaign_pages import Member
from app.web.frames import macros
from app.web.rendering import page

router = APIRouter(prefix="/campaigns/{campaign}/thumbnails")


def _drawn(ruleset: Ruleset[Any, Any], terrain: object) -> Response:
    return page("campaign/thumbnail.html", game=macros(f"{ruleset.id}/table.html"), terrain=terrain)


@router.get("/scenarios/{scenario}")
async def scenario_thumbnail(scenario: str, _: Member) -> Response:
    ruleset, found = games.find_scenario(scenario)
    return await asyncio.to_thread(lambda: _drawn(ruleset, ruleset.terrain(found.id)))


@router.get("/tables/{table}")
async def table_thumbnail(table: str, server: Server, member: Member) -> Response:
    return await asyncio.to_thread(_drawn, *await terrain_of(server.hub, member, table))
