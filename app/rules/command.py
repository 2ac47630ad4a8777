"""What every command has, and what rules say of one before it is sent."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NotRequired

from pydantic import BaseModel, ConfigDict, Field, StrictFloat, StrictInt, StringConstraints
from typing_extensions import TypedDict

from app.rules.entries import Chance, Modifier
from app.rules.game import Game, Play
from app.rules.geometry.plane import Point

Id = Annotated[str, StringConstraints(max_length=64, pattern=r"^[^\x00]*$")]
Position = tuple[StrictFloat, StrictFloat]


class Line(TypedDict):
    start: Point
    end: Point
    label: str


class Ring(TypedDict):
    centre: Point
    radius: float
    label: str


class Sector(TypedDict):
    """`width` degrees of a circle, about `heading`."""

    centre: Point
    radius: float
    heading: float
    width: float


class Course(Line):
    """Where a unit would end its move, and which way it would face."""

    unit: str
    heading: float


class Spread(TypedDict):
    label: str
    chances: list[float]
    """Of exactly 0, 1, 2 and so on."""


class Odds(TypedDict):
    """A command's modifiers and chances, from what its side knows, and what to draw on the map for it."""

    title: str
    modifiers: list[Modifier]
    chances: list[Chance]
    notes: list[str]
    spreads: NotRequired[list[Spread]]
    path: NotRequired[list[str]]
    line: NotRequired[Line]
    rings: NotRequired[list[Ring]]
    sector: NotRequired[Sector]
    courses: NotRequired[list[Course]]
    cost: NotRequired[str]


class Route(TypedDict):
    """A line on the map that the rules trace, such as a unit's supply path."""

    unit: str
    state: str
    path: list[str]


class Action(TypedDict):
    """Something that a seat may do now."""

    label: str
    command: dict[str, Any]
    """Complete and legal as it stands."""
    choices: dict[str, Any]
    """By field of the command, what it may be changed to."""
    group: str
    """Actions of one group are ways to do one thing, the likeliest first."""
    short: NotRequired[str]
    """Its label among those of its group with the same target."""
    side: str
    unit: NotRequired[str]
    target: NotRequired[str]
    at: NotRequired[str]
    """The hex to point at for it."""
    asks: NotRequired[str]
    """A field of the command that a player chooses by pointing; its value here is only an example."""
    more: NotRequired[bool]
    """It is seldom wanted, so the page keeps it behind a button."""
    hint: NotRequired[str]
    """A word on what it costs."""
    advised: NotRequired[bool]
    """The first that has this is the obvious thing to do."""
    key: NotRequired[str]
    """A letter that chooses its group from the keyboard."""
    confirm: NotRequired[bool]
    """Its odds are worth a look before it is sent."""


@dataclass(frozen=True, kw_only=True)
class Focus:
    """Which actions are wanted. With many counters, a game lists some of them unless a unit or a place is named."""

    unit: str | None = None
    at: str | None = None
    bar: bool = False
    """Only those for the page's row of buttons."""


EVERYTHING = Focus()


@dataclass(frozen=True)
class Barred:
    """A group of actions that a player would look for and cannot take, so that the page can say why."""

    group: str
    reason: str
    command: dict[str, Any] | None = None
    """The nearest thing, whose choices show what stands in the way."""


class Command(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    talk: ClassVar[bool] = False
    """Talk is no move in the game: it neither can be taken back nor stops a take-back."""
    slow: ClassVar[bool] = False
    """It may look at every unit, or play many turns, so it runs off the event loop."""

    faces: list[StrictInt] = Field(
        default_factory=list, max_length=1000, description="GM only: real dice, used in order. Missing ones are rolled."
    )

    def apply(self, play: Play[Any, Any]) -> None:
        raise NotImplementedError

    def odds(self, game: Game[Any, Any]) -> Odds | None:
        """None where nothing is left to chance."""
        return None

    def check(self, game: Game[Any, Any]) -> object:
        """Refuse it if `apply` would. Worth having apart where the odds take longer to work out."""
        return self.odds(game)

    def choices(self, game: Game[Any, Any]) -> dict[str, Any]:
        """What may be varied, given the rest as it stands, which need not be legal yet."""
        return {}

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


def offer(label: str, command: Command, side: str, group: str = "", **choices: Any) -> Action:
    return Action(label=label, command=command.as_json(), choices=choices, group=group or label, side=side)
