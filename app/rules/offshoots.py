"""A table that another opens in the course of play, and whose result goes back to it once."""

from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from app.rules.audience import Audience
from app.rules.entries import Event
from app.rules.game import Game, Offshoot, Play
from app.rules.lending import SETTLED, Settled
from app.rules.ruleset import Scenario
from app.rules.state import Entity
from app.rules.table import OriginView

ORIGIN = "origin"


@runtime_checkable
class Trunk(Protocol):
    """What a `Ruleset` adds in order to open other tables."""

    def settle(self, play: Play[Any, Any], settlement: Any) -> None:
        """Take in the result of a table that it opened. The actor is whoever ended that game."""


@runtime_checkable
class Branch(Protocol):
    """What a `Ruleset` adds in order to be opened by another table."""

    def plan(self, order: Any) -> tuple[Scenario, Any, Any]:
        """The scenario, rules data and terrain. Whoever plays a side of the same id there is seated on it here."""

    def muster(self, play: Play[Any, Any], order: Any) -> None:
        """In place of `set_up`."""

    def settlement(self, game: Game[Any, Any]) -> object:
        """What goes back, once the game is finished."""


@dataclass(frozen=True, kw_only=True)
class Origin(Entity):
    """The table that opened this one."""

    kind = "origin"

    id: str = ORIGIN
    table: str
    name: str

    def view(self, audience: Audience) -> OriginView:
        return OriginView(table=self.table, name=self.name)


def branch_off(play: Play[Any, Any], ruleset: str, order: object) -> str:
    """Open a table of that game in this command's transaction, and give its id. No rewind crosses the command."""
    play.offshoots.append(Offshoot(play.new_id(), ruleset, order))
    play.final = True
    return play.offshoots[-1].id


def branch(ruleset: object) -> Branch:
    assert isinstance(ruleset, Branch)
    return ruleset


def owed_to(game: Game[Any, Any]) -> Origin | None:
    """The table that is still to have this game's result, if there is a result."""
    return game.find(Origin, ORIGIN) if game.finished and not game.find(Settled, SETTLED) else None


def send_back(play: Play[Any, Any], trunk: Play[Any, Any]) -> None:
    """The two plays must be committed together."""
    name, kept = play.get(Origin, ORIGIN).name, not trunk.finished
    if kept:
        ruleset: object = trunk.board.ruleset
        assert isinstance(ruleset, Trunk)
        ruleset.settle(trunk, branch(play.board.ruleset).settlement(play))
        trunk.carry_on()
    play.put(Settled(kept=kept))
    text = f"The result has gone back to {name}." if kept else f"{name} is over, so this result changes nothing there."
    play.log(Event(kind="undo", text=text))
