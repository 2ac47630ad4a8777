"""Orders of battle from spreadsheets."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response

from app.api import uploads
from app.api.access import Parts, Server
from app.api.downloads import csv_download
from app.api.sheets import reported
from app.api.tables import Seated
from app.campaigns.orders import Muster
from app.rules.orders.reading import OrderReport

router = APIRouter(tags=["building"], prefix="/tables/{table}/order-of-battle")

FIELDS = {
    "sheet": "Which of a workbook's sheets. Unless given, the one whose headings fit best.",
    "heading_row": "The number of the row of headings, or 0 if there is none.",
    "column.1": "And so on: one of the report's `fields` for that column, or empty to leave it out.",
    "kind.WORD": "What the sheet means by that type: one of `meanings.kind`. Plain `kind` is for rows with none.",
    "side.WORD": "The same for a side.",
    "owner.WORD": "The same for a player.",
}
FORM = uploads.described(**{name: {"type": "string", "description": about} for name, about in FIELDS.items()})


async def muster(server: Server, at: Seated) -> Muster:
    return Muster(server.hub, at.table, at.actor.seat)


Mustering = Annotated[Muster, Depends(muster)]


async def sent(request: Request, server: Parts) -> tuple[str, bytes, dict[str, str]]:
    async with uploads.received(request, server) as form:
        file = uploads.the_file(form)
        answers = {name: value for name, value in form.items() if isinstance(value, str)}
        return (file.filename or "The file")[:80], await file.read(), answers


@router.post("", response_model=OrderReport, openapi_extra=FORM)
async def import_order_of_battle(
    request: Request,
    server: Server,
    muster: Mustering,
    preview: Annotated[bool, Query(description="Only report, with 200 even if there are errors.")] = False,
    key: Annotated[str | None, Header(alias="Idempotency-Key")] = None,
) -> Response:
    """GM only. CSV or XLSX, a unit to a row. With any error nothing is added, and the answer is 422 with the report."""
    return await asyncio.to_thread(
        reported, await muster.take_in(*await sent(request, server), key, preview=preview), preview=preview
    )


@router.get("/example.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def download_example_order(muster: Mustering) -> Response:
    """GM only. A sheet that imports at this table as it stands."""
    return csv_download(f"{muster.table.board.ruleset.id}-order-of-battle.csv", await muster.example())
