"""Objectives, and the end of the game. Who holds each objective is known to all."""

from dataclasses import dataclass, replace
from typing import NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.entries import Event
from app.rules.geometry.hexes import Hex
from app.rules.goss.staff import staff
from app.rules.goss.tables import Battle, Battling
from app.rules.goss.turn import plan
from app.rules.goss.unit import Unit, enemy_of
from app.rules.hand.adding import awaits
from app.rules.state import Entity
from app.rules.table import Side


class ObjectiveView(TypedDict):
    name: str
    position: Hex
    points: int
    side: NotRequired[str]


@dataclass(frozen=True, kw_only=True)
class Objective(Entity):
    kind = "objective"
    section = "objectives"

    name: str
    position: Hex
    points: int
    side: str | None = None

    def view(self, audience: Audience) -> ObjectiveView:
        view = ObjectiveView(name=self.name, position=self.position, points=self.points)
        if self.side:
            view["side"] = self.side
        return view


def objective_id(at: Hex) -> str:
    return f"objective-{at}"


def take_ground(play: Battling, at: Hex, side: str) -> None:
    """An objective belongs to the last side to stop in it."""
    objective = play.find(Objective, objective_id(at))
    if objective and objective.side != side:
        play.put(replace(objective, side=side))
        text = f"{objective.name} falls to {play.get(Side, side).name}."
        play.log(Event(kind="contact", text=text, side=side, places=[at]))


def score(battle: Battle, side: str) -> int:
    held = sum(objective.points for objective in battle.all(Objective) if objective.side == side)
    return held + plan(battle).step_points * staff(battle, enemy_of(battle, side)).steps_lost


def finish_on_points(play: Battling) -> None:
    (most, leader), (fewest, _) = sorted(((score(play, side), side) for side in play.sides), reverse=True)
    if most == fewest:
        play.finish(None, f"Time is up. A draw, at {most} points each.")
    else:
        play.finish(leader, f"Time is up. Victory: {play.get(Side, leader).name}, by {most} points to {fewest}.")


def finish_if_wiped_out(play: Battling) -> None:
    standing = [
        side
        for side in play.sides
        if any(unit.fights for unit in play.filed(Unit, f"side {side}")) or awaits(play, side)
    ]
    if len(standing) == 1:
        play.finish(standing[0], f"No enemy is left to fight. Victory: {play.get(Side, standing[0]).name}.")
    elif not standing:
        play.finish(None, "Neither side has anyone left to fight. A draw.")
