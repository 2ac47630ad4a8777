"""Swords, bows and claws."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from app.rules.command import Id, Ring
from app.rules.entries import Shot as Tracer
from app.rules.geometry.plane import ahead, bearing
from app.rules.hawkmoon.skirmish.actions.base import Deed, line, preview
from app.rules.hawkmoon.skirmish.actions.parrying import ask, must_ask
from app.rules.hawkmoon.skirmish.checks import Check, cover, note_defence, skill_check
from app.rules.hawkmoon.skirmish.figures import Figure, enemies, known
from app.rules.hawkmoon.skirmish.firing import VERDICTS
from app.rules.hawkmoon.skirmish.harm import Blow, Peril
from app.rules.hawkmoon.skirmish.paths import Path, go, harmful, way
from app.rules.hawkmoon.skirmish.report import Preview, Report
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting, Weapon
from app.rules.hawkmoon.skirmish.turns import acting, finish_turn, move_left
from app.rules.refusals import Refusal

APPROACHES = (0, 60, -60, 120, -120)
"""Degrees round the target, from the straight way in, at which a charge looks for room."""


@dataclass(frozen=True)
class Stroke:
    figure: Figure
    target: Figure
    weapon: Weapon
    check: Check
    blow: Blow
    charge: Path | None

    @property
    def title(self) -> str:
        verb = "shoots at" if self.weapon.range else "charges" if self.charge else "strikes at"
        return f"{self.figure.name} {verb} {self.target.name}"

    def peril(self, fight: Fight) -> Peril:
        chances = self.check.chances(fight)
        plain = self.blow.peril(fight, self.target, critical=False).times(chances["success"])
        return plain.plus(self.blow.peril(fight, self.target, critical=True).times(chances["critical"]))

    def make(self, play: Fighting) -> None:
        figure = go(play, self.figure, self.charge) if self.charge else self.figure
        report, rolled = Report(), self.check.roll(play, figure)
        report.rolled(rolled.roll)
        critical = rolled.grade == "critical"
        if rolled.passed and self.blow.blade and must_ask(play, self.target):
            ask(play, figure, self.target, self.blow, critical=critical)
        elif rolled.passed:
            self.blow.strike(play, report, self.target, self.blow.save(play, self.target), critical=critical)
        if rolled.grade == "fumble":
            note_defence(play, figure, "Dodge", "Parry")
            report.note(f"{figure.name} is off balance, as if after a Dodge and a parry", house=True)
        shot = Tracer(start=figure.position, end=self.target.position, hit=False) if self.weapon.range else None
        report.tell(play, figure, self.title, VERDICTS[rolled.grade], success=rolled.passed, shot=shot)


def _charge(fight: Fight, figure: Figure, target: Figure) -> Path:
    """To within reach, by a way that goes into no acid."""
    rules = fight.rules
    if figure.within(move_left(fight, figure) + rules.reach, target.position):
        for aside in APPROACHES:
            stand = ahead(
                target.position, bearing(target.position, figure.position) + aside, (rules.room + rules.reach) / 2
            )
            path = way(fight, figure, fight.terrain.nearest(stand))
            if path.goes and target.within(rules.reach, path.end) and not harmful(fight, figure, path):
                return path
    raise Refusal(f"{figure.name} cannot get at {target.name} this round.")


def stroke(fight: Fight, figure: Figure, target: Figure, key: str) -> Stroke:
    rules, charge = fight.rules, None
    if key not in figure.profile.weapons:
        raise Refusal(f"{figure.name} has no such weapon.")
    weapon = rules.weapons[key]
    if weapon.range:
        if not figure.within(weapon.range, target.position):
            raise Refusal(f"{target.name} is beyond the {weapon.range:g} m that a {weapon.name.lower()} carries.")
        if any(enemy.fighter and enemy.within(rules.reach, figure.position) for enemy in enemies(fight, figure)):
            raise Refusal(f"{figure.name} cannot shoot with an enemy in reach.")
    elif not figure.within(rules.reach, target.position):
        charge = _charge(fight, figure, target)
    there = replace(figure, position=charge.end) if charge else figure
    if not fight.terrain.in_sight(there.position, target.position):
        raise Refusal(f"A building hides {target.name}.")
    sheltered = cover(fight, there.position, target, close=not weapon.range)
    check = skill_check(fight, there, weapon.name, figure.profile.weapons[key], sheltered)
    blow = Blow(weapon.damage, blade=not weapon.range, house="weapons" in rules.house)
    return Stroke(figure, target, weapon, check, blow, charge)


def foe(fight: Fight, figure: Figure, key: str) -> Figure:
    target = known(fight, key)
    if target.side == figure.side or not target.standing:
        raise Refusal(f"{target.name} is not an enemy who is still on their feet.")
    return target


class Attack(Deed):
    """Strike or shoot. With a sword, the figure first closes with the target, if its move allows."""

    type: Literal["attack"]
    target: Id
    weapon: Id

    def _plan(self, fight: Fight) -> Stroke:
        figure = acting(fight, self.unit)
        return stroke(fight, figure, foe(fight, figure, self.target), self.weapon)

    def odds(self, game: Fight) -> Preview:
        plan = self._plan(game)
        start, end, peril = plan.figure.position, plan.target.position, plan.peril(game)
        save, armour = plan.blow.save(game, plan.target), plan.blow.armour(game, plan.target)
        hits = plan.check.passes(game) * (1 - save.passes(game) if save else 1)
        guard = f"{save.name} {save.skill}%" if save else "no defence"
        against = f"{plan.weapon.damage} against {guard} and {armour.name.lower()} {armour.stops}".strip() + "."
        choice = "The defender may parry instead." if plan.blow.blade and must_ask(game, plan.target) else ""
        odds = preview(plan.title, plan.check, against, choice, lands=hits, puts_out=peril.out, kills=peril.dead)
        odds["line"] = line(start, end, math.dist(start, end))
        if plan.weapon.range:
            odds["rings"] = [Ring(centre=start, radius=plan.weapon.range, label=f"{plan.weapon.range:g} m")]
        return odds

    def apply(self, play: Fighting) -> None:
        plan = self._plan(play)
        plan.make(play)
        finish_turn(play, plan.figure)
