"""Playing at a table."""

from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Depends, Header, Query, Request, Response
from pydantic import StrictBool
from typing_extensions import TypedDict

from app.api.access import Bearer, Server
from app.api.campaigns import Body
from app.api.frames import SeatPresence, presence
from app.api.problems import read_json
from app.campaigns.campaigns import place_at
from app.campaigns.seating import give_side
from app.campaigns.unrefereed import allow_seat_change
from app.play.hub import Hub
from app.play.table import RECENT, LiveTable
from app.rules import referee
from app.rules.audience import Actor
from app.rules.codec import adapter
from app.rules.command import Action, Focus, Id, Odds, Route
from app.rules.entries import Entry
from app.rules.games import RULESETS
from app.rules.lending import Return, settlement

router = APIRouter(tags=["tables"], prefix="/tables/{table}")

Viewpoint = Annotated[str | None, Query(alias="as", description="GM only: see and act as this side alone.")]
Hex = Annotated[str | None, Query(alias="at", description="A hex.")]

# Which commands are understood depends on the table's game, so the body is read by hand.
COMMAND_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Command"}}},
    }
}


def any_games(shape: str) -> Any:
    return reduce(or_, (getattr(ruleset, shape) for ruleset in RULESETS.values()))


@dataclass(frozen=True)
class Sitting:
    table: LiveTable
    actor: Actor
    viewpoint: str | None

    async def roster(self, hub: Hub) -> LiveTable:
        return await hub.roster(self.table.heading.campaign_id, self.table.seats[self.actor.seat])

    async def settlement(self, hub: Hub) -> list[Return]:
        roster = await self.roster(hub)
        return settlement(
            self.table.game(self.actor), roster.game(roster.actor(self.actor.seat)), self.table.heading.id
        )


async def sitting(table: str, server: Server, caller: Bearer, viewpoint: Viewpoint = None) -> Sitting:
    live, seat = await place_at(server.hub, caller, table)
    return Sitting(live, live.actor(seat.id, viewpoint), viewpoint)


Seated = Annotated[Sitting, Depends(sitting)]


class SideChoice(Body):
    side: Id | None


class SeatConsent(Body):
    allowed: StrictBool


class Done(TypedDict):
    log: list[Entry]


class LogPage(TypedDict):
    entries: list[Entry]


def _json(value: object) -> Response:
    """The rules build these to their declared types already, and a view may be large."""
    return Response(orjson.dumps(value), media_type="application/json")


@router.get("", response_model=any_games("view_type"))
async def get_view(at: Seated) -> Response:
    """What the caller may see. The same state always gives the same view."""
    return _json(at.table.view(at.actor))


@router.get("/terrain", response_model=any_games("terrain_type"))
async def get_terrain(at: Seated) -> Response:
    terrain = at.table.board.terrain
    return Response(adapter(type(terrain)).dump_json(terrain), media_type="application/json")


@router.get("/rules", response_model=any_games("rules_type"))
async def get_rules(at: Seated) -> Response:
    """The tables and options that this table has pinned."""
    rules = at.table.board.rules
    return Response(adapter(type(rules)).dump_json(rules), media_type="application/json")


@router.get("/actions", response_model=list[Action])
async def list_actions(at: Seated, unit: str | None = None, place: Hex = None) -> Response:
    """What the caller may do now. Posting any `command` as it stands succeeds.

    With many counters, the list is of those next in line. Name a unit or a hex for all of its actions and choices.
    """
    return _json(referee.actions(at.table.game(at.actor), Focus(unit=unit, at=place)))


@router.post("/choices", response_model=dict[str, Any], openapi_extra=COMMAND_BODY)
async def post_choices(request: Request, at: Seated) -> Response:
    """What may be varied in a command, given the rest of it: the guns for that spotter, say. Changes nothing."""
    command = referee.read_command(at.table.board.ruleset, read_json(await request.body()))
    return _json(referee.choices(at.table.game(at.actor), command))


@router.get("/routes", response_model=list[Route])
async def list_routes(at: Seated, place: Hex = None) -> Response:
    """Supply paths, as far as the caller can tell: of the units in one hex, or of all."""
    return _json(await at.table.routes(at.actor, place))


@router.get("/settlement")
async def get_settlement(at: Seated, server: Server) -> list[Return]:
    """The wounds, damage and spent ammunition of the units that the caller plays, which `settle` would carry over."""
    return await at.settlement(server.hub)


@router.get("/recap", response_model=LogPage)
async def get_recap(at: Seated) -> Response:
    """The entries since the caller's last move, 200 at most."""
    return _json(LogPage(entries=await at.table.recap(at.actor)))


@router.post("/commands", response_model=Done, openapi_extra=COMMAND_BODY)
async def post_command(
    request: Request, at: Seated, server: Server, idempotency_key: Annotated[str | None, Header()] = None
) -> Response:
    """Answered only once the commit is on disk. A repeated key gives the first answer and does nothing."""
    body = read_json(await request.body())
    log = await server.hub.commands.submit(at.table, at.actor.seat, body, idempotency_key or None, at.viewpoint)
    return _json(Done(log=log))


@router.post("/odds", response_model=Odds, openapi_extra=COMMAND_BODY)
async def post_odds(request: Request, at: Seated) -> Response:
    """A command's modifiers and chances, from what its side knows. Changes nothing."""
    command = referee.read_command(at.table.board.ruleset, read_json(await request.body()))
    return _json(referee.odds(at.table.game(at.actor), command))


@router.get("/log", response_model=LogPage)
async def get_log(
    at: Seated, limit: Annotated[int, Query(ge=1, le=500)] = RECENT, before: str | None = None, after: str | None = None
) -> Response:
    """Oldest first. `before` and `after` take an entry's id; with neither, the newest entries."""
    return _json(LogPage(entries=await at.table.log(at.actor, limit, before, after)))


@router.get("/seats")
async def list_table_seats(at: Seated) -> list[SeatPresence]:
    return presence(at.table)


@router.put("/seats/{seat}")
async def choose_side(seat: str, body: SideChoice, at: Seated, server: Server) -> SeatPresence:
    """GM only. The seat now plays that side and all of its units; with null, none."""
    await give_side(server.hub, at.table, at.actor, seat, body.side)
    return next(each for each in presence(at.table) if each["id"] == seat)


@router.put("/consent", status_code=204)
async def consent_to_seat_change(body: SeatConsent, at: Seated, server: Server) -> None:
    """At a table with no referee: let a GM, once, reissue your seat, change its role or add another to your side."""
    await allow_seat_change(server.hub, at.table, at.actor.seat, allowed=body.allowed)
