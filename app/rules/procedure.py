"""A pause is data: a stack of stored steps that waits for decisions, and so survives a restart."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.entries import Chance
from app.rules.state import Entity

if TYPE_CHECKING:
    from app.rules.game import Play


@dataclass(frozen=True, kw_only=True)
class Step(Entity):
    """Something still to be done. It gets an id only if play pauses before it runs."""

    id: str = ""

    def run(self, play: "Play[Any, Any]") -> None:
        raise NotImplementedError


class DecisionView(TypedDict):
    kind: str
    side: str
    question: str
    chances: NotRequired[list[Chance]]
    at: NotRequired[str]
    seat: NotRequired[str]


@dataclass(frozen=True, kw_only=True)
class Decision(Entity):
    """A question for one side. Others who see it learn the question, so it must tell them nothing secret."""

    section = "decisions"

    side: str
    question: str
    seen_by: tuple[str, ...]
    chances: tuple[Chance, ...] = ()
    """To help the deciding side, who alone see them."""
    seat: str | None = None
    """The one player on that side whose decision it is, if it is not for any of them."""
    at: str = ""
    """The hex that it is about."""

    def view(self, audience: Audience) -> DecisionView | None:
        if not audience.sees(self.seen_by):
            return None
        view = DecisionView(kind=self.kind, side=self.side, question=self.question)
        if self.chances and audience.is_on(self.side):
            view["chances"] = list(self.chances)
        if self.seat and audience.is_on(self.side):
            view["seat"] = self.seat
        if self.at:
            view["at"] = self.at
        return view


@dataclass(frozen=True, kw_only=True)
class Procedure(Entity):
    kind = "procedure"

    waiting: tuple[str, ...]
    """The open decisions. The steps go on when the last is answered."""
    steps: tuple[str, ...]
    """The stack: the last runs first."""
    faces: tuple[int, ...]
    """The GM's real dice, not yet used."""
