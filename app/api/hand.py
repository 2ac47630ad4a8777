"""What a GM can add and change at a table. The changes themselves are commands."""

from typing import Annotated

from fastapi import APIRouter, Query

from app.api.tables import Hex, Seated, Sitting
from app.rules.hand.overview import Editable, Overview, editable, overview, pieces
from app.rules.hand.protocol import Piece

router = APIRouter(tags=["tables"], prefix="/tables/{table}/hand")

Words = Annotated[str, Query(max_length=100, description="Words that must all be in its name or note.")]


async def found(at: Sitting, words: str, place: str | None) -> list[Piece]:
    async with at.table.lock:
        return await at.table.aside(pieces, at.table.game(at.actor), words, place)


@router.get("")
async def get_hand(at: Seated) -> Overview:
    """GM only: what `add_units`, `set_terms`, `add_modifier` and `stand_in` take at this table."""
    return overview(at.table.game(at.actor))


@router.get("/pieces")
async def list_pieces(at: Seated, q: Words = "", place: Hex = None) -> list[Piece]:
    """GM only: all that can be edited, such as units, formations, objectives and reinforcements."""
    return await found(at, q, place)


@router.get("/pieces/{piece}")
async def get_piece(piece: str, at: Seated) -> Editable:
    """GM only: its `dials` are the keys that `edit_unit` takes, with their values and limits."""
    return editable(at.table.game(at.actor), piece, at.table.names)
