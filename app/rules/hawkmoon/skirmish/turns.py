"""Whose turn it is, what has been spent this round, and what each side is fighting for."""

import math
from dataclasses import dataclass, field, replace
from string import digits
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.hawkmoon.skirmish.figures import Figure, known
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting
from app.rules.refusals import Refusal
from app.rules.state import Entity

Guard = Literal["ask", "dodge", "parry"]
"""What a figure does when a Dodge is its safer defence against a blade, and may yet be needed against a shot."""


class TurnView(TypedDict):
    round: int
    up: NotRequired[str]
    order: list[str]
    done: list[str]
    move: float
    """Metres left to whoever is up."""


@dataclass(frozen=True, kw_only=True)
class Turn(Entity):
    kind = "turn"

    id: str = "turn"
    round: int = 0
    up: str = ""
    order: tuple[str, ...] = ()
    move: float = 0
    done: tuple[str, ...] = ()
    moved: dict[str, float] = field(default_factory=dict)
    """The share of its move that each figure has used."""
    defended: dict[str, int] = field(default_factory=dict)
    """Tries so far, by "Dodge ID" or "Parry ID"."""
    burned: tuple[str, ...] = ()
    """The areas that have harmed whoever is up, this turn."""

    def view(self, audience: Audience) -> TurnView:
        view = TurnView(round=self.round, order=list(self.order), done=list(self.done), move=self.move)
        if self.up:
            view["up"] = self.up
        return view


class OrdersView(TypedDict):
    rounds: int
    attacker: str
    defender: str
    objective: str
    break_points: dict[str, int]
    freezing: bool
    guards: dict[str, Guard]
    unplayed: NotRequired[str]


@dataclass(frozen=True, kw_only=True)
class Orders(Entity):
    kind = "orders"

    id: str = "orders"
    rounds: int
    attacker: str
    defender: str
    objective: str
    share: float
    strength: dict[str, int]
    """Each side's fighters, as both are told."""
    freezing: bool = False
    unplayed: str = ""
    """A side whose figures do the obvious by themselves."""
    guards: dict[str, Guard] = field(default_factory=dict)

    def guard(self, side: str) -> Guard:
        return self.guards.get(side, "ask")

    def break_point(self, side: str) -> int:
        return math.ceil(self.share * self.strength[side])

    def view(self, audience: Audience) -> OrdersView:
        view = OrdersView(
            rounds=self.rounds,
            attacker=self.attacker,
            defender=self.defender,
            objective=self.objective,
            break_points={side: self.break_point(side) for side in self.strength},
            freezing=self.freezing,
            guards={side: self.guard(side) for side in self.strength},
        )
        if self.unplayed:
            view["unplayed"] = self.unplayed
        return view


def turn(fight: Fight) -> Turn:
    return fight.get(Turn, "turn")


def orders(fight: Fight) -> Orders:
    return fight.get(Orders, "orders")


def amend(play: Fighting, **changes: Any) -> None:
    play.put(replace(turn(play), **changes))


def count_in(play: Fighting, side: str, fighters: int) -> None:
    now = orders(play)
    play.put(replace(now, strength=now.strength | {side: now.strength[side] + fighters}))


def in_dex_order(fight: Fight) -> list[Figure]:
    """Ties go to the defender."""
    defender = orders(fight).defender

    def rank(figure: Figure) -> tuple[int, bool, str, str, int, str, str]:
        dex, name = figure.profile.scores["DEX"], figure.name
        return -dex, figure.side != defender, figure.profile.name, name.rstrip(digits), len(name), name, figure.id

    return sorted((figure for figure in fight.all(Figure) if figure.fighter and not figure.arrives), key=rank)


def acting(fight: Fight, key: str) -> Figure:
    """The figure that a command is for, if it is up and is the actor's."""
    figure = known(fight, key)
    fight.require_side(figure.side)
    if figure.id != turn(fight).up or figure.id in turn(fight).done:
        raise Refusal(f"It is not the turn of {figure.name}.")
    return figure


def finish_turn(play: Fighting, figure: Figure) -> None:
    """A figure moves first: its action ends its turn."""
    amend(play, done=(*turn(play).done, figure.id))


def pace(fight: Fight, figure: Figure) -> float:
    return fight.rules.ride if figure.horse else fight.rules.move


def move_left(fight: Fight, figure: Figure) -> float:
    moved = turn(fight).moved
    return round(max(0, 1 - max(moved.get(figure.id, 0), moved.get(figure.horse, 0))) * pace(fight, figure), 2)


def spend_move(play: Fighting, figure: Figure, share: float) -> None:
    moved = turn(play).moved
    amend(play, moved=moved | {key: moved.get(key, 0) + share for key in (figure.id, figure.horse) if key})
