"""Putting the application together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version

from fastapi import FastAPI, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from sqlalchemy import select
from starlette.types import ASGIApp

from app.api import (
    campaigns,
    dashboard,
    drafts,
    hand,
    keeping,
    library,
    maps,
    missions,
    notes,
    orders,
    replay,
    sheets,
    signals,
    stream,
    tables,
)
from app.api.access import Parts, Server
from app.api.openapi import describe
from app.api.problems import EXPECTED
from app.guard import Guard, answer_error
from app.paths import STATIC
from app.play.hub import Hub
from app.play.limits import Throttle
from app.settings import Settings
from app.store.database import Database
from app.store.rotation import Rotation
from app.web import (
    building_pages,
    campaign_pages,
    dashboard_pages,
    hand_pages,
    keeping_pages,
    library_pages,
    note_pages,
    order_pages,
    overlay_pages,
    panel_pages,
    people_pages,
    replay_pages,
    sheet_pages,
    table_pages,
    thumbnails,
)
from app.web.rendering import compile_templates, page

GUESSES_A_MINUTE = 10


def create_app(settings: Settings, database: Database, backups: Rotation | None) -> ASGIApp:
    hub = Hub(database, settings.rate_limit)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        chores = [asyncio.create_task(hub.keep_tidy())]
        chores += [asyncio.create_task(backups.keep_daily())] if backups else []
        compiling = asyncio.create_task(asyncio.to_thread(compile_templates))
        yield
        for chore in chores:
            chore.cancel()
        await asyncio.wait(chores, timeout=5)
        await compiling
        await hub.finish()

    app = FastAPI(
        title="Sandtable",
        version=version("sandtable-vtt"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        # The API takes no cookies, so a body sent with no content type is no forgery.
        strict_content_type=False,
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    guesses = Throttle("tries", GUESSES_A_MINUTE if settings.rate_limit else 0, 60)
    app.state.parts = Parts(settings, database, hub, guesses, backups)
    for module in (
        tables,
        hand,
        missions,
        stream,
        campaigns,
        drafts,
        maps,
        keeping,
        sheets,
        replay,
        signals,
        dashboard,
        orders,
        notes,
        library,
    ):
        app.include_router(module.router, prefix="/api/v1")
    for module in (
        table_pages,
        hand_pages,
        building_pages,
        overlay_pages,
        replay_pages,
        panel_pages,
        campaign_pages,
        keeping_pages,
        sheet_pages,
        people_pages,
        dashboard_pages,
        order_pages,
        thumbnails,
        note_pages,
        library_pages,
    ):
        app.include_router(module.router, include_in_schema=False)
    app.mount("/static", GZipMiddleware(StaticFiles(directory=STATIC), compresslevel=6))
    app.add_api_route("/healthz", health, tags=["server"])
    app.add_api_route("/docs", docs, include_in_schema=False)
    app.openapi = cache(lambda: describe(app))  # type: ignore[method-assign]
    for kind in (*EXPECTED, Exception):
        app.add_exception_handler(kind, answer_error)
    return Guard(app, settings.public_url)


async def health(server: Server) -> dict[str, bool]:
    """200 once the server can take commands."""
    await server.database.run(select(1))
    return {"ok": True}


async def docs() -> Response:
    return page("docs.html")
