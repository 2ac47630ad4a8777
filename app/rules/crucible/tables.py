"""The shape of the rules data in data/tables.toml, and its look-ups."""

from dataclasses import dataclass
from typing import Literal

from app.rules.crucible.cards import BatteryCard, Card, Drive, Quality, Weapon
from app.rules.game import Game, Play
from app.rules.geometry.measured import Kind, MeasuredMap
from app.rules.traveller.tables import Tables as TravellerTables

Band = Literal["point_blank", "medium", "long"]
Cover = Literal["soft", "hard"]
Going = Literal["easy", "difficult", "impassable"]
Harm = Literal["stalled", "immobilised", "owner_picks", "attacker_picks", "destroyed", "blows_up"]
Talent = Literal["Tactical Genius", "Command Material", "Field Mechanic"]
BANDS: dict[Band, str] = {"point_blank": "Point Blank", "medium": "Medium", "long": "Long"}
FATAL = ("destroyed", "blows_up")


@dataclass(frozen=True, kw_only=True)
class Options:
    leadership_orders: bool
    overkill: bool
    crews: bool


@dataclass(frozen=True, kw_only=True)
class Drift:
    up_to: int
    leadership: int


@dataclass(frozen=True, kw_only=True)
class Costs:
    moves: tuple[int, ...]
    mount: int
    rally: int
    call: int
    aim: int
    mend: int


@dataclass(frozen=True, kw_only=True)
class Mines:
    range: float
    roll: int
    """To stop a buzzbomb, and to hit."""
    weapon: Weapon


@dataclass(frozen=True, kw_only=True)
class Schooling:
    skill: str
    level: int


@dataclass(frozen=True, kw_only=True)
class Escape:
    dm: int
    dice: int


@dataclass(frozen=True, kw_only=True)
class Rules:
    options: Options
    published: tuple[str, ...]
    qualities: dict[Quality, int]
    ranges: dict[Band, int]
    aimed: int
    point_blank: float
    medium: float
    cover: dict[Cover, int]
    ranks: dict[Quality, dict[str, int]]
    replacement: int
    drift: Drift
    costs: Costs
    speeds: dict[str, int]
    easy_share: float
    going: dict[Drive, dict[Kind, Going]]
    spacing: float
    screens: dict[Kind, float]
    wreck_radius: float
    smoke_radius: float
    spotting: float
    damage: tuple[Harm, ...]
    blast: float
    mark: float
    air_defence: float
    mines: Mines
    objective: float
    square: float
    broken: tuple[int, int]
    talents: dict[Talent, Schooling]
    escapes: dict[Harm, Escape]
    cards: dict[str, Card]
    batteries: dict[str, BatteryCard]
    traveller: TravellerTables
    """For the characters' checks."""

    def band(self, distance: float) -> Band:
        return "point_blank" if distance <= self.point_blank else "medium" if distance <= self.medium else "long"

    def harm(self, total: int) -> Harm:
        return self.damage[min(total, len(self.damage)) - 1]

    def allowance(self, card: Card, *, easy: bool = False) -> int:
        faster = [each for each in self.speeds.values() if each > self.speeds[card.speed]]
        return min(faster) if easy and faster else self.speeds[card.speed]

    def is_house(self, figure: str) -> bool:
        return figure not in self.published


Battle = Game[Rules, MeasuredMap]
Battling = Play[Rules, MeasuredMap]
