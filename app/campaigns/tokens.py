"""Secrets that sign someone in. Only their hashes are stored."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

from sqlalchemy import ColumnElement, bindparam, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.play.seats import Seat
from app.rules.refusals import Refusal
from app.store.database import Database
from app.store.schema import people, tokens

Purpose = Literal["session", "api", "host_link", "personal_link", "seat_link"]

LIFETIMES: dict[Purpose, timedelta] = {
    "session": timedelta(days=365),
    "host_link": timedelta(days=1),
    "personal_link": timedelta(days=365),
    "seat_link": timedelta(days=7),
}
LIVE: ColumnElement[bool] = tokens.c.expires.is_(None) | (tokens.c.expires > func.now())

_HOLDER = (
    select(tokens.c.person_id, tokens.c.seat_id, people.c.host, people.c.name)
    .outerjoin(people)
    .where(tokens.c.hash == bindparam("hash"), tokens.c.purpose == bindparam("purpose"), LIVE)
)


class Unauthenticated(Refusal):
    """No valid token."""


@dataclass(frozen=True, kw_only=True)
class Caller:
    """A person, who may hold a seat in many campaigns; or the bearer of one seat's API token."""

    person_id: str | None = None
    seat_id: str | None = None
    host: bool = False
    name: str = ""

    def holds(self, seat: Seat) -> bool:
        return seat.id == self.seat_id or (self.person_id is not None and seat.person_id == self.person_id)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def hashed(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()


async def issue(
    connection: AsyncConnection, purpose: Purpose, *, person_id: str | None = None, seat_id: str | None = None
) -> str:
    secret = new_secret()
    expires = datetime.now(UTC) + LIFETIMES[purpose] if purpose in LIFETIMES else None
    await connection.execute(
        insert(tokens).values(
            hash=hashed(secret), purpose=purpose, person_id=person_id, seat_id=seat_id, expires=expires
        )
    )
    return secret


async def holder(database: Database, purpose: Purpose, secret: str) -> Caller | None:
    row = await database.first(_HOLDER, {"hash": hashed(secret), "purpose": purpose})
    if row is None:
        return None
    return Caller(person_id=row.person_id, seat_id=row.seat_id, host=bool(row.host), name=row.name or "")
