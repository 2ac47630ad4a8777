"""The GM's panel beside the map: one of its tabs, or the form for one piece."""

from typing import Any, Literal

from fastapi import APIRouter, Response

from app.api.hand import Words, found
from app.api.tables import Hex
from app.rules.hand.overview import editable, overview
from app.rules.hand.protocol import hand_of
from app.rules.refusals import Unknown
from app.web.frames import scene
from app.web.rendering import page
from app.web.table_pages import Seated

router = APIRouter(prefix="/tables/{table}/hand")


@router.get("/{tab}")
async def show_tab(
    tab: Literal["add", "units", "play", "terms"], at: Seated, q: Words = "", place: Hex = None, piece: str = ""
) -> Response:
    values: dict[str, Any] = {"q": q, "place": place, "piece": None, "pieces": []}
    try:
        values["piece"] = editable(at.table.game(at.actor), piece, at.table.names) if piece else None
    except Unknown:
        piece = ""
    if tab == "units" and not piece:
        values["pieces"] = await found(at, q, place)
        if place and len(values["pieces"]) == 1:
            return await show_tab(tab, at, piece=values["pieces"][0]["id"])
    game = at.table.game(at.actor)
    values |= {"tab": tab, "hand": hand_of(game), "all": overview(game), "seats": at.table.seats}
    return page("hand/panel.html", **scene(at.table, at.actor), **values)
