"""Weapons, vehicles and characters as the library has them: the shape of the files in data/."""

from dataclasses import dataclass, field
from typing import Literal

Facing = Literal["front", "left", "right", "rear", "top"]
Station = Literal["commander", "gunner", "driver", "sensors"]
Post = tuple[Station, ...]


@dataclass(frozen=True, kw_only=True)
class Weapon:
    name: str
    skill: str
    dice: int
    bonus: int = 0
    trait: str | None = None
    auto: int = 0
    ammunition: int | None = None
    """None for more than any fight uses."""
    spares: int = 0
    range: dict[str, int] = field(default_factory=dict)
    """A vehicle weapon's DM by band."""
    reach: str | None = None
    """A personal weapon's class."""
    published: tuple[str, ...] = ()

    @property
    def damage(self) -> str:
        parts = (
            f"{self.dice}d6" + f"{self.bonus:+}" * (self.bonus != 0),
            self.trait,
            self.auto and f"Auto {self.auto}",
        )
        return " ".join(part for part in parts if isinstance(part, str))


@dataclass(frozen=True, kw_only=True)
class Booster:
    spaces: int
    intellect: bool
    experts: tuple[str, ...]

    @property
    def programs(self) -> list[str]:
        return ["Intellect"] * self.intellect + [f"Expert {each}" for each in self.experts]


@dataclass(frozen=True, kw_only=True)
class Design:
    name: str
    symbol: str
    card: str | None = None
    """Its unit card in The Crucible, so that one vehicle serves both games."""
    speed: int
    """km/h."""
    agility: int
    armour: dict[Facing, int]
    hull: int
    structure: int
    sensors: int
    posts: tuple[Post, ...]
    passengers: int
    turret: bool = False
    smoke: int = 0
    booster: Booster | None = None
    weapons: dict[str, Weapon]
    published: tuple[str, ...] = ()

    @property
    def full_load(self) -> dict[str, int]:
        return {key: each.ammunition for key, each in self.weapons.items() if each.ammunition is not None}


@dataclass(frozen=True, kw_only=True)
class Pattern:
    """A ready character."""

    name: str
    characteristics: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int]
    weapons: tuple[str, ...] = ()
    armour: str = "None"
    gear: tuple[str, ...] = ()
    smoke: int = 0
    published: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Library:
    weapons: dict[str, Weapon]
    vehicles: dict[str, Design]
    characters: dict[str, Pattern]
