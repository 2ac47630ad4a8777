"""An invasion that is fought out: what the realm sends to a skirmish, and what comes back."""

from dataclasses import dataclass, field, replace
from typing import Any

from app.rules.game import Play
from app.rules.hawkmoon.catalogue import Catalogue
from app.rules.hawkmoon.skirmish.tables import Tables
from app.rules.hawkmoon.stock import Item
from app.rules.offshoots import branch_off
from app.rules.table import Side

SKIRMISH = "hawkmoon-skirmish"


@dataclass(frozen=True, kw_only=True)
class Force:
    side: str
    """The nation's side in the realm, and its side in the skirmish."""
    name: str
    troops: int
    items: tuple[Item, ...] = ()
    unplayed: bool = False
    """Nobody plays it, so its figures do the obvious by themselves. At most one of the two."""


@dataclass(frozen=True, kw_only=True)
class Engagement:
    invasion: str
    """The realm's own id for it, which comes back in the settlement."""
    name: str
    attacker: Force
    defender: Force
    mountains: bool
    catalogue: Catalogue
    """The realm's, including whichever of the GM's own devices take part."""
    orders: dict[str, int] = field(default_factory=dict)
    """Of the realm's sides, so that each keeps its colour."""
    tables: Tables | None = None
    """The skirmish's rules as the realm has pinned them, or None for the shipped ones."""


@dataclass(frozen=True, kw_only=True)
class Settlement:
    invasion: str
    winner: str | None
    items: tuple[Item, ...]
    """Every one that was sent, as the fight left it."""


def fight_out(play: Play[Any, Any], engagement: Engagement) -> str:
    """Gives the id of the skirmish's table, which is made in the same transaction as this command."""
    return branch_off(play, SKIRMISH, replace(engagement, orders={side.id: side.order for side in play.all(Side)}))
