"""The firing solution: one list of named modifiers, which both the odds and the roll use."""

import math
from collections import defaultdict
from dataclasses import dataclass

from app.rules.dice.sums import at_least, chances
from app.rules.entries import Chance, Modifier, modifier, net, nonzero
from app.rules.geometry.plane import Point, bearing, turn
from app.rules.refusals import Refusal
from app.rules.traveller.chain import chain_dms
from app.rules.traveller.checks import chance, damage_dm, skill_dms
from app.rules.traveller.crew import Crew
from app.rules.traveller.damage import stripped_by
from app.rules.traveller.design import Facing, Weapon
from app.rules.traveller.tables import Band, Fight, Tables
from app.rules.traveller.vehicle import Vehicle

ARCS: dict[Facing, int] = {"front": 0, "right": 90, "rear": 180, "left": 270}


def facing_struck(target: Vehicle, origin: Point) -> Facing:
    """Four arcs of 90°. On the line between two, the front or the rear is struck."""
    angle = turn(target.heading, bearing(target.position, origin))
    return "front" if abs(angle) <= 45 else "rear" if abs(angle) >= 135 else "right" if angle > 0 else "left"


@dataclass(frozen=True, kw_only=True)
class Solution:
    facing: Facing
    shared: list[Modifier]
    weapons: dict[str, list[Modifier]]
    """Each weapon's own DMs, in the order of resolving: the secondary first, the main gun last."""


def solve(fight: Fight, crew: Crew, vehicle: Vehicle, target: Vehicle, weapons: list[str]) -> Solution:
    tables = fight.rules
    band = tables.band(math.dist(vehicle.position, target.position))
    linked = [key for key in vehicle.design.weapons if key in weapons]
    shared = skill_dms(fight, crew, [vehicle.design.weapons[linked[0]].skill], "DEX") + chain_dms(fight, crew, "attack")
    if vehicle.scan is not None:
        shared.append(modifier("Scan for Trouble", vehicle.scan))
    shared += nonzero(
        tables.dm("aim", crew.aim),
        tables.dm("moving", vehicle.moving),
        modifier("Own evasive action", -vehicle.evasion),
        modifier("Target's evasive action", -target.evasion),
    )
    own = {key: _weapon_dms(vehicle, key, band) for key in reversed(linked)}
    return Solution(facing=facing_struck(target, vehicle.position), shared=shared, weapons=own)


def _weapon_dms(vehicle: Vehicle, key: str, band: Band) -> list[Modifier]:
    weapon = vehicle.design.weapons[key]
    if band.name not in weapon.range:
        raise Refusal(f"The {weapon.name.lower()} does not reach {band.name} range.")
    at_range = modifier(f"{band.name} range", weapon.range[band.name], house=band.name not in weapon.published)
    return [at_range, *nonzero(damage_dm(vehicle, key))]


def attack_chances(tables: Tables, vehicle: Vehicle, target: Vehicle, solution: Solution) -> list[Chance]:
    """For each weapon, main gun first: that it hits, and that it hits and gets through.

    A secondary's own Armour hits are left out. They need it to get through, and then a main gun always does too.
    """
    through: defaultdict[str, float] = defaultdict(float)
    for total, weight in chances(2).items():
        armour = target.armour[solution.facing]
        for key, own in solution.weapons.items():
            weapon = vehicle.design.weapons[key]
            effect = total + net(solution.shared + own) - tables.success
            if effect >= 0:
                through[key] += weight * _penetrates(tables, weapon, effect, armour)
                if not tables.options.strip_after_linked_attack:
                    armour = max(0, armour - stripped_by(tables, weapon))
    return [
        each
        for key, own in reversed(solution.weapons.items())
        for each in (
            Chance(label=f"{vehicle.design.weapons[key].name} hits", chance=chance(tables, solution.shared + own)),
            Chance(label="and gets through", chance=through[key]),
        )
    ]


def _penetrates(tables: Tables, weapon: Weapon, effect: int, armour: int) -> float:
    bonus = weapon.bonus + (effect if tables.options.effect_adds_damage else 0)
    return at_least(armour + 1 - bonus, weapon.dice)
