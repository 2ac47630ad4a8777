"""The entities that every game's table has."""

from dataclasses import dataclass
from typing import NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.state import Entity

OUTCOME = "outcome"
PINNED = "pinned"


class SideView(TypedDict):
    name: str
    order: int
    strength: NotRequired[int]


@dataclass(frozen=True, kw_only=True)
class Side(Entity):
    kind = "side"
    section = "sides"

    name: str
    order: int
    strength: int | None = None
    """How many units it began with, where the scenario tells everyone."""

    def view(self, audience: Audience) -> SideView:
        view = SideView(name=self.name, order=self.order)
        if self.strength is not None:
            view["strength"] = self.strength
        return view


class RequestView(TypedDict):
    side: str
    question: str
    agreed: NotRequired[list[str]]


class OriginView(TypedDict):
    table: str
    name: str


class OutcomeView(TypedDict):
    text: str
    winner: NotRequired[str]


@dataclass(frozen=True, kw_only=True)
class Outcome(Entity):
    """There once the game is finished."""

    kind = "outcome"

    id: str = OUTCOME
    text: str
    winner: str | None

    def view(self, audience: Audience) -> OutcomeView:
        return OutcomeView(text=self.text, winner=self.winner) if self.winner else OutcomeView(text=self.text)


@dataclass(frozen=True, kw_only=True)
class Pinned(Entity):
    """The hashes of the table's own copies of the rules data and the terrain."""

    kind = "pinned"

    id: str = PINNED
    rules: str
    terrain: str
