"""Tracing supply: from unit to headquarters, from headquarters up the chain, and on to a source."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache

from app.rules.command import Route
from app.rules.entries import Event, counted
from app.rules.geometry.hexes import Hex
from app.rules.geometry.hexmap import Exit, path_to
from app.rules.goss.movement import ground_cost
from app.rules.goss.staff import Formation, headquarters, staff
from app.rules.goss.tables import Battle, Battling
from app.rules.goss.unit import Supply, Unit, enemy_of, in_order, names, seen_enemy, stack

WORST: tuple[Supply, ...] = ("in", "extended", "out")


@dataclass(frozen=True)
class Line:
    supply: Supply
    """Over the whole way back."""
    path: list[Hex]
    """Of this leg, from its supplier. Empty where there is none."""
    supplier: str | None


def _supplier(battle: Battle, unit: Unit) -> Unit | None:
    """None for one that draws straight from a source."""
    formation = battle.get(Formation, unit.formation).parent if unit.counter.role == "headquarters" else unit.command
    return headquarters(battle, formation) if formation else None


def trace(battle: Battle, side: str, units: Iterable[Unit], *, as_known: bool) -> dict[str, Line]:
    """For those units and the headquarters above them. `as_known` ignores enemies that the side does not see."""
    enemy = enemy_of(battle, side)
    blocked = cache(lambda at: bool(seen_enemy(battle, at, side) if as_known else stack(battle, at, enemy)))
    legs: defaultdict[tuple[str | None, bool], dict[str, Unit]] = defaultdict(dict)
    waiting = [unit for unit in units if unit.counter.role != "ship"]
    while waiting:
        unit = waiting.pop()
        supplier = _supplier(battle, unit)
        leg = legs[supplier.id if supplier else None, unit.counter.role == "headquarters"]
        if supplier and not leg:
            waiting.append(supplier)
        leg[unit.id] = unit
    lines: dict[str, Line] = {}
    for (key, by_truck), drawing in legs.items():
        starts = [battle.get(Unit, key).position] if key else staff(battle, side).sources
        lines |= _leg(battle, key, starts, drawing.values(), blocked, by_truck=by_truck)

    def whole_way(line: Line) -> Supply:
        return max(line.supply, whole_way(lines[line.supplier]), key=WORST.index) if line.supplier else line.supply

    return {key: replace(line, supply=whole_way(line)) for key, line in lines.items()}


def _leg(
    battle: Battle,
    supplier: str | None,
    starts: Iterable[Hex],
    units: Collection[Unit],
    blocked: Callable[[Hex], bool],
    *,
    by_truck: bool,
) -> dict[str, Line]:
    """Between headquarters it goes at mechanised costs, and the last leg at foot costs."""
    table = battle.rules.supply
    normal = table.between_headquarters if by_truck else table.to_headquarters

    def cost(way: Exit) -> float | None:
        return None if blocked(way.to) else ground_cost(battle.rules, way, by_truck)

    wanted = {unit.position for unit in units}
    before: dict[Hex, Hex | None] = {}
    found: dict[Hex, Line] = {}
    open_starts = [start for start in starts if not blocked(start)]
    for at, spent, before[at] in battle.terrain.spread(open_starts, normal + normal / table.extended, cost):
        if at in wanted:
            found[at] = Line("in" if spent <= normal else "extended", path_to(at, before), supplier)
            if len(found) == len(wanted):
                break
    return {unit.id: found.get(unit.position, Line("out", [], supplier)) for unit in units}


def check_supply(play: Battling, side: str) -> None:
    """As its player turn begins. Out of supply, guns are depleted and only Tactical mode is allowed."""
    cut_off = []
    for key, line in trace(play, side, play.filed(Unit, f"side {side}"), as_known=False).items():
        unit = play.get(Unit, key)
        if line.supply == "out" and unit.supply != "out":
            cut_off.append(play.put(replace(unit, supply="out", mode="tactical", depleted=unit.depletes)))
        elif line.supply != unit.supply:
            play.put(replace(unit, supply=line.supply))
    if cut_off:
        who = names(in_order(cut_off)) if len(cut_off) < 5 else counted(len(cut_off), "unit")
        places = sorted({unit.position for unit in cut_off})
        play.log(Event(kind="contact", text=f"Out of supply: {who}.", side=side, places=places), [side])


def supply_routes(battle: Battle, at: Hex | None) -> list[Route]:
    """Of the units in one hex, or of all. Drawn from what the side sees, so a hidden enemy may yet cut one."""
    routes = []
    for side in filter(battle.actor.plays, battle.sides):
        units = stack(battle, battle.terrain.grid.spot(at), side) if at else battle.filed(Unit, f"side {side}")
        lines = trace(battle, side, units, as_known=True)
        for unit in in_order(battle.get(Unit, key) for key in lines):
            line = lines[unit.id]
            routes.append(Route(unit=unit.id, state=line.supply, path=line.path or [unit.position]))
    return routes
