"""A table that another opens in the course of play, and whose result goes back to it once."""

from typing import Any, Protocol, runtime_checkable

from app.rules.game import Offshoot, Play


@runtime_checkable
class Trunk(Protocol):
    """What a `Ruleset` adds in order to open other tables."""

    def settle(self, play: Play[Any, Any], settlement: Any) -> None:
        """Take in the result of a table that it opened. The actor is whoever ended that game."""


def branch_off(play: Play[Any, Any], ruleset: str, order: object) -> str:
    """Open a table of that game in this command's transaction, and give its id. No rewind crosses the command."""
    play.offshoots.append(Offshoot(play.new_id(), ruleset, order))
    play.final = True
    return play.offshoots[-1].id
