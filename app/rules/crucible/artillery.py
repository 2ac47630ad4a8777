"""Calling on a battery off the table, and firing a mortar on it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.command import Command, Id, Odds, Position, Ring, Sector
from app.rules.crucible.cards import Weapon
from app.rules.crucible.chances import fire_chances, salvo
from app.rules.crucible.detachment import cost_of, pay, unaffordable
from app.rules.crucible.hiding import reveal
from app.rules.crucible.missions import launch, place_name, under
from app.rules.crucible.shooting import cannot_fire, unfired
from app.rules.crucible.sight import Sight
from app.rules.crucible.tables import Battle, Battling
from app.rules.crucible.trials import Trial, quality_roll, to_hit
from app.rules.crucible.turn import acting, pinned, refuse, turn
from app.rules.crucible.unit import Unit, forces
from app.rules.entries import Chance, counted
from app.rules.geometry.plane import Point
from app.rules.refusals import Refusal, Unknown
from app.rules.state import Entity


class BatteryView(TypedDict):
    name: str
    side: str
    card: str
    """A key of the rules' `batteries`."""
    missions: NotRequired[int]
    """Those left: only for its own side."""


@dataclass(frozen=True, kw_only=True)
class Battery(Entity):
    kind = "battery"
    section = "batteries"

    name: str
    side: str
    card: str
    missions: int
    called: int = 0
    """The last turn in which it was."""

    def view(self, audience: Audience) -> BatteryView:
        view = BatteryView(name=self.name, side=self.side, card=self.card)
        if audience.is_on(self.side):
            view["missions"] = self.missions
        return view


def cannot_call(game: Battle, unit: Unit, battery: Battery) -> str | None:
    if not battery.missions:
        return f"{battery.name} has no missions left."
    if battery.called == turn(game).number:
        return f"{battery.name} has been called once this turn."
    return pinned(game, unit) or unaffordable(game, [unit], "call")


def mortars(game: Battle, unit: Unit) -> dict[str, Weapon]:
    return {key: weapon for key, weapon in unfired(game, unit).items() if weapon.kind == "mortar"}


def spotted(game: Battle, side: str, mark: Point, sight: Sight) -> bool:
    watchers: Iterable[Unit] = (each for each in forces(game, side) if not (each.aboard or each.suppressed))
    return any(sight.clear(each.position, mark) for each in watchers)


class Bombard(Command):
    unit: Id
    to: Position = Field(description="The mark.")
    smoke: bool = Field(default=False, description="A screen, which blocks sight for the turn after it lands.")

    def preview(self, game: Battle, unit: Unit, weapon: Weapon, trial: Trial) -> Odds:
        """As the known TUs now stand, with no air defence."""
        rules, load = game.rules, "Smoke" if self.smoke else counted(weapon.shots, "round")
        known = [] if self.smoke else [each for each in under(game, self.to) if unit.side in each.seen_by]
        chances = [
            Chance(
                label=f"{each.name}{', yours,' * (each.side == unit.side)} is lost",
                chance=fire_chances(rules, [salvo(game, weapon, trial, None, each, 1)], infantry=each.infantry)[
                    "destroyed"
                ],
            )
            for each in known[: weapon.shots]
        ]
        lands = "this turn" if weapon.kind == "mortar" else "the next turn"
        return Odds(
            title=f"{load} on {place_name(game, self.to)}",
            modifiers=list(trial.modifiers),
            chances=chances,
            notes=[f"It lands at the end of {lands}, unless air defence stops it."],
            rings=[Ring(centre=self.to, radius=rules.smoke_radius if self.smoke else rules.mark, label=load)],
        )

    def reach(self, game: Battle, unit: Unit, weapon: Weapon) -> dict[str, Any]:
        radius = weapon.range or math.hypot(game.terrain.width, game.terrain.height)
        return {"to": Sector(centre=unit.position, radius=radius, heading=0, width=360), "smoke": [False, True]}


class CallFire(Bombard):
    """A TU that can see the mark calls on a battery."""

    type: Literal["call_fire"]
    battery: Id

    def _parts(self, game: Battle) -> tuple[Unit, Battery, Weapon, Trial]:
        unit, battery = acting(game, self.unit, "orders"), game.find(Battery, self.battery)
        if battery is None or battery.side != unit.side:
            raise Unknown("Your side has no such battery.")
        refuse(cannot_call(game, unit, battery))
        card = game.rules.batteries[battery.card]
        return unit, battery, card.weapon, quality_roll(game, unit, card.quality, [])

    def check(self, game: Battle) -> tuple[Unit, Battery, Weapon, Trial]:
        parts = self._parts(game)
        if obstacle := Sight(game).obstacle(parts[0].position, game.terrain.spot(self.to)):
            raise Refusal(f"{parts[0].name} cannot see that mark: {obstacle.lower()} in the way.")
        return parts

    def choices(self, game: Battle) -> dict[str, Any]:
        unit, battery, weapon, _ = self._parts(game)
        sight, able = Sight(game), (each for each in forces(game, unit.side) if not cannot_call(game, each, battery))
        spotters = [each.id for each in able if sight.clear(each.position, game.terrain.spot(self.to))]
        return self.reach(game, unit, weapon) | {"unit": spotters}

    def odds(self, game: Battle) -> Odds:
        unit, _, weapon, trial = self.check(game)
        return self.preview(game, unit, weapon, trial) | {"cost": cost_of(game, [unit], "call")}

    def apply(self, play: Battling) -> None:
        unit, battery, weapon, trial = self.check(play)
        play.put(replace(battery, missions=battery.missions - 1, called=turn(play).number))
        launch(play, pay(play, unit, "call"), weapon, trial, self.to, battery=battery.name, smoke=self.smoke)


class FireMortar(Bombard):
    """At a mark that any TU of its side can see."""

    type: Literal["fire_mortar"]

    def _parts(self, game: Battle) -> tuple[Unit, str, Weapon]:
        unit = acting(game, self.unit, "shooting")
        refuse(cannot_fire(game, unit, mortars(game, unit)))
        return unit, *next(iter(mortars(game, unit).items()))

    def check(self, game: Battle) -> tuple[Unit, str, Weapon]:
        unit, key, weapon = self._parts(game)
        if not weapon.reaches(math.dist(unit.position, game.terrain.spot(self.to)) - 0.1):
            raise Refusal(f"{unit.name}'s mortar reaches {weapon.range:g} cm.")
        if not spotted(game, unit.side, self.to, Sight(game)):
            raise Refusal("None of your TUs can see that mark.")
        return unit, key, weapon

    def choices(self, game: Battle) -> dict[str, Any]:
        unit, _, weapon = self._parts(game)
        return self.reach(game, unit, weapon)

    def odds(self, game: Battle) -> Odds:
        unit, key, weapon = self.check(game)
        odds = self.preview(game, unit, weapon, to_hit(game, unit, key, []))
        odds["notes"] += [f"Firing reveals {unit.name}."] * unit.hidden
        return odds | {"cost": cost_of(game, [unit], "fire")}

    def apply(self, play: Battling) -> None:
        unit, key, weapon = self.check(play)
        unit = pay(play, reveal(play, unit, "it fired"), "fire")
        unit = play.put(replace(unit, fired=(*unit.fired, key)))
        launch(play, unit, weapon, to_hit(play, unit, key, []), self.to, smoke=self.smoke)
