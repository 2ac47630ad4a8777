"""The campaign file: a ZIP archive.

campaign.json          the `Manifest`
tables/ID.jsonl        a table's history, one `CommitLine` to a line, from version 0
documents/HASH.json    the rules data and terrain that the tables have pinned
pictures/HASH.webp     the campaign's maps
"""

import re
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, Field, StringConstraints, model_validator
from typing_extensions import TypedDict

from app.campaigns.archive.maps import MapRecord
from app.campaigns.archive.notes import NoteRecord
from app.campaigns.names import Name
from app.play.seats import Role
from app.rules.command import Id
from app.rules.entries import Entry
from app.rules.geometry.picture import Digest
from app.rules.house.edits import Edit

KIND = "sandtable-campaign"
VERSION = 1
"""Raise it with any change to this layout, or to `codec.FORMAT`."""
MANIFEST = "campaign.json"
SUFFIX = ".sandtable"

MadeId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{16}$")]
Reason = Literal["unrefereed", "binned"]


def file_name(campaign: str, suffix: str = SUFFIX) -> str:
    """One that every system allows."""
    words = re.findall(r"\w+", campaign)
    return f"{'-'.join(words)[:50] or 'campaign'}-{datetime.now(UTC):%Y-%m-%d}{suffix}"


def history_name(table_id: str) -> str:
    return f"tables/{table_id}.jsonl"


def document_name(digest: str) -> str:
    return f"documents/{digest}.json"


class SeatRecord(BaseModel):
    """Nothing here opens the seat."""

    id: MadeId
    name: Name
    role: Role
    revoked: bool
    created: AwareDatetime


class TableRecord(BaseModel):
    id: MadeId
    name: Annotated[str, StringConstraints(max_length=1000, pattern=r"^[^\x00]*$")]
    ruleset: Id
    scenario: Id
    refereed: bool
    roster: bool
    stage: Literal["play", "draft", "scenario"]
    picture: Digest | None
    created: AwareDatetime
    commits: int = Field(ge=1)
    sides: dict[MadeId, Id]
    """By seat."""


class LeftOut(BaseModel):
    id: MadeId
    name: str
    reason: Reason


class Manifest(BaseModel):
    kind: str = KIND
    version: int = VERSION
    id: MadeId
    name: Name
    exporter: MadeId
    """The GM's seat that whoever imports the file will hold."""
    notes: list[NoteRecord]
    seats: list[SeatRecord]
    tables: list[TableRecord]
    left_out: list[LeftOut]
    maps: list[MapRecord]
    house_rules: dict[str, Edit]
    """And the library."""

    @property
    def ids(self) -> list[str]:
        """Those that are unique on a server. Every other id is unique only at its table."""
        return [self.id, *(each.id for group in (self.seats, self.tables, self.left_out) for each in group)]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if len(set(self.ids)) < len(self.ids):
            raise ValueError("an id is used twice")
        if not any(seat.id == self.exporter and seat.role == "gm" and not seat.revoked for seat in self.seats):
            raise ValueError("it has no GM")
        if not {seat for table in self.tables for seat in table.sides} <= {seat.id for seat in self.seats}:
            raise ValueError("a side is played by no known seat")
        if not {note.picture for note in self.notes} <= {None, *(each.layout.digest for each in self.maps)}:
            raise ValueError("a note's picture is not in the file")
        return self


class EntryLine(TypedDict):
    readers: list[str]
    tags: list[str] | None
    entry: Entry


class CommitLine(TypedDict):
    seat: Id
    key: Annotated[str, StringConstraints(pattern=r"^([0-9a-f]{32})?$")]
    """The digest of its idempotency key, so that a bot's repeat is still known for one."""
    created: AwareDatetime
    reads: list[str]
    command: dict[str, Any]
    faces: list[int]
    changes: dict[str, tuple[str, dict[str, Any]] | None]
    finished: bool
    log: list[EntryLine]
