"""What a move costs, where a group can reach as far as its side knows, and carrying it out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from app.rules.geometry.hexes import Hex
from app.rules.geometry.hexmap import Exit, path_to
from app.rules.goss.sight import look_around
from app.rules.goss.tables import Battle, Battling, Costs, Tables
from app.rules.goss.turn import turn
from app.rules.goss.unit import Unit, enemy_of, seen_enemy, stack
from app.rules.goss.victory import take_ground


def _cost(costs: Costs, mechanised: bool) -> float:
    return costs[mechanised] if len(costs) > mechanised else math.inf


def ground_cost(tables: Tables, way: Exit, mechanised: bool, *, mud: bool = False) -> float:
    """Infinite where the way is barred. A road bridges whatever it crosses, and mud doubles all else."""
    if way.road:
        return _cost(tables.movement.roads[way.road], mechanised)
    water = _cost(tables.movement.waters[way.water], mechanised) if way.water else 0
    return (_cost(tables.terrain[way.terrain].move, mechanised) + water) * (tables.movement.mud if mud else 1)


def can_cross(battle: Battle, units: Sequence[Unit], to: Hex) -> bool:
    ways = [(battle.terrain.exits(unit.position).get(to), unit.counter.mechanised) for unit in units]
    return all(way and ground_cost(battle.rules, way, mechanised) < math.inf for way, mechanised in ways)


def allowance(battle: Battle, unit: Unit) -> int:
    table = battle.rules.movement
    share = unit.worn * (0.5 if unit.dry else 1) * (table.strategic if unit.mode == "strategic" else 1)
    return math.ceil(
        unit.counter.movement * share * (table.exploitation if turn(battle).phase == "exploitation" else 1)
    )


def has_room(battle: Battle, units: Sequence[Unit], at: Hex) -> bool:
    """Two battalions and a company; a company may take a battalion's place, and headquarters take none."""
    together = {unit.id: unit for unit in (*stack(battle, at, units[0].side), *units)}
    sizes = [unit.size for unit in together.values() if unit.counter.role != "headquarters"]
    table = battle.rules.movement
    return len(sizes) <= table.stack_units and sizes.count("battalion") <= table.stack_battalions


def can_step(battle: Battle, units: Sequence[Unit], to: Hex) -> bool:
    return can_cross(battle, units, to) and not seen_enemy(battle, to, units[0].side) and has_room(battle, units, to)


@dataclass(frozen=True)
class Reach:
    """Where a group can go, on what its side can see."""

    costs: dict[Hex, float]
    before: dict[Hex, Hex | None]
    allowance: int

    def path(self, end: Hex) -> list[Hex]:
        return path_to(end, self.before)


def reach(battle: Battle, units: Sequence[Unit], until: Hex | None = None) -> Reach:
    """A group pays each hex's dearest cost out of its smallest allowance, and can always go one hex."""
    tables, side, start = battle.rules, units[0].side, units[0].position
    classes, mud = {unit.counter.mechanised for unit in units}, turn(battle).weather["ground"] == "mud"
    points = min(allowance(battle, unit) for unit in units)
    prepared = [tables.movement.prepared_hexes[unit.counter.mechanised] for unit in units if unit.mode == "prepared"]
    held = cache(lambda at: seen_enemy(battle, at, side) is not None)
    threatened = cache(lambda at: any(map(held, battle.terrain.grid.neighbours(at))))

    def cost(way: Exit) -> float | None:
        if held(way.to):
            return None
        extra = tables.movement.next_to_enemy if threatened(way.to) else (0, 0)
        return max(ground_cost(tables, way, mechanised, mud=mud) + extra[mechanised] for mechanised in classes)

    costs: dict[Hex, float] = {}
    before: dict[Hex, Hex | None] = {}
    for at, spent, previous in battle.terrain.spread([start], points, cost, min(prepared, default=None)):
        costs[at], before[at] = spent, previous
        if at == until:
            break
    for way in battle.terrain.exits(start).values():
        if way.to not in costs and (spent_on_one := cost(way)) is not None and spent_on_one < math.inf:
            costs[way.to], before[way.to] = spent_on_one, start
    del costs[start]
    return Reach(costs, before, points)


def walk(battle: Battle, side: str, path: list[Hex]) -> list[Hex]:
    """As far as it gets: coming next to an enemy that was not seen stops it."""
    enemy, grid = enemy_of(battle, side), battle.terrain.grid
    for place, at in enumerate(path[1:], 2):
        if any(stack(battle, near, enemy) and not seen_enemy(battle, near, side) for near in grid.neighbours(at)):
            return path[:place]
    return path


def relocate(play: Battling, units: Sequence[Unit], to: Hex) -> None:
    for unit in units:
        play.put(replace(play.get(Unit, unit.id), position=to, moved=True, exerted=True, assaulting=None))
    look_around(play, to, *(unit.position for unit in units))
    take_ground(play, to, units[0].side)
    play.reveals()
