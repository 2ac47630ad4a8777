"""The devices and their flaws: the rules data that the realm and the skirmish share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self, get_args

from app.rules.codec import adapter
from app.rules.data import read
from app.rules.hawkmoon.d100 import D100
from app.rules.hawkmoon.throws import Throw
from app.rules.ruleset import Option

Science = Literal["biology", "chemistry", "electronics", "mechanics"]
SCIENCES: tuple[Science, ...] = get_args(Science)
Kind = Literal["cannon", "lance", "transport", "medical", "creature", "tool", "armour", "relic"]
Origin = Literal["science", "wraith", "balance"]
Effect = Literal[
    "acid", "cold", "sonic", "flame", "hallucino",
    "fly", "numb", "calm", "unlock", "mend", "ward",
    "madden", "restore", "summon", "none",
]  # fmt: skip
EUROPA = "europa"
"""The home of a device that every nation has."""


@dataclass(frozen=True, kw_only=True)
class Flaw:
    """A complication of one design, or a drawback of every such device. With only a name, it is the GM's to judge."""

    name: str
    text: str = ""
    range: float = 1
    ammunition: float = 1
    """These two multiply the device's own."""
    skill: int = 0
    defence: int = 0
    """To the user's Dodge and parry."""
    reload: int = 0
    """Rounds lost after each use."""
    backlash: float = 0
    """The share of the damage rolled that the user takes."""
    engulfs: bool = False
    """A fumble turns it on its user."""
    fragile: bool = False
    """It breaks on a fumble, or when its user is wounded."""
    eyewear: bool = False
    """The same cracks the user's eyewear, after which every shot catches the user too."""
    house: bool = False


@dataclass(frozen=True, kw_only=True)
class Device:
    id: str
    name: str
    kind: Kind
    text: str = ""
    origin: Origin = "science"
    sciences: tuple[Science, ...] = ()
    home: str = ""
    """A nation's id, or `EUROPA`. With none, it is lost technology."""
    cost: int = 1000
    """Gold for its home nation to make one."""
    price: int = 0
    """Gold that one sells for, where the source says."""
    mutagen: int = 0
    """The Mutagen Points that a creature takes."""
    profile: str = "war-beast"
    """What a creature is in a skirmish."""
    effect: Effect = "none"
    range: float = 0
    radius: float = 0
    spray: float = 0
    """Degrees of a cone that starts at the muzzle."""
    damage: Throw = ""
    count: Throw = ""
    """Of targets, cold spots, bubbles or warriors."""
    lasts: Throw = ""
    """Rounds."""
    ammunition: int = 0
    """A full load; 0 where it needs none."""
    reload: int = 0
    """Rounds lost after each use."""
    splash: int = 0
    """Each shot adds this percentage to the chance of splashing the crew."""
    burst: Throw = ""
    """Damage to all within `burst_radius` when a fumble breaks it."""
    burst_radius: float = 0
    haulers: int = 0
    """Men needed to move it."""
    technicians: bool = False
    """They must be technicians, and the gunner is not one of them."""
    horse: bool = False
    """One horse can haul it instead."""
    drawbacks: tuple[Flaw, ...] = ()
    house: tuple[str, ...] = ()
    """The fields above whose values no source gave."""

    @property
    def buildable(self) -> bool:
        """Only these are ever researched, copied or repaired."""
        return self.origin == "science"

    @property
    def weapon(self) -> bool:
        return self.kind in ("cannon", "lance")

    @property
    def lost(self) -> bool:
        return self.buildable and not self.home

    @property
    def gm_only(self) -> bool:
        """Given, worked and taken away by the GM alone."""
        return self.origin == "balance"

    def at_home_in(self, nation: str) -> bool:
        return self.home in (nation, EUROPA)


@dataclass(frozen=True, kw_only=True)
class Readings:
    cold_spots: bool
    madness_by_int: bool


@dataclass(frozen=True, kw_only=True)
class Catalogue:
    options: Readings
    d100: D100
    devices: dict[str, Device]
    flaws: tuple[Flaw, ...]

    def including(self, *devices: Device) -> Self:
        """With those that a GM has added."""
        return replace(self, devices=self.devices | {device.id: device for device in devices})


OPTIONS = {
    "cold_spots": Option(
        name="The Cold Cannon makes cold spots",
        text="It freezes 1D10 spots of 4 m radius, escaped on DEX × 3. Otherwise 1D10 targets must Dodge.",
        presets=("book",),
    ),
    "madness_by_int": Option(
        name="Hallucinogens test INT",
        text="INT × 1 or madness, and hours later INT × 5 or death. Otherwise POW × 5, and only a fumble kills.",
        presets=("book",),
    ),
}
_DATA = read(__package__, "catalogue")


def catalogue(options: Mapping[str, bool]) -> Catalogue:
    """As shipped. `options` has every key of `OPTIONS`, and may have others."""
    devices = {key: {"id": key, **fields} for key, fields in _DATA["devices"].items()}
    made: Catalogue = adapter(Catalogue).validate_python(_DATA | {"devices": devices, "options": options})
    return made
