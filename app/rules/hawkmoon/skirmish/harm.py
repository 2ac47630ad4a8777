"""Wounds, death and madness; and the chance of each."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from app.rules.entries import Result, Roll
from app.rules.hawkmoon.skirmish.checks import Check, defence, note_defence, score_check
from app.rules.hawkmoon.skirmish.figures import Figure, Madness, rider_of
from app.rules.hawkmoon.skirmish.gear import Gear, in_use
from app.rules.hawkmoon.skirmish.report import Report
from app.rules.hawkmoon.skirmish.tables import Armour, Fight, Fighting
from app.rules.hawkmoon.throws import throw, totals

MADNESSES: tuple[Madness, ...] = ("fight", "flight", "freeze")
RAVING = {"fight": "attacks whoever is nearest", "flight": "runs", "freeze": "stands frozen"}


class Peril(NamedTuple):
    """`out` includes `dead`."""

    out: float = 0
    dead: float = 0

    def times(self, chance: float) -> "Peril":
        return Peril(self.out * chance, self.dead * chance)

    def plus(self, other: "Peril") -> "Peril":
        return Peril(self.out + other.out, self.dead + other.dead)


def become(play: Fighting, report: Report, figure: Figure, **changes: Any) -> None:
    """A horse that can no longer be ridden loses its rider, and the other way about."""
    now = replace(figure, **changes)
    play.put(now if now.standing else replace(now, horse=""))
    report.out += figure.able and not now.able
    if not now.able and (rider := rider_of(play, now)):
        play.put(replace(rider, horse=""))
        report.note(f"{rider.name} is unhorsed")


def kill(play: Fighting, report: Report, figure: Figure, how: str) -> None:
    report.results.append(Result(text=f"{figure.name} {how}", track=(figure.hit_points, 0)))
    become(play, report, figure, hit_points=0, condition="dead", madness="")


def jolt(play: Fighting, report: Report, gear: Gear) -> None:
    """A fumble, or a wound to its user."""
    if any(flaw.fragile for flaw in gear.faults) and not gear.item.broken:
        gear = play.put(gear.with_item(broken=True))
        report.note(f"The {gear.name} breaks")
    if any(flaw.eyewear for flaw in gear.faults) and not gear.item.cracked:
        play.put(gear.with_item(cracked=True))
        report.note(f"The eyewear for the {gear.name} cracks")


def major_wound(fight: Fight, figure: Figure) -> int:
    return math.ceil(figure.full * fight.rules.major_wound)


def hurt(play: Fighting, report: Report, figure: Figure, damage: int, *, jolts: bool = True) -> None:
    left = figure.hit_points - damage
    if damage <= 0:
        return report.note(f"{figure.name} is unharmed")
    if left <= 0:
        kill(play, report, figure, f"takes {damage} and dies")
    else:
        major = damage >= major_wound(play, figure)
        text = f"{figure.name} takes {damage}{', a major wound' if major else ''}"
        report.results.append(Result(text=text, track=(figure.hit_points, left)))
        become(play, report, figure, hit_points=left, condition="wounded" if major else figure.condition)
    for gear in in_use(play, figure) if jolts else ():
        jolt(play, report, gear)
    return None


@lru_cache(maxsize=256)
def _at_least(damage: str, armour: str, times: int) -> tuple[float, ...]:
    """The chance that each amount, or more, gets through."""
    through: defaultdict[int, float] = defaultdict(float)
    for stopped, held in totals(armour).items():
        for total, chance in totals(damage).items():
            through[max(0, total * times - stopped)] += chance * held
    tail = [0.0]
    for amount in range(max(through), -1, -1):
        tail.append(tail[-1] + through[amount])
    return tuple(reversed(tail))


@dataclass(frozen=True)
class Blow:
    """Dice of damage. Its victim may Dodge, and parry if it is a blade's."""

    damage: str
    blade: bool = False
    house: bool = False

    def save(self, fight: Fight, figure: Figure) -> Check | None:
        return defence(fight, figure, parry=self.blade)

    def armour(self, fight: Fight, figure: Figure) -> Armour:
        wards = [gear for gear in in_use(fight, figure) if gear.worn]
        if wards:
            return Armour(name=wards[0].name, stops="" if self.blade else wards[0].device.damage)
        return fight.rules.armours[figure.profile.armour]

    def peril(self, fight: Fight, figure: Figure, *, critical: bool) -> Peril:
        stops, times = ("", fight.rules.critical) if critical else (self.armour(fight, figure).stops, 1)
        tail, save = _at_least(self.damage, stops, times), self.save(fight, figure)
        needed = (min(figure.hit_points, major_wound(fight, figure)), figure.hit_points)
        peril = Peril(*(tail[min(amount, len(tail) - 1)] for amount in needed))
        return peril.times(1 - save.passes(fight) if save else 1)

    def roll(self, play: Fighting, report: Report) -> int:
        return report.rolled(throw(play.dice, "Damage", self.damage, house=self.house)) if self.damage else 0

    def land(self, play: Fighting, report: Report, figure: Figure, total: int, *, critical: bool = False) -> None:
        armour = self.armour(play, figure)
        if critical:
            total *= play.rules.critical
        elif armour.stops:
            total -= report.rolled(throw(play.dice, f"{figure.name}: {armour.name}", armour.stops, house=True))
        hurt(play, report, figure, total)

    def strike(self, play: Fighting, report: Report, figure: Figure, save: Check | None, *, critical: bool) -> bool:
        """At one victim. True if the save is made."""
        if escapes(play, report, figure, save):
            return True
        self.land(play, report, figure, self.roll(play, report), critical=critical)
        return False


def escapes(play: Fighting, report: Report, figure: Figure, save: Check | None) -> bool:
    if save is None:
        return False
    rolled = save.roll(play, figure)
    report.rolled(rolled.roll)
    if save.name in ("Dodge", "Parry"):
        note_defence(play, figure, save.name)
    if rolled.passed:
        report.note(f"{figure.name} {'parries' if save.name == 'Parry' else 'dodges'}")
    return rolled.passed


def cold_save(fight: Fight, figure: Figure) -> Check | None:
    if not fight.rules.catalogue.options.cold_spots:
        return defence(fight, figure)
    return score_check(figure, "DEX", fight.rules.dex_save) if figure.standing else None


def mind_save(fight: Fight, figure: Figure) -> Check:
    rules = fight.rules
    if rules.catalogue.options.madness_by_int:
        return score_check(figure, "INT", rules.int_save)
    return score_check(figure, "POW", rules.pow_save, house="pow_save" in rules.house)


def gas_peril(fight: Fight, figure: Figure) -> Peril:
    chances = mind_save(fight, figure).chances(fight)
    dead = 0 if fight.rules.catalogue.options.madness_by_int else chances["fumble"]
    return Peril(chances["failure"] + chances["fumble"], dead)


def gas(play: Fighting, report: Report, figure: Figure) -> None:
    rolled, by_book = mind_save(play, figure).roll(play, figure), play.rules.catalogue.options.madness_by_int
    report.rolled(rolled.roll)
    if rolled.passed:
        report.note(f"{figure.name} resists")
    elif rolled.grade == "fumble" and not by_book:
        kill(play, report, figure, "dies frothing")
    else:
        madden(play, report, replace(figure, gassed=by_book))


def madden(play: Fighting, report: Report, figure: Figure) -> None:
    [face] = play.dice.roll(1, len(MADNESSES))
    madness = MADNESSES[face - 1]
    report.rolled(Roll(label=f"{figure.name}: madness", faces=[face], sides=len(MADNESSES), total=face, result=madness))
    report.note(f"{figure.name} goes mad{f' and {RAVING[madness]}' if figure.fighter and figure.standing else ''}")
    become(play, report, figure, madness=madness)


def recover(play: Fighting, figure: Figure) -> None:
    """By the book, hours after the gas."""
    report, rolled = Report(), score_check(figure, "INT", play.rules.int_recovery).roll(play, figure)
    report.rolled(rolled.roll)
    if rolled.passed:
        play.put(replace(figure, madness="", gassed=False))
    else:
        kill(play, report, replace(figure, gassed=False), "dies frothing")
    report.tell(
        play, figure, f"Hours later: {figure.name}", "recovers" if rolled.passed else "dies", success=rolled.passed
    )
