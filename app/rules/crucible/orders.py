"""The orders phase: rallying, air defence and field repairs."""

import math
from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from app.rules.command import Command, Id, Odds, Ring
from app.rules.crucible.cards import Weapon
from app.rules.crucible.crews import able_crew, anothers, talents_of
from app.rules.crucible.detachment import cost_of, pay, unaffordable
from app.rules.crucible.shooting import unfired
from app.rules.crucible.tables import Battle, Battling
from app.rules.crucible.trials import Trial, quality_roll, range_steps
from app.rules.crucible.turn import acting, pinned, refuse
from app.rules.crucible.unit import Unit, card_of, forces, names, seen_unit
from app.rules.entries import Chance, Event
from app.rules.refusals import Refusal


class GroupOrder(Command):
    unit: Id
    group: list[Id] = Field(default=[], max_length=60, description="Others that get the same order.")

    def why_not(self, game: Battle, units: list[Unit]) -> str | None:
        raise NotImplementedError

    def check(self, game: Battle) -> list[Unit]:
        units = [acting(game, key, "orders") for key in dict.fromkeys([self.unit, *self.group])]
        refuse(self.why_not(game, units))
        return units

    def choices(self, game: Battle) -> dict[str, Any]:
        others = (each for each in forces(game, acting(game, self.unit, "orders").side) if each.id != self.unit)
        return {"group": [each.id for each in others if not self.why_not(game, [each])]}


def cannot_rally(game: Battle, units: list[Unit]) -> str | None:
    steady = next((each for each in units if not each.suppressed), None)
    return f"{steady.name} is not suppressed." if steady else unaffordable(game, units, "rally")


class Rally(GroupOrder):
    """Remove a suppression marker. The TU can then act as usual."""

    type: Literal["rally"]

    def why_not(self, game: Battle, units: list[Unit]) -> str | None:
        return cannot_rally(game, units)

    def odds(self, game: Battle) -> Odds:
        units = self.check(game)
        return Odds(
            title=f"Rally {names(units)}", modifiers=[], chances=[], notes=[], cost=cost_of(game, units, "rally")
        )

    def apply(self, play: Battling) -> None:
        for unit in self.check(play):
            play.put(replace(pay(play, unit, "rally"), suppressed=False))
            play.log(Event(kind="note", text=f"{unit.name} rallies.", side=unit.side), unit.seen_by)


def sky_guns(game: Battle, unit: Unit) -> dict[str, Weapon]:
    return {key: weapon for key, weapon in unfired(game, unit).items() if weapon.air_defence}


def cannot_guard(game: Battle, units: list[Unit]) -> str | None:
    for unit in units:
        if not sky_guns(game, unit):
            return f"{unit.name} has no weapon of yours that is free for air defence."
        if reason := pinned(game, unit):
            return reason
    return unaffordable(game, units, "guard")


class AirDefence(GroupOrder):
    """Its calliope, or its tribarrel with AI, shoots at incoming rounds this turn instead of at TUs."""

    type: Literal["air_defence"]

    def why_not(self, game: Battle, units: list[Unit]) -> str | None:
        return cannot_guard(game, units)

    def odds(self, game: Battle) -> Odds:
        units, reach = self.check(game), game.rules.air_defence
        shots = sum(weapon.shots for unit in units for weapon in sky_guns(game, unit).values())
        return Odds(
            title=f"Air defence: {names(units)}",
            modifiers=[],
            chances=[],
            notes=[f"{shots} shots at rounds that fall within {reach:g} cm. Those weapons miss the shooting phase."],
            cost=cost_of(game, units, "guard"),
            rings=[Ring(centre=unit.position, radius=reach, label="Air defence") for unit in units],
        )

    def apply(self, play: Battling) -> None:
        units = self.check(play)
        for unit in units:
            keys = tuple(sky_guns(play, unit))
            unit = pay(play, unit, "guard")
            play.put(replace(unit, fired=(*unit.fired, *keys), air_defence=(*unit.air_defence, *keys)))
        play.log(Event(kind="note", text=f"On air defence: {names(units)}.", side=units[0].side), [units[0].side])


def faults(game: Battle, vehicle: Unit) -> dict[str, str]:
    """Damage results of 1 to 4, in words."""
    found = {"stalled": "stalled engine"} if vehicle.stalled else {}
    found |= {"immobilised": "drive"} if vehicle.immobilised else {}
    return found | {key: card_of(game, vehicle).weapons[key].name.lower() for key in vehicle.lost}


def cannot_mend(game: Battle, unit: Unit) -> str | None:
    """A stalled vehicle's own mechanic can still work on it."""
    if not card_of(game, unit).mechanic:
        mechanics = [each for each in able_crew(game, unit) if "Field Mechanic" in talents_of(game, each)]
        if reason := anothers(game, unit, [*mechanics]) if mechanics else f"{unit.name} has no Field Mechanic.":
            return reason
    if "mend" in unit.done:
        return f"{unit.name} has tried one repair this turn."
    return pinned(game, replace(unit, stalled=())) or unaffordable(game, [unit], "mend")


def in_reach(game: Battle, unit: Unit, vehicle: Unit) -> bool:
    return math.dist(unit.position, vehicle.position) <= game.rules.point_blank


class Mend(Command):
    """A Field Mechanic works on one fault of a vehicle within Point Blank range."""

    type: Literal["mend"]
    unit: Id
    vehicle: Id
    fault: Id = Field(description="`stalled`, `immobilised`, or the key of a lost weapon.")

    def check(self, game: Battle) -> tuple[Unit, Unit, Trial]:
        unit, vehicle = acting(game, self.unit, "orders"), seen_unit(game, self.vehicle)
        refuse(cannot_mend(game, unit))
        if vehicle.side != unit.side or vehicle.fate or self.fault not in faults(game, vehicle):
            raise Refusal(f"{vehicle.name} has no such fault for you to mend.")
        if not in_reach(game, unit, vehicle):
            raise Refusal(f"{vehicle.name} is more than {game.rules.point_blank:g} cm away.")
        steps = range_steps(game.rules, "point_blank")
        return unit, vehicle, quality_roll(game, unit, card_of(game, unit).quality, steps)

    def odds(self, game: Battle) -> Odds:
        unit, vehicle, trial = self.check(game)
        return Odds(
            title=f"Mend {vehicle.name}'s {faults(game, vehicle)[self.fault]}",
            modifiers=list(trial.modifiers),
            chances=[Chance(label="mended", chance=trial.chance(game.rules))],
            notes=[],
            cost=cost_of(game, [unit], "mend"),
        )

    def apply(self, play: Battling) -> None:
        unit, vehicle, trial = self.check(play)
        play.put(replace(pay(play, unit, "mend"), done=(*unit.done, "mend")))
        [mended], rolls = trial.roll(play, "Field Mechanic")
        title = f"{vehicle.name}'s {faults(play, vehicle)[self.fault]} is {'' if mended else 'not '}mended"
        if mended:
            now = play.get(Unit, vehicle.id)
            stalled = () if self.fault == "stalled" else now.stalled
            lost = tuple(key for key in now.lost if key != self.fault)
            play.put(
                replace(now, stalled=stalled, immobilised=now.immobilised and self.fault != "immobilised", lost=lost)
            )
        event = Event(kind="mend", text=f"{title}.", title=title, side=unit.side, rolls=rolls)
        play.log(event, vehicle.seen_by if mended or not unit.hidden else unit.seen_by)
