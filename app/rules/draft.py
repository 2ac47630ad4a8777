"""A draft is a table that only GMs can see, on which play cannot begin. A saved scenario is one too."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.state import Entity

if TYPE_CHECKING:
    from app.rules.game import Game

DRAFT = "draft"


class DraftView(TypedDict):
    briefing: str
    terrain: str
    """It changes when the map does."""
    paintable: bool
    undo: bool


@dataclass(frozen=True, kw_only=True)
class Draft(Entity):
    kind = "draft"

    id: str = DRAFT
    briefing: str = ""
    terrain: str = ""
    paintable: bool = False
    before: int | None = None
    """The version that `undo` goes back to."""

    def view(self, audience: Audience) -> DraftView:
        return DraftView(
            briefing=self.briefing, terrain=self.terrain, paintable=self.paintable, undo=self.before is not None
        )


def drafting(game: "Game[Any, Any]") -> bool:
    return game.find(Draft, DRAFT) is not None
