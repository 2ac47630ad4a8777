"""Opening the ZIP archives that Sandtable writes, which may have been through anything since."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import orjson

from app.rules.refusals import Malformed

LONGEST = 64 * 1024 * 1024
"""Bytes that may be in memory as one piece: a manifest, a document or a commit."""

_DAMAGE = (BadZipFile, zlib.error, struct.error, EOFError, KeyError, ValueError, TypeError, RuntimeError, OSError)


class _Sipped:
    """`ZipFile` reads the archive's directory in one piece, however long the archive says that it is."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        return self._file.read(min(size, LONGEST // 16))


class Archive:
    def __init__(self, file: IO[bytes], what: str) -> None:
        """`what` ends the sentence "That is not a Sandtable …"."""
        self._foreign = Malformed(f"That is not a Sandtable {what}.")
        file.seek(0)
        begins_well = file.read(4) == b"PK\x03\x04"
        try:
            self.zip = ZipFile(cast(IO[bytes], _Sipped(file)))
        except _DAMAGE:
            cut = Malformed("That file is cut short or damaged. Download or copy it again.")
            raise cut if begins_well else self._foreign from None

    @contextmanager
    def checking(self, part: str) -> Iterator[None]:
        try:
            yield
        except _DAMAGE:
            raise damaged(part) from None

    def open(self, name: str) -> IO[bytes]:
        # Of the other methods, Python unpacks a whole block at once, which may be gigabytes.
        if self.zip.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError
        return self.zip.open(name)

    def read(self, name: str) -> bytes:
        if self.zip.getinfo(name).file_size > LONGEST:
            raise ValueError
        with self.open(name) as member:
            return member.read(LONGEST)

    def manifest(self, name: str, kind: str, version: int) -> bytes:
        """Whatever else a later version changes, its `kind` and `version` stay where they are."""
        if name not in self.zip.namelist():
            raise self._foreign
        with self.checking(name):
            fields = orjson.loads(text := self.read(name))
            if not isinstance(fields, dict) or fields.get("kind") != kind:
                raise self._foreign
            if fields["version"] > version:
                raise newer()
        return text


def damaged(part: str) -> Malformed:
    return Malformed(f"That file is damaged: {part} cannot be read. Nothing was changed. Try another copy.")


def newer() -> Malformed:
    return Malformed("That file was made by a newer Sandtable: upgrade this one to open it.")
