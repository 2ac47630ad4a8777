"""The shape of the rules data in data/tables.toml."""

from dataclasses import dataclass
from typing import Literal

from app.rules.entries import Modifier
from app.rules.game import Game, Play
from app.rules.geometry.hexmap import HexMap

Costs = tuple[float, ...]
"""For foot, then for mechanised units. One that is missing is barred."""
Role = Literal["fighting", "artillery", "headquarters", "ship"]


@dataclass(frozen=True, kw_only=True)
class Counter:
    """What is printed on it: the shape of data/counters.toml."""

    name: str = ""
    symbol: str
    role: Role = "fighting"
    steps: int = 1
    attack: int = 0
    defence: int = 0
    movement: int = 0
    proficiency: tuple[int, int] = (0, 0)
    barrage: int = 0
    range: int = 0
    mechanised: bool = False
    armoured: bool = False
    engineer: bool = False
    flak: bool = False
    destroyer: bool = False
    berths: int = 1
    """How much of a hex's allowance of ships it takes."""
    published: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Terrain:
    move: Costs = ()
    house_move: bool = False
    drm: int
    assault: int
    air: int = 0
    spots: int = 1
    blocks: bool = False


@dataclass(frozen=True, kw_only=True)
class Level:
    """Of defensive works."""

    name: str
    drm: int
    assault: int
    turns: int | None = None
    fortified: bool = False
    engineers: bool = False
    falls_to: str | None = None
    """Those that have this can take a hit in a unit's place."""


@dataclass(frozen=True, kw_only=True)
class Sky:
    flies: float
    air: int = 0
    spots: int | None = None


@dataclass(frozen=True, kw_only=True)
class SightTable:
    vantage: int
    night: int
    hexes_a_phase: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class MovementTable:
    roads: dict[str, Costs]
    waters: dict[str, Costs]
    next_to_enemy: Costs
    prepared_hexes: tuple[int, int]
    strategic: float
    exploitation: float
    mud: float
    stack_units: int
    stack_battalions: int


@dataclass(frozen=True, kw_only=True)
class DensityRow:
    up_to: int | None = None
    drm: int


@dataclass(frozen=True, kw_only=True)
class ResultRow:
    up_to: int | None = None
    hits: int
    shifts: int


@dataclass(frozen=True, kw_only=True)
class Capacity:
    name: str
    guns: dict[str, int]
    air: int
    ships: int
    destroyers_only: bool


@dataclass(frozen=True, kw_only=True)
class FireTable:
    volley: int
    drm_limit: int
    most_shifts: int
    most_fatigue: int
    air_point: int
    air_points: int
    air_drifts: int
    air_aborts: int
    most_flak: int
    extended: int
    restocks: int
    density: tuple[DensityRow, ...]
    results: tuple[ResultRow, ...]
    capacities: tuple[Capacity, Capacity, Capacity]
    drms: dict[str, Modifier]

    def result(self, value: int) -> ResultRow:
        return next(row for row in self.results if row.up_to is None or value <= row.up_to)


@dataclass(frozen=True, kw_only=True)
class SupplyTable:
    to_headquarters: int
    between_headquarters: int
    extended: int
    stock: int
    fuel_a_day: int
    delivery: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Column:
    attack: int
    defence: int
    on_defender: tuple[int, ...]
    on_attacker: tuple[int, ...]

    @property
    def name(self) -> str:
        return f"{self.attack}:{self.defence}"


@dataclass(frozen=True, kw_only=True)
class AssaultTable:
    prepared: int
    strategic: int
    night: int
    proficiency: int
    columns: tuple[Column, ...]


@dataclass(frozen=True, kw_only=True)
class Options:
    """Each is off in the article's reading."""

    retreat: bool
    fatigue: bool
    drm_stacking: bool
    apply_results: bool
    unobserved_fire: bool
    open_map: bool


@dataclass(frozen=True, kw_only=True)
class Tables:
    options: Options
    terrain: dict[str, Terrain]
    works: dict[str, Level]
    skies: dict[str, Sky]
    sight: SightTable
    movement: MovementTable
    fire: FireTable
    supply: SupplyTable
    assault: AssaultTable
    counters: dict[str, Counter]


Battle = Game[Tables, HexMap]
Battling = Play[Tables, HexMap]


def d10(play: Battling) -> int:
    return play.dice.roll(1, 10, lowest=0)[0]
