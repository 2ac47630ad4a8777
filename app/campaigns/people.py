"""People: the host, sign-in links, sessions and passwords."""

import asyncio
import unicodedata
from dataclasses import dataclass

from pwdlib import PasswordHash
from sqlalchemy import delete, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from app.campaigns.tokens import LIVE, Caller, Purpose, Unauthenticated, hashed, holder, issue
from app.ids import new_id
from app.play.hub import Hub
from app.play.watcher import TRY_AGAIN
from app.rules.refusals import Refusal, Unknown
from app.store.database import Database
from app.store.schema import campaigns, people, seats, tokens

SPENT = "This link has been used, replaced, or has run out. Ask for a new one."

_passwords = PasswordHash.recommended()


async def the_host(database: Database) -> Caller:
    await database.run(insert(people).values(id=new_id(), name="Host", host=True).on_conflict_do_nothing())
    [row] = await database.all(select(people.c.id, people.c.name).where(people.c.host))
    return Caller(person_id=row.id, host=True, name=row.name)


async def host_is_signed_in(database: Database) -> bool:
    session = select(tokens.c.hash).join(people).where(people.c.host, tokens.c.purpose == "session", LIVE).limit(1)
    return await database.first(session) is not None


async def new_link(database: Database, purpose: Purpose, person: Caller) -> str:
    """The path of a link that replaces that person's last of its kind."""
    async with database.transaction() as connection:
        await connection.execute(delete(tokens).filter_by(purpose=purpose, person_id=person.person_id))
        return f"/link/{await issue(connection, purpose, person_id=person.person_id)}"


async def new_person(connection: AsyncConnection, name: str) -> tuple[str, str]:
    """Their id and a session."""
    person_id = new_id()
    await connection.execute(insert(people).values(id=person_id, name=name))
    return person_id, await issue(connection, "session", person_id=person_id)


@dataclass(frozen=True, kw_only=True)
class Link:
    purpose: Purpose
    name: str
    person_id: str | None
    seat_id: str | None
    campaign_id: str | None
    campaign_name: str | None


async def read_link(database: Database, secret: str) -> Link:
    """Looking spends nothing, since chat programs open links to preview them."""
    row = await database.first(
        select(
            tokens.c.purpose,
            tokens.c.person_id,
            tokens.c.seat_id,
            seats.c.campaign_id,
            people.c.name,
            seats.c.name.label("seat_name"),
            campaigns.c.name.label("campaign_name"),
        )
        .outerjoin(people, people.c.id == tokens.c.person_id)
        .outerjoin(seats, seats.c.id == tokens.c.seat_id)
        .outerjoin(campaigns)
        .where(tokens.c.hash == hashed(secret), tokens.c.purpose.endswith("_link"), LIVE, campaigns.c.binned.is_(None))
    )
    if row is None:
        raise Unknown(SPENT)
    fields = row._asdict()
    seat_name = fields.pop("seat_name")
    return Link(**fields | {"name": row.name or seat_name})


async def redeem_link(hub: Hub, secret: str, visitor: Caller | None, name: str | None) -> tuple[Link, str | None]:
    """Gives a new session, unless the visitor keeps their own. Only a personal link works twice."""
    link, session = await read_link(hub.database, secret), None
    async with hub.database.transaction() as connection:
        if link.purpose != "personal_link":
            spent = await connection.execute(delete(tokens).where(tokens.c.hash == hashed(secret)))
            if not spent.rowcount:
                raise Unknown(SPENT)
        if link.purpose == "host_link" and name:
            await connection.execute(update(people).where(people.c.host).values(name=name))
        if link.person_id:
            session = await issue(connection, "session", person_id=link.person_id)
        else:
            if visitor and visitor.person_id:
                person_id = visitor.person_id
                held = select(seats.c.name).filter_by(campaign_id=link.campaign_id, person_id=person_id, revoked=False)
                if other := await connection.scalar(held):
                    raise Refusal(f"This browser already has {other}'s seat there. Open the link in another.")
            else:
                person_id, session = await new_person(connection, link.name)
            await connection.execute(update(seats).where(seats.c.id == link.seat_id).values(person_id=person_id))
    if link.campaign_id:
        await hub.seats_changed(link.campaign_id)
    return link, session


async def sign_out(hub: Hub, session: str, *, everywhere: bool = False) -> None:
    person = await holder(hub.database, "session", session)
    if person is None:
        return
    ended = tokens.c.person_id == person.person_id if everywhere else tokens.c.hash == hashed(session)
    await hub.database.run(delete(tokens).where(ended))
    held = await hub.database.all(select(seats.c.id).where(seats.c.person_id == person.person_id))
    # Their other devices reconnect by themselves.
    hub.disconnect({row.id for row in held}, TRY_AGAIN)


def folded(login: str) -> str:
    return unicodedata.normalize("NFKC", login).casefold()


async def login_of(database: Database, person: Caller) -> str | None:
    [row] = await database.all(select(people.c.login).where(people.c.id == person.person_id))
    login: str | None = row.login
    return login


async def set_password(database: Database, person: Caller, login: str, password: str) -> None:
    digest = await asyncio.to_thread(_passwords.hash, password)
    try:
        await database.run(update(people).filter_by(id=person.person_id).values(login=folded(login), password=digest))
    except IntegrityError:
        raise Refusal("Someone on this server signs in with that name already. Choose another.") from None


async def sign_in(database: Database, login: str, password: str) -> str:
    row = await database.first(select(people.c.id, people.c.password).where(people.c.login == folded(login)))
    if row is None:
        # An unknown name takes as long as a wrong password.
        await asyncio.to_thread(_passwords.hash, password)
    elif await asyncio.to_thread(_passwords.verify, password, row.password):
        async with database.transaction() as connection:
            return await issue(connection, "session", person_id=row.id)
    raise Unauthenticated("That name and password do not match.")
