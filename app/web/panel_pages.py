"""The dialogs that a table opens: sheets, forms and the GM's tools."""

from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import ValidationError

from app.api.access import Server
from app.rules import referee
from app.rules.lending import Borrower
from app.rules.refusals import Refusal, Unknown
from app.web.forms import command_from
from app.web.frames import scene
from app.web.rendering import page
from app.web.table_pages import Seated
from app.web.weighing import weighed

router = APIRouter(prefix="/tables/{table}")


@router.get("/panels/{name}")
async def show_panel(
    request: Request, name: str, at: Seated, server: Server, about: str = "", skill: str = "", back: str = ""
) -> Response:
    """A panel may be about a command that is being put together, and `back` is the panel that it was opened from."""
    values: dict[str, Any] = {"about": about, "skill": skill, "back": back, "names": at.table.names}
    if name in ("gm", "settle") and isinstance(at.table.board.ruleset, Borrower) and not at.table.heading.roster:
        roster = await at.roster(server.hub)
        values["returns"] = await at.settlement(server.hub) if name == "settle" else []
        values["roster"] = roster.view(roster.actor(at.actor.seat))
    values |= scene(at.table, at.actor)
    if name not in values["game"].panels:
        raise Unknown("This table has no such panel.")
    command = command_from(request.query_params) if "command" in request.query_params else None
    return page(values["game"].panels[name], **values, **weighed(at.table.game(at.actor), command))


@router.get("/odds")
async def show_odds(request: Request, at: Seated) -> Response:
    """Of a form as it stands, which may be half filled in."""
    try:
        command = referee.read_command(at.table.board.ruleset, command_from(request.query_params))
        return page("table/odds.html", odds=referee.odds(at.table.game(at.actor), command), refusal="")
    except (Refusal, ValidationError) as error:
        return page("table/odds.html", odds=None, refusal=str(error) if isinstance(error, Refusal) else "")
