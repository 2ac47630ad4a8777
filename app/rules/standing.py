"""How a game stands, in a line, for a list of many: its clock, and who is being waited for."""

from dataclasses import dataclass, replace
from typing import Any, Protocol, runtime_checkable

from app.rules.audience import Audience
from app.rules.consent import Request
from app.rules.procedure import Decision
from app.rules.state import Entity, Projection, State
from app.rules.table import OUTCOME


class Glance:
    """Parts of one audience's view, without the cost of the rest."""

    def __init__(self, state: State, audience: Audience) -> None:
        self._state = state
        self._audience = audience

    def at(self, key: str | None) -> Projection:
        """Empty for what is hidden, just as for what is not there."""
        entity = self._state.entities.get(key or "")
        return (entity and entity.view(self._audience)) or {}

    def all(self, kind: type[Entity]) -> list[Projection]:
        return [view for key in sorted(entity.id for entity in self._state.all(kind)) if (view := self.at(key))]


@dataclass(frozen=True)
class Wait:
    side: str
    seat: str | None = None
    """The one player on that side who is waited for, if it is not all of them."""
    done: tuple[str, ...] = ()
    """Seats on that side that have had their go."""

    def falls_on(self, seat: str) -> bool:
        return self.seat in (None, seat) and seat not in self.done


@dataclass(frozen=True, kw_only=True)
class Standing:
    clock: str = ""
    progress: float = 0
    """The part of its turn limit that has gone."""
    news: str = ""
    """What is being waited for, or how the game ended."""
    waits: tuple[Wait, ...] = ()
    finished: bool = False
    winner: str | None = None


@runtime_checkable
class Paced(Protocol):
    """What a `Ruleset` adds so that a dashboard can say how it stands while no decision is open."""

    def standing(self, seen: Glance) -> Standing: ...


def counting(word: str, number: int, of: int, news: str = "", *waits: Wait) -> Standing:
    clock = f"{word} {number} of {of}" if number else "Not begun"
    return Standing(clock=clock, progress=min(1, max(0, number - 1) / max(1, of)), news=news, waits=waits)


def standing(ruleset: Any, seen: Glance, sides: tuple[str, ...]) -> Standing:
    now = ruleset.standing(seen) if isinstance(ruleset, Paced) else Standing()
    if outcome := seen.at(OUTCOME):
        return Standing(clock=now.clock, progress=1, news=outcome["text"], finished=True, winner=outcome.get("winner"))
    if decisions := seen.all(Decision):
        deciders = dict.fromkeys(Wait(each["side"], each.get("seat")) for each in decisions)
        now = replace(now, news=decisions[0]["question"], waits=tuple(deciders))
    for request in seen.all(Request):
        asked = (Wait(side) for side in sides if side not in (request["side"], *request.get("agreed", ())))
        now = replace(now, news=request["question"], waits=(*now.waits, *asked))
    return now
