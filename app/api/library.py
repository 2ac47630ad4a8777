"""A campaign's library and house rules, and a table's own rules."""

from collections.abc import Awaitable
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field, StrictBool
from typing_extensions import TypedDict

from app.api.access import Server
from app.api.campaigns import Body, Member
from app.api.problems import MEDIA_TYPE, explain
from app.api.tables import Seated
from app.campaigns.library import Behind, Library, TableRules, table_rules
from app.rules.command import Id
from app.rules.house.changes import summary
from app.rules.house.checking import Unplayable
from app.rules.house.describing import json_schema, marks
from app.rules.house.edits import HouseRules
from app.rules.house.marks import Mark, Standing, standing
from app.rules.house.nodes import Node, dotted
from app.rules.house.shapes import tidy

router = APIRouter(tags=["library and house rules"])

RULES, LIBRARY = "/campaigns/{campaign}/rules", "/campaigns/{campaign}/library"


async def library(server: Server, member: Member) -> Library:
    return await Library.of(server.hub, member)


Kept = Annotated[Library, Depends(library)]


class Edited(Body):
    value: dict[str, Any] = Field(description="Fields that are left out stay as they are.")
    from_book: StrictBool = Field(default=False, description="They are the book's figures, so not house values.")


class NewEntry(Edited):
    copy_of: Id | None = Field(default=None, description="The key of an entry to begin from.")


class RulesPageListing(TypedDict):
    book: str
    id: str
    name: str
    edited: bool


class RulesListing(TypedDict):
    pages: list[RulesPageListing]
    behind: list[Behind]


class LibraryListing(TypedDict):
    key: str
    name: str
    standing: Standing
    summary: str


class ShelfListing(TypedDict):
    book: str
    id: str
    name: str
    entries: list[LibraryListing]


class RulesForm(TypedDict):
    key: str
    name: str
    value: dict[str, Any]
    shipped: dict[str, Any] | None
    marks: dict[str, Mark]
    from_book: bool
    schema: dict[str, Any]


def _form(house: HouseRules, key: str, name: str, fields: dict[str, Node], *, shipped: bool = True) -> RulesForm:
    return RulesForm(
        key=key,
        name=name,
        value={field: node.value for field, node in fields.items()},
        shipped={field: tidy(node.shape, node.base) for field, node in fields.items()} if shipped else None,
        marks=marks(fields),
        from_book=any(map(house.from_book, fields.values())),
        schema={"type": "object", "properties": {field: json_schema(node) for field, node in fields.items()}},
    )


def _page(house: HouseRules, book: str, key: str) -> RulesForm:
    page = house.page(book, key)
    return _form(house, key, page.name, house.fields(book, page))


def _entry(house: HouseRules, book: str, shelf: str, key: str) -> RulesForm:
    entry = house.entry(book, house.shelf(book, shelf), key)
    return _form(house, key, entry.label, entry.fields, shipped=entry.base is not None)


async def _answer(saving: Awaitable[RulesForm]) -> Response:
    """A refusal lists every fault, with its place."""
    try:
        return Response(orjson.dumps(await saving), media_type="application/json")
    except Unplayable as refusal:
        errors = [{"path": dotted(each.path), "where": each.where, "detail": each.text} for each in refusal.faults]
        return Response(orjson.dumps({**explain(refusal), "errors": errors}), 422, media_type=MEDIA_TYPE)


@router.get(RULES)
async def list_rules(kept: Kept) -> RulesListing:
    """GM only, like all of these. The pages of every rulebook, and the tables that `apply_rules` would change."""
    house = kept.house
    pages = [
        RulesPageListing(book=key, id=page.id, name=page.name, edited=house.is_edited(key, page))
        for key, book in house.books.items()
        for page in book.pages.values()
    ]
    return RulesListing(pages=pages, behind=await kept.behind())


@router.get(RULES + "/{book}/{page}")
async def read_rules(book: str, page: str, kept: Kept) -> RulesForm:
    return _page(kept.house, book, page)


@router.patch(RULES + "/{book}/{page}", response_model=RulesForm)
async def edit_rules(book: str, page: str, body: Edited, kept: Kept) -> Response:
    """Each field that is given is replaced whole. 422 has `errors`, and nothing is saved."""

    async def save() -> RulesForm:
        return _page(await kept.save_page(book, page, body.value, from_book=body.from_book), book, page)

    return await _answer(save())


@router.delete(RULES + "/{book}/{page}", response_model=RulesForm)
async def restore_rules(book: str, page: str, kept: Kept) -> Response:
    """Back to the shipped values."""

    async def restore() -> RulesForm:
        return _page(await kept.restore_page(book, page), book, page)

    return await _answer(restore())


@router.get(LIBRARY)
async def list_library(kept: Kept) -> list[ShelfListing]:
    return [
        ShelfListing(
            book=book.id,
            id=shelf.id,
            name=shelf.name,
            entries=[
                LibraryListing(key=key, name=each.label, standing=standing(each), summary=summary(shelf, each))
                for key, each in kept.house.entries(book.id, shelf).items()
            ],
        )
        for book in kept.house.books.values()
        for shelf in book.shelves
    ]


@router.get(LIBRARY + "/{book}/{shelf}")
async def blank_entry(book: str, shelf: str, kept: Kept) -> RulesForm:
    """What a new entry begins as. A null that the schema does not allow is for you to fill in."""
    found = kept.house.shelf(book, shelf)
    blank = kept.house.draft(book, found, None, kept.house.start(book, found))
    return _form(kept.house, "", found.noun, blank.fields, shipped=False) | {"marks": {}}


async def _saved(
    kept: Library, book: str, shelf: str, key: str | None, before: dict[str, Any], body: Edited
) -> RulesForm:
    value = before | body.value
    if body.value.get("description"):
        value = before | kept.proposed(book, shelf, value) | body.value
    house, key = await kept.save_entry(book, shelf, key, value, from_book=body.from_book)
    return _entry(house, book, shelf, key)


@router.post(LIBRARY + "/{book}/{shelf}", response_model=RulesForm)
async def add_entry(book: str, shelf: str, body: NewEntry, kept: Kept) -> Response:
    """A nation with a `description` and no `deposits` gets those that the description names."""
    before = kept.house.start(book, kept.house.shelf(book, shelf), body.copy_of)
    return await _answer(_saved(kept, book, shelf, None, before, body))


@router.get(LIBRARY + "/{book}/{shelf}/{key}")
async def read_entry(book: str, shelf: str, key: str, kept: Kept) -> RulesForm:
    return _entry(kept.house, book, shelf, key)


@router.patch(LIBRARY + "/{book}/{shelf}/{key}", response_model=RulesForm)
async def edit_entry(book: str, shelf: str, key: str, body: Edited, kept: Kept) -> Response:
    before = kept.house.entry(book, kept.house.shelf(book, shelf), key).value
    return await _answer(_saved(kept, book, shelf, key, before, body))


@router.delete(LIBRARY + "/{book}/{shelf}/{key}", status_code=204)
async def remove_entry(book: str, shelf: str, key: str, kept: Kept) -> None:
    """Your own is deleted, unless another entry uses it. A shipped one goes back to its shipped values."""
    await kept.remove_entry(book, shelf, key)


@router.get("/tables/{table}/house-rules")
async def read_table_rules(
    at: Seated,
    on: Annotated[tuple[Id, ...], Query(description="Options to preview as switched on.")] = (),
    off: Annotated[tuple[Id, ...], Query(description="And as switched off.")] = (),
) -> TableRules:
    """Its house rules; and for its referee, what the command `apply_rules` would change."""
    return await table_rules(at.table, at.actor, dict.fromkeys(on, True) | dict.fromkeys(off, False))
