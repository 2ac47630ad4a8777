"""The fire-mission log."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from typing_extensions import TypedDict

from app.api.downloads import csv_download
from app.api.tables import Seated, Sitting
from app.play.missions import Filter, as_csv, mission_cards
from app.rules.missions import MissionCard

router = APIRouter(tags=["tables"], prefix="/tables/{table}")


async def wanted(
    turn: Annotated[int | None, Query(ge=0)] = None,
    formation: Annotated[str | None, Query(description="The id of one of your own that fired or was hit.")] = None,
    at: Annotated[str | None, Query(alias="hex", description="The target's, or a spotter's or a gun's.")] = None,
) -> Filter:
    return Filter(turn=turn, formation=formation, hex=at)


Wanted = Annotated[Filter, Depends(wanted)]


class Missions(TypedDict):
    missions: list[MissionCard]


@router.get("/missions")
async def list_missions(
    at: Seated, only: Wanted, limit: Annotated[int, Query(ge=1, le=500)] = 100, before: str | None = None
) -> Missions:
    """The caller's share of each fire mission, oldest first: the newest, or those before a card's id."""
    return Missions(missions=await mission_cards(at.table, at.actor, only, limit, before))


@router.get("/missions.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def download_missions(at: Seated, only: Wanted) -> Response:
    return await csv_of(at, only)


async def csv_of(at: Sitting, only: Filter) -> Response:
    body = await asyncio.to_thread(as_csv, await mission_cards(at.table, at.actor, only, None))
    return csv_download("fire-missions.csv", body)
