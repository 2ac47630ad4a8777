"""Importing characters and vehicles, and the roster as a spreadsheet."""

from typing import Annotated

import orjson
from fastapi import APIRouter, Depends, Header, Query, Request, Response

from app.api import uploads
from app.api.access import Parts, Server
from app.api.campaigns import Member
from app.api.downloads import csv_download
from app.api.problems import MEDIA_TYPE, problem
from app.campaigns.campaigns import Membership
from app.campaigns.sheets import Brought, Roster, importer
from app.rules.importing import Report

router = APIRouter(tags=["roster"], prefix="/campaigns/{campaign}")

FIELDS = {"text": "Characters, as they would be pasted.", **importer().answers}
FORM = uploads.described(**{name: {"type": "string", "description": about} for name, about in FIELDS.items()})


async def roster(server: Server, member: Member) -> Roster:
    return await Roster.of(server.hub, member)


Kept = Annotated[Roster, Depends(roster)]


async def brought(request: Request, server: Parts, member: Membership) -> Brought:
    member.require_gm()
    async with uploads.received(request, server) as form:
        sent = [each for each in form.getlist("file") if not isinstance(each, str) and (each.filename or each.size)]
        files = [((each.filename or "The file")[:80], await each.read()) for each in sent]
        answers = {name: value for name, value in form.items() if isinstance(value, str)}
    return Brought(files, answers.pop("text", "") or answers.pop("file", ""), answers)


@router.post("/characters/import", response_model=importer().report_type, openapi_extra=FORM)
async def import_sheets(
    request: Request,
    server: Server,
    member: Member,
    kept: Kept,
    preview: Annotated[bool, Query(description="Only report, with 200 even if there are errors.")] = False,
    key: Annotated[str | None, Header(alias="Idempotency-Key")] = None,
) -> Response:
    """GM only. Typed characters, CSV or Foundry twodsix actors; `file` may be repeated.

    With any error nothing is imported, and the answer is 422 with the report's fields.
    """
    sent = await brought(request, server, member)
    report = (await kept.read(sent)).report if preview else await kept.take_in(sent, key)
    return reported(report, preview=preview)


def reported(report: Report, *, preview: bool) -> Response:
    if preview or not report["errors"]:
        return Response(orjson.dumps(report), media_type="application/json")
    detail = " ".join(f"{each['where']}: {each['detail']}" for each in report["errors"][:3])
    return Response(
        orjson.dumps({**problem(422, f"Nothing was imported. {detail}"), **report}), 422, media_type=MEDIA_TYPE
    )


@router.get("/roster.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def download_roster(kept: Kept) -> Response:
    """The characters and vehicles that the caller can see."""
    return csv_download("roster.csv", await kept.as_csv())
