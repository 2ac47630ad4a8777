"""The roster's dialog for importing, and its spreadsheet."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.api.access import Server
from app.api.downloads import csv_download
from app.api.sheets import brought
from app.campaigns.sheets import Brought, Roster
from app.rules.importing import Report
from app.web.campaign_pages import Member
from app.web.rendering import page

router = APIRouter(prefix="/campaigns/{campaign}")


async def roster(server: Server, member: Member) -> Roster:
    return await Roster.of(server.hub, member)


Kept = Annotated[Roster, Depends(roster)]


async def _preview(kept: Roster, sent: Brought, report: Report | None) -> Response:
    board = kept.table.board
    values = {"table": kept.table.heading, "rules": board.rules, "report": report, "answers": sent.answers}
    return await asyncio.to_thread(lambda: page(f"{board.ruleset.id}/import_preview.html", **values))


@router.post("/characters/import")
async def import_sheets(
    request: Request, server: Server, member: Member, kept: Kept, preview: bool = False
) -> Response:
    """What it imports comes by the roster's socket."""
    sent = await brought(request, server, member)
    if preview:
        return await _preview(kept, sent, None if sent.empty else (await kept.read(sent)).report)
    report = await kept.take_in(sent, None)
    return await _preview(kept, sent, report) if report["errors"] else Response(status_code=204)


@router.get("/roster.csv")
async def download_roster(kept: Kept) -> Response:
    return csv_download("roster.csv", await kept.as_csv())
