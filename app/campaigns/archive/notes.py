"""Notes and handouts in the campaign's file."""

from pydantic import AwareDatetime, BaseModel

from app.campaigns.names import Name
from app.campaigns.notes import Text
from app.rules.command import Id
from app.rules.geometry.picture import Digest


class NoteRecord(BaseModel):
    title: Name
    text: Text
    picture: Digest | None
    """It is among the file's `maps`."""
    everyone: bool
    readers: list[Id]
    opened: list[Id]
    created: AwareDatetime
