"""The seats of a campaign, and the sides that they play at one table."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from sqlalchemy import exists, select, true

from app.rules.audience import REFEREE, Actor, Audience
from app.rules.refusals import Forbidden, Unknown
from app.store.database import Database
from app.store.schema import campaigns, seats, sittings, tables

Role = Literal["player", "spectator", "gm"]

OWN_SIDE = "own"
"""A GM's viewpoint: the side that they play, if they play one."""
NO_SIDE = ""


@dataclass(frozen=True, kw_only=True)
class Seat:
    id: str
    name: str
    role: Role
    person_id: str | None
    side: str | None
    consents: bool | None = None
    """To one change of this seat, at a table with no referee."""


async def load_seats(database: Database, campaign_id: str, table_id: str | None = None) -> dict[str, Seat]:
    """Those not revoked, oldest first. A campaign or a table that is in the bin has none."""
    there = exists().where(tables.c.id == table_id, tables.c.binned.is_(None)) if table_id else true()
    rows = await database.all(
        select(seats.c.id, seats.c.name, seats.c.role, seats.c.person_id, sittings.c.side, sittings.c.consents)
        .outerjoin(sittings, (sittings.c.seat_id == seats.c.id) & (sittings.c.table_id == table_id))
        .join(campaigns, campaigns.c.id == seats.c.campaign_id)
        .where(seats.c.campaign_id == campaign_id, ~seats.c.revoked, campaigns.c.binned.is_(None), there)
        .order_by(seats.c.created, seats.c.id)
    )
    return {row.id: Seat(**row._asdict()) for row in rows}


@lru_cache(maxsize=8192)
def actor_for(
    seat: Seat, sides: tuple[str, ...], viewpoint: str | None, *, refereed: bool = True, finished: bool = False
) -> Actor:
    """A GM sees everything unless `viewpoint` names a side, or the game has no referee and is still going on."""
    unveiled, side = refereed or finished, seat.side
    sees_all = seat.role == "gm" and unveiled
    if viewpoint not in (None, OWN_SIDE):
        if not sees_all:
            raise Forbidden("Only a referee can view the table as another side.")
        if viewpoint not in sides:
            raise Unknown(f"There is no such side. This table has: {', '.join(sides)}.")
        side = viewpoint
    # A GM could otherwise learn, through a spectator's seat of their own, which of their units the opponent sees.
    onlooker = sides if unveiled else (*sides, NO_SIDE)
    audience = REFEREE if sees_all and not (viewpoint and side) else Audience.of([side] if side else onlooker)
    return Actor(seat=seat.id, name=seat.name, gm=seat.role == "gm", side=side, audience=audience, refereed=refereed)
