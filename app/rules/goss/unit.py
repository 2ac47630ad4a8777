"""A counter on the map, and what each audience sees of it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Literal, NotRequired

from app.rules.audience import Audience
from app.rules.geometry.hexes import Hex
from app.rules.goss.tables import Battle, Counter, Role
from app.rules.refusals import Refusal, Unknown
from app.rules.ruleset import UnitView
from app.rules.state import Entity

Mode = Literal["tactical", "prepared", "exploitation", "strategic"]
Supply = Literal["in", "extended", "out"]
Size = Literal["company", "battalion"]

BLOCK = 7
"""Guns are filed by squares of this many columns and rows, so that finding them does not take the whole map."""

MODES: dict[Mode, str] = {
    "tactical": "Tactical",
    "prepared": "Prepared Assault",
    "exploitation": "Exploitation",
    "strategic": "Strategic",
}


class CounterView(UnitView):
    """Past `exploiting`, only for its own side."""

    symbol: str
    role: Role
    size: Size
    steps: int
    full_steps: int
    attack: int
    defence: int
    movement: int
    barrage: int
    range: int
    exploiting: bool
    depth: NotRequired[int]
    formation: NotRequired[str]
    assigned: NotRequired[str]
    proficiency: NotRequired[tuple[int, int]]
    mode: NotRequired[Mode]
    fatigue: NotRequired[int]
    shifts: NotRequired[int]
    supply: NotRequired[Supply]
    depleted: NotRequired[bool]
    dry: NotRequired[bool]
    moved: NotRequired[bool]
    points: NotRequired[int]
    assaulting: NotRequired[Hex]
    hidden: NotRequired[bool]


@dataclass(frozen=True, kw_only=True)
class Unit(Entity):
    kind = "counter"
    section = "units"

    name: str
    side: str
    nation: str
    order: int
    formation: str
    counter: Counter
    position: Hex
    steps: int
    seen_by: tuple[str, ...]
    depth: int = 0
    """Its place in its stack; 0 is the top."""
    assigned: str | None = None
    mode: Mode = "tactical"
    fatigue: int = 0
    supply: Supply = "in"
    depleted: bool = False
    dry: bool = False
    """Its formation has no fuel."""
    exerted: bool = False
    """It has not rested since its side's last administration."""
    ruled: Literal["hidden", "shown"] | None = None
    """The GM's word on whether the enemy sees it, which holds until it moves or the enemy comes next to it."""
    ruled_at: Hex | None = None
    # These last for a phase or so.
    ordered: bool = False
    moved: bool = False
    dug: bool = False
    fired: int = 0
    spotted: tuple[Hex, ...] = ()
    shifts: int = 0
    assaulting: Hex | None = None

    def files(self) -> tuple[str, ...]:
        files = [f"at {self.position}", f"side {self.side}"]
        if self.counter.barrage:
            where = "afloat" if self.counter.role == "ship" else _block(self.position)
            files += [f"guns {self.side}", f"guns {self.side} {where}"]
        if self.counter.role == "headquarters":
            files.append(f"headquarters {self.formation}")
        if len(self.seen_by) > 1:
            files.append(f"seen {self.side}")
        if self.ordered or self.moved or self.fired or self.spotted or self.shifts or self.assaulting:
            files.append("busy")
        return tuple(files)

    @property
    def size(self) -> Size:
        """A step is a company, so a battalion down to one counts as a company."""
        return "battalion" if self.steps > 1 else "company"

    @property
    def command(self) -> str:
        return self.assigned or self.formation

    @property
    def fights(self) -> bool:
        return self.counter.role == "fighting"

    @property
    def depletes(self) -> bool:
        """Tank destroyers and 88s fire outside the cap, and never check or spend ammunition."""
        return self.counter.role == "artillery"

    @property
    def worn(self) -> float:
        """What fatigue and want of supply leave of its movement and strength."""
        return 0.5 ** (self.fatigue + (self.supply == "out"))

    @property
    def attack(self) -> int:
        return 0 if self.fatigue > 1 else math.ceil(self.counter.attack * self.steps * self.worn)

    @property
    def defence(self) -> int:
        return math.ceil(self.counter.defence * self.steps * self.worn)

    @property
    def points(self) -> int:
        """Barrage points that it has yet to fire in this phase."""
        if self.depleted or self.fatigue > 1:
            return 0
        return max(0, math.ceil(self.counter.barrage * self.steps / (1 + self.fatigue)) - self.fired)

    def view(self, audience: Audience) -> CounterView | None:
        if not audience.sees(self.seen_by):
            return None
        counter = self.counter
        view: CounterView = {
            "name": self.name,
            "side": self.side,
            "position": self.position,
            "symbol": counter.symbol,
            "role": counter.role,
            "size": self.size,
            "steps": self.steps,
            "full_steps": counter.steps,
            "attack": counter.attack * self.steps,
            "defence": counter.defence * self.steps,
            "movement": counter.movement,
            "barrage": counter.barrage * self.steps,
            "range": counter.range,
            "exploiting": self.mode == "exploitation",
        }
        # Not even its own side is told whether the enemy sees it: that would show where the enemy's eyes are.
        if audience.is_on(self.side):
            view.update(
                {
                    "depth": self.depth,
                    "formation": self.formation,
                    "proficiency": counter.proficiency,
                    "mode": self.mode,
                    "fatigue": self.fatigue,
                    "shifts": self.shifts,
                    "supply": self.supply,
                    "depleted": self.depleted,
                    "dry": self.dry,
                    "moved": self.moved,
                    "points": self.points,
                }
            )
            if self.ruled == "hidden":
                view["hidden"] = True
            if self.assigned:
                view["assigned"] = self.assigned
            if self.assaulting:
                view["assaulting"] = self.assaulting
        return view


def _block(at: Hex) -> tuple[int, int]:
    return int(at[: len(at) // 2]) // BLOCK, int(at[len(at) // 2 :]) // BLOCK


def guns_near(battle: Battle, side: str, at: Hex, reach: int) -> list[Unit]:
    """All the guns ashore within that many hexes, and some beyond."""
    (column, row), blocks = _block(at), math.ceil(reach / BLOCK)
    around = product(range(column - blocks, column + blocks + 1), range(row - blocks, row + blocks + 1))
    return [gun for block in around for gun in battle.filed(Unit, f"guns {side} {block}")]


def in_order(units: Iterable[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: unit.order)


def stack(battle: Battle, at: Hex, side: str) -> list[Unit]:
    """Top first: fighting units lie over artillery and headquarters."""
    here = battle.filed(Unit, f"at {at}")
    return here and sorted((unit for unit in here if unit.side == side), key=lambda unit: (not unit.fights, unit.order))


def enemy_of(battle: Battle, side: str) -> str:
    first, second = battle.sides
    return second if side == first else first


def seen_enemy(battle: Battle, at: Hex, side: str) -> Unit | None:
    """The top counter of the enemy's stack there, if that side sees it."""
    return next((unit for unit in battle.filed(Unit, f"at {at}") if unit.side != side and side in unit.seen_by), None)


def seen_enemies(battle: Battle, side: str) -> list[Unit]:
    return sorted(battle.filed(Unit, f"seen {enemy_of(battle, side)}"), key=lambda unit: unit.position)


def own_unit(battle: Battle, key: str, side: str | None = None) -> Unit:
    """A unit that a command names, which must be the actor's, and of that side if one is given."""
    unit = battle.find(Unit, key)
    if unit is None or not battle.actor.audience.sees(unit.seen_by):
        raise Unknown("There is no such unit.")
    battle.require_side(unit.side)
    if side and unit.side != side:
        raise Refusal(f"{unit.name} is on the other side.")
    return unit


def own_units(battle: Battle, keys: Iterable[str], side: str | None = None) -> list[Unit]:
    units: list[Unit] = []
    for key in dict.fromkeys(keys):
        units.append(own_unit(battle, key, side or (units[0].side if units else None)))
    return units


def names(units: Iterable[Unit]) -> str:
    *others, last = [unit.name for unit in units] or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last
