"""Who may spot, the capacity that they give, and which guns may fire."""

from collections.abc import Sequence

from app.rules.entries import counted
from app.rules.geometry.hexes import Hex
from app.rules.goss.sight import can_see, furthest_sight
from app.rules.goss.staff import Formation, chain
from app.rules.goss.tables import Battle, Capacity
from app.rules.goss.unit import Unit, in_order, stack
from app.rules.goss.works import is_fortified
from app.rules.refusals import Refusal

LIGHT, MEDIUM, HEAVY = range(3)


def level(battle: Battle, spotter: Unit | None) -> int:
    if spotter is None:
        return LIGHT
    fortified = is_fortified(battle, spotter.position)
    if spotter.size == "company":
        return MEDIUM if fortified else LIGHT
    return HEAVY if fortified or spotter.mode == "prepared" else MEDIUM


def capacity(battle: Battle, spotter: Unit | None) -> Capacity:
    return battle.rules.fire.capacities[level(battle, spotter)]


def most_guns(battle: Battle, spotter: Unit | None, nation: str, at_level: int | None = None) -> int:
    """A mixed group goes by the spotter's nation, and a vantage point adds one."""
    row = battle.rules.fire.capacities[level(battle, spotter) if at_level is None else at_level]
    if spotter is None:
        return row.guns[nation]
    return row.guns[spotter.nation] + (spotter.position in battle.terrain.vantage)


def check_spotter(battle: Battle, spotter: Unit, target: Hex) -> None:
    if not spotter.fights:
        raise Refusal(f"{spotter.name} is not a fighting unit, and cannot spot.")
    if not can_see(battle, spotter.position, target):
        raise Refusal(f"{spotter.name} cannot see {target}.")
    most = battle.rules.sight.hexes_a_phase[spotter.size]
    if target not in spotter.spotted and len(spotter.spotted) >= most:
        raise Refusal(f"{spotter.name} has spotted for all that a {spotter.size} can in a phase.")


def watchers(battle: Battle, side: str, target: Hex) -> list[Unit]:
    """The side's fighting units that see the hex, best first."""
    near = battle.terrain.grid.within(target, furthest_sight(battle))
    seeing = [unit for at in near for unit in stack(battle, at, side) if unit.fights and can_see(battle, at, target)]
    heights = battle.terrain.vantage
    return sorted(in_order(seeing), key=lambda unit: (-level(battle, unit), -heights.get(unit.position, 0)))


def check_gun(battle: Battle, gun: Unit, target: Hex) -> None:
    """Ships too."""
    distance = battle.terrain.grid.distance(gun.position, target)
    if not gun.counter.barrage:
        raise Refusal(f"{gun.name} has no barrage factor.")
    if distance > gun.counter.range:
        raise Refusal(f"{gun.name} is {distance} hexes away, and its range is {gun.counter.range}.")
    if gun.mode == "strategic":
        raise Refusal(f"{gun.name} is in Strategic mode.")
    if not gun.points:
        why = "is depleted" if gun.depleted else "is at fatigue 2" if gun.fatigue > 1 else "has fired this phase"
        raise Refusal(f"{gun.name} {why}.")


def check_group(battle: Battle, spotter: Unit | None, guns: Sequence[Unit]) -> None:
    """A group small enough for a Light mission may be any guns at all."""
    counted_guns = [gun for gun in guns if gun.depletes]
    if not counted_guns or len(counted_guns) <= most_guns(battle, spotter, counted_guns[0].nation, LIGHT):
        return
    most = most_guns(battle, spotter, counted_guns[0].nation)
    if spotter is None or len(counted_guns) > most:
        raise Refusal(f"A {capacity(battle, spotter).name} mission takes {counted(most, 'gun')} at most.")
    formation = battle.get(Formation, spotter.command)
    for gun in counted_guns:
        if not answers_to(battle, gun, formation.id):
            raise Refusal(f"{gun.name} is neither with {formation.name} nor an asset of its corps or army.")
    if not any(gun.formation == formation.id for gun in counted_guns):
        raise Refusal(f"More than a Light mission needs one of {formation.name}'s own guns.")


def answers_to(battle: Battle, gun: Unit, formation: str) -> bool:
    return any(link.id in (gun.formation, gun.command) for link in chain(battle, formation))


def check_ships(battle: Battle, spotter: Unit | None, ships: Sequence[Unit]) -> None:
    row = capacity(battle, spotter)
    too_big = row.destroyers_only and not all(ship.counter.destroyer for ship in ships)
    if too_big or sum(ship.counter.berths for ship in ships) > row.ships:
        limit = counted(row.ships, "destroyer" if row.destroyers_only else "ship")
        rule = "" if row.destroyers_only else "; a battleship or monitor counts as both"
        raise Refusal(f"At {row.name} capacity a hex takes {limit}{rule}.")
