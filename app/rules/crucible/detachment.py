"""Detachments, their leaders, and the activations or points that each has to spend."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.crucible.tables import Battle, Battling, Talent
from app.rules.crucible.turn import turn
from app.rules.crucible.unit import Unit
from app.rules.entries import counted
from app.rules.state import Entity

Deed = Literal["move", "mount", "fire", "aim", "assault", "guard", "rally", "call", "mend"]


@dataclass(frozen=True, kw_only=True)
class Leader:
    name: str
    leadership: int
    house: bool = True
    talents: tuple[Talent, ...] = ()
    drifts: bool = False


class DetachmentView(TypedDict):
    name: str
    side: str
    order: int
    leader: str
    leadership: int
    """This turn's."""
    house: bool
    talents: list[Talent]
    drifting: bool
    lost: int
    pool: int
    left: NotRequired[int]
    """Only for its own side, since hidden TUs spend it too."""


@dataclass(frozen=True, kw_only=True)
class Detachment(Entity):
    kind = "detachment"
    section = "detachments"

    name: str
    side: str
    order: int
    """The first one's leader commands the side."""
    leader: Leader
    drifted_to: int | None = None
    lost: int = 0
    pool: int = 0
    left: int = 0

    @property
    def leadership(self) -> int:
        return self.leader.leadership if self.drifted_to is None else self.drifted_to

    def view(self, audience: Audience) -> DetachmentView:
        view = DetachmentView(
            name=self.name,
            side=self.side,
            order=self.order,
            leader=self.leader.name,
            leadership=self.leadership,
            house=self.leader.house,
            talents=list(self.leader.talents),
            drifting=self.drifted_to is not None,
            lost=self.lost,
            pool=self.pool,
        )
        if audience.is_on(self.side):
            view["left"] = self.left
        return view


def detachments(game: Battle, side: str) -> list[Detachment]:
    return sorted((each for each in game.all(Detachment) if each.side == side), key=lambda each: each.order)


def price(game: Battle, unit: Unit, deed: Deed) -> int:
    """A crewed TU always gets its activation, or where leadership buys orders, its first move."""
    costs = game.rules.costs
    if deed == "call":
        return costs.call
    if deed == "rally":
        return 0 if unit.crewed else costs.rally
    if not game.rules.options.leadership_orders:
        return int(not (unit.activated or unit.crewed))
    if deed == "move":
        return 0 if unit.crewed and not unit.moves else costs.moves[unit.moves]
    return {"mount": costs.mount, "aim": costs.aim, "mend": costs.mend}.get(deed, 0)


def in_words(game: Battle, cost: int) -> str:
    return counted(cost, turn(game).leadership.removesuffix("s")) if cost else "free"


def cost_of(game: Battle, units: Iterable[Unit], deed: Deed) -> str:
    return in_words(game, sum(price(game, unit, deed) for unit in units))


def unaffordable(game: Battle, units: Iterable[Unit], deed: Deed) -> str | None:
    bills: Counter[str] = Counter()
    for unit in units:
        bills[unit.detachment] += price(game, unit, deed)
    for key, bill in bills.items():
        if bill > (detachment := game.get(Detachment, key)).left:
            return f"That takes {in_words(game, bill)}, and {detachment.name} has {detachment.left or 'none'} left."
    return None


def pay(play: Battling, unit: Unit, deed: Deed) -> Unit:
    """Rallying and calling for fire are the leader's doing, and do not activate the TU."""
    if cost := price(play, unit, deed):
        detachment = play.get(Detachment, unit.detachment)
        play.put(replace(detachment, left=detachment.left - cost))
    return unit if deed in ("rally", "call") else play.put(replace(unit, activated=True))
