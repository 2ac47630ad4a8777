"""A vehicle as built: the shape of data/vehicles.toml."""

from dataclasses import dataclass
from typing import Literal

Facing = Literal["front", "left", "right", "rear", "top"]


@dataclass(frozen=True, kw_only=True)
class Weapon:
    name: str
    skill: str
    dice: int
    bonus: int
    trait: str | None = None
    ammunition: int | None = None
    """None for more than any fight uses."""
    range: dict[str, int]
    published: tuple[str, ...] = ()

    @property
    def damage(self) -> str:
        return f"{self.dice}d6+{self.bonus} {self.trait or ''}".strip()


@dataclass(frozen=True, kw_only=True)
class Booster:
    intellect: bool
    experts: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Design:
    name: str
    symbol: str
    speed: int
    """km/h."""
    armour: dict[Facing, int]
    hull: int
    structure: int
    sensors: int
    booster: Booster | None = None
    weapons: dict[str, Weapon]
    published: tuple[str, ...] = ()
