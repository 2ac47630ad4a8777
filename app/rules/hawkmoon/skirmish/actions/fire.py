"""Firing a cannon or a lance."""

import math
from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field

from app.rules.command import Id, Position, Ring
from app.rules.entries import Chance, counted
from app.rules.geometry.plane import Point, rounded
from app.rules.hawkmoon.skirmish.actions.attack import foe
from app.rules.hawkmoon.skirmish.actions.base import Deed, anywhere_within, held, line, preview
from app.rules.hawkmoon.skirmish.figures import SLACK, Figure
from app.rules.hawkmoon.skirmish.firing import Firing, cooling, unready
from app.rules.hawkmoon.skirmish.gear import Cannon, Gear, where
from app.rules.hawkmoon.skirmish.report import Preview, Risk
from app.rules.hawkmoon.skirmish.shots import Shot, covers_ground
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting
from app.rules.hawkmoon.skirmish.turns import acting, finish_turn
from app.rules.refusals import Malformed, Refusal


def cannot_fire(fight: Fight, figure: Figure, gear: Gear) -> str:
    return (
        f"{figure.name} must dismount to fire a cannon."
        if figure.horse and isinstance(gear, Cannon)
        else unready(fight, gear)
    )


def aim(fight: Fight, figure: Figure, gear: Gear, at: Point, target: Figure | None = None) -> Shot:
    shot, spray = Shot(fight, figure, gear, at, target), gear.device.spray
    metres = math.dist(shot.muzzle, at)
    if spray and not metres:
        raise Refusal("Point it somewhere.")
    if not spray and metres > gear.range + SLACK:
        raise Refusal(f"That is {metres:.0f} m away, and the {gear.name} reaches {gear.range:g} m.")
    if not spray and not fight.terrain.in_sight(shot.muzzle, at):
        raise Refusal("A building is in the way.")
    return shot


def _effect(shot: Shot) -> str:
    device, rules = shot.device, shot.fight.rules
    lasts = f" It lasts {device.lasts} rounds." if device.lasts and device.radius else ""
    if device.effect == "sonic":
        return f"It kills horses and beasts. Anyone else inside has {-rules.sonic}% off their skills.{lasts}"
    if device.effect == "hallucino":
        reach = (
            f"{device.count} bubbles: every {rules.bubbles_a_victim} reach one more figure, nearest the middle first. "
        )
        return f"{reach if device.count and not shot.target else ''}A failed save is madness."
    if shot.spots:
        return f"{device.count} cold spots, in the order numbered. A failed save is death."
    if not device.damage:
        return f"{device.count or 'All the'} enemies nearest the middle must Dodge or freeze to death."
    return f"{device.damage} damage, less armour.{lasts}"


def _dangers(shot: Shot) -> Iterator[str]:
    gear, device = shot.gear, shot.device
    if device.burst:
        yield f"A fumble bursts it: {device.burst} to all within {device.burst_radius:g} m."
    yield from (
        f"{flaw.name}: {flaw.text}"
        for flaw in gear.faults
        if flaw.text and not flaw.skill and flaw.range == flaw.ammunition == 1
    )
    if gear.item.cracked:
        yield f"The eyewear is cracked, so {shot.user.name} must save too."
    if device.ammunition:
        rest = f", and it must cool for {counted(rounds, 'round')}" if (rounds := cooling(shot.fight, gear)) else ""
        left = gear.item.ammunition - 1
        yield f"This leaves {counted(left, 'shot')}{rest}." if left else "This is its last shot."


class Fire(Deed):
    """Fire a lance that the figure carries, or a cannon beside it."""

    type: Literal["fire"]
    device: Id
    to: Position | None = Field(default=None, description="Where to aim a device that has an area.")
    target: Id | None = Field(default=None, description="Or an enemy to aim at.")

    def _gear(self, fight: Fight) -> tuple[Figure, Gear]:
        figure = acting(fight, self.unit)
        gear = held(fight, figure, self.device)
        if why := cannot_fire(fight, figure, gear) or ("" if gear.device.weapon else f"The {gear.name} is no weapon."):
            raise Refusal(why)
        return figure, gear

    def _plan(self, fight: Fight) -> Shot:
        figure, gear = self._gear(fight)
        if self.to and covers_ground(gear.device):
            return aim(fight, figure, gear, rounded(fight.terrain.nearest(self.to)))
        if self.target is None:
            raise Malformed(f"Name a `target`{', or a place `to` aim at' if covers_ground(gear.device) else ''}.")
        target = foe(fight, figure, self.target)
        return aim(fight, figure, gear, target.position, None if covers_ground(gear.device) else target)

    def choices(self, game: Fight) -> dict[str, Any]:
        _, gear = self._gear(game)
        return anywhere_within(where(game, gear), gear.range) if covers_ground(gear.device) else {}

    def odds(self, game: Fight) -> Preview:
        shot = self._plan(game)
        chances, fired, perils = shot.check.chances(game), 1 - shot.splash / 100, shot.perils()
        odds = preview(_title(shot), shot.check, _effect(shot), *_dangers(shot))
        odds["chances"] = [
            Chance(label="on target", chance=fired * (chances["critical"] + chances["success"])),
            Chance(label="fumble", chance=fired * chances["fumble"]),
            *([Chance(label="splashes the crew", chance=1 - fired)] if shot.splash else []),
        ]
        saves = [shot.save(figure) for figure, _ in perils]
        odds["risks"] = [
            Risk(unit=figure.id, save=f"{save.name}: {save.skill}%" if save else "", out=peril.out, dead=peril.dead)
            for (figure, peril), save in zip(perils, saves, strict=True)
        ]
        odds["shape"] = shot.shape()
        odds["line"] = line(shot.muzzle, shot.aim, math.dist(shot.muzzle, shot.aim))
        if shot.target:
            odds["rings"] = [Ring(centre=shot.muzzle, radius=shot.gear.range, label=f"{shot.gear.range:g} m")]
        return odds

    def apply(self, play: Fighting) -> None:
        shot = self._plan(play)
        Firing(play, shot).fire(_title(shot))
        finish_turn(play, shot.user)


def _title(shot: Shot) -> str:
    return f"{shot.user.name} fires the {shot.gear.name}{f' at {shot.target.name}' if shot.target else ''}"
