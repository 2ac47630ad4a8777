"""The home page, and the ways in: links, invites and passwords."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.addresses import is_local
from app.api.access import Server
from app.api.uploads import body_limit, too_large
from app.campaigns import invites, people
from app.campaigns.bin import binned_campaigns
from app.campaigns.campaigns import campaigns_of
from app.campaigns.names import Name
from app.web.rendering import go, page
from app.web.sessions import COOKIE, Person, Visitor, enter, own_address

router = APIRouter()

NameField = Annotated[Name, Form()]


@router.get("/")
async def home(server: Server, visitor: Visitor) -> Response:
    if visitor is None:
        return page("welcome.html")
    return page(
        "home.html",
        person=visitor,
        campaigns=await campaigns_of(server.database, visitor),
        binned=await binned_campaigns(server.database, visitor),
        backups=server.backups,
        limit=body_limit("/campaigns/import"),
        too_large=too_large("/campaigns/import"),
    )


@router.get("/link/{secret}")
async def show_link(secret: str, server: Server) -> Response:
    return page("link.html", link=await people.read_link(server.database, secret))


@router.post("/link/{secret}")
async def redeem_link(
    request: Request, secret: str, server: Server, visitor: Visitor, name: Annotated[Name | None, Form()] = None
) -> Response:
    link, session = await people.redeem_link(server.hub, secret, visitor, name)
    return enter(request, session, f"/campaigns/{link.campaign_id}" if link.campaign_id else "/")


@router.get("/join/{secret}")
async def show_invite(request: Request, secret: str, server: Server, visitor: Visitor) -> Response:
    if path := await invites.way_back(server.database, secret, visitor):
        return go(request, path)
    invite = await invites.read_invite(server.database, secret)
    return page("join.html", invite=invite, name=visitor.name if visitor else "")


@router.post("/join/{secret}")
async def accept_invite(request: Request, secret: str, name: NameField, server: Server, visitor: Visitor) -> Response:
    invite, session = await invites.accept(server.hub, secret, visitor, name)
    return enter(request, session, invites.destination(invite.campaign_id, invite.table_id))


@router.post("/sign-in")
async def sign_in(
    request: Request, login: NameField, password: Annotated[str, Form(max_length=256)], server: Server
) -> Response:
    server.guesses.hit(f"from {request.client.host if request.client else ''}")
    server.guesses.hit(f"as {people.folded(login)}")
    return enter(request, await people.sign_in(server.database, login, password), "/")


@router.post("/sign-out")
async def sign_out(request: Request, server: Server, everywhere: Annotated[bool, Form()] = False) -> Response:
    await people.sign_out(server.hub, request.cookies.get(COOKIE, ""), everywhere=everywhere)
    response = go(request, "/")
    response.delete_cookie(COOKIE)
    return response


@router.get("/me")
async def show_me(server: Server, person: Person) -> Response:
    return page("me.html", person=person, login=await people.login_of(server.database, person))


@router.post("/me/link")
async def personal_link(request: Request, server: Server, person: Person) -> Response:
    address = server.settings.public_url or own_address(request)
    url = address + await people.new_link(server.database, "personal_link", person)
    return page("made_link.html", url=url, local=is_local(address), about="Keep it to yourself: it signs in as you.")


@router.post("/me/password")
async def set_password(
    request: Request,
    login: NameField,
    password: Annotated[str, Form(min_length=8, max_length=256)],
    server: Server,
    person: Person,
) -> Response:
    server.guesses.hit(f"by {person.person_id}")
    await people.set_password(server.database, person, login, password)
    return go(request, "/me")
