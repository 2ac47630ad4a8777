"""Notes and handouts, in a dialog on the campaign's page or at a table."""

from contextlib import AsyncExitStack
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from starlette.datastructures import UploadFile

from app.api import notes as rest
from app.api import uploads
from app.api.access import Parts, Server
from app.campaigns import maps, notes
from app.campaigns.campaigns import Membership
from app.campaigns.maps import Size
from app.campaigns.pictures import PICTURE_BYTES
from app.play.limits import in_units
from app.rules.command import Id
from app.web.campaign_pages import Member
from app.web.rendering import page

router = APIRouter(prefix="/campaigns/{campaign}/notes")


@router.get("")
async def list_notes(server: Server, member: Member) -> Response:
    return page("notes/list.html", member=member, all=await notes.notes_of(server.database, member))


@router.get("/button")
async def notes_button(server: Server, member: Member) -> Response:
    return page("notes/button.html", member=member, all=await notes.notes_of(server.database, member))


def _form(member: Membership, note: notes.Note | None) -> Response:
    member.require_gm()
    limit = {"limit": PICTURE_BYTES, "too_large": f"A picture may be {in_units(PICTURE_BYTES)} at most."}
    return page("notes/form.html", member=member, note=note, longest=notes.LONGEST, **limit)


async def _note(server: Parts, member: Membership, note_id: str) -> Response:
    return page("notes/note.html", member=member, note=await notes.open_note(server.hub, member, note_id))


@router.get("/new")
async def new_note_form(member: Member) -> Response:
    return _form(member, None)


@router.post("/save")
async def save_note(request: Request, server: Server, member: Member, note: str = "") -> Response:
    member.require_gm()
    async with uploads.received(request, server) as form, AsyncExitStack() as kept:
        words = rest.NewNote.model_validate({name: form.get(name, "") for name in ("title", "text")})
        fields: dict[str, str | None] = {"picture": None} if form.get("unpictured") else {}
        if isinstance(file := form.get("file"), UploadFile) and file.filename:
            fields["picture"] = await kept.enter_async_context(maps.note_picture(server.database, member, file.file))
        if note:
            await notes.edit_note(server.database, member, note, title=words.title, text=words.text, **fields)
        else:
            note = await notes.add_note(server.database, member, words.title, words.text, fields.get("picture"))
    return await _note(server, member, note)


@router.get("/{note}")
async def open_note(note: str, server: Server, member: Member) -> Response:
    return await _note(server, member, note)


@router.get("/{note}/edit")
async def edit_note_form(note: str, server: Server, member: Member) -> Response:
    return _form(member, await notes.find_note(server.database, member, note))


@router.get("/{note}/picture")
async def note_picture(request: Request, note: str, server: Server, member: Member, size: Size = "picture") -> Response:
    return await rest.get_note_picture(request, note, server, member, size)


@router.post("/{note}/readers")
async def show_note(
    note: str, server: Server, member: Member, to: Annotated[str, Form()], seat: Annotated[tuple[Id, ...], Form()] = ()
) -> Response:
    await notes.show_note(server.hub, member, note, seat if to == "chosen" else (), everyone=to == "everyone")
    return await _note(server, member, note)


@router.delete("/{note}")
async def delete_note(note: str, server: Server, member: Member) -> Response:
    await notes.delete_note(server.database, member, note)
    return await list_notes(server, member)
