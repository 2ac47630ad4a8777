"""What is posted from a campaign's page: new tables, and its people, their links and their tokens."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import AfterValidator

from app.addresses import is_local, origin
from app.api.access import Parts, Server
from app.api.campaigns import stirring
from app.campaigns import campaigns, invites, seating
from app.campaigns.campaigns import Membership
from app.campaigns.names import Name
from app.campaigns.size import require_room
from app.play.seats import Role
from app.rules import games
from app.rules.command import Id
from app.web.rendering import go, page
from app.web.sessions import Person, own_address

router = APIRouter(prefix="/campaigns")

Address = Annotated[str, Form(), AfterValidator(origin)]
Word = Annotated[str, Form(pattern=r"^[\w-]{1,64}$")]
MaybeWord = Annotated[str | None, Form(pattern=r"^[\w-]{1,64}$")]


async def member(request: Request, campaign: str, server: Server, person: Person) -> AsyncIterator[Membership]:
    with stirring(request, server, await campaigns.membership(server.database, person, campaign)) as found:
        yield found


Member = Annotated[Membership, Depends(member)]


@router.post("")
async def create_campaign(request: Request, name: Annotated[Name, Form()], server: Server, person: Person) -> Response:
    campaign_id, _ = await campaigns.create_campaign(server.database, person, name)
    return go(request, f"/campaigns/{campaign_id}")


@router.post("/{campaign}/roster")
async def open_roster(request: Request, server: Server, member: Member) -> Response:
    return go(request, f"/tables/{(await server.hub.roster(member.campaign.id, member.seat)).heading.id}")


@router.post("/{campaign}/tables")
async def create_table(
    request: Request,
    scenario: Word,
    server: Server,
    member: Member,
    name: Annotated[Name | None, Form()] = None,
    option: Annotated[tuple[Id, ...], Form()] = (),
    unrefereed: Annotated[bool, Form()] = False,
) -> Response:
    """The form's presets tick its boxes, so every option comes as it should stand."""
    member.require_gm()
    await require_room(server.database, member.campaign.id)
    game = ruleset, _ = games.find_scenario(scenario)
    options = {key: key in option for key in ruleset.options}
    table_id = await server.hub.create(
        member.campaign.id, member.seat, game, name, options=options, refereed=not unrefereed
    )
    return go(request, f"/tables/{table_id}#people")


def _link_form(request: Request, server: Parts, member: Membership, **values: object) -> Response:
    """An address that leads back to whoever opens it is never filled in unasked."""
    member.require_gm()
    here = own_address(request)
    known = (server.settings.public_url, here, member.address)
    address = next((each for each in known if each and not is_local(each)), "")
    return page("campaign/link_form.html", member=member, address=address, here=here, **values)


async def _made_link(server: Parts, member: Membership, address: str, path: str, about: str) -> Response:
    if not is_local(address):
        await campaigns.remember_address(server.database, member, address)
    return page("made_link.html", url=address + path, local=is_local(address), about=about)


@router.get("/{campaign}/invites/new")
async def invite_form(request: Request, server: Server, member: Member, table: str = "", side: str = "") -> Response:
    return _link_form(request, server, member, table=table, side=side, seat=None)


@router.post("/{campaign}/invites")
async def create_invite(
    address: Address,
    role: Annotated[Role, Form()],
    server: Server,
    member: Member,
    table: MaybeWord = None,
    side: MaybeWord = None,
) -> Response:
    invite, path = await invites.create_invite(server.hub, member, role, table, side)
    about = "It admits one person" if invite.once else "It admits anyone who has it"
    return await _made_link(server, member, address, path, f"{about}, within {invites.LIFETIME.days} days.")


@router.delete("/{campaign}/invites/{invite}", status_code=204)
async def withdraw_invite(invite: str, server: Server, member: Member) -> None:
    await invites.withdraw(server.database, member, invite)


@router.get("/{campaign}/seats/{seat}/reissue")
async def reissue_form(request: Request, seat: str, server: Server, member: Member) -> Response:
    vacant = seat in await seating.vacant_seats(server.database, member)
    return _link_form(request, server, member, seat=member.other(seat), vacant=vacant)


@router.post("/{campaign}/seats/{seat}/reissue")
async def reissue_seat(seat: str, address: Address, server: Server, member: Member) -> Response:
    secret = await seating.reissue(server.hub, member, seat, "seat_link")
    return await _made_link(server, member, address, f"/link/{secret}", "It works once. Send it to that person alone.")


@router.post("/{campaign}/seats/{seat}/role", status_code=204)
async def change_role(seat: str, role: Annotated[Role, Form()], server: Server, member: Member) -> None:
    await seating.change_role(server.hub, member, seat, role)


@router.delete("/{campaign}/seats/{seat}", status_code=204)
async def revoke_seat(seat: str, server: Server, member: Member) -> None:
    await seating.revoke(server.hub, member, seat)


@router.get("/{campaign}/bots/new")
async def bot_form(member: Member) -> Response:
    member.require_gm()
    return page("campaign/bot_form.html", member=member)


def _made_token(request: Request, server: Parts, member: Membership, name: str, token: str) -> Response:
    address = server.settings.public_url or own_address(request)
    return page("campaign/made_token.html", member=member, name=name, token=token, address=address)


@router.post("/{campaign}/bots")
async def add_bot(
    request: Request, name: Annotated[Name, Form()], role: Annotated[Role, Form()], server: Server, member: Member
) -> Response:
    _, token = await seating.add_seat(server.hub, member, name, role)
    return _made_token(request, server, member, name, token)


@router.post("/{campaign}/seats/{seat}/token")
async def reissue_token(request: Request, seat: str, server: Server, member: Member) -> Response:
    token = await seating.reissue(server.hub, member, seat, "api")
    return _made_token(request, server, member, member.other(seat).name, token)


@router.delete("/{campaign}/token", status_code=204)
async def revoke_own_token(server: Server, member: Member) -> None:
    await seating.revoke_own_token(server.hub, member)
