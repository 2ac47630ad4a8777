"""Uploading maps, and fetching their pictures."""

from fastapi import APIRouter, Request, Response

from app.api import uploads
from app.api.access import Bearer, Parts, Server
from app.api.campaigns import Member
from app.campaigns import maps
from app.campaigns.campaigns import Membership
from app.campaigns.maps import MapListing, Size
from app.campaigns.tokens import Caller
from app.rules.refusals import Unknown
from app.store.database import Database

router = APIRouter(tags=["building"])

WEBP = "image/webp"


async def receive_map(request: Request, server: Parts, member: Membership) -> MapListing:
    member.require_gm()
    async with uploads.received(request, server) as form:
        sent = uploads.the_file(form)
        return await maps.add_map(server.database, member, sent.filename or "", sent.file)


async def picture_response(request: Request, database: Database, digest: str, size: Size = "picture") -> Response:
    """For a caller who may see it. A browser keeps it, but asks each time whether they still may."""
    headers = {"ETag": f'"{digest}"', "Cache-Control": "private, no-cache"}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(await maps.picture_bytes(database, digest, size), media_type=WEBP, headers=headers)


async def map_picture(request: Request, server: Parts, caller: Caller, digest: str, size: Size) -> Response:
    if not await maps.may_see(server.database, caller, digest):
        raise Unknown("There is no such picture.")
    return await picture_response(request, server.database, digest, size)


@router.post("/campaigns/{campaign}/maps", openapi_extra=uploads.described())
async def upload_map(request: Request, server: Server, member: Member) -> MapListing:
    """GM only. A picture of up to 50 MB and 150 megapixels, or a Universal VTT file of up to 100 MB.

    The command `use_map` puts it under a draft.
    """
    return await receive_map(request, server, member)


@router.get("/campaigns/{campaign}/maps")
async def list_maps(server: Server, member: Member) -> list[MapListing]:
    """GM only. Newest first."""
    return await maps.maps_of(server.database, member)


@router.delete("/campaigns/{campaign}/maps/{key}", status_code=204)
async def delete_map(key: str, server: Server, member: Member) -> None:
    """GM only. One that no table has used."""
    await maps.remove_map(server.database, member, key)


@router.get("/pictures/{picture}", response_class=Response, responses={200: {"content": {WEBP: {}}}})
async def get_picture(
    request: Request, picture: str, server: Server, caller: Bearer, size: Size = "picture"
) -> Response:
    """Scaled down to 16 megapixels. For its campaign's GMs, and for everyone in it once it is under a table in play."""
    return await map_picture(request, server, caller, picture, size)
