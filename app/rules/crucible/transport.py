"""Infantry in and out of carriers."""

import math
from dataclasses import replace
from typing import Literal

from app.rules.command import Command, Id, Odds
from app.rules.crucible.detachment import cost_of, pay, unaffordable
from app.rules.crucible.hiding import after_moving, reveal
from app.rules.crucible.movement import not_the_driver
from app.rules.crucible.tables import Battle, Battling
from app.rules.crucible.turn import acting, pinned, refuse
from app.rules.crucible.unit import Unit, card_of, passengers, seen_unit
from app.rules.entries import Event
from app.rules.geometry.plane import Point, ahead
from app.rules.refusals import Refusal


def free_place(game: Battle, side: str, near: Point, heading: float) -> Point:
    """The nearest that the side knows to be clear, starting from behind."""
    spacing = game.rules.spacing
    taken = [each.position for each in game.all(Unit) if side in each.seen_by and not each.aboard]
    rings = (
        ahead(near, heading + 180 + 60 / ring * step, ring * (spacing + 0.1))
        for ring in range(1, 8)
        for step in sorted(range(1 - 3 * ring, 1 + 3 * ring), key=abs)
    )
    clear = (at for at in rings if game.terrain.holds(at) and all(math.dist(at, each) >= spacing for each in taken))
    return next(clear, near)


def step_out(play: Battling, unit: Unit) -> Unit:
    carrier = play.get(Unit, unit.aboard or "")
    position = free_place(play, unit.side, carrier.position, carrier.heading)
    unit = play.put(replace(unit, aboard=None, position=position, heading=carrier.heading))
    return after_moving(play, unit, carrier.position)


def _cannot_change(game: Battle, unit: Unit) -> str | None:
    if "mount" in unit.done:
        return f"{unit.name} has mounted or dismounted once this turn."
    return not_the_driver(game, unit) or unaffordable(game, [unit], "mount")


def cannot_mount(game: Battle, unit: Unit, carrier: Unit) -> str | None:
    if not unit.infantry:
        return "Only infantry can be carried."
    if math.dist(unit.position, carrier.position) > game.rules.point_blank:
        return f"{carrier.name} is more than {game.rules.point_blank:g} cm away."
    if carrier.side != unit.side or carrier.fate or len(passengers(game, carrier)) >= card_of(game, carrier).carries:
        return f"{carrier.name} has no room."
    return pinned(game, unit) or _cannot_change(game, unit)


def cannot_dismount(game: Battle, unit: Unit) -> str | None:
    return _cannot_change(game, unit) if unit.aboard else f"{unit.name} is not in a vehicle."


def _paid(play: Battling, unit: Unit) -> Unit:
    return replace(pay(play, unit, "mount"), done=(*unit.done, "mount"))


class Mount(Command):
    """Infantry get into a carrier within Point Blank range."""

    type: Literal["mount"]
    unit: Id
    carrier: Id

    def check(self, game: Battle) -> tuple[Unit, Unit]:
        unit, carrier = acting(game, self.unit, "movement"), seen_unit(game, self.carrier)
        refuse(cannot_mount(game, unit, carrier))
        return unit, carrier

    def odds(self, game: Battle) -> Odds:
        unit, carrier = self.check(game)
        notes = ["One of them is in plain view, so both will be."] * (unit.hidden != carrier.hidden)
        title = f"{unit.name} mounts {carrier.name}"
        return Odds(title=title, modifiers=[], chances=[], notes=notes, cost=cost_of(game, [unit], "mount"))

    def apply(self, play: Battling) -> None:
        unit, carrier = self.check(play)
        if unit.hidden != carrier.hidden:
            unit, carrier = reveal(play, unit, "it mounted in plain view"), reveal(play, carrier, "it took on troops")
        play.put(replace(_paid(play, unit), aboard=carrier.id, position=carrier.position))
        play.log(Event(kind="note", text=f"{unit.name} mounts {carrier.name}.", side=unit.side), unit.seen_by)


class Dismount(Command):
    """They stand behind their carrier, and may then move and fire."""

    type: Literal["dismount"]
    unit: Id

    def check(self, game: Battle) -> Unit:
        unit = acting(game, self.unit, "movement")
        if reason := cannot_dismount(game, unit):
            raise Refusal(reason)
        return unit

    def odds(self, game: Battle) -> Odds:
        unit = self.check(game)
        return Odds(
            title=f"{unit.name} dismounts", modifiers=[], chances=[], notes=[], cost=cost_of(game, [unit], "mount")
        )

    def apply(self, play: Battling) -> None:
        unit = step_out(play, _paid(play, self.check(play)))
        play.log(Event(kind="note", text=f"{unit.name} dismounts.", side=unit.side), unit.seen_by)
