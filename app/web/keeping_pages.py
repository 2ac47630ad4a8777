"""Export, import and the bin, in the browser."""

import asyncio
import logging
from collections.abc import AsyncIterator
from typing import IO, Annotated

import orjson
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse

from app.api import uploads
from app.api.access import Server
from app.api.keeping import download
from app.api.problems import EXPECTED, explain
from app.campaigns import bin as bins
from app.campaigns.archive import export, importing
from app.campaigns.campaigns import place_at
from app.web.campaign_pages import Member
from app.web.rendering import go, page
from app.web.sessions import Person

REPORT_SECONDS = 0.2

router = APIRouter()
logger = logging.getLogger(__name__)


@router.get("/campaigns/{campaign}/export/about")
async def about_export(server: Server, member: Member) -> Response:
    return page("campaign/export.html", member=member, left_out=await export.left_out(server.database, member))


@router.get("/campaigns/{campaign}/export")
async def export_campaign(server: Server, member: Member) -> Response:
    return await download(server.database, member)


async def uploaded(request: Request, server: Server, person: Person) -> AsyncIterator[IO[bytes]]:
    importing.require_host(person)
    async with uploads.received(request, server) as form:
        yield uploads.the_file(form).file


@router.post("/campaigns/import")
async def import_campaign(server: Server, person: Person, file: Annotated[IO[bytes], Depends(uploaded)]) -> Response:
    """JSON lines for `upload.js`: the fraction `done`; at last, where to `go` and what it `lacks`, or a `problem`."""

    async def lines() -> AsyncIterator[bytes]:
        news: dict[str, object] = {"done": 0}
        work = asyncio.create_task(
            importing.import_campaign(server.database, server.disk, person, file, lambda done: news.update(done=done))
        )
        try:
            while not work.done():
                yield orjson.dumps(news, option=orjson.OPT_APPEND_NEWLINE)
                await asyncio.wait([work], timeout=REPORT_SECONDS)
            made = work.result()
            lacks = [each.name for each in made.left_out if each.reason == "unrefereed"]
            news = {"go": f"/campaigns/{made.id}", "lacks": lacks}
        except Exception as error:
            if not isinstance(error, EXPECTED):
                logger.exception("An import failed")
            news = {"problem": explain(error)["detail"]}
        finally:
            work.cancel()
        yield orjson.dumps(news, option=orjson.OPT_APPEND_NEWLINE)

    return StreamingResponse(lines(), media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})


@router.delete("/tables/{table}")
async def bin_table(request: Request, table: str, server: Server, person: Person) -> Response:
    live, seat = await place_at(server.hub, person, table)
    await bins.bin_table(server.hub, live, seat)
    return go(request, f"/campaigns/{live.heading.campaign_id}")


@router.post("/campaigns/{campaign}/bin/{table}/restore")
async def restore_table(request: Request, table: str, server: Server, member: Member) -> Response:
    if missed := await bins.restore_table(server.hub, member, table):
        return page("campaign/restored.html", member=member, missed=missed)
    return go(request, f"/campaigns/{member.campaign.id}")


@router.delete("/campaigns/{campaign}/bin/{table}")
async def purge_table(request: Request, table: str, server: Server, member: Member) -> Response:
    await bins.purge_table(server.database, member, table)
    return go(request, f"/campaigns/{member.campaign.id}")


@router.delete("/campaigns/{campaign}")
async def bin_campaign(request: Request, server: Server, member: Member) -> Response:
    await bins.bin_campaign(server.hub, member)
    return go(request, "/")


@router.post("/bin/{campaign}/restore")
async def restore_campaign(request: Request, campaign: str, server: Server, person: Person) -> Response:
    await bins.restore_campaign(server.hub, person, campaign)
    return go(request, f"/campaigns/{campaign}")


@router.delete("/bin/{campaign}")
async def purge_campaign(request: Request, campaign: str, server: Server, person: Person) -> Response:
    await bins.purge_campaign(server.database, person, campaign)
    return go(request, "/")
