"""Scenarios, campaigns, seats and invites."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated, NotRequired

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, ConfigDict, Field, StrictBool
from typing_extensions import TypedDict

from app.api.access import Bearer, Parts, Server
from app.campaigns import campaigns, invites, seating
from app.campaigns.campaigns import Campaign, Membership, TableListing
from app.campaigns.names import Name
from app.campaigns.size import require_room
from app.campaigns.tokens import issue
from app.play.seats import Role
from app.rules import games
from app.rules.command import Id
from app.rules.referee import Preset
from app.rules.ruleset import Option

router = APIRouter(tags=["campaigns"])


@contextmanager
def stirring(request: Request, server: Parts, member: Membership) -> Iterator[Membership]:
    """Whatever a request changes in a campaign, its open dashboards then look again."""
    yield member
    if request.method != "GET":
        server.hub.news.stir(member.campaign.id)


async def member(request: Request, campaign: str, server: Server, caller: Bearer) -> AsyncIterator[Membership]:
    with stirring(request, server, await campaigns.membership(server.database, caller, campaign)) as found:
        yield found


Member = Annotated[Membership, Depends(member)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewCampaign(Body):
    name: Name


class NewSeat(Body):
    name: Name
    role: Role = "player"


class SeatChange(Body):
    role: Role


class NewTable(Body):
    scenario: Id = Field(examples=[scenario.id for _, scenario in games.scenarios()])
    name: Name | None = None
    refereed: StrictBool = Field(default=True, description="If not, a GM is only a player there until the game ends.")
    preset: Preset = "basic"
    options: dict[Id, StrictBool] = Field(default={}, description="Single options to set otherwise than the preset.")


class NewInvite(Body):
    role: Role = "player"
    table: Id | None = Field(default=None, description="Where the link leads.")
    side: Id | None = Field(default=None, description="The side that the guest will play at that table.")


class Made(TypedDict):
    id: str


class Credential(Made):
    token: str


class InviteLink(Made):
    path: str
    url: NotRequired[str]


class ScenarioListing(TypedDict):
    id: str
    ruleset: str
    name: str
    briefing: str
    sides: list[str]
    options: dict[str, Option]


class SeatListing(TypedDict):
    id: str
    name: str
    role: Role
    online: bool
    you: bool
    vacant: bool
    bot: bool


class InviteListing(TypedDict):
    id: str
    role: Role
    once: bool
    expires: datetime


def _link(server: Parts, key: str, path: str) -> InviteLink:
    public = server.settings.public_url
    return InviteLink(id=key, path=path, url=public + path) if public else InviteLink(id=key, path=path)


@router.get("/scenarios")
async def list_scenarios() -> list[ScenarioListing]:
    return [
        ScenarioListing(
            id=scenario.id,
            ruleset=ruleset.id,
            name=scenario.name,
            briefing=scenario.briefing,
            sides=[side.id for side in scenario.sides],
            options=dict(ruleset.options),
        )
        for ruleset, scenario in games.scenarios()
    ]


@router.get("/campaigns")
async def list_campaigns(server: Server, caller: Bearer) -> list[Campaign]:
    """Those in which the caller has a seat."""
    return await campaigns.campaigns_of(server.database, caller)


@router.post("/campaigns")
async def create_campaign(body: NewCampaign, server: Server, caller: Bearer) -> Credential:
    """Host only. The token is that of the campaign's GM seat."""
    campaign_id, seat_id = await campaigns.create_campaign(server.database, caller, body.name)
    async with server.database.transaction() as connection:
        return Credential(id=campaign_id, token=await issue(connection, "api", seat_id=seat_id))


@router.get("/campaigns/{campaign}/seats")
async def list_seats(server: Server, member: Member) -> list[SeatListing]:
    """A seat is online with a socket open on the campaign or any of its tables, and vacant if nobody holds it."""
    online, vacant = server.hub.online(member.campaign.id), await seating.vacant_seats(server.database, member)
    tokens = await seating.with_tokens(server.database, member)
    return [
        SeatListing(
            id=seat.id,
            name=seat.name,
            role=seat.role,
            online=seat.id in online,
            you=seat == member.seat,
            vacant=seat.id in vacant,
            bot=seat.id in tokens and not seat.person_id,
        )
        for seat in member.seats.values()
    ]


@router.post("/campaigns/{campaign}/seats")
async def create_seat(body: NewSeat, server: Server, member: Member) -> Credential:
    """GM only."""
    seat_id, token = await seating.add_seat(server.hub, member, body.name, body.role)
    return Credential(id=seat_id, token=token)


@router.patch("/campaigns/{campaign}/seats/{seat}", status_code=204)
async def change_seat(seat: str, body: SeatChange, server: Server, member: Member) -> None:
    """GM only."""
    await seating.change_role(server.hub, member, seat, body.role)


@router.post("/campaigns/{campaign}/seats/{seat}/reissue")
async def reissue_seat(seat: str, server: Server, member: Member) -> Credential:
    """GM only. Whoever held the seat is shut out at once, and it gets a new token."""
    return Credential(id=seat, token=await seating.reissue(server.hub, member, seat, "api"))


@router.post("/campaigns/{campaign}/seats/{seat}/link")
async def reissue_seat_by_link(seat: str, server: Server, member: Member) -> InviteLink:
    """GM only. The same for a browser: a link that gives the seat to whoever opens it first."""
    return _link(server, seat, f"/link/{await seating.reissue(server.hub, member, seat, 'seat_link')}")


@router.delete("/campaigns/{campaign}/seats/{seat}", status_code=204)
async def revoke_seat(seat: str, server: Server, member: Member) -> None:
    """GM only. Its sockets close at once."""
    await seating.revoke(server.hub, member, seat)


@router.delete("/campaigns/{campaign}/token", status_code=204)
async def revoke_own_token(server: Server, member: Member) -> None:
    """The API token of the caller's own seat, if a person holds that seat too."""
    await seating.revoke_own_token(server.hub, member)


@router.get("/campaigns/{campaign}/invites")
async def list_invites(server: Server, member: Member) -> list[InviteListing]:
    """GM only."""
    return [
        InviteListing(id=invite.id, role=invite.role, once=invite.once, expires=invite.expires)
        for invite in await invites.invites_of(server.database, member)
    ]


@router.post("/campaigns/{campaign}/invites")
async def create_invite(body: NewInvite, server: Server, member: Member) -> InviteLink:
    """GM only. A link for a browser. `url` is there only if the server has been told its public address."""
    invite, path = await invites.create_invite(server.hub, member, body.role, body.table, body.side)
    return _link(server, invite.id, path)


@router.delete("/campaigns/{campaign}/invites/{invite}", status_code=204)
async def withdraw_invite(invite: str, server: Server, member: Member) -> None:
    """GM only."""
    await invites.withdraw(server.database, member, invite)


@router.get("/campaigns/{campaign}/tables")
async def list_tables(server: Server, member: Member) -> list[TableListing]:
    return await campaigns.tables_of(server.database, member)


@router.post("/campaigns/{campaign}/roster")
async def open_roster(server: Server, member: Member) -> Made:
    """The campaign's one table between fights, which keeps its characters and vehicles."""
    return Made(id=(await server.hub.roster(member.campaign.id, member.seat)).heading.id)


@router.post("/campaigns/{campaign}/tables")
async def create_table(body: NewTable, server: Server, member: Member) -> Made:
    """GM only. It is ready for its first command."""
    member.require_gm()
    await require_room(server.database, member.campaign.id)
    made = await server.hub.create(
        member.campaign.id,
        member.seat,
        games.find_scenario(body.scenario),
        body.name,
        body.preset,
        body.options,
        refereed=body.refereed,
    )
    return Made(id=made)
