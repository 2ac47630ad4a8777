"""Notes and handouts."""

from fastapi import APIRouter, Request, Response
from pydantic import Field, StrictBool

from app.api import uploads
from app.api.access import Server
from app.api.campaigns import Body, Made, Member
from app.api.maps import WEBP, picture_response
from app.campaigns import notes
from app.campaigns.maps import Size, note_picture
from app.campaigns.names import Name
from app.campaigns.notes import Note, Text
from app.rules.command import Id
from app.rules.refusals import Unknown

router = APIRouter(tags=["notes"], prefix="/campaigns/{campaign}/notes")


class NewNote(Body):
    title: Name
    text: Text = ""


class NoteChange(Body):
    title: Name | None = None
    text: Text | None = None


class Readers(Body):
    everyone: StrictBool = Field(default=False, description="Spectators too, and whoever joins later.")
    seats: list[Id] = Field(default=[], max_length=1000)


@router.get("")
async def list_notes(server: Server, member: Member) -> list[Note]:
    """All of them for a GM; for anyone else, those shown to them. Each has only the start of its text."""
    return await notes.notes_of(server.database, member)


@router.post("")
async def add_note(body: NewNote, server: Server, member: Member) -> Made:
    """GM only. It is secret until it is shown."""
    return Made(id=await notes.add_note(server.database, member, body.title, body.text))


@router.get("/{note}")
async def open_note(note: str, server: Server, member: Member) -> Note:
    """It is no longer `new` afterwards, and the GM can see that the caller has read it."""
    return await notes.open_note(server.hub, member, note)


@router.patch("/{note}", status_code=204)
async def edit_note(note: str, body: NoteChange, server: Server, member: Member) -> None:
    """GM only. Those who have it see the change."""
    await notes.edit_note(server.database, member, note, **body.model_dump(exclude_none=True))


@router.delete("/{note}", status_code=204)
async def delete_note(note: str, server: Server, member: Member) -> None:
    """GM only."""
    await notes.delete_note(server.database, member, note)


@router.put("/{note}/readers", status_code=204)
async def show_note(note: str, body: Readers, server: Server, member: Member) -> None:
    """GM only. Just these have it from now on: with none, it is secret again. New readers get a `handout` frame."""
    await notes.show_note(server.hub, member, note, body.seats, everyone=body.everyone)


@router.get("/{note}/picture", response_class=Response, responses={200: {"content": {WEBP: {}}}})
async def get_note_picture(
    request: Request, note: str, server: Server, member: Member, size: Size = "picture"
) -> Response:
    digest = (await notes.find_note(server.database, member, note)).picture
    if digest is None:
        raise Unknown("That note has no picture.")
    return await picture_response(request, server.database, digest, size)


@router.put("/{note}/picture", status_code=204, openapi_extra=uploads.described())
async def set_note_picture(request: Request, note: str, server: Server, member: Member) -> None:
    """GM only. It has the limits of a map's picture."""
    member.require_gm()
    await notes.find_note(server.database, member, note)
    async with (
        uploads.received(request, server) as form,
        note_picture(server.database, member, uploads.the_file(form).file) as picture,
    ):
        await notes.edit_note(server.database, member, note, picture=picture)


@router.delete("/{note}/picture", status_code=204)
async def remove_note_picture(note: str, server: Server, member: Member) -> None:
    """GM only."""
    await notes.edit_note(server.database, member, note, picture=None)
