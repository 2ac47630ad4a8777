"""Every override is logged, and each side is told of just what it can see."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from app.rules.audience import ALL, ONLOOKERS, REFEREE, REFEREES, Audience
from app.rules.entries import Event
from app.rules.game import Play
from app.rules.state import Entity

LISTED = 8


def sees(audience: Audience, entity: Entity) -> bool:
    return entity.view(audience) is not None


def tell_each(play: Play[Any, Any], version: Callable[[Audience], str], kind: str = "override") -> None:
    """`version` is what an audience may know of it, which may be nothing."""
    audiences = {REFEREES: REFEREE, ONLOOKERS: Audience.of(play.sides)}
    readers: dict[str, list[str]] = {}
    for reader, audience in (audiences | {side: Audience.of([side]) for side in play.sides}).items():
        readers.setdefault(version(audience), []).append(reader)
    for text, told in readers.items():
        if text:
            play.tell(Event(kind=kind, text=text), tuple(told) if len(readers) > 1 else (ALL,))


def listed(names: Sequence[str]) -> str:
    *others, last = [*names[:LISTED], f"{len(names) - LISTED} more"] if names[LISTED + 1 :] else names
    return f"{', '.join(others)} and {last}" if others else last


def tell_of(play: Play[Any, Any], sentence: str, named: Iterable[tuple[str, Entity]], kind: str = "override") -> None:
    """The sentence has {} where the names go."""
    named = list(named)

    def version(audience: Audience) -> str:
        names = [name for name, entity in named if sees(audience, entity)]
        return sentence.replace("{}", listed(names), 1) if names else ""

    tell_each(play, version, kind)
