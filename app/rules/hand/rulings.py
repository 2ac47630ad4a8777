"""The GM's modifiers, which join the named ones in the odds and in the roll."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.entries import Modifier
from app.rules.game import Game, Play
from app.rules.state import Entity

FILE = "rulings"


class RulingView(TypedDict):
    side: str
    name: str
    """Of the unit, or else of the side."""
    value: int
    reason: str
    once: bool
    on: NotRequired[str]
    unit: NotRequired[str]


@dataclass(frozen=True, kw_only=True)
class Ruling(Entity):
    kind = "ruling"
    section = "rulings"

    side: str
    unit: str | None
    name: str
    value: int
    reason: str
    once: bool
    on: str

    def files(self) -> tuple[str, ...]:
        return (FILE,)

    def view(self, audience: Audience) -> RulingView | None:
        if self.unit and not audience.is_on(self.side):
            return None
        view = RulingView(side=self.side, name=self.name, value=self.value, reason=self.reason, once=self.once)
        if self.on:
            view["on"] = self.on
        if self.unit:
            view["unit"] = self.unit
        return view


def ruled(game: Game[Any, Any], side: str | None, *units: str | None, on: str = "") -> list[Modifier]:
    """For a roll by that side, in which those units take part."""
    found = (each for each in game.filed(Ruling, FILE) if (each.side, each.on) == (side, on))
    return [
        Modifier(name=f"GM: {each.reason}", value=each.value, ruling=each.id)
        for each in sorted(found, key=lambda each: (each.reason, each.value))
        if each.unit in (None, *units)
    ]


def spend(play: Play[Any, Any], modifiers: Iterable[Modifier]) -> None:
    """A roll has been made with these."""
    for each in modifiers:
        if (ruling := play.find(Ruling, each.get("ruling", ""))) and ruling.once:
            play.remove(ruling)


def lift_from(play: Play[Any, Any], unit: str) -> None:
    for ruling in play.filed(Ruling, FILE):
        if ruling.unit == unit:
            play.remove(ruling)
