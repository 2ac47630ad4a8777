"""Where the turn stands, and whether a TU may act in it."""

from dataclasses import dataclass, field
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.crucible.tables import Battle
from app.rules.crucible.unit import Unit, seen_unit
from app.rules.procedure import Decision
from app.rules.refusals import Refusal
from app.rules.state import Entity
from app.rules.table import Side

TURN = "turn"
Phase = Literal["orders", "movement", "shooting", "assault"]
PHASES: dict[Phase, str] = {
    "orders": "orders",
    "movement": "movement",
    "shooting": "shooting",
    "assault": "close assault",
}


class TurnView(TypedDict):
    number: int
    """0 before the first."""
    turns: int
    leadership: Literal["activations", "points"]
    first: NotRequired[str]
    side: NotRequired[str]
    phase: NotRequired[Phase]
    """Only for the side that is acting, since the phases that it skips would tell what its hidden TUs can do."""
    done: NotRequired[list[str]]
    """Seats that have finished with the phase, while others on the side have not."""


@dataclass(frozen=True, kw_only=True)
class Turn(Entity):
    kind = "turn"

    id: str = TURN
    turns: int
    leadership: Literal["activations", "points"]
    number: int = 0
    totals: dict[str, int] = field(default_factory=dict)
    """Of each side's roll for order."""
    first: str | None = None
    side: str | None = None
    phase: Phase = "orders"
    done: tuple[str, ...] = ()

    def view(self, audience: Audience) -> TurnView:
        view = TurnView(number=self.number, turns=self.turns, leadership=self.leadership)
        if self.first:
            view["first"] = self.first
        if self.side:
            view["side"] = self.side
            if audience.is_on(self.side):
                view.update({"phase": self.phase, "done": list(self.done)})
        return view

    def next_for(self, side: str) -> int:
        """The number of the turn in which that side next begins to act."""
        return self.number + (not (self.side == self.first != side and self.side))


def turn(game: Battle) -> Turn:
    return game.get(Turn, TURN)


def require_turn(game: Battle, side: str) -> Turn:
    game.require_side(side)
    now = turn(game)
    if not now.number:
        raise Refusal("Roll for the first turn to begin.")
    if game.all(Decision):
        raise Refusal("A decision is open, and play waits for it.")
    if now.side != side:
        raise Refusal(f"It is not the turn of {game.get(Side, side).name}.")
    return now


def acting(game: Battle, key: str, phase: Phase) -> Unit:
    """One of the actor's TUs, in that phase of its side's turn."""
    unit = seen_unit(game, key)
    now = require_turn(game, unit.side)
    if now.phase != phase:
        raise Refusal(f"That is done in the {PHASES[phase]} phase, and this is {PHASES[now.phase]}.")
    if unit.fate:
        raise Refusal(f"{unit.name} is out of the battle.")
    return unit


def pinned(game: Battle, unit: Unit) -> str | None:
    """Why it can neither move nor fire, if it cannot."""
    if unit.aboard:
        return f"{unit.name} is inside a vehicle."
    if unit.suppressed:
        return f"{unit.name} is suppressed, until it is rallied."
    if turn(game).number in unit.stalled:
        return f"{unit.name} is stalled for this turn."
    return None


def refuse(reason: str | None) -> None:
    if reason:
        raise Refusal(reason)
