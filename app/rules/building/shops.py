"""Each game's `Workshop`: the `WORKSHOP` of the module `blank` beside its ruleset."""

from importlib import import_module
from typing import Any

from app.rules.building.workshop import Workshop
from app.rules.games import GAMES, ROSTER

WORKSHOPS: dict[str, Workshop[Any, Any]] = {
    game.id: import_module("..blank", type(game).__module__).WORKSHOP for game in GAMES if game is not ROSTER[0]
}
