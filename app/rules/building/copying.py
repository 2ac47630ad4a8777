"""A table's entities, taken to another table."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from app.rules.codec import Kinds, decode, encode
from app.rules.hand.adding import Arrival
from app.rules.procedure import Decision, Procedure, Step
from app.rules.refusals import Refusal
from app.rules.state import Entity

OF_ONE_TABLE = {
    "pinned",
    "draft",
    "outcome",
    "last_action",
    "undone",
    "request",
    "barrier",
    "settled",
    "origin",
    "drawing",
}
"""Kinds of entity that tell of a table's history rather than of what is on it."""
_MADE_ID = re.compile(r"[0-9a-f]{16,}")


def fresh(entities: Iterable[Entity], kinds: Kinds, new_id: Callable[[], str]) -> list[Entity]:
    """Under new ids, so that whoever saw them at one table cannot know them at the next. Nothing is on loan."""
    kept = {each.id: _without(each, "lent_to") for each in entities if each.kind not in OF_ONE_TABLE}
    if any(isinstance(each, Decision | Procedure | Step) for each in kept.values()):
        raise Refusal("A decision is open at that table. Let it be made first, or copy the table as it began.")
    ids = {key: new_id() for key in kept if _MADE_ID.fullmatch(key)}
    renamed = decode(kinds, _MADE_ID.sub(lambda found: ids.get(found[0], found[0]), encode(kept)))
    return [each for each in renamed.values() if each]


def unowned(entity: Entity) -> Entity:
    """For another campaign, which has none of this one's seats."""
    if isinstance(entity, Arrival):
        return replace(entity, recruit=entity.wanted().model_copy(update={"owner": None}).model_dump_json())
    return _without(entity, "owner") if _MADE_ID.fullmatch(getattr(entity, "owner", None) or "") else entity


def _without(entity: Entity, name: str) -> Entity:
    nothing: dict[str, Any] = {name: None}
    return replace(entity, **nothing) if getattr(entity, name, None) else entity
