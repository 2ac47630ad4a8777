"""The exact odds of phases 5b to 5d."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from app.rules.crucible.cards import Facing, Weapon
from app.rules.crucible.sight import cover, facing_struck
from app.rules.crucible.tables import FATAL, Battle, Rules
from app.rules.crucible.trials import Trial
from app.rules.crucible.unit import Unit, card_of
from app.rules.dice.sums import at_least
from app.rules.entries import Chance, Modifier, modifier, net, nonzero
from app.rules.geometry.plane import Point

D6 = range(1, 7)
Effect = Literal["hit", "harmed", "destroyed", "blows_up"]


@dataclass(frozen=True, kw_only=True)
class Salvo:
    """One weapon's shots at one TU: what both the odds and the dice work from."""

    weapon: Weapon
    shots: int
    trial: Trial
    firepower: Modifier
    facing: Facing
    defence: list[Modifier]
    stopped_on: int | None
    """By strip mines."""


def defence_of(game: Battle, target: Unit, facing: Facing) -> Modifier:
    card = card_of(game, target)
    facing, name = ("front", "Defence") if target.infantry else (facing, f"{facing.title()} defence")
    return modifier(name, card.defence[facing], house=facing not in card.published)


def against(defence: list[Modifier]) -> list[Modifier]:
    """As the attacker sees it."""
    return [each | {"value": -each["value"]} for each in defence]


def salvo(game: Battle, weapon: Weapon, trial: Trial, origin: Point | None, target: Unit, shots: int = 0) -> Salvo:
    """With no origin, it comes from above."""
    facing = facing_struck(target, origin) if origin else "top"
    against = "infantry" if target.infantry else "vehicles"
    mined = weapon.kind == "buzzbomb" and card_of(game, target).strip_mines
    return Salvo(
        weapon=weapon,
        shots=shots or weapon.shots,
        trial=trial,
        firepower=modifier("Fire Power", getattr(weapon, against), house=against not in weapon.published),
        facing=facing,
        defence=[defence_of(game, target, facing), *nonzero(cover(game, target, origin))],
        stopped_on=game.rules.mines.roll if mined else None,
    )


def damage_chances(rules: Rules, overkill: int) -> dict[Effect, float]:
    harms = [rules.harm(face + overkill) for face in D6]
    return {"harmed": 1, "destroyed": sum(each in FATAL for each in harms) / 6, "blows_up": harms.count("blows_up") / 6}


def hit_chances(rules: Rules, firepower: int, defence: int, *, infantry: bool) -> dict[Effect, float]:
    """Of one hit."""
    margins = [face + firepower - defence for face in D6 if face + firepower >= defence]
    if infantry:
        return {"harmed": 1, "destroyed": len(margins) / 6}
    found: defaultdict[Effect, float] = defaultdict(float)
    for margin in margins:
        for effect, chance in damage_chances(rules, margin * rules.options.overkill).items():
            found[effect] += chance / 6
    return found


def any_of(tries: Iterable[dict[Effect, float]]) -> dict[Effect, float]:
    """That at least one of several independent tries has each effect."""
    tries = list(tries)
    return {effect: 1 - math.prod(1 - each.get(effect, 0) for each in tries) for effect in get_args(Effect)}


def fire_chances(rules: Rules, salvos: Iterable[Salvo], *, infantry: bool) -> dict[Effect, float]:
    shots = []
    for each in salvos:
        hit = each.trial.chance(rules)
        lands = hit * (1 - at_least(each.stopped_on, 1) if each.stopped_on else 1)
        after = hit_chances(rules, each.firepower["value"], net(each.defence), infantry=infantry)
        shot = {effect: lands * chance for effect, chance in after.items()}
        shot["hit"] = hit
        shots += [shot] * each.shots
    return any_of(shots)


def listed(chances: dict[Effect, float], *, infantry: bool) -> list[Chance]:
    if infantry:
        return [
            Chance(label="suppressed or worse", chance=chances["harmed"]),
            Chance(label="removed", chance=chances["destroyed"]),
        ]
    labels: dict[Effect, str] = {"hit": "hit", "harmed": "damaged", "destroyed": "destroyed", "blows_up": "blows up"}
    return [Chance(label=label, chance=chances[effect]) for effect, label in labels.items()]
