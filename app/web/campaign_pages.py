"""A campaign's page: its tables, its people and their links."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import AfterValidator

from app.addresses import is_local, origin
from app.api.access import Parts, Server
from app.campaigns import campaigns, invites, seating
from app.campaigns.bin import binned_tables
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


async def member(campaign: str, server: Server, person: Person) -> Membership:
    return await campaigns.membership(server.database, person, campaign)


Member = Annotated[Membership, Depends(member)]


@router.post("")
async def create_campaign(request: Request, name: Annotated[Name, Form()], server: Server, person: Person) -> Response:
    campaign_id, _ = await campaigns.create_campaign(server.database, person, name)
    return go(request, f"/campaigns/{campaign_id}")


async def _people(server: Parts, member: Membership) -> dict[str, object]:
    open_invites = await invites.invites_of(server.database, member) if member.seat.role == "gm" else []
    online, vacant = server.hub.online(member.campaign.id), await seating.vacant_seats(server.database, member)
    return {"member": member, "online": online, "vacant": vacant, "invites": open_invites}


@router.get("/{campaign}")
async def show_campaign(server: Server, member: Member, person: Person) -> Response:
    tables = await campaigns.tables_of(server.database, member)
    people, binned = await _people(server, member), await binned_tables(server.database, member)
    return page(
        "campaign/page.html", person=person, tables=tables, binned=binned, scenarios=games.scenarios(), **people
    )


@router.get("/{campaign}/people")
async def show_people(server: Server, member: Member) -> Response:
    return page("campaign/people.html", **await _people(server, member))


@router.post("/{campaign}/roster")
async def open_roster(request: Request, server: Server, member: Member) -> Response:
    return go(request, f"/tables/{(await server.hub.roster(member.campaign.id, member.seat)).heading.id}")


@router.post("/{campaign}/tables")
async def create_table(
    request: Request,
    scenario: Word,
    server: Server,
    member: Member,
    option: Annotated[tuple[Id, ...], Form()] = (),
    unrefereed: Annotated[bool, Form()] = False,
) -> Response:
    """The form's presets tick its boxes, so every option comes as it should stand."""
    member.require_gm()
    await require_room(server.database, member.campaign.id)
    game = ruleset, _ = games.find_scenario(scenario)
    options = {key: key in option for key in ruleset.options}
    table_id = await server.hub.create(member.campaign.id, member.seat, game, options=options, refereed=not unrefereed)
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


@router.delete("/{campaign}/invites/{invite}")
async def withdraw_invite(request: Request, invite: str, server: Server, member: Member) -> Response:
    await invites.withdraw(server.database, member, invite)
    return go(request, f"/campaigns/{member.campaign.id}")


@router.get("/{campaign}/seats/{seat}/reissue")
async def reissue_form(request: Request, seat: str, server: Server, member: Member) -> Response:
    vacant = seat in await seating.vacant_seats(server.database, member)
    return _link_form(request, server, member, seat=member.other(seat), vacant=vacant)


@router.post("/{campaign}/seats/{seat}/reissue")
async def reissue_seat(seat: str, address: Address, server: Server, member: Member) -> Response:
    secret = await seating.reissue(server.hub, member, seat, "seat_link")
    return await _made_link(server, member, address, f"/link/{secret}", "It works once. Send it to that person alone.")


@router.post("/{campaign}/seats/{seat}/role")
async def change_role(
    request: Request, seat: str, role: Annotated[Role, Form()], server: Server, member: Member
) -> Response:
    await seating.change_role(server.hub, member, seat, role)
    return go(request, f"/campaigns/{member.campaign.id}")


@router.delete("/{campaign}/seats/{seat}")
async def revoke_seat(request: Request, seat: str, server: Server, member: Member) -> Response:
    await seating.revoke(server.hub, member, seat)
    return go(request, f"/campaigns/{member.campaign.id}")
