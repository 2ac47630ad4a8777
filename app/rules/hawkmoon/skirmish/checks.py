"""Every percentile roll of a fight. The odds and the dice both start from a `Check`."""

import math
from dataclasses import dataclass

from app.rules.entries import Modifier, modifier, net, nonzero
from app.rules.geometry.plane import Point
from app.rules.hand.rulings import ruled, spend
from app.rules.hawkmoon.d100 import Grade, Rolled
from app.rules.hawkmoon.skirmish.field import Area, Gate
from app.rules.hawkmoon.skirmish.figures import Figure, enemies
from app.rules.hawkmoon.skirmish.gear import Gear, at_hand, in_use
from app.rules.hawkmoon.skirmish.ground import crossings
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting, Score
from app.rules.hawkmoon.skirmish.turns import amend, orders, pace, turn


@dataclass(frozen=True)
class Check:
    name: str
    modifiers: list[Modifier]
    """The skill itself comes first."""

    @property
    def skill(self) -> int:
        return net(self.modifiers)

    def chances(self, fight: Fight) -> dict[Grade, float]:
        return fight.rules.catalogue.d100.chances(self.skill)

    def passes(self, fight: Fight) -> float:
        return fight.rules.catalogue.d100.passes(self.skill)

    def roll(self, play: Fighting, who: Figure) -> Rolled:
        spend(play, self.modifiers)
        rolled = play.rules.catalogue.d100.roll(play.dice, self.name, self.skill)
        rolled.roll.update({"label": f"{who.name}: {self.name}", "modifiers": self.modifiers})
        return rolled


def deafened(fight: Fight, figure: Figure) -> bool:
    """The headgear that goes with a Sonic Lance keeps out any shriek."""
    return any(gear.device.effect == "sonic" and gear.device.kind == "lance" for gear in in_use(fight, figure))


def skill_check(fight: Fight, figure: Figure, name: str, skill: int, *more: Modifier | None) -> Check:
    shriek = any(area.effect == "sonic" and area.holds(figure.position) for area in fight.all(Area))
    din = fight.rules.modifier("In the shriek", "sonic") if shriek and not deafened(fight, figure) else None
    return Check(
        name,
        [
            modifier(name, skill, house="profiles" in fight.rules.house),
            *nonzero(din, *more, *ruled(fight, figure.side, figure.id)),
        ],
    )


def device_check(fight: Fight, figure: Figure, gear: Gear, *more: Modifier | None) -> Check:
    flaws = [modifier(flaw.name, flaw.skill, house=flaw.house) for flaw in gear.faults]
    return skill_check(fight, figure, "Device skill", figure.profile.devices, *flaws, *more)


def score_check(figure: Figure, score: Score, times: int, *, house: bool = False) -> Check:
    name = f"{score} × {times}"
    return Check(name, [modifier(name, figure.profile.scores[score] * times, house=house)])


def cover(fight: Fight, start: Point, target: Figure, *, close: bool = False) -> Modifier | None:
    walls = (*fight.terrain.walls, *sorted(gate.ends for gate in fight.all(Gate) if not gate.open))
    behind = crossings(walls, target.position, start)
    if behind and behind[0] <= fight.rules.cover_depth:
        return fight.rules.modifier("Behind a wall", "cover")
    woods = not close and math.dist(start, target.position) and fight.terrain.inside("woods", target.position)
    return fight.rules.modifier("In woods", "cover") if woods else None


def defences(fight: Fight, figure: Figure, *, parry: bool) -> list[Check]:
    """Dodge and, against a blade, parry: the better first, or else parry. The fallen and the frozen have none."""
    if not figure.standing or figure.madness == "freeze":
        return []
    worn = {flaw.name: flaw for gear in in_use(fight, figure) for flaw in gear.faults if flaw.defence}
    headgear = [modifier(flaw.name, flaw.defence, house=flaw.house) for flaw in worn.values()]

    def check(name: str, skill: int) -> Check:
        tried = turn(fight).defended.get(f"{name} {figure.id}", 0)
        again = fight.rules.modifier("Tried already this round", "further_defence", tried)
        return skill_check(fight, figure, name, skill, again, *headgear)

    ways = [*([check("Parry", figure.profile.parry)] if parry else []), check("Dodge", figure.profile.dodge)]
    return sorted((way for way in ways if way.skill > 0), key=lambda way: -way.skill)


def _may_shoot(fight: Fight, enemy: Figure, figure: Figure) -> bool:
    """By the catalogue's ranges, since flaws and ammunition are their owner's secret."""
    ranges = [fight.rules.weapons[key].range for key in enemy.profile.weapons]
    ranges += [gear.device.range for gear in at_hand(fight, enemy) if gear.device.weapon and not gear.item.broken]
    return any(metres and figure.within(metres + pace(fight, enemy), enemy.position) for metres in ranges)


def torn(fight: Fight, figure: Figure) -> bool:
    """A Dodge is its safer defence against a blade, but someone who has yet to act this round could shoot at it."""
    if not figure.able or [way.name for way in defences(fight, figure, parry=True)] != ["Dodge", "Parry"]:
        return False
    acted = (*turn(fight).done, turn(fight).up)
    return any(
        each.able and each.id not in acted and _may_shoot(fight, each, figure) for each in enemies(fight, figure)
    )


def defence(fight: Fight, figure: Figure, *, parry: bool = False) -> Check | None:
    """The best that it has, unless its side's standing order is to keep the Dodge for a shot."""
    ways = defences(fight, figure, parry=parry)
    if parry and orders(fight).guard(figure.side) == "parry" and torn(fight, figure):
        return ways[-1]
    return ways[0] if ways else None


def note_defence(play: Fighting, figure: Figure, *ways: str) -> None:
    tried = turn(play).defended
    amend(play, defended=tried | {f"{way} {figure.id}": tried.get(f"{way} {figure.id}", 0) + 1 for way in ways})
