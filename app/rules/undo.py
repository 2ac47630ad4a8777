"""Take-back and rewind. History only grows: each is a new commit that puts old values back."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from app.rules.audience import ALL, REFEREES, Audience
from app.rules.codec import Kinds, entity_from, plain
from app.rules.command import Command, Id
from app.rules.entries import LASTING, Entry, Event
from app.rules.game import Game, Play
from app.rules.refusals import Refusal
from app.rules.state import Entity, State

UNDONE = "undone"
OUTSIDE_PLAY = frozenset({"undone", "last_action", "request", "drawing"})
"""Kinds of entity that a rewind does not bring back."""


@dataclass(frozen=True, kw_only=True)
class Undone(Entity):
    """The commits that are not part of the game as it now stands."""

    kind = "undone"

    id: str = UNDONE
    spans: tuple[tuple[int, int], ...] = ()
    """First and last versions."""

    def plus(self, first: int, last: int) -> "Undone":
        return Undone(spans=(*self.spans, (first, last)))

    def mark(self, entry: Entry, version: int) -> Entry:
        if entry["kind"] not in LASTING and any(first <= version <= last for first, last in self.spans):
            return {**entry, "struck": True}
        return entry


@dataclass(frozen=True, kw_only=True)
class Barrier(Entity):
    """No rewind goes back past this version, since another table has acted on it."""

    kind = "barrier"

    id: str = "barrier"
    version: int


def undone(state: State) -> Undone:
    return next(state.all(Undone), Undone())


@dataclass(frozen=True, kw_only=True)
class LastAction(Entity):
    """A seat's last action, kept while it can be taken back."""

    kind = "last_action"

    version: int
    audience: tuple[str, ...]
    readers: tuple[str, ...]
    """Who could have noticed it, and so is told of the take-back."""
    before: dict[str, tuple[str, dict[str, Any]] | None]
    """By id, the kind and the old values of the fields that changed; None for what the action made.

    Fields rather than whole entities, since others may have acted unseen on the same ones.
    """


def last_action_id(seat: str) -> str:
    return f"last:{seat}"


def last_action(game: Game[Any, Any]) -> LastAction | None:
    last = game.find(LastAction, last_action_id(game.actor.seat))
    return last if last and Audience.of(last.audience) == game.actor.audience else None


def note_action(play: Play[Any, Any], version: int) -> None:
    """End the take-backs of all who can see this move, and keep the actor's own if it may be taken back."""
    actor = play.actor
    own = last_action_id(actor.seat)
    ended = [last for last in play.all(LastAction) if last.id == own or _notices(play, Audience.of(last.audience))]
    kept = None if play.final or play.dice.rolled else _last_action(play, version)
    for last in ended:
        play.remove(last)
    if kept:
        play.put(kept)


def _last_action(play: Play[Any, Any], version: int) -> LastAction:
    old = play.board.state.entities
    noticed = [side for side in play.sides if _notices(play, Audience.of([side]))]
    return LastAction(
        id=last_action_id(play.actor.seat),
        version=version,
        audience=tuple(sorted(play.actor.audience.sides)),
        readers=(ALL,) if len(noticed) == len(play.sides) else (*noticed, play.actor.seat, REFEREES),
        before={key: _old_fields(old[key], new) if key in old else None for key, new in play.changes.items()},
    )


def _old_fields(old: Entity, new: Entity | None) -> tuple[str, dict[str, Any]]:
    return old.kind, plain({name: was for name, was in vars(old).items() if not new or getattr(new, name) != was})


def _notices(play: Play[Any, Any], audience: Audience) -> bool:
    old = play.board.state.entities
    return any(ALL in logged.readers or audience.sees(logged.readers) for logged in play.logged) or any(
        (old[key].view(audience) if key in old else None) != (new and new.view(audience))
        for key, new in play.changes.items()
    )


class TakeBack(Command):
    """Undo your own last action, unless it rolled dice, could have revealed something, or another has acted since."""

    type: Literal["take_back"]

    def undo(self, play: Play[Any, Any], kinds: Kinds) -> None:
        last = last_action(play)
        if last is None:
            raise Refusal(
                "You have nothing to take back. An action stands once it rolls dice, could have revealed something, "
                "or someone else has acted."
            )
        for key, before in last.before.items():
            now = play.find(Entity, key)
            if before:
                kind, fields = before
                play.put(entity_from(kinds, kind, {**(plain(now) or {}), **fields}))
            elif now:
                play.remove(now)
        play.put(undone(play.board.state).plus(last.version, last.version))
        play.tell(Event(kind="undo", text=f"{play.actor.name} takes back their last action."), last.readers)
        play.final = True


class Rewind(Command):
    """GM only: put the game back as it stood just after a log entry. What is undone stays in the log, struck out."""

    type: Literal["rewind"]
    entry: Id = Field(description="The id of the last entry that stands.")

    def undo(self, play: Play[Any, Any], then: State, since: int, version: int) -> None:
        """`then` is the state as of version `since`."""
        now = play.board.state.entities
        if any(barrier.version > since for barrier in play.all(Barrier)):
            raise Refusal(
                "Units or results have passed between this table and another since then, and that cannot be rewound."
            )
        for key in now.keys() | then.entities.keys():
            entity = then.entities.get(key)
            if entity != now.get(key) and (entity or now[key]).kind not in OUTSIDE_PLAY:
                play.put(entity) if entity else play.remove(now[key])
        if all(entity is None and now[key].kind == "request" for key, entity in play.changes.items()):
            raise Refusal("The game already stands as it did at that entry.")
        for last in play.all(LastAction):
            play.remove(last)
        play.put(undone(then).plus(since + 1, version - 1))
        play.log(Event(kind="undo", text="The game is rewound."))
        play.final = True
