"""What a finished game cost each side, as far as one reader knows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from typing_extensions import TypedDict

from app.rules.entries import Entry


class Loss(TypedDict):
    side: str
    name: str
    fate: str
    """In the game's own words."""
    out: bool
    """It is lost outright, and not only harmed."""


@dataclass(frozen=True, kw_only=True)
class Witnessed:
    """All that one reader saw of a game. Nothing here is of the state."""

    start: Mapping[str, Any]
    end: Mapping[str, Any]
    first_seen: Mapping[str, Mapping[str, Any]]
    """Every unit that was ever in the reader's view, as it came into it."""
    last_seen: Mapping[str, Mapping[str, Any]]
    log: Sequence[Entry]
    crew: Sequence[tuple[Mapping[str, Any], Mapping[str, Any]]] = ()
    """In games with characters: each as the reader first saw them, and last."""


@runtime_checkable
class Reckoner(Protocol):
    """What a `Ruleset` adds for the after-action report."""

    def losses(self, seen: Witnessed) -> Iterable[Loss]: ...
