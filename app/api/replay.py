"""Looking back on a game."""

from typing import Annotated, Any, NotRequired

import orjson
from fastapi import APIRouter, Query, Response
from typing_extensions import TypedDict

from app.api.tables import Seated
from app.play.replay import Turn, step_of
from app.play.report import Report, report_of
from app.rules.entries import Entry

router = APIRouter(tags=["tables"], prefix="/tables/{table}")

Number = Annotated[int | None, Query(ge=0, description="From 0, the start, which is the default.")]
InEntry = Annotated[str | None, Query(description="In place of `step`: the step that holds this entry of the log.")]
Had = Annotated[int | None, Query(alias="from", ge=0, description="A step whose view you have, to get a patch on it.")]


class ReplayStep(TypedDict):
    """`view` and `turns`, or with `from`, an RFC 7396 `patch`. A step that was undone says where play `resumes`."""

    step: int
    last: int
    log: list[Entry]
    view: NotRequired[dict[str, Any]]
    turns: NotRequired[list[Turn]]
    patch: NotRequired[dict[str, Any]]
    resumes: NotRequired[int]


def _json(value: object) -> Response:
    """Sorted, since the order in which things were stored may tell of hidden ones."""
    return Response(orjson.dumps(value, option=orjson.OPT_SORT_KEYS), media_type="application/json")


@router.get("/replay", response_model=ReplayStep)
async def get_replay(at: Seated, step: Number = None, entry: InEntry = None, had: Had = None) -> Response:
    """The game as the caller saw it at one step. There is a step for each commit that the caller could notice."""
    found = await step_of(at.table, at.actor, step, entry, had)
    answer = ReplayStep(step=found.number, last=found.last, log=found.log)
    answer.update({"view": found.view, "turns": found.turns} if found.patch is None else {"patch": found.patch})
    if found.resumes:
        answer["resumes"] = found.resumes
    return _json(answer)


@router.get("/report", response_model=Report)
async def get_report(at: Seated) -> Response:
    """A finished game's after-action report, as far as the caller saw it. `start` and `end` are views."""
    return _json(await report_of(at.table, at.actor))
