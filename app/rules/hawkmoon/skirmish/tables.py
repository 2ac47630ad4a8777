"""The shape of the rules data in data/tables.toml."""

from dataclasses import dataclass, field
from typing import Literal

from app.rules.codec import adapter
from app.rules.data import read
from app.rules.entries import Modifier, modifier
from app.rules.game import Game, Play
from app.rules.hawkmoon.catalogue import Catalogue
from app.rules.hawkmoon.skirmish.ground import Ground
from app.rules.hawkmoon.throws import Throw

Score = Literal["CON", "SIZ", "INT", "POW", "DEX"]


@dataclass(frozen=True, kw_only=True)
class Weapon:
    name: str
    damage: Throw
    range: float = 0
    """With none, it is for close combat."""


@dataclass(frozen=True, kw_only=True)
class Armour:
    name: str
    stops: Throw = ""


@dataclass(frozen=True, kw_only=True)
class Profile:
    name: str
    symbol: str
    species: Literal["human", "horse", "beast"] = "human"
    """Horses and beasts are mammals. A horse takes no turn of its own."""
    scores: dict[Score, int]
    armour: str
    weapons: dict[str, int] = field(default_factory=dict)
    dodge: int
    parry: int = 0
    devices: int = 0
    technician: bool = False


@dataclass(frozen=True, kw_only=True)
class Levy:
    leader: str
    troop: tuple[str, ...]
    rounds: int


@dataclass(frozen=True, kw_only=True)
class Tables:
    catalogue: Catalogue
    house: tuple[str, ...]
    move: float
    ride: float
    haul: float
    horse_haul: float
    climb: float
    reach: float
    beside: float
    room: float
    square: float
    cover: int
    cover_depth: float
    further_defence: int
    critical: int
    jam: int
    break_point: float
    big: int
    small: int
    major_wound: float
    sonic: int
    cold_gear: float
    warmsuit: float
    spot_radius: float
    dex_save: int
    bubbles_a_victim: int
    pow_save: int
    int_save: int
    int_recovery: int
    weapons: dict[str, Weapon]
    armours: dict[str, Armour]
    levy: Levy
    profiles: dict[str, Profile]

    def modifier(self, name: str, key: Literal["cover", "further_defence", "sonic"], times: int = 1) -> Modifier:
        return modifier(name, getattr(self, key) * times, house=key in self.house)

    def hit_points(self, profile: Profile) -> int:
        size = profile.scores["SIZ"]
        return max(1, profile.scores["CON"] + max(0, size - self.big) - max(0, self.small - size))


_DATA = read(__package__, "tables")


def tables_with(catalogue: Catalogue) -> Tables:
    tables: Tables = adapter(Tables).validate_python(_DATA | {"catalogue": catalogue})
    return tables


Fight = Game[Tables, Ground]
Fighting = Play[Tables, Ground]
