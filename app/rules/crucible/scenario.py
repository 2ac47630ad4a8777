"""The shape of a file in scenarios/, and setting it out."""

from dataclasses import dataclass, replace

from app.rules.crucible.artillery import Battery
from app.rules.crucible.cards import Quality
from app.rules.crucible.detachment import Detachment, Leader
from app.rules.crucible.posts import take_post
from app.rules.crucible.tables import Battling, Talent
from app.rules.crucible.turn import Turn
from app.rules.crucible.unit import Unit
from app.rules.crucible.victory import Objective
from app.rules.geometry.measured import MeasuredMap
from app.rules.geometry.plane import Point
from app.rules.ruleset import Scenario
from app.rules.table import Side
from app.rules.traveller.character import from_pattern
from app.rules.traveller.scenario import Member


@dataclass(frozen=True, kw_only=True)
class Model:
    name: str
    card: str
    position: Point | None = None
    """None for a passenger of the last vehicle listed."""
    heading: float | None = None
    hidden: bool = False
    crew: tuple[Member, ...] = ()
    """Under the option `crews`. They take its posts in order."""


@dataclass(frozen=True, kw_only=True)
class Force:
    """A detachment. Its leader is in the first of its TUs."""

    name: str
    side: str
    leader: str
    quality: Quality
    rank: str
    talents: tuple[Talent, ...] = ()
    drifts: bool = False
    heading: float
    units: tuple[Model, ...]


@dataclass(frozen=True, kw_only=True)
class Goal:
    name: str
    position: Point
    holder: str | None = None


@dataclass(frozen=True, kw_only=True)
class Support:
    name: str
    side: str
    card: str
    missions: int


@dataclass(frozen=True, kw_only=True)
class Engagement(Scenario):
    turns: int
    terrain: MeasuredMap
    detachments: tuple[Force, ...]
    objectives: tuple[Goal, ...] = ()
    batteries: tuple[Support, ...] = ()


def set_out(play: Battling, engagement: Engagement) -> None:
    rules = play.rules
    play.put(Turn(turns=engagement.turns, leadership="points" if rules.options.leadership_orders else "activations"))
    for goal in engagement.objectives:
        play.put(Objective(id=play.new_id(), radius=rules.objective, first_holder=goal.holder, **vars(goal)))
    for support in engagement.batteries:
        play.put(Battery(id=play.new_id(), **vars(support)))
    for side in play.sides:
        strength = 0
        for order, force in enumerate(each for each in engagement.detachments if each.side == side):
            _deploy(play, force, order, strength)
            strength += len(force.units)
        play.put(replace(play.get(Side, side), strength=strength))


def _deploy(play: Battling, force: Force, order: int, first: int) -> None:
    rules = play.rules
    leader = Leader(
        name=force.leader,
        leadership=rules.ranks[force.quality][force.rank],
        house=rules.is_house(f"ranks.{force.quality}.{force.rank}"),
        talents=force.talents,
        drifts=force.drifts,
    )
    detachment = play.put(Detachment(id=play.new_id(), name=force.name, side=force.side, order=order, leader=leader))
    last: Unit | None = None
    for place, model in enumerate(force.units):
        card, carrier = rules.cards[model.card], None if model.position else last
        unit = Unit(
            id=play.new_id(),
            name=model.name,
            side=force.side,
            seen_by=carrier.seen_by if carrier else (force.side,) if model.hidden else play.sides,
            order=first + place,
            card=model.card,
            symbol=card.symbol,
            infantry=card.infantry,
            detachment=detachment.id,
            position=carrier.position if carrier else model.position or (0, 0),
            heading=force.heading if model.heading is None else model.heading,
            leads=not place,
            aboard=carrier.id if carrier else None,
        )
        last = carrier or unit
        play.put(unit)
        for member in model.crew if rules.options.crews else ():
            pattern = rules.traveller.library.characters[member.kind]
            take_post(play, from_pattern(rules.traveller, play.new_id(), pattern, member.name), play.get(Unit, unit.id))
