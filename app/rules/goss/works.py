"""Defensive works, which stay in their hex and serve whoever holds it."""

from dataclasses import dataclass

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.geometry.hexes import Hex
from app.rules.goss.tables import Battle, Level
from app.rules.state import Entity


class WorksView(TypedDict):
    position: Hex
    level: str


@dataclass(frozen=True, kw_only=True)
class Works(Entity):
    kind = "works"
    section = "works"

    position: Hex
    level: str
    known: dict[str, str]
    """The level as each side last saw it."""
    steps: int = 1
    """Hits that it can take before it falls a level."""
    progress: int = 0
    """Turns of digging in all."""
    dug_on: int | None = None

    def view(self, audience: Audience) -> WorksView | None:
        levels = {self.known.get(side) for side in audience.sides} or {self.level}
        if len(levels) > 1 or not (level := levels.pop()):
            return None
        return WorksView(position=self.position, level=level)


def works_id(at: Hex) -> str:
    return f"works-{at}"


def works_at(battle: Battle, at: Hex) -> Works | None:
    return battle.find(Works, works_id(at))


def cover(battle: Battle, at: Hex, known_to: str | None = None) -> tuple[str, Level] | None:
    """The works that count in a hex, truly or as one side believes. A fortified area counts as a fort."""
    works = works_at(battle, at)
    level = (
        "fort" if at in battle.terrain.fortified else works and (works.known.get(known_to) if known_to else works.level)
    )
    return (level, battle.rules.works[level]) if isinstance(level, str) else None


def is_fortified(battle: Battle, at: Hex) -> bool:
    found = cover(battle, at)
    return found is not None and found[1].fortified
