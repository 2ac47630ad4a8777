"""The tables. JSON is kept as text: it is only ever read whole, and comes back exactly as it went in."""

from datetime import datetime

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    false,
    func,
)
from sqlalchemy.dialects.postgresql import ARRAY

metadata = MetaData()

Id = Text(collation="C")


def _id() -> Column[str]:
    return Column("id", Id, primary_key=True)


def _link(name: str, table: str, *, nullable: bool = False, key: bool = False) -> Column[str]:
    target = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Id, target, nullable=nullable, primary_key=key, index=not key)


def _text(name: str) -> Column[str]:
    return Column(name, Text, nullable=False)


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


def _created() -> Column[datetime]:
    return Column("created", DateTime(timezone=True), nullable=False, server_default=func.now())


def _when(name: str) -> Column[datetime]:
    return Column(name, DateTime(timezone=True))


def _format() -> Column[int]:
    return Column("format", SmallInteger, nullable=False)


people = Table(
    "people",
    metadata,
    _id(),
    _text("name"),
    _flag("host"),
    Column("login", Text, unique=True),
    Column("password", Text),
)
Index("one_host", people.c.host, unique=True, postgresql_where=people.c.host)

campaigns = Table(
    "campaigns", metadata, _id(), _text("name"), Column("address", Text), _created(), _when("imported"), _when("binned")
)

tables = Table(
    "tables",
    metadata,
    _id(),
    _link("campaign_id", "campaigns"),
    _text("name"),
    _text("ruleset"),
    _text("scenario"),
    _flag("refereed"),
    _flag("roster"),
    # Or "draft", or "scenario": those two are for GMs alone.
    Column("stage", Text, nullable=False, server_default="play"),
    # The digest of the picture under its map, which its players may therefore see.
    Column("picture", Id),
    _created(),
    _when("binned"),
    # While it is in the bin: what it had on loan, as that went back to the roster.
    Column("loans", Text),
)
Index("one_roster", tables.c.campaign_id, unique=True, postgresql_where=tables.c.roster)

invites = Table(
    "invites",
    metadata,
    _id(),
    Column("hash", LargeBinary, nullable=False, unique=True),
    _link("campaign_id", "campaigns"),
    Column("maker_id", Id, nullable=False),
    _text("role"),
    _link("table_id", "tables", nullable=True),
    Column("side", Text),
    Column("expires", DateTime(timezone=True), nullable=False),
)

seats = Table(
    "seats",
    metadata,
    _id(),
    _link("campaign_id", "campaigns"),
    _link("person_id", "people", nullable=True),
    Column("invite_id", Id),
    _text("name"),
    _text("role"),
    _flag("revoked"),
    _created(),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", LargeBinary, primary_key=True),
    _text("purpose"),
    _link("person_id", "people", nullable=True),
    _link("seat_id", "seats", nullable=True),
    Column("expires", DateTime(timezone=True)),
)

sittings = Table(
    "sittings",
    metadata,
    _link("table_id", "tables", key=True),
    _link("seat_id", "seats", key=True),
    _text("side"),
    _flag("consents"),
)

house_rules = Table("house_rules", metadata, _link("campaign_id", "campaigns", key=True), _format(), _text("edits"))

summaries = Table(
    "summaries",
    metadata,
    _link("table_id", "tables", key=True),
    Column("version", Integer, nullable=False),
    _text("body"),
)

notes = Table(
    "notes",
    metadata,
    _id(),
    _link("campaign_id", "campaigns"),
    _text("title"),
    _text("text"),
    Column("picture", Id),
    _flag("everyone"),
    # Seats: those that it is shown to, and those that have opened it.
    Column("readers", ARRAY(Text), nullable=False),
    Column("opened", ARRAY(Text), nullable=False),
    _created(),
)

maps = Table(
    "maps",
    metadata,
    _id(),
    _link("campaign_id", "campaigns"),
    _text("name"),
    Column("digest", Id, nullable=False, index=True),
    _text("layout"),
    Column("picture", LargeBinary, nullable=False),
    Column("thumbnail", LargeBinary, nullable=False),
    _created(),
)

documents = Table("documents", metadata, Column("hash", Id, primary_key=True), _format(), _text("body"))

commits = Table(
    "commits",
    metadata,
    _link("table_id", "tables", key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    _format(),
    Column("seat_id", Id, nullable=False),
    Column("key", LargeBinary, nullable=False),
    Column("reads", ARRAY(Text), nullable=False),
    _text("command"),
    _text("faces"),
    _text("changes"),
    _flag("finished"),
    _created(),
    Index("one_commit_a_key", "table_id", "seat_id", "key", unique=True),
)

entries = Table(
    "entries",
    metadata,
    Column("table_id", Id, primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("id", Id, nullable=False),
    Column("readers", ARRAY(Text), nullable=False),
    Column("tags", ARRAY(Text)),
    _text("body"),
    ForeignKeyConstraint(["table_id", "version"], ["commits.table_id", "commits.version"], ondelete="CASCADE"),
    Index("entries_by_id", "table_id", "id", unique=True),
)
Index("tagged_entries", *entries.primary_key, postgresql_where=entries.c.tags.is_not(None))

snapshots = Table(
    "snapshots",
    metadata,
    _link("table_id", "tables", key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    _format(),
    _text("state"),
)
