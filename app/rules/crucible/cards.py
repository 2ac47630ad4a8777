"""Unit cards: the shape of data/cards.toml."""

from dataclasses import dataclass, field
from typing import Literal

Quality = Literal["elite", "veteran", "trained", "untrained"]
Facing = Literal["front", "side", "rear", "top"]
Drive = Literal["foot", "blower", "tracks", "wheels"]


@dataclass(frozen=True, kw_only=True)
class Weapon:
    name: str
    kind: Literal["direct", "buzzbomb", "missile", "mortar", "artillery"] = "direct"
    shots: int
    infantry: int
    """Fire Power against them."""
    vehicles: int
    range: float | None = None
    air_defence: bool = False
    close_defence: bool = False
    """It fires first at infantry who assault its vehicle."""
    skill: str = "Heavy Weapons"
    """For a character who fires it."""
    published: tuple[str, ...] = ()

    @property
    def indirect(self) -> bool:
        """It strikes the top at the end of a turn, and can be shot down."""
        return self.kind in ("missile", "mortar", "artillery")

    def reaches(self, distance: float) -> bool:
        return self.range is None or distance <= self.range


@dataclass(frozen=True, kw_only=True)
class Card:
    name: str
    force: str
    symbol: str
    quality: Quality
    drive: Drive
    speed: str
    defence: dict[Facing, int]
    """Infantry have one figure, given as the front's."""
    assault: int = 0
    carries: int = 0
    """Infantry TUs."""
    strip_mines: bool = False
    mechanic: bool = False
    weapons: dict[str, Weapon] = field(default_factory=dict)
    published: tuple[str, ...] = ()

    @property
    def infantry(self) -> bool:
        return self.drive == "foot"


@dataclass(frozen=True, kw_only=True)
class BatteryCard:
    name: str
    force: str
    quality: Quality
    weapon: Weapon
