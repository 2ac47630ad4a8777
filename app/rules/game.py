"""What rules are handed: a `Game` to read, or a `Play` to read and write."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from app.rules.audience import ALL, REFEREES, Actor
from app.rules.dice.roller import Dice
from app.rules.draft import drafting
from app.rules.entries import Entry, Event, Logged
from app.rules.procedure import Decision, Procedure, Step
from app.rules.refusals import Forbidden, Refusal
from app.rules.state import Changes, E, Entity, State
from app.rules.table import OUTCOME, Outcome, Side

if TYPE_CHECKING:
    from app.rules.ruleset import Ruleset

R = TypeVar("R")
T = TypeVar("T")
D = TypeVar("D", bound=Decision)


@dataclass(frozen=True)
class Board(Generic[R, T]):
    """All that is on one table."""

    ruleset: "Ruleset[R, T]"
    rules: R
    terrain: T
    state: State


@dataclass(frozen=True)
class Offshoot:
    """A table that a command opens."""

    id: str
    ruleset: str
    order: object
    """What that game needs in order to set it up."""


class Game(Generic[R, T]):
    """The board as one actor finds it, through an overlay of changes not yet committed."""

    def __init__(self, board: Board[R, T], actor: Actor) -> None:
        self.board = board
        self.rules = board.rules
        self.terrain = board.terrain
        self.actor = actor
        self.changes: Changes = {}
        self._changed = State()
        """The same, indexed."""

    def find(self, kind: type[E], key: str) -> E | None:
        entity = self.changes[key] if key in self.changes else self.board.state.entities.get(key)
        return entity if isinstance(entity, kind) else None

    def get(self, kind: type[E], key: str) -> E:
        """For ids that the state itself holds. An id from a command may be anything: `find` it."""
        entity = self.find(kind, key)
        if entity is None:
            raise KeyError(key)
        return entity

    def all(self, kind: type[E]) -> list[E]:
        unchanged = [entity for entity in self.board.state.all(kind) if entity.id not in self.changes]
        return [*unchanged, *self._changed.all(kind)]

    def filed(self, kind: type[E], file: str) -> list[E]:
        """Those whose `files` include this one, which must all be of that kind."""
        old, new = self.board.state.filed(file), self._changed.filed(file)
        found = (
            [*(entity for key, entity in old.items() if key not in self.changes), *new.values()] if old or new else []
        )
        return cast(list[E], found)

    @cached_property
    def sides(self) -> tuple[str, ...]:
        return tuple(side.id for side in sorted(self.all(Side), key=lambda side: side.order))

    @property
    def finished(self) -> bool:
        return self.find(Outcome, OUTCOME) is not None

    def as_side(self, side: str) -> "Game[R, T]":
        """The same game, for asking what that side could do, whoever is acting."""
        game = Game(self.board, self.actor.confined_to(side))
        game.changes, game._changed = self.changes, self._changed
        return game

    def require_side(self, side: str) -> None:
        if not self.actor.plays(side):
            raise Forbidden(f"That is for {self.get(Side, side).name} to do.")

    def require_umpire(self, deed: str) -> None:
        if not self.actor.refereed:
            raise Forbidden(f"This table has no referee, so nobody can {deed} without the other side's consent.")
        if not self.actor.gm:
            raise Forbidden(f"Only a GM can {deed}.")

    def decision(self, kind: type[D], key: str) -> D:
        """The open decision that an answer names, if it is the actor's to make."""
        decision = self.find(kind, key)
        if decision is None or not self.actor.audience.sees(decision.seen_by):
            raise Refusal("That decision is no longer open.")
        self.require_side(decision.side)
        if not self.actor.decides(decision.side, decision.seat):
            raise Forbidden("That is another player's decision.")
        return decision

    def decisions(self, kind: type[D]) -> Iterator[D]:
        """The actor's open decisions."""
        return (
            each
            for each in sorted(self.all(kind), key=lambda each: each.id)
            if self.actor.decides(each.side, each.seat)
        )


class Play(Game[R, T]):
    """One command being resolved. Its overlay and its log become the commit; a refusal throws both away."""

    def __init__(
        self, board: Board[R, T], actor: Actor, dice: Dice, new_id: Callable[[], str], seats: Mapping[str, str]
    ) -> None:
        super().__init__(board, actor)
        self.dice = dice
        self.new_id = new_id
        self.seats = seats
        """Names by seat id."""
        self.logged: list[Logged] = []
        self.offshoots: list[Offshoot] = []
        self.final = False
        self._rolls_told = (0, 0)
        """The dice that the latest entry with rolls is about. Several entries may tell of the same ones."""
        self._stack: list[Step] = []
        self._waiting: list[str] = []

    def put(self, entity: E) -> E:
        self.changes[entity.id] = entity
        self._changed.apply({entity.id: entity})
        return entity

    def remove(self, entity: Entity) -> None:
        self._changed.apply({entity.id: None})
        if entity.id in self.board.state.entities:
            self.changes[entity.id] = None
        else:
            del self.changes[entity.id]

    def log(self, event: Event, seen_by: Collection[str] | None = None) -> None:
        """Tell those sides and the referee, or with no sides named, everyone."""
        public = seen_by is None or all(side in seen_by for side in self.sides)
        self.tell(event, (ALL,) if public else (*(seen_by or ()), REFEREES))

    def tell(self, event: Event, readers: tuple[str, ...], tags: Iterable[str] = ()) -> None:
        entry = cast(Entry, {"id": self.new_id(), **event})
        if "rolls" in entry and len(self.dice.rolled) > self._rolls_told[1]:
            self._rolls_told = (self._rolls_told[1], len(self.dice.rolled))
        if "rolls" in entry and self.dice.any_real(*self._rolls_told):
            entry["real_dice"] = True
            entry["text"] += " (The GM's real dice.)"
        self.logged.append(Logged(entry, readers, tuple(tags)))

    @contextmanager
    def acting_as(self, other: Actor) -> Iterator[None]:
        """While a standing order, or something consented to, is carried out in another's command."""
        actor, self.actor = self.actor, other
        try:
            yield
        finally:
            self.actor = actor

    def reveals(self) -> None:
        """This command showed, or could have shown, something hidden, so it cannot be taken back."""
        self.final = True

    def finish(self, winner: str | None, text: str) -> None:
        self.put(Outcome(text=text, winner=winner))
        self.log(Event(kind="outcome", text=text))
        self.final = True

    def push(self, *steps: Step) -> None:
        """Run these, in order, before whatever was already to come."""
        self._stack += reversed(steps)

    def ask(self, decision: Decision) -> None:
        """Hold the steps to come until this is answered."""
        self._waiting.append(self.put(decision).id)

    def answer(self, kind: type[D], key: str) -> D:
        """Close a decision and take up its procedure where it paused."""
        return self.resume(self.decision(kind, key))

    def resume(self, decision: D) -> D:
        """The same for a standing order, which answers whoever is acting."""
        procedure = next(each for each in self.all(Procedure) if decision.id in each.waiting)
        self._waiting = [other for other in procedure.waiting if other != decision.id]
        self._stack = [self.get(Step, step) for step in procedure.steps]
        self.dice.take_up(procedure.faces)
        closed: list[Entity] = [decision, procedure, *self._stack]
        for entity in closed:
            self.remove(entity)
        return decision

    def carry_on(self) -> None:
        """Whatever follows a command with no decision needed."""
        self.run()
        if not drafting(self):
            self.board.ruleset.advance(self)
        self.run()

    def run(self) -> None:
        """Run the stack until it is empty or must wait, and store what is left."""
        while self._stack and not self._waiting:
            self._stack.pop().run(self)
        if self._waiting:
            steps = tuple(self.put(replace(step, id=self.new_id())).id for step in self._stack)
            faces = self.dice.put_by()
            self.put(Procedure(id=self.new_id(), waiting=tuple(self._waiting), steps=steps, faces=faces))
            self._stack, self._waiting = [], []
