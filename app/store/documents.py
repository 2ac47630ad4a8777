"""Rules data and terrain: immutable, stored once by hash, and shared in memory by the tables that pin them."""

import hashlib
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert

from app.rules.codec import FORMAT, adapter
from app.store.database import Database
from app.store.schema import documents

Document = TypeVar("Document")


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._in_use: WeakValueDictionary[str, Any] = WeakValueDictionary()

    async def pin(self, document: object) -> str:
        body = adapter(type(document)).dump_json(document)
        digest = hashlib.sha256(body).hexdigest()
        row = insert(documents).values(hash=digest, format=FORMAT, body=body.decode())
        await self._database.run(row.on_conflict_do_nothing())
        return digest

    async def get(self, shape: type[Document], digest: str) -> Document:
        document = self._in_use.get(digest)
        if document is None:
            [row] = await self._database.all(select(documents.c.body).where(documents.c.hash == digest))
            document = self._in_use[digest] = adapter(shape).validate_json(row.body)
        return cast(Document, document)
