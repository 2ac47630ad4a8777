"""What the table page fetches on request: the fire-mission log, supply paths, and what has happened since."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.api.missions import Wanted, csv_of
from app.play.missions import mission_cards
from app.web.frames import scene
from app.web.rendering import page
from app.web.table_pages import Seated

router = APIRouter(prefix="/tables/{table}")

CARDS = 30


@router.get("/missions")
async def show_missions(at: Seated, only: Wanted, limit: Annotated[int, Query(ge=1, le=500)] = CARDS) -> Response:
    cards = await mission_cards(at.table, at.actor, only, limit)
    facets = [tag.partition(":") for tag in await at.table.history.tags(at.actor.reads)]
    values = {name: [value for kind, _, value in facets if kind == name] for name in ("turn", "formation", "hex")}
    return page("table/missions.html", **scene(at.table, at.actor), cards=cards, only=only, limit=limit, facets=values)


@router.get("/missions.csv")
async def download_missions(at: Seated, only: Wanted) -> Response:
    return await csv_of(at, only)


@router.get("/routes")
async def show_routes(at: Seated) -> Response:
    routes = await at.table.routes(at.actor, None)
    return page("table/routes.html", **scene(at.table, at.actor), routes=routes)


@router.get("/recap")
async def show_recap(at: Seated, asked: bool = False) -> Response:
    news = [entry for entry in await at.table.recap(at.actor) if entry.get("places") and not entry.get("struck")]
    return page("table/recap.html", **scene(at.table, at.actor), news=news, asked=asked)
