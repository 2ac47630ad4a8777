"""A TU: one vehicle, or one infantry team."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, NotRequired, Self

from app.rules.audience import Audience
from app.rules.crucible.cards import Card, Weapon
from app.rules.crucible.tables import Battle
from app.rules.geometry.plane import Point
from app.rules.refusals import Refusal, Unknown
from app.rules.ruleset import UnitView
from app.rules.state import Entity, Projection

Fate = Literal["wrecked", "blown up", "removed"]


class TUView(UnitView):
    """What is false or empty is left out. From `detachment` on, only for its own side."""

    heading: float
    card: str
    """A key of the rules' `cards`."""
    symbol: str
    infantry: NotRequired[bool]
    fate: NotRequired[Fate]
    leads: NotRequired[bool]
    crewed: NotRequired[bool]
    aboard: NotRequired[str]
    suppressed: NotRequired[bool]
    stalled: NotRequired[bool]
    immobilised: NotRequired[bool]
    lost: NotRequired[list[str]]
    detachment: NotRequired[str]
    order: NotRequired[int]
    hidden: NotRequired[bool]
    activated: NotRequired[bool]
    moves: NotRequired[int]
    fired: NotRequired[list[str]]
    air_defence: NotRequired[list[str]]


@dataclass(frozen=True, kw_only=True)
class Unit(Entity):
    kind = "tu"
    section = "units"

    name: str
    side: str
    seen_by: tuple[str, ...]
    order: int
    card: str
    symbol: str
    infantry: bool
    detachment: str
    position: Point
    heading: float
    leads: bool = False
    """Its detachment's leader is in it."""
    crewed: bool = False
    aboard: str | None = None
    fate: Fate | None = None
    suppressed: bool = False
    stalled: tuple[int, ...] = ()
    """The turns in which it neither moves nor fires."""
    immobilised: bool = False
    lost: tuple[str, ...] = ()
    """Weapons."""
    # These last for the turn.
    activated: bool = False
    moves: int = 0
    fired: tuple[str, ...] = ()
    air_defence: tuple[str, ...] = ()
    intercepts: int = 0
    """Shots spent on air defence."""
    done: tuple[str, ...] = ()
    """Of what a TU may do only once: mount, mend and assault."""

    def files(self) -> tuple[str, ...]:
        return (f"riding {self.aboard}",) if self.aboard else ()

    @property
    def hidden(self) -> bool:
        return len(self.seen_by) == 1

    @property
    def on_table(self) -> bool:
        return not (self.fate or self.aboard)

    def rested(self) -> Self:
        return replace(self, activated=False, moves=0, fired=(), air_defence=(), intercepts=0, done=())

    def unit_fields(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(Unit)}

    def view(self, audience: Audience) -> Projection | None:
        if not audience.sees(self.seen_by):
            return None
        view: dict[str, Any] = {
            "name": self.name,
            "side": self.side,
            "position": self.position,
            "heading": self.heading,
            "card": self.card,
            "symbol": self.symbol,
        }
        shown: tuple[str, ...] = _PUBLIC
        if audience.is_on(self.side):
            view["detachment"], view["order"], shown = self.detachment, self.order, _OWN
        for name in shown:
            if value := getattr(self, name):
                view[name] = value
        if self.stalled:
            view["stalled"] = True
        return view


_PUBLIC = ("infantry", "fate", "leads", "crewed", "aboard", "suppressed", "immobilised", "lost")
_OWN = (*_PUBLIC, "hidden", "activated", "moves", "fired", "air_defence")


def card_of(game: Battle, unit: Unit) -> Card:
    return game.rules.cards[unit.card]


def weapons_of(game: Battle, unit: Unit) -> dict[str, Weapon]:
    return {key: weapon for key, weapon in card_of(game, unit).weapons.items() if key not in unit.lost}


def in_order(units: Iterable[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: (unit.side, unit.order))


def by_distance(units: Iterable[Unit], start: Unit) -> list[Unit]:
    return sorted(units, key=lambda unit: math.dist(unit.position, start.position))


def forces(game: Battle, side: str) -> list[Unit]:
    """All that a side has left."""
    return in_order(unit for unit in game.all(Unit) if unit.side == side and not unit.fate)


def enemies(game: Battle, side: str) -> list[Unit]:
    """Those on the table, hidden or not."""
    return in_order(unit for unit in game.all(Unit) if unit.side != side and unit.on_table)


def known_enemies(game: Battle, side: str) -> list[Unit]:
    return [unit for unit in enemies(game, side) if not unit.hidden]


def passengers(game: Battle, carrier: Unit) -> list[Unit]:
    return in_order(game.filed(Unit, f"riding {carrier.id}"))


def has_hidden(game: Battle, side: str) -> bool:
    """No secret: each side's strength is known, and so is what can be seen of it."""
    return any(unit.hidden for unit in game.all(Unit) if unit.side == side)


def enemy_of(game: Battle, side: str) -> str:
    return next(other for other in game.sides if other != side)


def seen_unit(game: Battle, key: str) -> Unit:
    unit = game.find(Unit, key)
    if unit is None or not game.actor.audience.sees(unit.seen_by):
        raise Unknown("There is no such unit.")
    return unit


def target_for(game: Battle, side: str, key: str) -> Unit:
    """A GM who acts for a side can aim only at what that side sees."""
    target = game.find(Unit, key)
    if target is None or side not in target.seen_by:
        raise Unknown("There is no such unit.")
    if target.side == side:
        raise Refusal(f"{target.name} is on your own side.")
    if not target.on_table:
        raise Refusal(f"{target.name} is {'inside a vehicle' if target.aboard else 'out of the battle'}.")
    return target


def names(units: Iterable[Unit]) -> str:
    *rest, last = (unit.name for unit in units)
    return f"{', '.join(rest)} and {last}" if rest else last
