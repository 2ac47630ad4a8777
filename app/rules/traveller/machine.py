"""A vehicle's sheet, the same in a fight and on the roster."""

import math
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NotRequired, Self

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.game import Game
from app.rules.lending import Lendable
from app.rules.state import Projection
from app.rules.traveller.character import Character, Track, WeaponView, weapon_view
from app.rules.traveller.design import Design, Facing, Post, Station
from app.rules.traveller.tables import Rung

Condition = Literal["fighting", "disabled", "destroyed"]
UNHARMED = Rung()


class DamageView(TypedDict):
    name: str
    hits: int
    text: str
    house: bool


class BoosterView(TypedDict):
    programs: list[str]
    state: Literal["ready", "acted", "offline"]


class MachineView(TypedDict):
    """Past `damage`, only for its own side."""

    name: str
    design: str
    symbol: str
    condition: Condition
    burning: bool
    armour: dict[Facing, Track]
    hull: Track
    structure: Track
    weapons: dict[str, WeaponView]
    damage: dict[str, DamageView]
    speed: NotRequired[Track]
    smoke: NotRequired[int]
    posts: NotRequired[list[list[Station]]]
    booster: NotRequired[BoosterView]
    lent: NotRequired[bool]
    npc: NotRequired[bool]


@dataclass(frozen=True, kw_only=True)
class Damage:
    name: str
    system: str
    hits: int
    rung: Rung


@dataclass(frozen=True, kw_only=True)
class Machine(Lendable):
    kind = "machine"
    section = "vehicles"

    design: Design
    armour: dict[Facing, int]
    hull: int
    structure: int
    ammunition: dict[str, int]
    smoke: int
    damage: dict[str, Damage] = field(default_factory=dict)
    """By system's name or weapon's id."""
    burning: bool = False

    def harm(self, part: str) -> Rung:
        return self.damage[part].rung if part in self.damage else UNHARMED

    @property
    def condition(self) -> Condition:
        fates = [damage.rung.then for damage in self.damage.values()]
        return (
            "destroyed"
            if not self.structure or "destroy" in fates
            else "disabled"
            if "disable" in fates
            else "fighting"
        )

    @property
    def speed(self) -> float:
        if self.condition != "fighting":
            return 0
        return self.design.speed * math.prod(damage.rung.speed for damage in self.damage.values())

    @property
    def control(self) -> int:
        return sum(damage.rung.control for damage in self.damage.values())

    @property
    def booster_online(self) -> bool:
        return self.design.booster is not None and not self.harm("Computer").out and self.condition == "fighting"

    def can_fire(self, weapon: str) -> bool:
        return self.condition == "fighting" and not self.harm(weapon).out and self.ammunition.get(weapon) != 0

    def sheet_fields(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(Machine)}

    def changes_since(self, before: Self | None) -> list[str]:
        then = before or new_machine(self.id, self.name, self.design)
        figures = [(f"{facing} armour", then.armour[facing], now) for facing, now in self.armour.items()]
        figures += [("Hull", then.hull, self.hull), ("Structure", then.structure, self.structure)]
        figures += [(self.design.weapons[key].name, then.ammunition[key], now) for key, now in self.ammunition.items()]
        figures += [("smoke", then.smoke, self.smoke)]
        changes = [f"{name} {was} → {now}" for name, was, now in figures if was != now]
        changes += [
            f"{each.name}: {each.rung.text}" for key, each in self.damage.items() if then.damage.get(key) != each
        ]
        return changes + [self.condition] * (self.condition != "fighting" and self.condition not in "".join(changes))

    def sheet(self, *, own: bool) -> MachineView:
        design = self.design
        view: MachineView = {
            "name": self.name,
            "design": design.name,
            "symbol": design.symbol,
            "condition": self.condition,
            "burning": self.burning,
            "armour": {facing: self._track(facing, now, design.armour[facing]) for facing, now in self.armour.items()},
            "hull": self._track("hull", self.hull, design.hull),
            "structure": self._track("structure", self.structure, design.structure),
            "weapons": {key: weapon_view(weapon) for key, weapon in design.weapons.items()},
            "damage": {
                key: {"name": damage.name, "hits": damage.hits, "text": damage.rung.text, "house": damage.rung.house}
                for key, damage in self.damage.items()
            },
        }
        if own:
            view["speed"] = self._track("speed", round(self.speed), design.speed)
            view.update({"smoke": self.smoke, "posts": [list(post) for post in design.posts]})
            for key, left in self.ammunition.items():
                view["weapons"][key]["ammunition"] = left
            if booster := design.booster:
                view["booster"] = {"programs": booster.programs, "state": "ready" if self.booster_online else "offline"}
        return view

    def _track(self, figure: str, now: int, full: int) -> Track:
        return {"now": now, "full": full, "house": figure not in self.design.published}

    def view(self, audience: Audience) -> Projection | None:
        """On the roster."""
        if self.npc and audience.sides:
            return None
        return {**self.sheet(own=True), "lent": self.lent_to is not None, "npc": self.npc}


def new_machine(key: str, name: str, design: Design) -> Machine:
    return Machine(
        id=key,
        name=name,
        design=design,
        armour=design.armour,
        hull=design.hull,
        structure=design.structure,
        ammunition=design.full_load,
        smoke=design.smoke,
    )


def occupants(game: Game[Any, Any], machine: Machine) -> list[Character]:
    """The people in it, by post and then by name, with passengers last."""
    posts = [*machine.design.posts, ()]
    people = (each for each in game.filed(Character, f"aboard {machine.id}") if not getattr(each, "ai", False))
    return sorted(people, key=lambda each: (posts.index(each.stations), each.name))


def vacant_posts(game: Game[Any, Any], machine: Machine) -> list[Post]:
    """One whose holder cannot act counts as vacant."""
    posts = list(machine.design.posts)
    for each in occupants(game, machine):
        if each.conscious and each.stations in posts:
            posts.remove(each.stations)
    return posts


def has_room(game: Game[Any, Any], machine: Machine) -> bool:
    return len(occupants(game, machine)) < len(machine.design.posts) + machine.design.passengers
