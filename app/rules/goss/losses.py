"""The arithmetic of taking hits: what a retreat leaves, who loses steps, and where a stack may go."""

import math
from collections import Counter
from collections.abc import Sequence

from app.rules.geometry.hexes import Hex
from app.rules.goss.movement import can_cross
from app.rules.goss.staff import headquarters
from app.rules.goss.tables import Battle, Tables
from app.rules.goss.unit import Unit, seen_enemy

THREAT_RANGE = 3


def after_retreat(tables: Tables, hits: int) -> int:
    """The book's retreat pays for the first hit; the article's leaves it as a step."""
    return math.ceil((hits - 1) / 2) + (not tables.options.retreat)


def fatigue_room(tables: Tables, units: Sequence[Unit]) -> int:
    """What its least tired unit can still take."""
    return tables.fire.most_fatigue - min(unit.fatigue for unit in units)


def share_steps(units: Sequence[Unit], steps: int, first: Sequence[str] = ()) -> Counter[str]:
    """No unit loses a second until all have lost one, and artillery and headquarters lose theirs last.

    Within that, those named in `first` go first, and then the largest.
    """
    order = sorted(units, key=lambda unit: (not unit.fights, unit.id not in first, -unit.steps, unit.order))
    turns = [unit.id for lost in range(max(unit.steps for unit in units)) for unit in order if unit.steps > lost]
    return Counter(turns[:steps])


def retreats(battle: Battle, units: Sequence[Unit]) -> list[Hex]:
    """Best first. Away from the enemy that it sees comes before toward its headquarters."""
    grid, at, side = battle.terrain.grid, units[0].position, units[0].side
    threats = [near for near in grid.within(at, THREAT_RANGE) if seen_enemy(battle, near, side)]

    def safety(place: Hex) -> int:
        return min((grid.distance(place, threat) for threat in threats), default=0)

    ways = [to for to in grid.neighbours(at) if to not in threats and can_cross(battle, units, to)]
    ways = [to for to in ways if safety(to) > safety(at)] or [to for to in ways if safety(to) == safety(at)]
    if home := headquarters(battle, units[0].command):
        ways.sort(key=lambda to: grid.distance(to, home.position))
        ways = [to for to in ways if grid.distance(to, home.position) < grid.distance(at, home.position)] or ways
    return ways
