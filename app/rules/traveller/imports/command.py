"""Putting whole sheets on the roster, all of them or none."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from app.rules.command import Command, Id
from app.rules.entries import Event, counted
from app.rules.lending import Lendable
from app.rules.refusals import Refusal, Unknown
from app.rules.traveller.character import AVERAGE, Character, Characteristic
from app.rules.traveller.design import Design, Facing, Post, Weapon
from app.rules.traveller.machine import Machine, new_machine
from app.rules.traveller.overrides import Name
from app.rules.traveller.scene.sheets import MOST_ON_ROSTER
from app.rules.traveller.sheet_checks import Skill
from app.rules.traveller.tables import Doing, Tables

MOST_WEAPONS = 12
NOTES_LENGTH = 4000
FACINGS: dict[Facing, str] = {"front": "front", "left": "sides", "right": "sides", "rear": "rear", "top": "top"}
"""The figure that gives each its armour."""
NAMED_IN_LOG = 12

Points = Annotated[int, Field(ge=0, le=9999)]


class Sheet(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name


class WeaponSheet(Sheet):
    skill: Skill
    dice: int = Field(ge=1, le=100)
    bonus: int = Field(default=0, ge=-99, le=999)
    auto: int = Field(default=0, ge=0, le=20)
    ammunition: int | None = Field(default=None, ge=1, le=10**6)
    spares: Points = 0
    reach: Id | None = Field(default=None, description="A personal weapon's class.")
    range: dict[Id, Annotated[int, Field(ge=-9, le=9)]] = Field(default={}, description="A vehicle's: DMs by band.")

    def weapon(self, tables: Tables, *, personal: bool) -> Weapon:
        bands = {band.name for band in tables.bands}
        if personal and self.reach not in tables.classes:
            raise Unknown(f"{self.name} needs a `reach`, one of: {', '.join(tables.classes)}.")
        if not personal and (self.reach or not self.range or not bands >= self.range.keys()):
            raise Unknown(f"{self.name} needs a `range` and no `reach`. The bands are: {', '.join(sorted(bands))}.")
        return Weapon(**self.model_dump(), published=("damage",))


class CharacterSheet(Sheet):
    characteristics: dict[Characteristic, Annotated[int, Field(ge=1, le=33)]]
    wounds: dict[Characteristic, Points] = Field(default={}, description="Points lost.")
    skills: dict[Skill, Annotated[int, Field(ge=0, le=9)]] = Field(default={}, max_length=100)
    weapons: list[Id | WeaponSheet] = Field(default=[], max_length=MOST_WEAPONS, description="The library's, or new.")
    armour: Id = "None"
    smoke: int = Field(default=0, ge=0, le=20)
    gear: list[Name] = Field(default=[], max_length=100)
    credits: int = Field(default=0, ge=-(10**12), le=10**12)
    notes: Annotated[str, StringConstraints(max_length=NOTES_LENGTH, pattern=r"^[^\x00]*$")] = ""

    def made(self, tables: Tables, key: str) -> Character:
        if self.armour not in tables.armours:
            raise Unknown(f"The armours are: {', '.join(tables.armours)}.")
        weapons = {}
        for place, each in enumerate(self.weapons, 1):
            if isinstance(each, WeaponSheet):
                weapons[f"own-{place}"] = each.weapon(tables, personal=True)
            elif each in tables.library.weapons:
                weapons[each] = tables.library.weapons[each]
            else:
                raise Unknown(f"The library's weapons are: {', '.join(tables.library.weapons)}.")
        profile = AVERAGE | {str(name): score for name, score in self.characteristics.items()}
        character = Character(
            id=key,
            profile=profile,
            characteristics=profile | {name: max(0, profile[name] - lost) for name, lost in self.wounds.items()},
            weapons=weapons,
            gear=tuple(self.gear),
            published=None,
            **self.model_dump(include={"name", "skills", "armour", "smoke", "credits", "notes"}),
        )
        return character.armed(tables, weapons)


class VehicleSheet(Sheet):
    hull: int = Field(ge=1, le=9999)
    structure: int = Field(ge=1, le=9999)
    front: Points
    sides: Points
    rear: Points
    top: Points
    speed: Points = Field(description="km/h.")
    agility: int = Field(default=0, ge=-9, le=9)
    crew: int = Field(default=1, ge=1, le=20)
    passengers: int = Field(default=0, ge=0, le=999)
    turret: bool = False
    weapons: list[WeaponSheet] = Field(default=[], max_length=MOST_WEAPONS, description="The main gun first.")
    given: list[Id] = Field(default=[], max_length=10, description="Figures from its source; the rest are house ones.")

    @property
    def posts(self) -> tuple[Post, ...]:
        second: Post = ("gunner",) if self.weapons else ("sensors",)
        if self.crew == 1:
            return ((*second, "driver"),)
        commander: Post = ("commander", "sensors") if self.weapons else ("commander",)
        return (*[commander] * (self.crew > 2), *[second] * max(1, self.crew - 2), ("driver",))

    def made(self, tables: Tables, key: str) -> Machine:
        keys = ["main", "2nd", "3rd", *(f"{place}th" for place in range(4, MOST_WEAPONS + 1))]
        design = Design(
            symbol="tank" if self.turret else "car",
            armour={facing: getattr(self, figure) for facing, figure in FACINGS.items()},
            sensors=0,
            posts=self.posts,
            weapons={keys[place]: each.weapon(tables, personal=False) for place, each in enumerate(self.weapons)},
            published=(*self.given, *(("left", "right") if "sides" in self.given else ())),
            **self.model_dump(include={"name", "hull", "structure", "speed", "agility", "passengers", "turret"}),
        )
        return new_machine(key, self.name, design)


class ImportSheets(Command):
    """GM only: put new characters and vehicles on the roster. `POST /characters/import` sends this for a file."""

    type: Literal["import_sheets"]
    characters: list[CharacterSheet] = Field(default=[])
    vehicles: list[VehicleSheet] = Field(default=[])
    npc: bool = Field(default=False, description="Hide them from the players.")

    def apply(self, play: Doing) -> None:
        play.require_umpire("import sheets")
        sheets: list[CharacterSheet | VehicleSheet] = [*self.characters, *self.vehicles]
        if not sheets:
            raise Refusal("There is nothing to import.")
        if full := no_room(len(play.all(Lendable)), len(sheets)):
            raise Refusal(full)
        for sheet in sheets:
            play.put(replace(sheet.made(play.rules, play.new_id()), npc=self.npc))
        names = ", ".join(sheet.name for sheet in sheets[:NAMED_IN_LOG])
        more = f" and {counted(len(sheets) - NAMED_IN_LOG, 'other')}" if sheets[NAMED_IN_LOG:] else ""
        play.log(Event(kind="note", text=f"{play.actor.name} imports {names}{more}."), [] if self.npc else None)


def no_room(there: int, more: int) -> str | None:
    if there + more <= MOST_ON_ROSTER:
        return None
    return (
        f"The roster holds {MOST_ON_ROSTER} characters and vehicles at most, and has room for {MOST_ON_ROSTER - there}."
    )
