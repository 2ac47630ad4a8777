"""One audience's view of a table, kept up to date by looking only at what changed."""

from collections.abc import Mapping
from copy import copy
from typing import Any, Self

from app.rules.audience import Audience
from app.rules.game import Board
from app.rules.referee import kinds
from app.rules.state import Entity
from app.rules.table import OUTCOME

Patch = dict[str, Any]
"""An RFC 7396 merge patch."""


class LiveView:
    def __init__(self, board: Board[Any, Any], audience: Audience) -> None:
        self._audience = audience
        sections = {"decisions", *(kind.section for kind in kinds(board.ruleset).values() if kind.section)}
        self.view: dict[str, Any] = {"ruleset": board.ruleset.id, "status": "playing"}
        self.view |= {section: {} for section in sorted(sections)}
        self.update({}, board.state.entities)

    def copy(self) -> Self:
        """One that an update of the other leaves as it is."""
        twin = copy(self)
        twin.view = {key: dict(part) if isinstance(part, dict) else part for key, part in self.view.items()}
        return twin

    def update(
        self, before: Mapping[str, Entity], changes: Mapping[str, Entity | None]
    ) -> tuple[Patch, frozenset[str]]:
        """Take in a commit, given the entities as they stood before it. Gives the patch and the ids newly seen."""
        patch: Patch = {}
        added = []
        for key, entity in changes.items():
            section = (entity or before[key]).section
            shelf = self.view[section] if section else self.view
            old, new = shelf.get(key), entity and entity.view(self._audience)
            if old == new:
                continue
            if new is None:
                del shelf[key]
            else:
                shelf[key] = new
            if old is None:
                added.append(key)
            (patch.setdefault(section, {}) if section else patch)[key] = diff(old, new)
        if OUTCOME in patch:
            patch["status"] = self.view["status"] = "finished" if OUTCOME in self.view else "playing"
        return patch, frozenset(added)


def diff(old: Any, new: Any) -> Any:
    """The merge patch between two values that differ."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    patch = {key: diff(old.get(key), value) for key, value in new.items() if old.get(key) != value}
    return patch | dict.fromkeys(old.keys() - new.keys())
