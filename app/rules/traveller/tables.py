"""The shape of the rules data in data/tables.toml, and its look-ups."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from app.rules.entries import Modifier
from app.rules.game import Game, Play
from app.rules.geometry.measured import MeasuredMap
from app.rules.traveller.design import Library


@dataclass(frozen=True, kw_only=True)
class ChainRow:
    up_to: int | None = None
    dm: int


def look_up(rows: tuple[ChainRow, ...], figure: int) -> int:
    return next(row.dm for row in rows if row.up_to is None or figure <= row.up_to)


@dataclass(frozen=True, kw_only=True)
class Band:
    name: str
    up_to: float | None = None
    sensors: int = 0
    house: bool = False


@dataclass(frozen=True, kw_only=True)
class HitsRow:
    up_to: int
    groups: tuple[int, ...]
    internal: tuple[int, ...] = ()
    house: bool = False


@dataclass(frozen=True, kw_only=True)
class Rung:
    """The state of a system after some number of hits."""

    text: str = ""
    speed: float = 1
    control: int = 0
    dm: int = 0
    out: bool = False
    then: Literal["stall", "wound_driver", "fire", "disable", "destroy"] | None = None
    house: bool = False


@dataclass(frozen=True, kw_only=True)
class System:
    rungs: tuple[Rung, ...]
    after: str
    """Where further hits go."""


@dataclass(frozen=True, kw_only=True)
class ChaseTable:
    turns: int
    loser: int
    band: str
    margins: tuple[ChainRow, ...]


@dataclass(frozen=True, kw_only=True)
class Options:
    effect_adds_damage: bool
    strip_after_linked_attack: bool
    booster_as_character: bool


@dataclass(frozen=True, kw_only=True)
class Tables:
    options: Options
    success: int
    untrained: int
    aim_limit: int
    reaction_initiative: int
    least_chain: int
    turn_limit: int
    crest_reach: float
    woods_depth: float
    square: float
    expert_level: int
    intellect_spaces: int
    expert_spaces: int
    experts: tuple[str, ...]
    ambush: int
    hasten: int
    foot_move: float
    beside: float
    building_depth: float
    lurking_range: float
    first_aid: int
    wreck_dice: int
    fall_dice: int
    ram_speed: int
    auto_ammunition: int
    auto_skill: int
    smoke_radius: float
    smoke_rounds: int
    night_gear: tuple[str, ...]
    skills: tuple[str, ...]
    synonyms: dict[str, str]
    difficulties: dict[str, int]
    personal_bands: tuple[Band, ...]
    classes: dict[str, dict[str, int]]
    covers: tuple[Modifier, Modifier, Modifier]
    armours: dict[str, int]
    chase: ChaseTable
    library: Library
    chain: tuple[ChainRow, ...]
    bands: tuple[Band, ...]
    hits: tuple[HitsRow, ...]
    internal_triple_per: int
    strips: dict[str, int]
    dms: dict[str, Modifier]
    locations: dict[str, tuple[str, ...]]
    systems: dict[str, System]

    def dm(self, key: str, times: int = 1) -> Modifier:
        return {**self.dms[key], "value": self.dms[key]["value"] * times}

    def chain_dm(self, effect: int) -> int:
        return look_up(self.chain, effect)

    def band(self, metres: float, *, personal: bool = False) -> Band:
        bands = self.personal_bands if personal else self.bands
        return next(band for band in bands if band.up_to is None or metres <= band.up_to)

    def hits_for(self, through: int) -> HitsRow:
        last = self.hits[-1]
        if through <= last.up_to:
            return next(row for row in self.hits if through <= row.up_to)
        more = math.ceil((through - last.up_to) / self.internal_triple_per)
        return HitsRow(up_to=through, groups=last.groups, internal=last.internal + (3,) * more, house=True)


Fight = Game[Tables, MeasuredMap]
Fighting = Play[Tables, MeasuredMap]
# In a fight or between fights.
Anywhere = Game[Tables, Any]
Doing = Play[Tables, Any]
