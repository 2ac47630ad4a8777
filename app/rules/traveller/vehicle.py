"""A vehicle in a fight, and what each audience sees of it."""

import math
from dataclasses import dataclass, field
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.geometry.plane import Point
from app.rules.ruleset import UnitView
from app.rules.state import Entity
from app.rules.traveller.design import Design, Facing, Weapon
from app.rules.traveller.tables import Rung

Condition = Literal["fighting", "disabled", "destroyed"]
UNHARMED = Rung()
METRES_A_ROUND = 5 / 3
"""At 1 km/h, in six seconds."""


class Track(TypedDict):
    now: int
    full: int
    house: bool


class WeaponView(TypedDict):
    name: str
    damage: str
    house: bool
    ammunition: NotRequired[int]


class DamageView(TypedDict):
    name: str
    hits: int
    text: str
    house: bool


class BoosterView(TypedDict):
    programs: list[str]
    state: Literal["ready", "acted", "offline"]


class VehicleView(UnitView):
    order: int
    heading: float
    design: str
    symbol: str
    condition: Condition
    hidden: bool
    moving: bool
    burning: bool
    evasion: int
    armour: dict[Facing, Track]
    hull: Track
    structure: Track
    weapons: dict[str, WeaponView]
    damage: dict[str, DamageView]
    speed: NotRequired[Track]
    booster: NotRequired[BoosterView]
    scan: NotRequired[int]


@dataclass(frozen=True, kw_only=True)
class Damage:
    name: str
    hits: int
    rung: Rung


@dataclass(frozen=True, kw_only=True)
class Vehicle(Entity):
    kind = "vehicle"
    section = "units"

    name: str
    side: str
    order: int
    """Among its own side's, so that it tells nothing of the enemy's."""
    seen_by: tuple[str, ...]
    design: Design
    position: Point
    heading: float
    armour: dict[Facing, int]
    hull: int
    structure: int
    ammunition: dict[str, int]
    damage: dict[str, Damage] = field(default_factory=dict)
    """By system's name or weapon's id."""
    condition: Condition = "fighting"
    burning: bool = False
    moving: bool = False
    moved: bool = False
    """This round."""
    evasion: int = 0
    dodging: bool = False
    """Against the attack now being resolved."""
    scan: int | None = None
    """What Scan for Trouble adds to its next attack."""
    booster_acted: bool = False

    def harm(self, part: str) -> Rung:
        return self.damage[part].rung if part in self.damage else UNHARMED

    @property
    def speed(self) -> float:
        if self.condition != "fighting":
            return 0
        return self.design.speed * math.prod(damage.rung.speed for damage in self.damage.values())

    @property
    def reach(self) -> float:
        return round(self.speed * METRES_A_ROUND, 1)

    @property
    def control(self) -> int:
        return sum(damage.rung.control for damage in self.damage.values())

    @property
    def booster_online(self) -> bool:
        return self.design.booster is not None and not self.harm("Computer").out

    def can_fire(self, weapon: str) -> bool:
        return self.condition == "fighting" and not self.harm(weapon).out and self.ammunition.get(weapon) != 0

    def view(self, audience: Audience) -> VehicleView | None:
        if not audience.sees(self.seen_by):
            return None
        design, own = self.design, audience.is_on(self.side)
        view: VehicleView = {
            "name": self.name,
            "side": self.side,
            "position": self.position,
            "order": self.order,
            "heading": self.heading,
            "design": design.name,
            "symbol": design.symbol,
            "condition": self.condition,
            "hidden": len(self.seen_by) == 1,
            "moving": self.moving,
            "burning": self.burning,
            "evasion": self.evasion,
            "armour": {facing: self._track(facing, now, design.armour[facing]) for facing, now in self.armour.items()},
            "hull": self._track("hull", self.hull, design.hull),
            "structure": self._track("structure", self.structure, design.structure),
            "weapons": {key: self._weapon(key, weapon, own) for key, weapon in design.weapons.items()},
            "damage": {
                key: {"name": damage.name, "hits": damage.hits, "text": damage.rung.text, "house": damage.rung.house}
                for key, damage in self.damage.items()
            },
        }
        if own:
            view["speed"] = self._track("speed", round(self.speed), design.speed)
            if self.scan is not None:
                view["scan"] = self.scan
            if booster := design.booster:
                view["booster"] = {
                    "programs": ["Intellect"] * booster.intellect + [f"Expert {each}" for each in booster.experts],
                    "state": "offline" if not self.booster_online else "acted" if self.booster_acted else "ready",
                }
        return view

    def _track(self, figure: str, now: int, full: int) -> Track:
        return {"now": now, "full": full, "house": figure not in self.design.published}

    def _weapon(self, key: str, weapon: Weapon, own: bool) -> WeaponView:
        view: WeaponView = {"name": weapon.name, "damage": weapon.damage, "house": "damage" not in weapon.published}
        if own and key in self.ammunition:
            view["ammunition"] = self.ammunition[key]
        return view
