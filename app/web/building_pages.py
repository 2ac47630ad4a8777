"""Building an encounter in the browser: choosing where to begin, the map's editor, and starting."""

from typing import Annotated, Any, Literal

import orjson
from fastapi import APIRouter, Form, Request, Response

from app.api.access import Server
from app.api.drafts import NewDraft, receive_scenario, scenario_download, state_of
from app.api.maps import map_picture, receive_map
from app.api.problems import read_json
from app.api.tables import Sitting
from app.campaigns import campaigns, drafts, maps
from app.campaigns.campaigns import membership
from app.campaigns.maps import Size
from app.campaigns.names import Name
from app.campaigns.pictures import VTT_BYTES
from app.play.limits import in_units
from app.rules import games
from app.rules.building.commands import Briefing
from app.rules.building.shops import WORKSHOPS
from app.rules.command import Id
from app.rules.lending import Borrower
from app.rules.referee import Preset
from app.rules.refusals import Refusal
from app.rules.state import Entity
from app.web.campaign_pages import Member
from app.web.frames import scene
from app.web.rendering import go, page
from app.web.sessions import Person
from app.web.table_pages import Key, Seated

router = APIRouter()

LIMIT = {"limit": VTT_BYTES, "too_large": f"That is too large: the limit is {in_units(VTT_BYTES)}."}


def _uploaded(path: str) -> Response:
    """As `upload.js` reads it."""
    return Response(orjson.dumps({"go": path, "lacks": []}) + b"\n", media_type="application/x-ndjson")


@router.get("/campaigns/{campaign}/build")
async def choose_beginning(server: Server, member: Member, person: Person, table: str = "") -> Response:
    return page(
        "building/choose.html",
        maps=await maps.maps_of(server.database, member),
        person=person,
        member=member,
        blanks=[games.RULESETS[key] for key, shop in WORKSHOPS.items() if shop.ground],
        rulesets=games.RULESETS,
        scenarios=games.scenarios(),
        drafts=await drafts.drafts_of(server.database, member),
        tables=await campaigns.tables_of(server.database, member),
        chosen=table,
        **LIMIT,
    )


@router.post("/campaigns/{campaign}/drafts")
async def create_draft(
    request: Request,
    server: Server,
    member: Member,
    source: Annotated[Literal["ruleset", "scenario", "table"], Form()],
    key: Annotated[Id, Form()],
    moment: Annotated[Literal["start", "now"], Form()] = "start",
    preset: Annotated[Preset, Form()] = "basic",
) -> Response:
    made = await NewDraft.model_validate({source: key, "moment": moment, "preset": preset}).make(server.hub, member)
    return go(request, f"/tables/{made}/map" if source == "ruleset" else f"/tables/{made}")


@router.post("/campaigns/{campaign}/scenarios/import")
async def import_scenario(request: Request, server: Server, member: Member) -> Response:
    return _uploaded(f"/tables/{await receive_scenario(request, server, member)}")


@router.delete("/campaigns/{campaign}/maps/{key}")
async def delete_map(request: Request, key: str, server: Server, member: Member) -> Response:
    await maps.remove_map(server.database, member, key)
    return go(request, f"/campaigns/{member.campaign.id}/build")


@router.get("/pictures/{picture}")
async def show_picture(
    request: Request, picture: str, server: Server, person: Person, size: Size = "picture"
) -> Response:
    return await map_picture(request, server, person, picture, size)


# The map's editor. It always works as the referee, whatever side the GM is to play.


def _canvas(at: Sitting) -> dict[str, Any]:
    shop, actor = drafts.workshop(at.table), at.table.actor(at.actor.seat)
    if shop.ground is None:
        raise Refusal("This game's map cannot be changed.")
    game = at.table.game(actor)
    return scene(at.table, actor) | {"brushes": shop.brushes(game), "regions": list(shop.regions(game))}


def _pieces(at: Sitting) -> list[Entity]:
    return [each for each in at.table.board.state.entities.values() if each.section]


@router.get("/tables/{table}/map")
async def edit_map(at: Seated, server: Server, person: Person) -> Response:
    kept = await maps.maps_of(server.database, await membership(server.database, person, at.table.heading.campaign_id))
    async with at.table.lock:
        return await at.table.aside(page, "building/editor.html", **_canvas(at), same=False, maps=kept, **LIMIT)


@router.post("/tables/{table}/map")
async def change_map(request: Request, at: Seated, server: Server, key: Key = None) -> Response:
    command, before = read_json(await request.body()), _pieces(at)
    await server.hub.commands.submit(at.table, at.actor.seat, command, key)
    async with at.table.lock:
        return await at.table.aside(page, "building/canvas.html", **_canvas(at), same=_pieces(at) == before)


@router.post("/tables/{table}/maps")
async def upload_map(request: Request, at: Seated, server: Server, person: Person) -> Response:
    drafts.workshop(at.table)
    made = await receive_map(request, server, await membership(server.database, person, at.table.heading.campaign_id))
    await server.hub.commands.submit(at.table, at.actor.seat, {"type": "use_map", "map": made.id})
    return _uploaded(f"/tables/{at.table.heading.id}/map?laid={'scaled' if made.scaled else 'picture'}")


# Starting, saving and sharing


@router.get("/tables/{table}/start")
async def start_form(at: Seated, server: Server) -> Response:
    draft, roster = state_of(at), None
    if isinstance(at.table.board.ruleset, Borrower):
        home = await at.roster(server.hub)
        roster = home.view(home.actor(at.actor.seat))
    return page("building/start.html", draft=draft, roster=roster, **scene(at.table, at.table.actor(at.actor.seat)))


@router.post("/tables/{table}/start")
async def finish_draft(
    request: Request,
    at: Seated,
    server: Server,
    person: Person,
    name: Annotated[Name, Form()],
    deed: Annotated[Literal["keep", "start", "save", "share"], Form()] = "keep",
    briefing: Annotated[Briefing, Form()] = "",
    unrefereed: Annotated[bool, Form()] = False,
    side: Annotated[Id | None, Form()] = None,
    assets: Annotated[list[Id] | None, Form(max_length=100)] = None,
) -> Response:
    table, seat = at.table, at.table.seats[at.actor.seat]
    await drafts.describe(server.hub, table, seat, name, briefing.replace("\r\n", "\n"))
    if deed == "start":
        loans = {side: assets} if side and assets else {}
        started = await drafts.start(server.hub, table, seat, loans, refereed=not unrefereed)
        return go(request, f"/tables/{started}#people")
    if deed == "save":
        member = await membership(server.database, person, table.heading.campaign_id)
        await drafts.make_draft(server.hub, member, drafts.as_it_stands(table), "scenario")
    if deed == "share":
        return go(request, f"/tables/{table.heading.id}/scenario")
    return page("building/kept.html", table=table.heading, saved=deed == "save")


@router.get("/tables/{table}/scenario")
async def share_scenario(at: Seated, server: Server) -> Response:
    return await scenario_download(server, at)
