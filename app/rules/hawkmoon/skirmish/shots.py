"""A cannon's or a lance's shot before any die is rolled: the ground that it covers, who is on it, and their chances."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from app.rules.command import Ring, Sector
from app.rules.geometry.plane import Point, ahead, bearing, turn
from app.rules.hawkmoon.catalogue import Device
from app.rules.hawkmoon.skirmish.checks import Check, cover, device_check
from app.rules.hawkmoon.skirmish.field import Shape
from app.rules.hawkmoon.skirmish.figures import Figure, nearest_first, on_field
from app.rules.hawkmoon.skirmish.gear import Cannon, Gear, where
from app.rules.hawkmoon.skirmish.harm import Blow, Peril, cold_save, gas_peril, mind_save
from app.rules.hawkmoon.skirmish.tables import Fight
from app.rules.hawkmoon.throws import totals

GOLDEN_ANGLE = 137.5


def covers_ground(device: Device) -> bool:
    """It is aimed at a place, and not at a figure."""
    return bool(device.radius or device.spray)


def freezes(device: Device) -> bool:
    return device.effect == "cold" and not device.damage


@dataclass(frozen=True)
class Shot:
    fight: Fight
    user: Figure
    gear: Gear
    aim: Point
    target: Figure | None = None

    @property
    def device(self) -> Device:
        return self.gear.device

    @cached_property
    def muzzle(self) -> Point:
        return where(self.fight, self.gear)

    @property
    def blow(self) -> Blow:
        return Blow(self.device.damage, house="damage" in self.device.house)

    @cached_property
    def check(self) -> Check:
        return device_check(
            self.fight, self.user, self.gear, cover(self.fight, self.muzzle, self.target) if self.target else None
        )

    @property
    def splash(self) -> int:
        """In percent, counting this shot."""
        return min(100, self.device.splash * (self.gear.item.shots + 1))

    @cached_property
    def spots(self) -> list[Point]:
        """By the book. The first is where it is aimed, and the rest spiral out to fill the area."""
        if not (freezes(self.device) and self.device.count and self.fight.rules.catalogue.options.cold_spots):
            return []
        most, span = max(totals(self.device.count)), max(0, self.device.radius - self.fight.rules.spot_radius)
        return [ahead(self.aim, GOLDEN_ANGLE * n, span * math.sqrt(n / max(1, most - 1))) for n in range(most)]

    @property
    def cone(self) -> Sector:
        heading = bearing(self.muzzle, self.aim)
        return Sector(centre=self.muzzle, radius=self.gear.range, heading=heading, width=self.device.spray)

    def shape(self, count: int | None = None) -> Shape:
        shape, size = Shape(effect=self.device.effect, circles=[]), self.fight.rules.spot_radius
        if self.device.spray:
            shape["cone"] = self.cone
        elif self.spots:
            shape["circles"] = [
                Ring(centre=at, radius=size, label=str(n)) for n, at in enumerate(self.spots[:count], 1)
            ]
        elif self.device.radius:
            shape["circles"] = [Ring(centre=self.aim, radius=self.device.radius, label="")]
        return shape

    def _covers(self) -> Callable[[Figure], bool]:
        if not self.device.spray:
            return lambda figure: math.dist(figure.position, self.aim) <= self.device.radius
        cone, crew = self.cone, self.fight.rules.beside if isinstance(self.gear, Cannon) else 0

        def sprayed(figure: Figure) -> bool:
            # Those who serve a cannon stand clear as it is swung round.
            if figure.side == self.user.side and figure.within(crew, self.muzzle):
                return False
            off = abs(turn(cone["heading"], bearing(self.muzzle, figure.position)))
            inside = off <= cone["width"] / 2 and figure.within(cone["radius"], self.muzzle)
            return inside and self.fight.terrain.in_sight(self.muzzle, figure.position)

        return sprayed

    @cached_property
    def victims(self) -> list[tuple[Figure, int]]:
        """Each with the least that the count of targets, spots or bubbles must be to reach it. Nearest first."""
        if self.target:
            return [(self.target, 0)]
        rules, figures = self.fight.rules, nearest_first(on_field(self.fight), self.aim)
        if self.spots:
            spots = list(enumerate(self.spots, 1))
            firsts = ((each, next((n for n, at in spots if each.within(rules.spot_radius, at)), 0)) for each in figures)
            return [(figure, first) for figure, first in firsts if first]
        caught = list(filter(self._covers(), figures))
        if not self.device.count:
            return [(figure, 0) for figure in caught]
        if self.device.effect == "hallucino":
            return [(figure, n * rules.bubbles_a_victim + 1) for n, figure in enumerate(caught)]
        targets = [figure for figure in caught if figure.side != self.user.side and figure.standing]
        return [(figure, n) for n, figure in enumerate(targets, 1)]

    def save(self, figure: Figure) -> Check | None:
        if self.device.effect == "hallucino":
            return mind_save(self.fight, figure)
        if freezes(self.device):
            return cold_save(self.fight, figure)
        return self.blow.save(self.fight, figure) if self.device.damage and self.device.effect != "sonic" else None

    def _if_hit(self, figure: Figure, *, critical: bool) -> Peril:
        if self.device.effect == "hallucino":
            return gas_peril(self.fight, figure)
        if self.device.effect == "sonic":
            return Peril() if figure.human else Peril(1, 1)
        if freezes(self.device):
            save = self.save(figure)
            return Peril(1, 1).times(1 - save.passes(self.fight) if save else 1)
        return self.blow.peril(self.fight, figure, critical=critical)

    def perils(self) -> list[tuple[Figure, Peril]]:
        """From the shot itself, and not from its mishaps."""
        chances, counts, found = self.check.chances(self.fight), totals(self.device.count), []
        for figure, least in self.victims:
            plain = self._if_hit(figure, critical=False).times(chances["success"])
            hit = plain.plus(self._if_hit(figure, critical=True).times(chances["critical"]))
            reached = sum(chance for count, chance in counts.items() if count >= least)
            found.append((figure, hit.times(reached * (1 - self.splash / 100))))
        return found
