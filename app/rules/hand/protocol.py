"""What a game gives the GM's hand."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Annotated, Any, Generic, NotRequired, Protocol, runtime_checkable

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StringConstraints
from typing_extensions import TypedDict

from app.rules.command import Action, Id
from app.rules.common import Spot
from app.rules.game import Game, Play, R, T
from app.rules.hand.dials import LONGEST_NAME, Dial, Settings, choice
from app.rules.refusals import Refusal
from app.rules.state import Entity
from app.rules.table import Side

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME, pattern=r"^[^\x00-\x1f]*$")]
Key = Annotated[str, StringConstraints(max_length=100, pattern=r"^[^\x00]*$")]
Changes = Annotated[dict[Key, StrictBool | StrictInt | Key], Field(max_length=200)]
Seats = Mapping[str, str]
"""Names by id."""

LAST_TURN = 999


class Recruit(BaseModel):
    """Something from the table's library, and how it comes on."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    kind: Id = Field(description="One of the hand's `catalogue`.")
    side: Id
    name: Name = Field(default="", description="Unless given, that of its kind.")
    position: Spot | None = Field(default=None, description="Unless given, with the rest of its side.")
    count: StrictInt = Field(default=1, ge=1, le=20)
    hidden: StrictBool = False
    group: Name = Field(default="", description="Its formation or detachment, by name. A new name makes one.")
    parent: Name = Field(default="", description="The formation above a new group.")
    owner: Id | None = Field(default=None, description="The seat that plays it, in a game that has characters.")
    arrives: StrictInt = Field(default=0, ge=0, le=LAST_TURN, description="The turn or round; 0 for at once.")
    changes: Changes = Field(default={}, description="As for `edit_unit`.")


class Pattern(TypedDict):
    kind: str
    name: str
    shelf: str
    """Its heading in the palette."""
    note: str
    marker: NotRequired[bool]
    """It is no unit, but something such as an objective, so it cannot be hidden or held back."""


class Piece(TypedDict):
    """Something on the table that the GM can edit."""

    id: str
    name: str
    side: str
    """Empty if it is nobody's."""
    note: str
    position: NotRequired[tuple[float, float] | str]
    hidden: NotRequired[bool]
    """Left out of what cannot be hidden."""
    rolls: NotRequired[bool]
    """It can be given a modifier."""
    fixed: NotRequired[bool]
    """It cannot be removed."""


class Hand(Generic[R, T]):
    """A game overrides what has meaning in it. The commands check who is asking, and write the log."""

    turn_word = "turn"
    group_word = ""
    """What its units are grouped in, if anything."""
    has_owners = False
    rolls: Mapping[str, str] = {"": "Checks"}
    """What a modifier can be for. The first is the default."""
    most_modifier = 12
    passes: frozenset[str] = frozenset()
    """The types of the offered commands by which a side lets play go on."""
    keeps_still = True
    """Units cannot be changed while a decision is open, since a paused attack counts on them."""

    def ways_on(self, game: Game[R, T], side: str, passing: list[Action]) -> list[Action]:
        """For a side with no decision open, given those of its offers that `passes` names."""
        return passing

    def catalogue(self, game: Game[R, T]) -> list[Pattern]:
        return []

    def groups(self, game: Game[R, T], side: str) -> list[str]:
        return []

    def turns(self, game: Game[R, T]) -> tuple[int, int]:
        """The turn now, which is 0 before the first, and the last."""
        raise NotImplementedError

    def add(self, play: Play[R, T], recruit: Recruit) -> list[str]:
        """Gives the ids of what it made. If it refuses, it does so before it has changed anything."""
        raise NotImplementedError

    def piece(self, game: Game[R, T], entity: Entity) -> Piece | None:
        return None

    def dials(self, game: Game[R, T], entity: Entity, seats: Seats) -> list[Dial]:
        raise NotImplementedError

    def edit(self, play: Play[R, T], entity: Entity, changes: Settings) -> None:
        raise NotImplementedError

    def move(self, play: Play[R, T], entity: Entity, position: Any) -> None:
        """Something with a position that is no unit."""
        raise Refusal("Only a reinforcement or an objective is moved in this way. For a unit, use `place`.")

    def remove(self, play: Play[R, T], entity: Entity) -> None:
        raise NotImplementedError

    def conceal(self, play: Play[R, T], entity: Entity, *, hidden: bool) -> None:
        raise NotImplementedError

    def tidy(self, play: Play[R, T]) -> None:
        """Once after any number of those: bring up to date whatever follows from them, such as who sees whom."""

    def terms(self, game: Game[R, T]) -> list[Dial]:
        """The length of the game, and how it is won."""
        return []

    def set_terms(self, play: Play[R, T], changes: Settings) -> None:
        raise NotImplementedError


@runtime_checkable
class Handled(Protocol):
    """What a `Ruleset` adds, along with the hand's `COMMANDS` and `ENTITIES`."""

    hand: Hand[Any, Any]


def hand_of(game: Game[Any, Any]) -> Hand[Any, Any]:
    ruleset: object = game.board.ruleset
    if not isinstance(ruleset, Handled):
        raise Refusal("There is no encounter going on here.")
    return ruleset.hand


def side_names(game: Game[Any, Any]) -> dict[str, str]:
    return {side: game.get(Side, side).name for side in game.sides}


def side_dial(game: Game[Any, Any], side: str | None, key: str = "side", label: str = "Side", none: str = "") -> Dial:
    return choice(key, label, side, side_names(game), none)


def owner_dial(seats: Seats, owner: str | None) -> Dial:
    return choice("owner", "Played by", owner, seats, "Anyone on its side")


def unused(taken: Iterable[str], name: str, *, numbered: bool = False) -> str:
    names, used = (f"{name} {number}" if numbered or number > 1 else name for number in count(1)), set(taken)
    return next(each for each in names if each not in used)
