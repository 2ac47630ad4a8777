"""The shape of the rules data in data/tables.toml."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from app.rules.game import Game, Play
from app.rules.hawkmoon.catalogue import Catalogue
from app.rules.hawkmoon.realm.atlas import Atlas
from app.rules.hawkmoon.skirmish.tables import Tables as SkirmishTables
from app.rules.hawkmoon.throws import Throw

Lore = Literal["biology", "chemistry", "electronics", "mechanics", "ancient"]
"""What a deposit or a laboratory serves."""
LORES: tuple[Lore, ...] = get_args(Lore)
ANCIENT: Lore = "ancient"
Disaster = Literal["fire", "waste", "explosion", "gas", "contamination", "halt"]
QUARTER = 3
YEAR = 12


@dataclass(frozen=True, kw_only=True)
class Research:
    least_skill: int
    new_months: int
    known_months: int
    lone_factor: int
    funds: Throw
    funds_unit: int
    complications: Throw
    success_percent: int
    critical_percent: int
    step_percent: int
    best_percent: int
    mass_divisor: int
    least_cost: int
    house: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Disasters:
    table: tuple[Disaster, ...]
    waste_months: int
    pow_times: int
    gas_months: int
    contamination: Throw
    service: int
    house: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Job:
    name: str = ""
    gold: int
    months: int
    house: bool = False


@dataclass(frozen=True, kw_only=True)
class Recruits:
    int: Throw
    pow: Throw
    skill: Throw
    first_names: tuple[str, ...]
    last_names: tuple[str, ...]
    house: bool


@dataclass(frozen=True, kw_only=True)
class Economy:
    workers: int
    troops: int
    population_income: int
    deposit_income: int
    private_means: int
    upkeep: int
    hunger_divisor: int
    rent: int
    ancient_rent: int
    favour_rent: int
    favour_months: int
    idle_months: int
    moving: int
    favour: int
    house: bool


@dataclass(frozen=True, kw_only=True)
class Warfare:
    dice: Throw
    cannon: int
    mountains: int
    recovery: int
    medicine: int
    house: bool


@dataclass(frozen=True, kw_only=True)
class Renown:
    discovery: int
    deposit: int
    device: int
    most_devices: int
    broken_word: int
    house: bool


@dataclass(frozen=True, kw_only=True)
class Keyword:
    name: str
    sciences: tuple[Lore, ...]
    food: bool = False
    words: tuple[str, ...]
    house: bool = False


@dataclass(frozen=True, kw_only=True)
class Country:
    name: str
    land: str = ""
    """Its place on the map, if it has one."""
    description: str = ""
    size: int
    population: int
    cannon: int = 0
    deposits: dict[str, int] = field(default_factory=dict)
    """How many of each keyword."""
    ceilings: dict[Lore, int] = field(default_factory=dict)
    house: bool = True


@dataclass(frozen=True, kw_only=True)
class RealmTables:
    catalogue: Catalogue
    research: Research
    disasters: Disasters
    laboratories: dict[Lore, Job]
    jobs: dict[str, Job]
    recruits: Recruits
    economy: Economy
    war: Warfare
    renown: Renown
    keywords: dict[str, Keyword]
    nations: dict[str, Country]
    skirmish: SkirmishTables
    """For the invasions that are fought out."""


Realm = Game[RealmTables, Atlas]
Ruling = Play[RealmTables, Atlas]
