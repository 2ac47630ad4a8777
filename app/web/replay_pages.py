"""The replay and the after-action report."""

import asyncio
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Response

from app.api.replay import Had, InEntry, Number
from app.api.tables import Sitting
from app.play.replay import same_moment, step_of
from app.play.report import report_of
from app.play.seats import OWN_SIDE
from app.play.table import unveiled
from app.rules.refusals import Unknown
from app.web.frames import scene
from app.web.rendering import page
from app.web.table_pages import As, Seated, viewpoint

router = APIRouter(prefix="/tables/{table}")

EARLIER = 25
"""Entries shown above a step's own."""
MANY = 150
"""Units. With more, a step that changes few of them draws only those."""


def _looking_back(at: Sitting) -> dict[str, Any]:
    values = scene(at.table, at.actor)
    if not values["game"].has_map:
        raise Unknown("This table has no map, and so no replay or report. Its log tells what has happened.")
    now = values.pop("view")
    sees_all = at.actor.umpire or (at.actor.gm and unveiled(at.table.board.state))
    # The past takes no overrides.
    watcher = replace(at.actor, gm=False, refereed=True)
    return values | {"me": watcher, "sides": dict(now["sides"]) if sees_all else {}, "status": now["status"]}


@router.get("/replay")
async def show_replay(
    at: Seated, step: Number = None, entry: InEntry = None, chosen: As = OWN_SIDE, was: str | None = None
) -> Response:
    """With `was`, the step is one of that viewpoint's."""
    values = _looking_back(at)
    if was is not None and step is not None:
        step = await same_moment(at.table, at.table.actor(at.actor.seat, viewpoint(was)), step, at.actor)
    found = await step_of(at.table, at.actor, step, entry, None)
    return await asyncio.to_thread(page, "replay/page.html", **values, view=found.view, step=found, chosen=chosen)


@router.get("/replay/step")
async def show_step(at: Seated, step: Number = None, entry: InEntry = None, had: Had = None) -> Response:
    values = _looking_back(at)
    found = await step_of(at.table, at.actor, step, entry, had, EARLIER)
    patch = found.patch
    if patch and (len(found.view["units"]) <= MANY or len(patch.get("units", ())) > MANY or "sides" in patch):
        patch = None
    values |= {"view": found.view, "step": found, "patch": patch, "onward": had == found.number - 1}
    return await asyncio.to_thread(page, "replay/step.html", **values, many=len(found.view["units"]) > MANY)


@router.get("/report")
async def show_report(at: Seated, chosen: As = OWN_SIDE) -> Response:
    values, report = _looking_back(at), await report_of(at.table, at.actor)
    return await asyncio.to_thread(page, "replay/report.html", **values, report=report, chosen=chosen)
