"""What each TU may do in each phase, as offered actions."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import Any

from app.rules.command import Action, Command, offer
from app.rules.crucible.artillery import Battery, CallFire, FireMortar, cannot_call, mortars, spotted
from app.rules.crucible.assault import Assault, cannot_assault, party
from app.rules.crucible.detachment import unaffordable
from app.rules.crucible.missions import Incoming
from app.rules.crucible.movement import Move, cannot_move, move_choices
from app.rules.crucible.orders import AirDefence, Mend, Rally, cannot_guard, cannot_mend, cannot_rally, faults, in_reach
from app.rules.crucible.shooting import Fire, cannot_fire, in_sight, ready, solve, unfired
from app.rules.crucible.sight import Sight
from app.rules.crucible.tables import Battle
from app.rules.crucible.transport import Dismount, Mount, cannot_dismount, cannot_mount
from app.rules.crucible.turn import Phase, pinned
from app.rules.crucible.unit import Unit, by_distance, forces, known_enemies, weapons_of
from app.rules.crucible.victory import objectives
from app.rules.geometry.plane import Point

KEYS = {"Move": "m", "Fire": "f", "Assault": "a"}


@dataclass
class Deeds:
    """For one side, from what it knows. `most` caps the targets listed for each TU; None is for all, the best first."""

    game: Battle
    side: str
    most: int | None

    @cached_property
    def own(self) -> list[Unit]:
        return forces(self.game, self.side)

    @cached_property
    def enemies(self) -> list[Unit]:
        return known_enemies(self.game, self.side)

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.game)

    @cached_property
    def batteries(self) -> list[Battery]:
        return sorted(self.game.all(Battery), key=lambda each: each.name)

    @cached_property
    def threatened(self) -> bool:
        """Whether the enemy is known to have anything for air defence to shoot at."""
        return (
            any(each.side != self.side for each in self.batteries)
            or any(each.side != self.side and each.target for each in self.game.all(Incoming))
            or any(weapon.indirect for each in self.enemies for weapon in weapons_of(self.game, each).values())
        )

    def of(self, unit: Unit, phase: Phase) -> Iterator[Action]:
        ways: dict[Phase, Callable[[Unit], Iterator[Action]]] = {
            "orders": self._orders,
            "movement": self._movement,
            "shooting": self._shooting,
            "assault": self._assault,
        }
        return ways[phase](unit)

    def why_idle(self, unit: Unit, phase: Phase) -> str:
        """For a TU that has nothing on offer."""
        game = self.game
        if phase == "movement":
            return cannot_move(game, unit) or unaffordable(game, [unit], "move") or ""
        if phase == "shooting":
            return cannot_fire(game, unit, unfired(game, unit)) or "It has no enemy in sight and in range."
        return pinned(game, unit) or ""

    def _offer(self, unit: Unit, group: str, short: str, command: Command, **choices: Any) -> Action:
        action = offer(f"{unit.name}: {short}", command, self.side, group, **choices)
        action.update({"short": short, "unit": unit.id, "confirm": True})
        if group in KEYS:
            action["key"] = KEYS[group]
        if target := action["command"].get("target"):
            action["target"] = target
        return action

    @cached_property
    def clear_of_friends(self) -> list[Unit]:
        reach = self.game.rules.mark
        return [
            each for each in self.enemies if all(math.dist(each.position, own.position) > reach for own in self.own)
        ]

    def _mark(self, unit: Unit, seen: Callable[[Point], bool]) -> tuple[str, Point] | None:
        """The nearest enemy that can be seen and has no friend beside it; or else open ground, for an example."""
        for each in by_distance(self.clear_of_friends, unit):
            if seen(each.position):
                return each.name, each.position
        places = [(each.name, each.position) for each in objectives(self.game) if each.holder != self.side]
        return next((each for each in (*places, ("its own position", unit.position)) if seen(each[1])), None)

    def _orders(self, unit: Unit) -> Iterator[Action]:
        game = self.game
        if not cannot_rally(game, [unit]):
            yield self._offer(unit, "Rally", "rally", Rally(type="rally", unit=unit.id))
        for vehicle in () if cannot_mend(game, unit) else self.own:
            for fault, words in faults(game, vehicle).items() if in_reach(game, unit, vehicle) else ():
                mend = Mend(type="mend", unit=unit.id, vehicle=vehicle.id, fault=fault)
                yield self._offer(unit, "Mend", f"mend {vehicle.name}'s {words}", mend)
        if self.threatened and not cannot_guard(game, [unit]):
            yield self._offer(unit, "Air defence", "air defence", AirDefence(type="air_defence", unit=unit.id))
        for battery in (each for each in self.batteries if each.side == self.side):
            mark = not cannot_call(game, unit, battery) and self._mark(unit, partial(self.sight.clear, unit.position))
            if mark:
                smoke = mark[1] == unit.position
                call = CallFire(type="call_fire", unit=unit.id, battery=battery.id, to=mark[1], smoke=smoke)
                yield self._offer(unit, "Call fire", f"{battery.name} on {mark[0]}", call)

    def _movement(self, unit: Unit) -> Iterator[Action]:
        game = self.game
        if not (cannot_move(game, unit) or unaffordable(game, [unit], "move")):
            wanted = [each for each in objectives(game) if each.holder != self.side] or objectives(game)
            goals = [
                *sorted(
                    ((each.name, each.position) for each in wanted), key=lambda each: math.dist(unit.position, each[1])
                )[:1],
                *((each.name, each.position) for each in by_distance(self.enemies, unit)[:1]),
            ] or [("the middle", (game.terrain.width / 2, game.terrain.height / 2))]
            for name, to in goals[: self.most]:
                move = Move(type="move", unit=unit.id, to=to, clip=True)
                yield self._offer(unit, "Move", f"towards {name}", move, **move_choices(game, unit))
        if not cannot_dismount(game, unit):
            yield self._offer(unit, "Dismount", "dismount", Dismount(type="dismount", unit=unit.id))
        for carrier in self.own if unit.infantry and not unit.aboard else ():
            if not carrier.infantry and in_reach(game, unit, carrier) and not cannot_mount(game, unit, carrier):
                mount = Mount(type="mount", unit=unit.id, carrier=carrier.id)
                yield self._offer(unit, "Mount", f"mount {carrier.name}", mount)

    def _shooting(self, unit: Unit) -> Iterator[Action]:
        game, weapons, tubes = self.game, ready(self.game, unit), mortars(self.game, unit)
        if weapons and not cannot_fire(game, unit, weapons):
            targets = list(islice(in_sight(unit, weapons, self.enemies, self.sight), self.most))
            if self.most is None:
                targets.sort(key=lambda each: -solve(game, unit, each, weapons).sighting(game)["kill"])
            for each in targets:
                yield self._offer(unit, "Fire", f"fire on {each.name}", Fire(type="fire", unit=unit.id, target=each.id))
        if tubes and not cannot_fire(game, unit, tubes):
            tube = next(iter(tubes.values()))

            def seen(at: Point) -> bool:
                return tube.reaches(math.dist(unit.position, at)) and spotted(game, self.side, at, self.sight)

            if mark := self._mark(unit, seen):
                shell = FireMortar(type="fire_mortar", unit=unit.id, to=mark[1], smoke=mark[1] == unit.position)
                yield self._offer(unit, "Mortar", f"mortar fire on {mark[0]}", shell)

    def _assault(self, unit: Unit) -> Iterator[Action]:
        for each in self.enemies if unit.infantry else ():
            if in_reach(self.game, unit, each) and not cannot_assault(self.game, unit, each):
                others = [other.id for other in party(self.game, unit, each)[1:]]
                assault = Assault(type="assault", unit=unit.id, target=each.id, group=others)
                yield self._offer(unit, "Assault", f"assault {each.name}", assault)
