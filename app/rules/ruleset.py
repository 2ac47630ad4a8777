"""What a game gives the spine."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, Protocol, runtime_checkable

from typing_extensions import TypedDict

from app.rules.command import Action, Barred, Command, Focus, Route
from app.rules.draft import DraftView
from app.rules.drawings import DrawingView
from app.rules.game import Game, Play, R, T
from app.rules.geometry.plane import Point
from app.rules.house.command import RevisedView
from app.rules.lending import SettledView
from app.rules.state import Entity
from app.rules.table import OriginView, OutcomeView, RequestView, Side, SideView


class UnitView(TypedDict):
    name: str
    side: str
    position: Point | str


class View(TypedDict):
    """Each game's view has these keys, `units`, `decisions` and its own."""

    ruleset: str
    status: Literal["playing", "finished"]
    sides: dict[str, SideView]
    requests: dict[str, RequestView]
    drawings: dict[str, DrawingView]
    origin: NotRequired[OriginView]
    """The table that opened this one, and gets its result."""
    settled: NotRequired[SettledView]
    outcome: NotRequired[OutcomeView]
    revised: NotRequired[RevisedView]
    draft: NotRequired[DraftView]


@dataclass(frozen=True, kw_only=True)
class Option:
    """A place where the sources differ."""

    name: str
    text: str
    """What switching it on does, in plain words."""
    presets: tuple[str, ...]
    """The presets in which it is on."""


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """Each game adds its terrain and forces."""

    id: str
    name: str
    briefing: str
    sides: tuple[Side, ...]


class Ruleset(Hashable, Protocol[R, T]):
    """A game, with rules data of type R and terrain of type T. Both are frozen and stored as JSON."""

    id: str
    """Also the name of its templates folder."""
    name: str
    rules_type: type[R]
    terrain_type: type[T]
    view_type: type[Any]
    """The TypedDict that describes its view in OpenAPI."""
    entities: Sequence[type[Entity]]
    commands: Sequence[type[Command]]
    options: Mapping[str, Option]
    scenarios: Sequence[Scenario]

    def rules(self, options: Mapping[str, bool]) -> R:
        """The shipped tables, with every option set."""

    def terrain(self, scenario: str) -> T: ...

    def set_up(self, play: Play[R, T], scenario: str) -> None:
        """Put out the forces. The sides are there already."""

    def advance(self, play: Play[R, T]) -> None:
        """After each of its commands: pass whatever needs no decision, and see whether the game is over."""

    def actions(self, game: Game[R, T], focus: Focus) -> Iterable[Action | Barred]:
        """What the actor may do now. Each spends something or advances play."""

    def routes(self, game: Game[R, T], at: str | None) -> Iterable[Route]:
        """For an overlay: of the actor's units in one hex, or of all of them."""

    def place(self, play: Play[R, T], unit: str, position: Point | str) -> None:
        """The GM's override: anywhere on the map."""


@runtime_checkable
class Epilogue(Protocol):
    """What a `Ruleset` adds if something is still to be rolled once the game is finished, however it ended."""

    def afterwards(self, play: Play[Any, Any]) -> None: ...
