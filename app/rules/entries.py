"""The log: one shape of entry for every game, so that one template draws them all."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NotRequired

from typing_extensions import TypedDict

from app.rules.geometry.plane import Point

LASTING = frozenset({"say", "roll", "undo"})
"""Kinds of entry that no take-back or rewind strikes out."""


class Modifier(TypedDict):
    name: str
    value: int
    house: NotRequired[bool]
    ruling: NotRequired[str]
    """The id of the GM's modifier that this is."""


class Chance(TypedDict):
    label: str
    chance: float


class Roll(TypedDict):
    label: str
    faces: list[int]
    sides: int
    total: int
    modifiers: NotRequired[list[Modifier]]
    dropped: NotRequired[list[int]]
    """Places in `faces` that do not count."""
    result: NotRequired[str]
    under: NotRequired[int]
    """For a percentile roll, the most that succeeds. Its modifiers add up to this, and leave the total alone."""
    step: NotRequired[str]
    """Its place in the rulebook's sequence, such as 5b. An entry whose rolls have this shows each on a line."""
    success: NotRequired[bool]


class Result(TypedDict):
    text: str
    track: NotRequired[tuple[int, int]]
    """A figure before and after."""
    house: NotRequired[bool]


class Shot(TypedDict):
    start: Point
    end: Point
    hit: bool


class Area(TypedDict):
    centre: Point
    radius: float


class Volley(TypedDict):
    strength: int
    die: int
    value: int
    hits: int
    shifts: int


class Mission(TypedDict):
    """One side's share of a fire mission."""

    id: str
    turn: int
    when: str
    type: str
    target: str
    drm: NotRequired[int]
    volleys: list[Volley]
    hits: int
    shifts: int
    formations: list[str]
    """The names of the reader's own that fired or were hit."""
    spotter: NotRequired[str]
    guns: NotRequired[list[str]]
    ammunition: NotRequired[str]
    rounds: NotRequired[int]
    """Where a game counts shells rather than volleys."""
    shot_down: NotRequired[int]


class Event(TypedDict):
    kind: str
    text: str
    """The whole of it in plain words; for chat, the message."""
    title: NotRequired[str]
    side: NotRequired[str]
    to: NotRequired[str]
    rolls: NotRequired[list[Roll]]
    total: NotRequired[int]
    verdict: NotRequired[str]
    gist: NotRequired[str]
    """Its results in a few words, where they are too many to show until asked for."""
    success: NotRequired[bool]
    results: NotRequired[list[Result]]
    shot: NotRequired[Shot]
    places: NotRequired[list[str]]
    """Hexes that it is about."""
    paths: NotRequired[list[list[str]]]
    area: NotRequired[Area]
    """Where it happened, on a measured map."""
    mission: NotRequired[Mission]
    follows: NotRequired[list[str]]
    """The fire missions whose result it tells."""
    real_dice: NotRequired[bool]


class Entry(Event):
    id: str
    struck: NotRequired[bool]


@dataclass(frozen=True)
class Logged:
    entry: Entry
    readers: tuple[str, ...]
    tags: tuple[str, ...] = ()
    """For finding it again, as the fire-mission log does. No spaces."""


def readable(log: Iterable[Logged], reads: frozenset[str]) -> list[Entry]:
    return [logged.entry for logged in log if not reads.isdisjoint(logged.readers)]


def net(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier["value"] for modifier in modifiers)


def modifier(name: str, value: int, *, house: bool = False) -> Modifier:
    return Modifier(name=name, value=value, house=True) if house else Modifier(name=name, value=value)


def nonzero(*modifiers: Modifier | None) -> list[Modifier]:
    return [each for each in modifiers if each and each["value"]]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
