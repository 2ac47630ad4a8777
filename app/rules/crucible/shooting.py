"""Direct fire, and guided missiles, which are aimed the same way."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from app.rules.command import Command, Id, Line, Odds, Ring
from app.rules.crucible.cards import Facing, Weapon
from app.rules.crucible.chances import Salvo, against, fire_chances, listed, salvo
from app.rules.crucible.crews import anothers, gunner
from app.rules.crucible.damage import Strike
from app.rules.crucible.detachment import Deed, cost_of, pay, unaffordable
from app.rules.crucible.hiding import reveal
from app.rules.crucible.missions import launch
from app.rules.crucible.sight import Sight
from app.rules.crucible.tables import BANDS, Battle, Battling
from app.rules.crucible.trials import range_steps, to_hit
from app.rules.crucible.turn import acting, pinned, refuse
from app.rules.crucible.unit import Unit, by_distance, card_of, known_enemies, target_for, weapons_of
from app.rules.entries import Roll, Shot, net
from app.rules.refusals import Refusal, Unknown


class Sighting(TypedDict):
    """An enemy in sight, and what the chosen weapons could do to it."""

    unit: str
    range: float
    band: str
    facing: Facing | Literal["infantry"]
    hit: float
    kill: float


class Aiming(TypedDict):
    name: str
    shots: int
    needs: str
    firepower: int
    defence: int
    house: bool


def unfired(game: Battle, unit: Unit) -> dict[str, Weapon]:
    """Those that the actor may fire."""
    return {
        key: weapon
        for key, weapon in weapons_of(game, unit).items()
        if key not in unit.fired and not (unit.crewed and anothers(game, unit, [gunner(game, unit, key)]))
    }


def ready(game: Battle, unit: Unit) -> dict[str, Weapon]:
    return {key: weapon for key, weapon in unfired(game, unit).items() if weapon.kind != "mortar"}


def cannot_fire(game: Battle, unit: Unit, weapons: dict[str, Weapon]) -> str | None:
    left = [key for key in weapons_of(game, unit) if key not in unit.fired]
    if not weapons:
        reason = anothers(game, unit, [gunner(game, unit, key) for key in left])
        spent = "cannot fire that weapon now" if left else "has fired" if unit.fired else "has no weapon"
        return pinned(game, unit) or reason or f"{unit.name} {spent}."
    return pinned(game, unit) or unaffordable(game, [unit], "fire")


def in_sight(unit: Unit, weapons: dict[str, Weapon], others: list[Unit], sight: Sight) -> Iterator[Unit]:
    """Nearest first."""
    reach = max(weapon.range or math.inf for weapon in weapons.values())
    for other in by_distance(others, unit):
        if math.dist(unit.position, other.position) > reach:
            return
        if sight.clear(unit.position, other.position):
            yield other


@dataclass(frozen=True)
class Solution:
    unit: Unit
    target: Unit
    salvos: dict[str, Salvo]
    """In the order of resolving: the secondary first, the main gun last."""

    @property
    def distance(self) -> float:
        return math.dist(self.unit.position, self.target.position)

    @property
    def facing(self) -> Facing | Literal["infantry"]:
        return "infantry" if self.target.infantry else list(self.salvos.values())[-1].facing

    def line(self, game: Battle) -> str:
        return f"{self.distance:.0f} cm · {BANDS[game.rules.band(self.distance)]} · {self.facing}"

    def sighting(self, game: Battle) -> Sighting:
        chances = fire_chances(game.rules, self.salvos.values(), infantry=self.target.infantry)
        return Sighting(
            unit=self.target.id,
            range=round(self.distance, 1),
            band=BANDS[game.rules.band(self.distance)],
            facing=self.facing,
            hit=chances["hit"],
            kill=chances["destroyed"],
        )


def solve(game: Battle, unit: Unit, target: Unit, weapons: dict[str, Weapon], *, aimed: bool = False) -> Solution:
    distance = math.dist(unit.position, target.position)
    steps = range_steps(game.rules, game.rules.band(distance), aimed=aimed)
    salvos = {
        key: salvo(game, weapon, to_hit(game, unit, key, steps), None if weapon.indirect else unit.position, target)
        for key, weapon in reversed(weapons.items())
        if weapon.reaches(distance)
    }
    return Solution(unit, target, salvos)


def _worth_aiming(game: Battle, unit: Unit, target: Unit, weapons: dict[str, Weapon]) -> bool:
    plain, aimed = (solve(game, unit, target, weapons, aimed=each).salvos for each in (False, True))
    return any(net(aimed[key].trial.modifiers) > net(plain[key].trial.modifiers) for key in plain)


class Fire(Command):
    """At an enemy in sight. Weapons left out can fire at another; a guided missile lands at the end of the turn."""

    type: Literal["fire"]
    unit: Id
    target: Id
    weapons: list[Id] = Field(default=[], max_length=12, description="Empty for all that are ready and can reach.")
    aimed: bool = Field(default=False, description="Where leadership buys orders: a step of quality, for points.")

    @property
    def _deed(self) -> Deed:
        return "aim" if self.aimed else "fire"

    def _weapons(self, game: Battle) -> tuple[Unit, dict[str, Weapon]]:
        unit = acting(game, self.unit, "shooting")
        if not set(self.weapons) <= card_of(game, unit).weapons.keys():
            raise Unknown(f"{unit.name}'s weapons are: {', '.join(card_of(game, unit).weapons) or 'none'}.")
        weapons = {key: each for key, each in ready(game, unit).items() if key in (self.weapons or [key])}
        refuse(cannot_fire(game, unit, weapons if weapons.keys() >= set(self.weapons) else {}))
        return unit, weapons

    def check(self, game: Battle) -> Solution:
        unit, weapons = self._weapons(game)
        target = target_for(game, unit.side, self.target)
        if self.aimed and not game.rules.options.leadership_orders:
            raise Refusal("Fire can be aimed only where leadership buys orders.")
        refuse(unaffordable(game, [unit], self._deed))
        if obstacle := Sight(game).obstacle(unit.position, target.position):
            raise Refusal(f"{obstacle} {'block' if obstacle == 'Woods' else 'blocks'} the line of sight.")
        solution = solve(game, unit, target, weapons, aimed=self.aimed)
        if not solution.salvos or not solution.salvos.keys() >= set(self.weapons):
            short = next(each for key, each in weapons.items() if key not in solution.salvos)
            raise Refusal(
                f"{short.name}: {short.range:g} cm at most, and {target.name} is {solution.distance:.0f} off."
            )
        if self.aimed and not _worth_aiming(game, unit, target, weapons):
            raise Refusal("Aiming would gain nothing, since no roll is better than Elite.")
        return solution

    def choices(self, game: Battle) -> dict[str, Any]:
        unit, weapons = self._weapons(game)
        targets = in_sight(unit, weapons, known_enemies(game, unit.side), Sight(game))
        solutions = [solve(game, unit, each, weapons, aimed=self.aimed) for each in targets]
        chosen = [each for each in solutions if each.target.id == self.target]
        aim = game.rules.options.leadership_orders and not unaffordable(game, [unit], "aim")
        return {
            "target": sorted((each.sighting(game) for each in solutions), key=lambda each: -each["kill"]),
            "weapons": list(ready(game, unit)),
            "aimed": aim and any(_worth_aiming(game, unit, each.target, weapons) for each in chosen),
            "salvos": {key: _aiming(game, each) for solution in chosen for key, each in solution.salvos.items()},
        }

    def odds(self, game: Battle) -> Odds:
        solution, rules = self.check(game), game.rules
        unit, target, main = solution.unit, solution.target, list(solution.salvos.values())[-1]
        notes = ["Strip mines may stop a buzzbomb."] * any(each.stopped_on for each in solution.salvos.values())
        notes += ["Missiles land at the end of the turn, unless air defence stops them."] * main.weapon.indirect
        return Odds(
            title=f"{unit.name} at {target.name}",
            modifiers=[*main.trial.modifiers, *against(main.defence[1:])],
            chances=listed(
                fire_chances(rules, solution.salvos.values(), infantry=target.infantry), infantry=target.infantry
            ),
            notes=notes + [f"Firing reveals {unit.name}."] * unit.hidden,
            cost=cost_of(game, [unit], self._deed),
            line=Line(start=unit.position, end=target.position, label=solution.line(game)),
            rings=[Ring(centre=unit.position, radius=rules.medium, label="Medium range")],
        )

    def apply(self, play: Battling) -> None:
        solution = self.check(play)
        unit, target = pay(play, reveal(play, solution.unit, "it fired"), self._deed), solution.target
        unit = play.put(replace(unit, fired=(*unit.fired, *solution.salvos)))
        for each in solution.salvos.values():
            if each.weapon.indirect:
                launch(play, unit, each.weapon, each.trial, target.position, target=target)
        if direct := [each for each in solution.salvos.values() if not each.weapon.indirect]:
            strike = Strike(
                play, [Roll(label=f"In sight: {solution.line(play)}", faces=[], sides=6, total=0, step="5a")]
            )
            strike.fire(target, direct)
            shot = Shot(start=unit.position, end=target.position, hit=bool(strike.hits))
            play.log(strike.event("fire", unit.side, f"{unit.name} fires on {target.name}") | {"shot": shot})


def _aiming(game: Battle, each: Salvo) -> Aiming:
    return Aiming(
        name=each.weapon.name,
        shots=each.shots,
        needs=each.trial.describe(game.rules),
        firepower=each.firepower["value"],
        defence=net(each.defence),
        house=any(figure.get("house") for figure in (each.firepower, *each.defence)),
    )
