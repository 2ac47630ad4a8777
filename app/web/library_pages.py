"""The library, the editor of house rules, and a table's own rules."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from app.api.access import Server
from app.campaigns.library import Library, table_rules
from app.play.house_rules import SHIPPED
from app.rules.command import Id
from app.rules.house import changes, marks
from app.rules.house.checking import Fault, Unplayable
from app.rules.house.edits import instead
from app.rules.house.nodes import Node, dotted
from app.rules.house.shapes import options_of
from app.web import rule_forms
from app.web.campaign_pages import Member
from app.web.rendering import go, page
from app.web.rule_forms import Posted
from app.web.sessions import Person
from app.web.table_pages import Seated

router = APIRouter()

RULES, LIBRARY = "/campaigns/{campaign}/rules", "/campaigns/{campaign}/library"
MOST_INPUTS = 5000
TOOLS = {"forms": rule_forms, "changes": changes, "marks": marks, "dotted": dotted, "options_of": options_of}
Values = dict[str, Any]


async def library(server: Server, member: Member) -> Library:
    return await Library.of(server.hub, member)


Kept = Annotated[Library, Depends(library)]


def _url(kept: Library) -> str:
    return f"/campaigns/{kept.member.campaign.id}"


async def _page(name: str, kept: Library, **values: Any) -> Response:
    shared = {"member": kept.member, "house": kept.house, "url": _url(kept)}
    return await asyncio.to_thread(page, f"library/{name}.html", **TOOLS, **shared, **values)


async def _form(
    kept: Library, about: Values, fields: Mapping[str, Node], faults: Sequence[Fault] = (), **values: Any
) -> Response:
    """A fault in something that is not on this form is shown above it."""
    own = {node.path for node in fields.values()}
    elsewhere = [each for each in faults if not any(each.path[: len(path)] == path for path in own)]
    answer = await _page(about["template"], kept, fields=fields, faults=faults, elsewhere=elsewhere, **about, **values)
    answer.status_code = 422 if faults else 200
    return answer


async def _posted(
    request: Request,
    kept: Library,
    about: Values,
    draft: Callable[[Values], Mapping[str, Node]],
    posted: Posted,
    values: Values,
    save: Callable[[], Awaitable[str]],
) -> Response:
    """Saves it, or else shows the form again with all that was typed."""
    faults: Sequence[Fault] = ()
    posted.restore(draft(values), values)
    if posted.do == "save":
        try:
            return go(request, await save())
        except Unplayable as refusal:
            faults = refusal.faults
    again = about | {"template": "form", "from_book": "from_book" in posted.form}
    return await _form(kept, again, draft(values), faults, touched=True)


# House rules


@router.get(RULES)
async def show_rules(kept: Kept, person: Person) -> Response:
    return await _page("overview", kept, person=person)


@router.get(RULES + "/behind")
async def show_behind(kept: Kept) -> Response:
    return await _page("behind", kept, behind=await kept.behind())


def _about_page(kept: Library, book: str, key: str) -> Values:
    found = kept.house.page(book, key)
    from_book = any(map(kept.house.from_book, kept.house.fields(book, found).values()))
    return {"template": "rules", "book": kept.house.book(book), "page": found, "from_book": from_book}


@router.get(RULES + "/{book}/{key}")
async def show_page(book: str, key: str, kept: Kept, person: Person, saved: bool = False) -> Response:
    about = _about_page(kept, book, key)
    return await _form(kept, about, kept.house.fields(book, about["page"]), person=person, saved=saved)


@router.post(RULES + "/{book}/{key}")
async def post_page(request: Request, book: str, key: str, kept: Kept) -> Response:
    about, posted = _about_page(kept, book, key), Posted(await request.form(max_fields=MOST_INPUTS))
    fields = kept.house.fields(book, about["page"])
    values = posted.values(fields)

    async def save() -> str:
        await kept.save_page(book, key, values, from_book="from_book" in posted.form)
        return f"{_url(kept)}/rules/{book}/{key}?saved=1"

    def draft(typed: Values) -> dict[str, Node]:
        return {name: instead(node, typed[name]) for name, node in fields.items()}

    return await _posted(request, kept, about, draft, posted, values, save)


@router.delete(RULES + "/{book}/{key}")
async def restore_page(request: Request, book: str, key: str, kept: Kept) -> Response:
    await kept.restore_page(book, key)
    return go(request, f"{_url(kept)}/rules/{book}/{key}?saved=1")


# The library


@router.get(LIBRARY)
@router.get(LIBRARY + "/{book}")
async def show_library(kept: Kept, person: Person, book: str = "", saved: str = "") -> Response:
    shown = kept.house.book(book or next(iter(kept.house.books)))
    return await _page("shelves", kept, person=person, book=shown, saved=saved)


def _about_entry(kept: Library, book: str, shelf: str, key: str | None) -> Values:
    found = kept.house.shelf(book, shelf)
    entry = None if key is None else kept.house.entry(book, found, key)
    from_book = bool(entry and kept.house.from_book(entry))
    return {"template": "entry", "book": kept.house.book(book), "shelf": found, "entry": entry, "from_book": from_book}


@router.get(LIBRARY + "/{book}/{shelf}")
@router.get(LIBRARY + "/{book}/{shelf}/{key}")
async def show_entry(
    book: str, shelf: str, kept: Kept, person: Person, key: str | None = None, copy: str | None = None
) -> Response:
    about, house = _about_entry(kept, book, shelf, key), kept.house
    entry = about["entry"] or house.draft(book, about["shelf"], None, house.start(book, about["shelf"], copy))
    return await _form(kept, about, entry.fields, person=person)


@router.post(LIBRARY + "/{book}/{shelf}")
@router.post(LIBRARY + "/{book}/{shelf}/{key}")
async def post_entry(request: Request, book: str, shelf: str, kept: Kept, key: str | None = None) -> Response:
    about, posted = _about_entry(kept, book, shelf, key), Posted(await request.form(max_fields=MOST_INPUTS))

    def draft(typed: Values) -> dict[str, Node]:
        return kept.house.draft(book, about["shelf"], key, typed).fields

    values, note = posted.values(draft({})), ""
    if posted.do == "propose":
        proposed = kept.proposed(book, shelf, values)
        values |= proposed if any(proposed.values()) else {}
        found = "; ".join(", ".join(each.label for each in draft(values)[name].children.values()) for name in proposed)
        note = (
            f"It names {found}. Check the counts below." if any(proposed.values()) else "It names none of those below."
        )

    async def save() -> str:
        _, saved = await kept.save_entry(book, shelf, key, values, from_book="from_book" in posted.form)
        return f"{_url(kept)}/library/{book}?saved={shelf}-{saved}#{shelf}-{saved}"

    return await _posted(request, kept, about | {"note": note}, draft, posted, values, save)


@router.delete(LIBRARY + "/{book}/{shelf}/{key}")
async def remove_entry(request: Request, book: str, shelf: str, key: str, kept: Kept) -> Response:
    await kept.remove_entry(book, shelf, key)
    return go(request, f"{_url(kept)}/library/{book}")


# At a table


@router.get("/tables/{table}/rules")
async def show_table_rules(
    at: Seated, person: Person, chosen: bool = False, option: Annotated[tuple[Id, ...], Query()] = ()
) -> Response:
    """`chosen` says that `option` lists every one that is to be on."""
    ruleset = at.table.board.ruleset
    settled = SHIPPED.book_of(ruleset).settled
    flipped = {key: key in option for key in ruleset.options if chosen and key not in settled}
    actor = at.table.actor(at.actor.seat)
    rules = await table_rules(at.table, actor, flipped)
    shown = {"table": at.table.heading, "ruleset": ruleset, "settled": settled, "me": actor, "rules": rules}
    return page("library/table.html", person=person, **shown)


@router.post("/tables/{table}/rules")
async def apply_rules(request: Request, at: Seated, server: Server) -> Response:
    form = await request.form()
    ruleset = at.table.board.ruleset
    settled = SHIPPED.book_of(ruleset).settled
    options = {key: key in form.getlist("option") for key in ruleset.options if key not in settled}
    command = {"type": "apply_rules", "options": options, "rules": form.get("rules")}
    await server.hub.commands.submit(at.table, at.actor.seat, command)
    return go(request, f"/tables/{at.table.heading.id}")
