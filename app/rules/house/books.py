"""Every `Rulebook`: those in the module `rulebook` beside each game's ruleset."""

from importlib import import_module

from app.rules.games import GAMES, ROSTER
from app.rules.house.rulebook import Rulebook

_MODULES = [import_module("..rulebook", type(game).__module__) for game in GAMES if game is not ROSTER[0]]
RULEBOOKS = {each.id: each for module in _MODULES for each in vars(module).values() if isinstance(each, Rulebook)}
