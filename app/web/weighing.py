"""A command before it is sent, for a card or a dialog to show."""

from contextlib import suppress
from typing import Any

from app.rules import referee
from app.rules.game import Game
from app.rules.refusals import Refusal


def weighed(game: Game[Any, Any], command: dict[str, Any] | None) -> dict[str, Any]:
    """Its choices, and its odds or the reason why it would be refused."""
    values: dict[str, Any] = {"command": command, "odds": None, "refusal": "", "choices": {}}
    if command:
        read = referee.read_command(game.board.ruleset, command)
        with suppress(Refusal):
            values["choices"] = referee.choices(game, read)
        try:
            values["odds"] = referee.odds(game, read)
        except Refusal as refusal:
            values["refusal"] = str(refusal)
    return values
