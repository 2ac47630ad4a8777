"""The firing solution: one list of named modifiers, which both the odds and the roll use."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from app.rules.dice.sums import at_least, chances
from app.rules.entries import Chance, Modifier, modifier, net, nonzero
from app.rules.geometry.plane import Point, arc
from app.rules.refusals import Refusal
from app.rules.traveller.chain import chain_dms
from app.rules.traveller.character import characteristic_dm
from app.rules.traveller.checks import chance, damage_dm, skill_dms
from app.rules.traveller.crew import Crew
from app.rules.traveller.damage import GRAZE, stripped_by
from app.rules.traveller.design import Facing, Weapon
from app.rules.traveller.sight import view_dms
from app.rules.traveller.tables import Fight, Tables
from app.rules.traveller.units import Figure, Unit, Vehicle

Mode = Literal["single", "burst", "auto"]
ARCS: dict[Facing, int] = {"front": 0, "right": 90, "rear": 180, "left": 270}
RUN = 10
"""Metres for each step of the penalty on hitting a runner."""


def facing_struck(target: Unit, origin: Point) -> Facing:
    return arc(target.position, target.heading, origin)


@dataclass(frozen=True, kw_only=True)
class Solution:
    facing: Facing
    shared: list[Modifier]
    weapons: dict[str, list[Modifier]]
    """Each weapon's own DMs, in the order of resolving: the secondary first, the main gun last."""
    arms: dict[str, Weapon]
    burst: int = 0
    """Added to the damage."""
    attacks: int = 1

    @property
    def main(self) -> str:
        return list(self.weapons)[-1]


def armament(crew: Crew, unit: Unit) -> dict[str, Weapon]:
    return unit.design.weapons if isinstance(unit, Vehicle) else crew.weapons


def rounds_used(tables: Tables, weapon: Weapon, mode: Mode) -> int:
    return {"single": 1, "burst": weapon.auto, "auto": weapon.auto * tables.auto_ammunition}[mode]


def range_dm(tables: Tables, weapon: Weapon, metres: float, band: str | None = None) -> Modifier:
    band = band or tables.band(metres, personal=weapon.reach is not None).name
    dms = tables.classes[weapon.reach] if weapon.reach else weapon.range
    if band not in dms:
        raise Refusal(f"The {weapon.name.lower()} cannot be used at {band} range.")
    return modifier(f"{band} range", dms[band], house=not weapon.reach and band not in weapon.published)


def solve(fight: Fight, crew: Crew, shooter: Unit, target: Unit, keys: list[str], mode: Mode = "single") -> Solution:
    tables, metres = fight.rules, math.dist(shooter.position, target.position)
    arms = {key: weapon for key, weapon in armament(crew, shooter).items() if key in keys}
    main = next(iter(arms.values()))
    scores = {name: characteristic_dm(crew.characteristics[name]) for name in ("DEX", "STR")}
    shared = skill_dms(
        fight, crew, [main.skill], max(scores, key=scores.__getitem__) if main.reach == "melee" else "DEX"
    )
    if mode == "auto" and shared[0]["value"] > tables.auto_skill:
        shared[0] = modifier(f"{shared[0]['name']}, on full auto", tables.auto_skill)
    shared += chain_dms(fight, crew, "attack") + nonzero(tables.dm("aim", crew.aim))
    if isinstance(shooter, Vehicle):
        shared += [modifier("Scan for Trouble", shooter.scan)] if shooter.scan is not None else []
        shared += nonzero(tables.dm("moving", shooter.moving), modifier("Own evasive action", -shooter.evasion))
    if isinstance(target, Vehicle):
        shared += nonzero(modifier("Target's evasive action", -target.evasion))
    elif isinstance(target, Figure):
        far = metres > (tables.personal_bands[2].up_to or 0)
        shared += nonzero(
            tables.dm("running", int(target.ran // RUN)), tables.dm("prone", far and target.stance == "prone")
        )
    shared += view_dms(fight, crew, shooter, target)
    from_above = isinstance(shooter, Figure) and shooter.stance == "upstairs"
    return Solution(
        facing="top" if from_above else facing_struck(target, shooter.position),
        shared=shared,
        weapons={
            key: [
                range_dm(tables, arms[key], metres),
                *nonzero(damage_dm(shooter, key) if isinstance(shooter, Vehicle) else None),
            ]
            for key in reversed(arms)
        },
        arms=arms,
        burst=main.auto * (mode == "burst"),
        attacks=main.auto // 2 if mode == "auto" else 1,
    )


def protection(fight: Fight, target: Unit, facing: Facing) -> int:
    if isinstance(target, Vehicle):
        return target.armour[facing]
    return fight.rules.armours[fight.get(Crew, getattr(target, "crew", "")).armour]


def attack_chances(fight: Fight, target: Unit, solution: Solution) -> list[Chance]:
    """For each weapon, main gun first: that it hits, and that it hits and gets through. On full auto, for the first.

    A secondary's own Armour hits are left out. They need it to get through, and then a main gun always does too.
    """
    tables, on_foot = fight.rules, isinstance(target, Figure)
    through: defaultdict[str, float] = defaultdict(float)
    for total, weight in chances(2).items():
        armour = protection(fight, target, solution.facing)
        for key, own in solution.weapons.items():
            weapon, effect = solution.arms[key], total + net(solution.shared + own) - tables.success
            if effect < 0:
                continue
            bonus = weapon.bonus + solution.burst + effect * (on_foot or tables.options.effect_adds_damage)
            through[key] += weight * (1 if on_foot and effect >= GRAZE else at_least(armour + 1 - bonus, weapon.dice))
            if not (on_foot or tables.options.strip_after_linked_attack):
                armour = max(0, armour - stripped_by(tables, weapon))
    return [
        each
        for key, own in reversed(solution.weapons.items())
        for each in (
            Chance(label=f"{solution.arms[key].name} hits", chance=chance(tables, solution.shared + own)),
            Chance(label="and wounds" if on_foot else "and gets through", chance=through[key]),
        )
    ]
