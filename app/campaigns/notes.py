"""A GM's notes. Each is secret until it is shown, to everyone or to chosen people, and is then a handout."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Any

import orjson
from pydantic import BeforeValidator, StringConstraints
from sqlalchemy import ColumnElement, Select, any_, delete, func, insert, select, true, update

from app.campaigns.campaigns import Membership
from app.campaigns.maps import drop_note_picture
from app.ids import new_id
from app.play.hub import Hub
from app.rules.refusals import Refusal, Unknown
from app.store.database import AnyRow, Database
from app.store.schema import notes

LONGEST = 10_000
MOST = 1000
EXCERPT = 140
NO_NOTE = "There is no such note."

Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=LONGEST, pattern=r"^[^\x00]*$"),
    # A browser sends each line break as two characters, having counted it as one.
    BeforeValidator(lambda text: text.replace("\r\n", "\n") if isinstance(text, str) else text),
]


@dataclass(frozen=True, kw_only=True)
class Showing:
    everyone: bool
    seats: tuple[str, ...]
    opened: tuple[str, ...]
    """Those that have read it."""


@dataclass(frozen=True, kw_only=True)
class Note:
    id: str
    title: str
    text: str
    picture: str | None
    new: bool
    """It has been shown to the caller, who has yet to open it."""
    shown: Showing | None
    """Only a GM learns who else has it."""


def _readers(row: AnyRow, member: Membership) -> set[str]:
    others = {seat.id for seat in member.seats.values() if seat.role != "gm"}
    return others if row.everyone else others.intersection(row.readers)


def _note(row: AnyRow, member: Membership) -> Note:
    gm, readers = member.seat.role == "gm", _readers(row, member)
    chosen, opened = (
        tuple(key for key in member.seats if key in readers and key in some) for some in (row.readers, row.opened)
    )
    return Note(
        id=row.id,
        title=row.title,
        text=row.text,
        picture=row.picture,
        new=not gm and member.seat.id not in row.opened,
        shown=Showing(everyone=row.everyone, seats=chosen, opened=opened) if gm else None,
    )


def _readable(member: Membership, text: ColumnElement[str] = notes.c.text) -> Select[*tuple[Any, ...]]:
    shown = true() if member.seat.role == "gm" else notes.c.everyone | (any_(notes.c.readers) == member.seat.id)
    columns = notes.c["id", "title", "picture", "everyone", "readers", "opened"]
    return select(*columns, text.label("text")).where(notes.c.campaign_id == member.campaign.id, shown)


async def notes_of(database: Database, member: Membership) -> list[Note]:
    """With the start of each text. A player's go by title, since when they were written is the GM's affair."""
    order = notes.c.created.desc() if member.seat.role == "gm" else func.lower(notes.c.title)
    rows = await database.all(_readable(member, func.left(notes.c.text, EXCERPT)).order_by(order, notes.c.id))
    return sorted((_note(row, member) for row in rows), key=lambda note: not note.new)


async def find_note(database: Database, member: Membership, note_id: str) -> Note:
    row = await database.first(_readable(member).where(notes.c.id == note_id))
    if row is None:
        raise Unknown(NO_NOTE)
    return _note(row, member)


async def open_note(hub: Hub, member: Membership, note_id: str) -> Note:
    note = await find_note(hub.database, member, note_id)
    if note.new:
        unopened = update(notes).where(notes.c.id == note_id, ~notes.c.opened.contains([member.seat.id]))
        await hub.database.run(unopened.values(opened=func.array_append(notes.c.opened, member.seat.id)))
        hub.news.stir(member.campaign.id)
    return note


async def add_note(database: Database, member: Membership, title: str, text: str, picture: str | None = None) -> str:
    member.require_gm()
    [(kept,)] = await database.all(select(func.count()).where(notes.c.campaign_id == member.campaign.id))
    if kept >= MOST:
        raise Refusal(f"A campaign keeps {MOST:,} notes at most. Delete some first.")
    note_id = new_id()
    row = {"campaign_id": member.campaign.id, "title": title, "text": text, "picture": picture}
    await database.run(insert(notes).values(id=note_id, readers=[], opened=[], **row))
    return note_id


def _mine(member: Membership, note_id: str) -> ColumnElement[bool]:
    member.require_gm()
    return (notes.c.id == note_id) & (notes.c.campaign_id == member.campaign.id)


async def edit_note(database: Database, member: Membership, note_id: str, **fields: str | None) -> None:
    edited = update(notes).where(_mine(member, note_id)).values({"id": note_id} | fields)
    before = await find_note(database, member, note_id)
    await database.run(edited)
    await drop_note_picture(database, member, before.picture)


async def delete_note(database: Database, member: Membership, note_id: str) -> None:
    gone = await database.first(delete(notes).where(_mine(member, note_id)).returning(notes.c.picture))
    if gone is None:
        raise Unknown(NO_NOTE)
    await drop_note_picture(database, member, gone.picture)


async def show_note(hub: Hub, member: Membership, note_id: str, seats: Collection[str], *, everyone: bool) -> None:
    """To just these from now on. Those who did not have it are told, at whatever table they are."""
    mine = _mine(member, note_id)
    chosen = [] if everyone else sorted({member.other(seat).id for seat in seats})
    async with hub.database.transaction() as connection:
        before = (await connection.execute(select(notes).where(mine).with_for_update())).first()
        if before is None:
            raise Unknown(NO_NOTE)
        opened = [seat for seat in before.opened if everyone or seat in chosen]
        shown = update(notes).where(mine).values(everyone=everyone, readers=chosen, opened=opened)
        after = (await connection.execute(shown.returning(notes))).one()
    told = _readers(after, member) - _readers(before, member)
    for table in hub.in_memory(member.campaign.id).values():
        for watcher in table.watchers:
            if watcher.actor.seat in told:
                watcher.send(handout_frame(note_id, after.title))


def handout_frame(note_id: str, title: str) -> str:
    """The same for browsers and bots."""
    return orjson.dumps({"type": "handout", "id": note_id, "title": title}).decode()
