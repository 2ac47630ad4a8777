"""A character's sheet, the same in a fight and on the roster."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NotRequired, Self

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.game import Game
from app.rules.lending import Lendable
from app.rules.refusals import Forbidden, Refusal, Unknown
from app.rules.state import Projection
from app.rules.traveller.design import Pattern, Post, Station, Weapon
from app.rules.traveller.tables import Anywhere, Tables

Health = Literal["unhurt", "wounded", "unconscious", "dead"]
Characteristic = Literal["STR", "DEX", "END", "INT", "EDU", "SOC"]
PHYSICAL = ("STR", "DEX", "END")
AVERAGE = dict.fromkeys((*PHYSICAL, "INT", "EDU", "SOC"), 7)


def characteristic_dm(score: int) -> int:
    return -3 if score == 0 else score // 3 - 2


class Track(TypedDict):
    now: int
    full: int
    house: bool


class WeaponView(TypedDict):
    name: str
    damage: str
    house: bool
    ammunition: NotRequired[int]
    spares: NotRequired[int]


def weapon_view(weapon: Weapon) -> WeaponView:
    return {"name": weapon.name, "damage": weapon.damage, "house": "damage" not in weapon.published}


class SheetView(TypedDict):
    characteristics: dict[str, Track]
    dms: dict[str, int]
    skills: dict[str, int]
    house: bool
    weapons: dict[str, WeaponView]
    armour: str
    smoke: int
    gear: list[str]
    credits: int
    notes: str
    aid: NotRequired[int]


class CharacterView(TypedDict):
    name: str
    health: Health
    stations: list[Station]
    unit: NotRequired[str]
    owner: NotRequired[str]
    sheet: NotRequired[SheetView]
    lent: NotRequired[bool]
    npc: NotRequired[bool]


@dataclass(frozen=True, kw_only=True)
class Character(Lendable):
    kind = "character"
    section = "crew"

    profile: dict[str, int]
    characteristics: dict[str, int]
    """As wounds have left them."""
    skills: dict[str, int]
    weapons: dict[str, Weapon] = field(default_factory=dict)
    loaded: dict[str, int] = field(default_factory=dict)
    spares: dict[str, int] = field(default_factory=dict)
    armour: str = "None"
    smoke: int = 0
    gear: tuple[str, ...] = ()
    credits: int = 0
    notes: str = ""
    published: tuple[str, ...] | None = ()
    """None for a player's own, whose figures are neither published nor house ones."""
    vehicle: str | None = None
    stations: Post = ()
    treated: bool = False
    """They have had first aid since they were last hurt."""
    aid: int | None = None
    """From another's check, for their next one from the sheet."""

    def files(self) -> tuple[str, ...]:
        return (f"aboard {self.vehicle}", *(["owned"] if self.owner else []))

    @property
    def wounds(self) -> int:
        return sum(self.profile[name] - self.characteristics[name] for name in PHYSICAL)

    @property
    def _spent(self) -> int:
        return sum(self.characteristics[name] == 0 for name in PHYSICAL)

    @property
    def health(self) -> Health:
        spent = self._spent
        return "dead" if spent == 3 else "unconscious" if spent == 2 else "wounded" if self.wounds else "unhurt"

    @property
    def conscious(self) -> bool:
        return self._spent < 2

    @property
    def penalties(self) -> dict[str, int]:
        """Keys of the rules' DMs that are on all their checks, and how many times each."""
        return {}

    @property
    def on_roster(self) -> bool:
        return self.kind == Character.kind

    @property
    def away(self) -> bool:
        """This is the roster's sheet, and the one in play is an encounter's."""
        return self.on_roster and self.lent_to is not None

    def visible_to(self, audience: Audience) -> bool:
        """Whether `view` gives anything, without the cost of building it."""
        return not (self.npc and audience.sides)

    def on_foot(self) -> Self:
        return replace(self, vehicle=None, stations=())

    def is_house(self, figure: str) -> bool:
        return self.published is not None and figure not in self.published

    def hurt(self, damage: int) -> Self:
        """END first, then the higher of STR and DEX, which keeps them conscious longest."""
        scores = dict(self.characteristics)
        for name in ("END", *sorted(("STR", "DEX"), key=lambda name: -scores[name])):
            lost = min(damage, scores[name])
            scores[name] -= lost
            damage -= lost
        return replace(self, characteristics=scores, treated=False)

    def healed(self, points: int) -> Self:
        """A point at a time to whichever is lowest, which brings them round soonest."""
        scores = dict(self.characteristics)
        for _ in range(min(points, self.wounds)):
            scores[min((name for name in PHYSICAL if scores[name] < self.profile[name]), key=scores.__getitem__)] += 1
        return replace(self, characteristics=scores)

    def armed(self, tables: Tables, keys: Iterable[str]) -> Self:
        """With just those of the library's weapons. One that they had already keeps its ammunition."""
        weapons = {key: self.weapons.get(key) or tables.library.weapons[key] for key in keys}
        counted = {key: weapon for key, weapon in weapons.items() if weapon.ammunition is not None}
        loaded = {key: self.loaded.get(key, weapon.ammunition or 0) for key, weapon in counted.items()}
        spares = {key: self.spares.get(key, weapon.spares) for key, weapon in counted.items()}
        return replace(self, weapons=weapons, loaded=loaded, spares=spares)

    def can_use(self, key: str) -> bool:
        """At once, or after reloading."""
        return self.loaded.get(key) != 0 or self.spares[key] > 0

    def rounds(self, key: str) -> int:
        return self.loaded[key] + self.spares[key] * (self.weapons[key].ammunition or 0)

    def sheet_fields(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(Character)}

    def changes_since(self, before: Self | None) -> list[str]:
        then = before or replace(self, characteristics=self.profile, loaded={}, spares={})
        changes = [
            f"{name} {then.characteristics[name]} → {self.characteristics[name]}"
            for name in PHYSICAL
            if then.characteristics[name] != self.characteristics[name]
        ]
        for key in self.loaded:
            weapon = self.weapons[key]
            had = then.rounds(key) if key in then.loaded else (weapon.ammunition or 0) * (1 + weapon.spares)
            changes += [f"{weapon.name} {had} → {self.rounds(key)} rounds"] * (had != self.rounds(key))
        changes += [f"smoke grenades {then.smoke} → {self.smoke}"] * (then.smoke != self.smoke)
        return changes + [self.health] * (not self.conscious)

    def summary(self) -> CharacterView:
        view = CharacterView(name=self.name, health=self.health, stations=list(self.stations))
        if self.vehicle:
            view["unit"] = self.vehicle
        return view

    def with_sheet(self) -> CharacterView:
        sheet = SheetView(
            characteristics={
                name: Track(now=now, full=self.profile[name], house=self.is_house(name))
                for name, now in self.characteristics.items()
            },
            dms={name: characteristic_dm(now) for name, now in self.characteristics.items()},
            skills=self.skills,
            house=self.published is not None,
            weapons={key: weapon_view(weapon) for key, weapon in self.weapons.items()},
            armour=self.armour,
            smoke=self.smoke,
            gear=list(self.gear),
            credits=self.credits,
            notes=self.notes,
        )
        for key, loaded in self.loaded.items():
            sheet["weapons"][key].update({"ammunition": loaded, "spares": self.spares[key]})
        if self.aid is not None:
            sheet["aid"] = self.aid
        view = self.summary()
        view["sheet"] = sheet
        if self.owner:
            view["owner"] = self.owner
        return view

    def in_a_fight(self, audience: Audience, side: str) -> CharacterView:
        """Only their own side reads the sheet, and the GM's notes on an NPC are not for it."""
        if not audience.is_on(side):
            return self.summary()
        return (replace(self, notes="") if self.npc and audience.sides else self).with_sheet()

    def view(self, audience: Audience) -> Projection | None:
        """On the roster."""
        if not self.visible_to(audience):
            return None
        return {**self.with_sheet(), "lent": self.lent_to is not None, "npc": self.npc}


def from_pattern(tables: Tables, key: str, pattern: Pattern, name: str | None = None) -> Character:
    profile = AVERAGE | pattern.characteristics
    character = Character(
        id=key,
        name=name or pattern.name,
        profile=profile,
        characteristics=profile,
        skills=pattern.skills,
        armour=pattern.armour,
        gear=pattern.gear,
        smoke=pattern.smoke,
        published=pattern.published,
    )
    return character.armed(tables, pattern.weapons)


def spelling(tables: Tables, skill: str, known: Iterable[str] = ()) -> str:
    """A skill typed in any letter case, as the sheet or else the rules spell it."""
    names = [*known, *tables.skills]
    spelt = {name.casefold(): name for name in reversed([*names, *(name.partition(" (")[0] for name in names)])}
    parent, bracket, speciality = skill.partition(" (")
    return spelt.get(skill.casefold()) or spelt.get(parent.casefold(), parent) + bracket + speciality


def at_home(asset: Lendable) -> None:
    if asset.lent_to:
        raise Refusal(f"{asset.name} is away in an encounter, until the GM carries its results to the roster.")


def seen_character(game: Game[Any, Any], key: str) -> Character:
    character = game.find(Character, key)
    if character is None or not character.visible_to(game.actor.audience):
        raise Unknown("There is no such character.")
    return character


def side_of(game: Anywhere, character: Character) -> str:
    """On the roster there is only one."""
    return getattr(character, "side", game.sides[0])


def runs(game: Anywhere, character: Character) -> bool:
    """One that somebody plays is theirs alone; any other is for anyone on its side. A GM can run them all."""
    return game.actor.decides(side_of(game, character), character.owner)


def own_character(game: Anywhere, key: str) -> Character:
    character = seen_character(game, key)
    game.require_side(side_of(game, character))
    if not runs(game, character):
        raise Forbidden(f"{character.name} is another player's character.")
    return character
