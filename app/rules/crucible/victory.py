"""Objectives, and how a battle ends."""

import math
from dataclasses import dataclass, replace
from typing import NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.consent import end
from app.rules.crucible.detachment import detachments
from app.rules.crucible.tables import Battle, Battling
from app.rules.crucible.turn import turn
from app.rules.crucible.unit import Unit
from app.rules.entries import Event, counted
from app.rules.geometry.plane import Point
from app.rules.hand.adding import awaits
from app.rules.state import Entity
from app.rules.table import Side


class ObjectiveView(TypedDict):
    name: str
    position: Point
    radius: float
    holder: NotRequired[str]


@dataclass(frozen=True, kw_only=True)
class Objective(Entity):
    kind = "objective"
    section = "objectives"

    name: str
    position: Point
    radius: float
    first_holder: str | None
    holder: str | None
    taken: int = 0
    """The turn in which its holder took it."""

    def view(self, audience: Audience) -> ObjectiveView:
        view = ObjectiveView(name=self.name, position=self.position, radius=self.radius)
        if self.holder:
            view["holder"] = self.holder
        return view


def objectives(game: Battle) -> list[Objective]:
    return sorted(game.all(Objective), key=lambda each: each.name)


def losses(game: Battle, side: str) -> tuple[int, int]:
    """TUs lost, and out of how many."""
    return sum(each.lost for each in detachments(game, side)), game.get(Side, side).strength or 0


def judge_losses(play: Battling) -> None:
    part, whole = play.rules.broken
    broken = [side for side in play.sides if (tally := losses(play, side))[0] * whole >= tally[1] * part]
    broken = [side for side in broken if losses(play, side)[1] or not awaits(play, side)]
    if len(broken) == 1:
        lost, strength = losses(play, broken[0])
        winner = next(side for side in play.sides if side not in broken)
        _win(play, winner, f"{play.get(Side, broken[0]).name} lost {lost} of {counted(strength, 'TU')}, and broke.")
    elif broken:
        end(play, [], "Both sides are broken. It is a draw.")


def _change_hands(play: Battling) -> None:
    """Each goes to a side that alone has a TU near it, in plain view and not suppressed. If both do, to neither."""
    steady = [each for each in play.all(Unit) if each.on_table and not (each.hidden or each.suppressed)]
    for each in objectives(play):
        near = {unit.side for unit in steady if math.dist(unit.position, each.position) <= each.radius}
        if len(near) == 1 and (side := near.pop()) != each.holder:
            play.put(replace(each, holder=side, taken=turn(play).number))
            play.log(Event(kind="contact", text=f"{each.name} falls to {play.get(Side, side).name}.", side=side))
        elif len(near) > 1 and each.holder:
            play.put(replace(each, holder=None))
            play.log(Event(kind="contact", text=f"{each.name} is contested."))


def judge_turn(play: Battling) -> None:
    _change_hands(play)
    goals = objectives(play)
    held = {side: sum(each.holder == side for each in goals) for side in play.sides}
    # The defenders do not win by keeping, or taking back, what they began with.
    attackers = [side for side in play.sides if any(each.first_holder != side for each in goals)]
    for side in attackers:
        if held[side] == len(goals) and all(each.taken < turn(play).number for each in goals):
            _win(play, side, "Every objective is taken, and has been held for a turn.")
            return
    if turn(play).number < turn(play).turns:
        return
    shares = {side: lost / (strength or 1) for side in play.sides for lost, strength in [losses(play, side)]}
    if len(set(held.values())) > 1:
        _win(
            play,
            max(held, key=held.__getitem__),
            f"Time is up, with objectives {max(held.values())} to {min(held.values())}.",
        )
    elif len(set(shares.values())) > 1:
        _win(play, min(shares, key=shares.__getitem__), "Time is up, and the lighter losses decide it.")
    else:
        end(play, [], "Time is up, with nothing between the sides. It is a draw.")


def _win(play: Battling, side: str, why: str) -> None:
    end(play, [side], f"{why} Victory: {play.get(Side, side).name}.")
