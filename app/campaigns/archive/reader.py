"""Reading a campaign's file, and checking all of it as it goes. This blocks, so it is for a thread."""

import hashlib
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any, cast

import orjson

from app.campaigns.archive.layout import (
    KIND,
    MANIFEST,
    SUFFIX,
    VERSION,
    CommitLine,
    Manifest,
    TableRecord,
    document_name,
    history_name,
)
from app.campaigns.archive.maps import unpacked
from app.ids import new_id
from app.play.house_rules import imported
from app.play.limits import CAMPAIGN_BYTES, UPLOAD_HEADROOM, TooLarge, in_units
from app.play.table import SNAPSHOT_EVERY
from app.rules.building.shops import WORKSHOPS
from app.rules.codec import FORMAT, adapter, entity_from
from app.rules.draft import DRAFT
from app.rules.games import ROSTER, RULESETS
from app.rules.referee import kinds
from app.rules.refusals import Malformed
from app.rules.table import PINNED, Pinned, Side
from app.store.zips import LONGEST, Archive

BATCH_BYTES = 512 * 1024
BOMB_RATIO = 500
"""History cannot be packed this tightly, since every commit has a random key."""

_HEX = re.compile(rb"([0-9a-f]{16,})")

Record = tuple[Any, ...]


@dataclass
class Batch:
    """Rows, with their columns in the schema's order."""

    commits: list[Record] = field(default_factory=list)
    entries: list[Record] = field(default_factory=list)
    snapshots: list[Record] = field(default_factory=list)
    documents: list[Record] = field(default_factory=list)
    maps: list[dict[str, Any]] = field(default_factory=list)
    size: int = 0


class CampaignFile:
    """Under new ids for the campaign, its seats and its tables, wherever any game has put them."""

    def __init__(self, file: IO[bytes]) -> None:
        self._archive = archive = Archive(file, f"campaign file. Choose one that Export made, ending in {SUFFIX}")
        members = archive.zip.infolist()
        self.size = sum(member.file_size for member in members)
        if any(each.file_size > max(BATCH_BYTES, BOMB_RATIO * each.compress_size) for each in members):
            raise TooLarge("That file unpacks to far more than any campaign of its size would, so it was not opened.")
        if self.size > CAMPAIGN_BYTES + UPLOAD_HEADROOM:
            raise TooLarge(f"That campaign unpacks to more than the limit of {in_units(CAMPAIGN_BYTES)}.")
        text = archive.manifest(MANIFEST, KIND, VERSION)
        with archive.checking(MANIFEST):
            self._old = Manifest.model_validate_json(text)
            self._ids = {old.encode(): new_id().encode() for old in self._old.ids}
            self.manifest = Manifest.model_validate_json(self._renamed(text))
        for table in self.manifest.tables:
            if table.ruleset not in RULESETS:
                raise Malformed(f"{table.name} is a game of {table.ruleset}, which this Sandtable lacks: upgrade it.")
        self.manifest.house_rules = imported(self.manifest.house_rules)
        self._pinned: set[tuple[str, Any]] = set()

    def _renamed(self, text: bytes) -> bytes:
        """Ids are random, so the same 16 digits anywhere are the same id, as long as they touch no other hex digit."""
        parts = _HEX.split(text)
        parts[1::2] = [self._ids.get(part, part) for part in parts[1::2]]
        return b"".join(parts)

    def batches(self) -> Iterator[Batch]:
        for old, table in zip(self._old.tables, self.manifest.tables, strict=True):
            with self._archive.checking(f"the history of {table.name}"), self._archive.open(history_name(old.id)) as f:
                yield from self._history(table, io.BufferedReader(cast(io.RawIOBase, f), BATCH_BYTES))
        for record in self.manifest.maps:
            row = unpacked(self._archive, record, self.manifest.id)
            yield Batch(maps=[row], size=len(row["picture"]))
        # Last and in order: other campaigns share these rows, and would wait for this transaction.
        for digest, shape in sorted(self._pinned, key=lambda pin: pin[0]):
            with self._archive.checking("a table's rules or map"):
                body = self._archive.read(document_name(digest))
                if hashlib.sha256(body).hexdigest() != digest:
                    raise ValueError
                adapter(shape).validate_json(body)
                yield Batch(documents=[(digest, FORMAT, body.decode())], size=len(body))

    def _history(self, table: TableRecord, lines: IO[bytes]) -> Iterator[Batch]:
        ruleset, batch, snapshot = RULESETS[table.ruleset], Batch(), 0
        state: dict[str, Any] = {}
        for version in range(table.commits):
            text = self._renamed(lines.readline(LONGEST))
            line = orjson.loads(text)
            created = adapter(CommitLine).validate_python(line)["created"]
            for key, pair in line["changes"].items():
                if pair is None:
                    state.pop(key, None)
                    continue
                state[key], entity = pair, entity_from(kinds(ruleset), *pair)
                if entity.id != key:
                    raise ValueError
                if isinstance(entity, Pinned):
                    self._pinned |= {(entity.rules, ruleset.rules_type), (entity.terrain, ruleset.terrain_type)}
            sender = (line["seat"], bytes.fromhex(line["key"]), line["reads"])
            texts = (_json(line[name]) for name in ("command", "faces", "changes"))
            batch.commits.append((table.id, version, FORMAT, *sender, *texts, line["finished"], created))
            batch.entries += [
                (table.id, version, place, each["entry"]["id"], each["readers"], each["tags"], _json(each["entry"]))
                for place, each in enumerate(line["log"])
            ]
            if version - snapshot >= max(SNAPSHOT_EVERY, len(state)):
                batch.snapshots.append((table.id, snapshot := version, FORMAT, _json(state)))
            batch.size += len(text)
            if batch.size >= BATCH_BYTES:
                yield batch
                batch = Batch()
        sides = {key for key, (kind, _) in state.items() if kind == Side.kind}
        whole = state[PINNED][0] == Pinned.kind and sides and sides >= set(table.sides.values())
        if (DRAFT in state) == (table.stage == "play") or (DRAFT in state and ruleset.id not in WORKSHOPS):
            raise ValueError
        # Reading to the end is also what checks the checksum.
        if lines.read(1) or not whole or table.roster != (ruleset is ROSTER[0]):
            raise ValueError
        yield batch


def _json(value: object) -> str:
    return orjson.dumps(value).decode()
