"""What a game adds so that a GM can build an encounter of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal

from app.rules.audience import REFEREE
from app.rules.command import Command
from app.rules.game import Game, Play, R, T
from app.rules.geometry.measured import AREAS, STRAIGHT, Kind
from app.rules.geometry.plane import Point
from app.rules.hand.adding import awaits
from app.rules.state import Entity
from app.rules.table import Side

SIDES = (Side(id="blue", name="Blue", order=0), Side(id="red", name="Red", order=1))
"""Those of a blank draft."""

Shape = Literal["area", "line", "ends", "circle", "spot", "hexes", "path", "hexsides", "corners"]
Spot = Point | str


@dataclass(frozen=True)
class Brush:
    """Something that can be painted."""

    id: str
    name: str
    shape: Shape
    """What its `points` are. An `area` is its outline, a `circle` its centre and a point on it, a `path` hexes to join,
    and `hexsides` the two hexes of each in turn."""
    effect: str
    """What it does in this game."""
    words: bool = False
    """It takes a `text`."""
    straight: bool = False
    """Its corners are not rounded."""


@dataclass(frozen=True)
class Region:
    """Hexes of one side's that the editor shows."""

    name: str
    style: Literal["supply", "zone"]
    side: str
    hexes: Sequence[str]


LOOKS = "For looks: it changes nothing in this game."
_NAMES: dict[Kind, str] = {
    "woods": "Woods",
    "building": "Building",
    "hill": "Hill",
    "crest": "Crest",
    "road": "Road",
    "river": "River",
    "wall": "Wall",
    "door": "Door",
}
_EVERYWHERE: dict[Kind, str] = {"wall": "Blocks sight and movement.", "door": "Blocks sight, but not movement."}


def measured_brushes(effects: dict[Kind, str]) -> list[Brush]:
    said = _EVERYWHERE | effects
    ground = [
        Brush(key, name, "area" if key in AREAS else "line", said.get(key, LOOKS), straight=key in STRAIGHT)
        for key, name in _NAMES.items()
    ]
    return [*ground, Brush("label", "Label", "spot", "Names a place.", words=True)]


class Workshop(Generic[R, T]):
    overrides: ClassVar[tuple[type[Command], ...]] = ()
    """Those of the game's own commands that a draft takes."""
    ground: T | None = None
    """A blank draft's map. With none, the game's drafts come only from scenarios and copies, and keep their maps."""
    nobody = "no forces on the map"

    def blank(self, play: Play[R, T]) -> None:
        """All that a table needs besides its sides and its forces."""

    def rest(self, play: Play[R, T]) -> None:
        """As a table's entities become a draft's: undo what `begin` did, or refuse."""

    def check(self, game: Game[R, T]) -> None:
        """Of a scenario from a file: refuse whatever would be too much to show."""

    def manned(self, game: Game[R, T]) -> set[str]:
        """The sides that could fight with what they have on the map."""
        return {unit["side"] for each in game.all(Entity) if each.section == "units" and (unit := each.view(REFEREE))}

    def missing(self, game: Game[R, T]) -> Iterator[str]:
        """A sentence for each thing that stands in the way of starting. One side may be all reinforcements."""
        manned = self.manned(game)
        for side in game.sides:
            if side not in manned and not (manned and awaits(game, side)):
                yield f"{game.get(Side, side).name} has {self.nobody}."

    def begin(self, play: Play[R, T]) -> None:
        """Make what was built ready for its first command."""

    def brushes(self, game: Game[R, T]) -> list[Brush]:
        return []

    def regions(self, game: Game[R, T]) -> Iterator[Region]:
        return iter(())

    def paint(self, play: Play[R, T], brush: str, points: Sequence[Any], text: str) -> None:
        """With a brush that only this game has. The points suit its shape."""

    def erase(self, play: Play[R, T], brush: str, touched: Any) -> None:
        """The same. `touched` tells of a hex, or on a measured map of a line's points, whether it is to go."""

    def refit(self, play: Play[R, T]) -> None:
        """After the map has changed its size."""
