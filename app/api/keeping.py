"""Export, import and the bin."""

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from typing_extensions import TypedDict

from app.api import uploads
from app.api.access import Bearer, Server
from app.api.campaigns import Credential, Member
from app.api.downloads import saved_as
from app.campaigns import bin as bins
from app.campaigns.archive import export, importing
from app.campaigns.archive.layout import LeftOut, file_name
from app.campaigns.bin import Binned
from app.campaigns.campaigns import Membership, place_at
from app.campaigns.tokens import issue
from app.store.database import Database

router = APIRouter(tags=["keeping"])

ZIP = "application/octet-stream"
"""Told that it is an archive, a browser may rename it or unpack it."""
LEFT_OUT = "Sandtable-Left-Out"
EXPORT = {
    "content": {ZIP: {}},
    "headers": {LEFT_OUT: {"description": "Any tables that are not in the file: `ID; reason=unrefereed, …`."}},
}


class ImportedCampaign(Credential):
    left_out: list[LeftOut]


class RestoredTable(TypedDict):
    not_lent_again: list[str]


async def download(database: Database, member: Membership) -> StreamingResponse:
    manifest = await export.manifest_of(database, member)
    headers = saved_as(file_name(manifest.name))
    # Proxies refuse long headers. `/export/left-out` has the whole list.
    if named := sorted(manifest.left_out, key=lambda each: each.reason == "binned")[:50]:
        headers[LEFT_OUT] = ", ".join(f"{each.id}; reason={each.reason}" for each in named)
    return StreamingResponse(export.chunks(database, manifest), headers=headers, media_type=ZIP)


@router.get("/campaigns/{campaign}/export", response_class=StreamingResponse, responses={200: EXPORT})
async def export_campaign(server: Server, member: Member) -> StreamingResponse:
    """GM only. One file with every table's history, and no credentials."""
    return await download(server.database, member)


@router.get("/campaigns/{campaign}/export/left-out")
async def list_left_out(server: Server, member: Member) -> list[LeftOut]:
    """GM only. The tables that an export would leave out: unfinished ones with no referee, and those in the bin."""
    return await export.left_out(server.database, member)


@router.post("/campaigns/import", openapi_extra=uploads.described())
async def import_campaign(request: Request, server: Server, caller: Bearer) -> ImportedCampaign:
    """Host only. A new campaign, with new ids for its seats and tables. The token is that of the exporter's seat."""
    importing.require_host(caller)
    async with uploads.received(request, server) as form:
        made = await importing.import_campaign(server.database, server.disk, caller, uploads.the_file(form).file)
    async with server.database.transaction() as connection:
        token = await issue(connection, "api", seat_id=made.seat_id)
    return ImportedCampaign(id=made.id, token=token, left_out=made.left_out)


@router.delete("/tables/{table}", status_code=204)
async def bin_table(table: str, server: Server, caller: Bearer) -> None:
    """GM only. To the bin: its sockets close, and what it has on loan goes back to the roster as it left."""
    await bins.bin_table(server.hub, *await place_at(server.hub, caller, table))


@router.get("/campaigns/{campaign}/bin")
async def list_binned_tables(server: Server, member: Member) -> list[Binned]:
    """For a GM, all of them; for a player, those with no referee at which they played."""
    return await bins.binned_tables(server.database, member)


@router.post("/campaigns/{campaign}/bin/{table}/restore")
async def restore_table(table: str, server: Server, member: Member) -> RestoredTable:
    """It takes its loans again, but for any that have changed on the roster since."""
    return RestoredTable(not_lent_again=await bins.restore_table(server.hub, member, table))


@router.delete("/campaigns/{campaign}/bin/{table}", status_code=204)
async def purge_table(table: str, server: Server, member: Member) -> None:
    """GM only. For good."""
    await bins.purge_table(server.database, member, table)


@router.delete("/campaigns/{campaign}", status_code=204)
async def bin_campaign(server: Server, member: Member) -> None:
    """GM only. To the bin: its sockets close, and its links and tokens open nothing until it is brought back."""
    await bins.bin_campaign(server.hub, member)


@router.get("/bin")
async def list_binned_campaigns(server: Server, caller: Bearer) -> list[Binned]:
    """Those of which the caller is a GM."""
    return await bins.binned_campaigns(server.database, caller)


@router.post("/bin/{campaign}/restore", status_code=204)
async def restore_campaign(campaign: str, server: Server, caller: Bearer) -> None:
    """GM only."""
    await bins.restore_campaign(server.hub, caller, campaign)


@router.delete("/bin/{campaign}", status_code=204)
async def purge_campaign(campaign: str, server: Server, caller: Bearer) -> None:
    """Host only. For good."""
    await bins.purge_campaign(server.database, caller, campaign)
