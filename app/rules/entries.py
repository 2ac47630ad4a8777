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


class Result(TypedDict):
    text: str
    track: NotRequired[tuple[int, int]]
    """A figure before and after."""
    house: NotRequired[bool]


class Shot(TypedDict):
    start: Point
    end: Point
    hit: bool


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
    success: NotRequired[bool]
    results: NotRequired[list[Result]]
    shot: NotRequired[Shot]
    real_dice: NotRequired[bool]


class Entry(Event):
    id: str
    struck: NotRequired[bool]


@dataclass(frozen=True)
class Logged:
    entry: Entry
    readers: tuple[str, ...]


def readable(log: Iterable[Logged], reads: frozenset[str]) -> list[Entry]:
    return [logged.entry for logged in log if not reads.isdisjoint(logged.readers)]


def net(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier["value"] for modifier in modifiers)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
