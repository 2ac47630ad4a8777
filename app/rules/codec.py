"""Entities and documents to JSON and back. Reading runs no rules."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import orjson
from pydantic import TypeAdapter

from app.rules.state import Changes, Entity

FORMAT = 1
"""The version of every stored document."""


Kinds = Mapping[str, type[Entity]]

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def plain(value: object) -> Any:
    """As JSON would give it back."""
    return orjson.loads(orjson.dumps(value))


def encode(changes: Mapping[str, Entity | None]) -> str:
    return orjson.dumps({key: entity and (entity.kind, entity) for key, entity in changes.items()}).decode()


def decode(kinds: Kinds, text: str) -> Changes:
    return {key: pair and entity_from(kinds, *pair) for key, pair in orjson.loads(text).items()}


def entity_from(kinds: Kinds, kind: str, fields: Mapping[str, Any]) -> Entity:
    entity: Entity = adapter(kinds[kind]).validate_python(fields)
    return entity
