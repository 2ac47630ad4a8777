"""Building an encounter. A draft is a table: fill it with commands, as a GM does at any other."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field, StrictBool

from app.api import uploads
from app.api.access import Parts, Server
from app.api.campaigns import Body, Made, Member
from app.api.downloads import saved_as
from app.api.keeping import ZIP
from app.api.tables import Seated, Sitting
from app.campaigns import drafts
from app.campaigns.archive import scenario
from app.campaigns.archive.layout import file_name
from app.campaigns.campaigns import Membership
from app.campaigns.drafts import DraftListing, Stage
from app.campaigns.names import Name
from app.play.hub import Hub
from app.rules.building.commands import Briefing
from app.rules.building.workshop import Brush
from app.rules.command import Id
from app.rules.referee import Preset
from app.rules.refusals import Forbidden, Malformed

router = APIRouter(tags=["building"])


async def building(at: Seated) -> Sitting:
    if not at.actor.gm:
        raise Forbidden("Only a GM can do that.")
    drafts.workshop(at.table)
    return at


Building = Annotated[Sitting, Depends(building)]


class NewDraft(Body):
    """Give one of `ruleset`, `scenario` and `table`."""

    ruleset: Id | None = Field(default=None, description="A blank draft of this game.")
    scenario: Id | None = Field(default=None, description="A shipped scenario.")
    table: Id | None = Field(default=None, description="A table, a draft or a saved scenario, to copy.")
    moment: Literal["start", "now"] = Field(default="start", description="Of a table in play: as it began, or stands.")
    stage: Stage = Field(default="draft", description="A saved `scenario` stays when it is started.")
    name: Name | None = None
    preset: Preset = Field(default="basic", description="A copy keeps its table's rules instead.")
    options: dict[Id, StrictBool] = Field(default={}, description="Single options to set otherwise than the preset.")

    async def make(self, hub: Hub, member: Membership) -> str:
        member.require_gm()
        if self.ruleset and not (self.scenario or self.table):
            plan = await drafts.blank(hub, member, self.ruleset, self.preset, self.options)
        elif self.scenario and not (self.ruleset or self.table):
            plan = await drafts.shipped(hub, member, self.scenario, self.preset, self.options)
        elif self.table and not (self.ruleset or self.scenario):
            plan = await drafts.copied(hub, member, self.table, self.moment)
        else:
            raise Malformed("Give one of `ruleset` for a blank draft, `scenario`, and `table` for a copy.")
        return await drafts.make_draft(hub, member, replace(plan, name=self.name or plan.name), self.stage)


class DraftChange(Body):
    name: Name | None = None
    briefing: Briefing | None = None


class Starting(Body):
    refereed: StrictBool = Field(default=True, description="If not, a GM is only a player there until the game ends.")
    borrow: dict[Id, Annotated[list[Id], Field(max_length=100)]] = Field(
        default={}, max_length=20, description="By side, the roster's characters and vehicles that it starts with."
    )


@dataclass(frozen=True, kw_only=True)
class DraftState:
    name: str
    stage: str
    missing: list[str]
    """What stands in the way of starting it."""
    brushes: list[Brush]


def state_of(at: Sitting) -> DraftState:
    table, seat = at.table, at.table.seats[at.actor.seat]
    brushes = drafts.workshop(table).brushes(table.game(at.actor))
    return DraftState(
        name=table.heading.name, stage=table.heading.stage, missing=drafts.missing(table, seat), brushes=brushes
    )


@router.get("/campaigns/{campaign}/drafts")
async def list_drafts(server: Server, member: Member) -> list[DraftListing]:
    """GM only. Drafts and saved scenarios. To anyone else, they are not there."""
    member.require_gm()
    return await drafts.drafts_of(server.database, member)


@router.post("/campaigns/{campaign}/drafts")
async def create_draft(body: NewDraft, server: Server, member: Member) -> Made:
    """GM only. An unfinished table with no referee cannot be copied."""
    return Made(id=await body.make(server.hub, member))


async def receive_scenario(request: Request, server: Parts, member: Membership) -> str:
    member.require_gm()
    async with uploads.received(request, server) as form:
        return await scenario.import_scenario(server.hub, member, uploads.the_file(form).file)


async def scenario_download(server: Parts, at: Sitting) -> Response:
    headers = saved_as(file_name(at.table.heading.name, scenario.SUFFIX))
    return Response(await scenario.packed(server.database, at.table), headers=headers, media_type=ZIP)


@router.post("/campaigns/{campaign}/scenarios/import", openapi_extra=uploads.described())
async def import_scenario(request: Request, server: Server, member: Member) -> Made:
    """GM only. A shared scenario's file becomes a saved scenario, and its picture one of the campaign's maps."""
    return Made(id=await receive_scenario(request, server, member))


@router.get("/tables/{table}/scenario", response_class=Response, responses={200: {"content": {ZIP: {}}}})
async def share_scenario(at: Building, server: Server) -> Response:
    """A draft or a saved scenario as one file, with its map, its rules data and its hidden units."""
    return await scenario_download(server, at)


@router.get("/tables/{table}/draft")
async def get_draft(at: Building) -> DraftState:
    return state_of(at)


@router.patch("/tables/{table}/draft", status_code=204)
async def describe_draft(body: DraftChange, at: Building, server: Server) -> None:
    await drafts.describe(server.hub, at.table, at.table.seats[at.actor.seat], body.name, body.briefing)


@router.post("/tables/{table}/start")
async def start_draft(at: Building, server: Server, body: Starting | None = None) -> Made:
    """A new table, with new ids and the same players. A draft is then gone, and a saved scenario stays."""
    body, seat = body or Starting(), at.table.seats[at.actor.seat]
    return Made(id=await drafts.start(server.hub, at.table, seat, body.borrow, refereed=body.refereed))
