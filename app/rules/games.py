"""The list of games: the only place outside a game's own folders that names it."""

from typing import Any

from app.rules.crucible.ruleset import Crucible
from app.rules.goss.ruleset import Goss
from app.rules.hawkmoon.realm.ruleset import HawkmoonRealm
from app.rules.hawkmoon.skirmish.ruleset import Skirmish
from app.rules.refusals import Unknown
from app.rules.ruleset import Ruleset, Scenario
from app.rules.traveller.ruleset import Traveller
from app.rules.traveller.scene.ruleset import BETWEEN_FIGHTS, Scene

ROSTER: tuple[Ruleset[Any, Any], Scenario] = (Scene(), BETWEEN_FIGHTS)
"""Each campaign has one table of this, which keeps its roster."""
GAMES: tuple[Ruleset[Any, Any], ...] = (Traveller(), Crucible(), Goss(), HawkmoonRealm(), Skirmish(), ROSTER[0])
RULESETS: dict[str, Ruleset[Any, Any]] = {ruleset.id: ruleset for ruleset in GAMES}


def scenarios() -> list[tuple[Ruleset[Any, Any], Scenario]]:
    return [(ruleset, scenario) for ruleset in RULESETS.values() for scenario in ruleset.scenarios]


def find_scenario(key: str) -> tuple[Ruleset[Any, Any], Scenario]:
    for ruleset, scenario in scenarios():
        if scenario.id == key:
            return ruleset, scenario
    raise Unknown(f"There is no such scenario. There are: {', '.join(each.id for _, each in scenarios())}.")
