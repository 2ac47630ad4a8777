"""The DRM of a target hex."""

from collections.abc import Sequence
from dataclasses import replace

from app.rules.entries import Modifier, modifier, nonzero
from app.rules.geometry.hexes import Hex
from app.rules.goss.assault import Assault
from app.rules.goss.tables import Battle
from app.rules.goss.turn import turn
from app.rules.goss.unit import Unit, enemy_of, seen_enemy, stack
from app.rules.goss.works import cover


def occupants(battle: Battle, at: Hex, firer: str) -> list[Unit]:
    """The enemy's alone. Both sides learn the DRM, so the firer's own under stray bombs must not count in it."""
    return ashore(battle, at, enemy_of(battle, firer))


def ashore(battle: Battle, at: Hex, side: str) -> list[Unit]:
    return [unit for unit in stack(battle, at, side) if unit.counter.role != "ship"]


def true_drms(battle: Battle, at: Hex, firer: str, spotter: Unit | None) -> list[Modifier]:
    return _drms(battle, at, occupants(battle, at, firer), None, spotter)


def assumed_drms(battle: Battle, at: Hex, firer: str, spotter: Unit | None) -> list[Modifier]:
    """As if the top counter were all that is there, in Tactical mode."""
    top = seen_enemy(battle, at, firer)
    marked = next((each.position for each in battle.all(Assault) if at in each.origins), None)
    return _drms(battle, at, [replace(top, mode="tactical", assaulting=marked)] if top else [], firer, spotter)


def _drms(battle: Battle, at: Hex, units: Sequence[Unit], known_to: str | None, spotter: Unit | None) -> list[Modifier]:
    table, heights = battle.rules.fire, battle.terrain.vantage
    steps = sum(unit.steps for unit in units)
    density = next(row.drm for row in table.density if row.up_to is None or steps <= row.up_to)
    others = {
        "vantage": spotter is not None and heights.get(spotter.position, 0) > heights.get(at, 0),
        "night": turn(battle).time == "Night",
        "unobserved": spotter is None,
        "strategic": any(unit.mode == "strategic" for unit in units),
    }
    return [
        *_protection(battle, at, units, known_to),
        *nonzero(modifier("Density", density)),
        *(table.drms[key] for key, applies in others.items() if applies),
    ]


def _protection(battle: Battle, at: Hex, units: Sequence[Unit], known_to: str | None) -> list[Modifier]:
    tables, kind = battle.rules, battle.terrain.kind(at)
    terrain, works = modifier(kind.capitalize(), tables.terrain[kind].drm), cover(battle, at, known_to)
    ground = nonzero(terrain, modifier(works[1].name, works[1].drm) if works else None)
    if any(unit.assaulting or unit.mode == "strategic" for unit in units):
        ground = []
    armoured = [unit.counter.armoured for unit in units if unit.fights]
    armour = [tables.fire.drms["pure" if all(armoured) else "mixed"]] if any(armoured) else []
    if not tables.options.drm_stacking:
        return ground + armour
    if works and works[0] == "fort":
        ground = [each for each in ground if each is not terrain]
    if armour and all(armoured):
        return _best(ground, 1) + armour
    return _best(ground + armour, 2)


def _best(modifiers: list[Modifier], count: int) -> list[Modifier]:
    return sorted(modifiers, key=lambda each: each["value"])[:count]
