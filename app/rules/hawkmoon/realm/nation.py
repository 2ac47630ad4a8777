"""What everyone knows: the calendar, the nations, their courts and their deposits."""

from dataclasses import dataclass, field
from typing import Any, Literal

from app.rules.audience import Audience
from app.rules.codec import plain
from app.rules.game import Game
from app.rules.geometry.plane import Point
from app.rules.hawkmoon.realm.tables import YEAR, Lore
from app.rules.refusals import Unknown
from app.rules.state import Entity, Projection

CALENDAR = "calendar"
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
Access = Literal["own", "grant", "trade", "diplomacy", "conquest", "settlement"]


@dataclass(frozen=True, kw_only=True)
class Known(Entity):
    """Whoever may see it sees all of it, so no field may be None."""

    def known_to(self, audience: Audience) -> bool:
        return True

    def view(self, audience: Audience) -> Projection | None:
        return plain(self) if self.known_to(audience) else None


@dataclass(frozen=True, kw_only=True)
class Calendar(Known):
    kind = "calendar"

    id: str = CALENDAR
    year: int
    """Months are counted from its January."""
    month: int = 0
    end: int
    conqueror: str
    """The side that can win early."""
    threat: str = ""
    """In words, while it would win if the calendar ran."""
    month_names: tuple[str, ...] = MONTHS

    def date(self, month: int | None = None) -> str:
        years, rest = divmod(self.month if month is None else month, YEAR)
        return f"{self.month_names[rest]} {self.year + years}"


@dataclass(frozen=True, kw_only=True)
class Nation(Known):
    """Also an empty land, and a scientist who works apart from the state. Its id is `nation-` and its key."""

    kind = "nation"
    section = "nations"

    key: str
    """Its side, if it has a player."""
    name: str
    land: str
    """A scientist's is another nation's."""
    played: bool = False
    size: int = 0
    population: int = 0
    ceilings: dict[Lore, int] = field(default_factory=dict)
    """How many of its deposits may serve each science at once."""
    house: bool = True
    troops: int = 0
    marched: int = 0
    """Troops committed since the calendar last ran."""
    invaded: bool = False
    """It has made its one invasion since then."""
    cannon: int = 0
    """Of a nation with no player, which keeps no stock."""
    lent: int = 0
    hired: int = 0
    """Workers, under pacts."""
    foes: tuple[str, ...] = ()
    """Those who have invaded it or broken their word to it."""
    broken_words: int = 0
    settler: str = ""
    transport: bool = False
    """These two are of an empty land."""
    ready: bool = False
    steward: bool = False
    """The calendar does not wait for it, and it defends with all that it has."""
    resigned: bool = False
    passed_by: tuple[str, ...] = ()
    """The sides that have asked to begin without it."""

    @property
    def apart(self) -> bool:
        return self.land != self.key

    @property
    def empty(self) -> bool:
        return not (self.population or self.played)


@dataclass(frozen=True, kw_only=True)
class Court(Known):
    """A side's token on the map."""

    kind = "court"
    section = "units"

    name: str
    side: str
    position: Point


@dataclass(frozen=True, kw_only=True)
class Deposit(Known):
    """One Resource Point. What it is used for is its holder's secret."""

    kind = "deposit"
    section = "deposits"

    name: str
    keyword: str
    sciences: tuple[Lore, ...]
    food: bool
    land: str
    order: int
    holder: str
    access: Access = "own"

    @property
    def borrowed(self) -> bool:
        return self.access in ("grant", "trade", "diplomacy")

    @property
    def outpost(self) -> bool:
        """It is held abroad, and worked where it lies."""
        return self.access in ("conquest", "settlement")

    def files(self) -> tuple[str, ...]:
        return f"deposit:{self.holder}", f"in:{self.land}"


def calendar(game: Game[Any, Any]) -> Calendar:
    return game.get(Calendar, CALENDAR)


def nation(game: Game[Any, Any], key: str) -> Nation:
    if found := game.find(Nation, f"nation-{key}"):
        return found
    raise Unknown("There is no such nation.")


def deposit(game: Game[Any, Any], key: str) -> Deposit:
    if found := game.find(Deposit, key):
        return found
    raise Unknown("There is no such deposit.")


def deposits_in(game: Game[Any, Any], land: str) -> list[Deposit]:
    return sorted(game.filed(Deposit, f"in:{land}"), key=lambda each: each.order)


def held_by(game: Game[Any, Any], key: str) -> list[Deposit]:
    """Its own first."""
    return sorted(game.filed(Deposit, f"deposit:{key}"), key=lambda each: (each.land != key, each.land, each.order))


def garrisons(game: Game[Any, Any], key: str) -> list[Deposit]:
    return [each for each in held_by(game, key) if each.access == "conquest"]


def free_troops(game: Game[Any, Any], of: Nation) -> int:
    return max(0, of.troops - of.marched - len(garrisons(game, of.key)))


def rightful(game: Game[Any, Any], of: Deposit) -> tuple[str, Access]:
    """Who holds it when it is neither lent nor occupied."""
    settler = nation(game, of.land).settler
    return (settler, "settlement") if settler else (of.land, "own")


def described(game: Game[Any, Any], of: Deposit) -> str:
    return f"the {of.name.lower()} of {nation(game, of.land).name}"
