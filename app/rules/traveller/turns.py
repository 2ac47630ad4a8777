"""The round: whose turn it is, and the end of the fight."""

from dataclasses import dataclass, field, replace
from typing import Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.command import Command, Id, Odds
from app.rules.entries import Event, signed
from app.rules.geometry.plane import Point
from app.rules.hand.adding import arrive, awaits
from app.rules.refusals import Refusal, Unknown
from app.rules.state import Entity
from app.rules.table import Side
from app.rules.traveller.chain import lapse_chains
from app.rules.traveller.checks import Check, skill_dms, with_synonyms
from app.rules.traveller.comms import wear_down_links
from app.rules.traveller.crew import Crew, aboard, at_station, everyone, team_of
from app.rules.traveller.damage import burn
from app.rules.traveller.presence import roll_initiative, tidy
from app.rules.traveller.sight import Smoke, look_around, may_have_unfound_enemies, units
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.units import Figure, Unit, Vehicle

TURN, ORDERS = "turn", "orders"
TACTICS = "Tactics (military)"
VEHICLE_LOSS = 3


class OrdersView(TypedDict):
    break_points: dict[str, int]
    vehicle_loss: int


@dataclass(frozen=True, kw_only=True)
class Orders(Entity):
    """What the scenario lays down."""

    kind = "orders"

    id: str = ORDERS
    holder: str | None
    """The side that wins if time runs out."""
    ambushers: str | None
    opening_tactics: bool
    entries: dict[str, Point]
    break_points: dict[str, int] = field(default_factory=dict)

    def view(self, audience: Audience) -> OrdersView:
        return OrdersView(break_points=self.break_points, vehicle_loss=VEHICLE_LOSS)


class TurnView(TypedDict):
    round: int
    """0 until Initiative is rolled."""
    rounds: int
    side: NotRequired[str]
    crew: NotRequired[str]
    """Left out while a hidden combatant acts. For a team, one of it."""


@dataclass(frozen=True, kw_only=True)
class Turn(Entity):
    kind = "turn"

    id: str = TURN
    round: int = 0
    rounds: int
    up: tuple[str, ...] = ()
    """Those whose turn it is: one, or a team."""
    side: str | None = None
    shown: dict[str, str] = field(default_factory=dict)
    """By side, the first of them that it sees."""

    def view(self, audience: Audience) -> TurnView:
        view = TurnView(round=self.round, rounds=self.rounds)
        if self.side:
            view["side"] = self.side
            seen = {self.shown.get(side) for side in audience.sides or [self.side]}
            if len(seen) == 1 and (crew := seen.pop()):
                view["crew"] = crew
        return view


def turn(fight: Fight) -> Turn:
    return fight.get(Turn, TURN)


def up(fight: Fight) -> list[Crew]:
    return [crew for key in turn(fight).up if (crew := fight.find(Crew, key)) and crew.fighting and not crew.acted]


def show_turn(play: Fighting) -> None:
    now, acting = turn(play), up(play)
    shown = {side: crew.id for crew in reversed(acting) for side in crew.seen_by}
    if shown != now.shown:
        play.put(replace(now, shown=shown))


class RollInitiative(Command):
    """Begin the fight. Real dice go two to each combatant or team in the scenario's order, then to opening Tactics."""

    type: Literal["roll_initiative"]
    ambushers: Id | None = Field(default=None, description="GM only: the side that springs an ambush.")

    def odds(self, game: Fight) -> Odds:
        if turn(game).round:
            raise Refusal("Initiative has been rolled already.")
        if self.ambushers:
            game.require_umpire("declare an ambush")
            if self.ambushers not in game.sides:
                raise Unknown("There is no such side.")
        notes = [
            "Everyone rolls 2d6 + DEX DM, once for the whole fight, but ambushers take 12. The highest acts first."
        ]
        return Odds(title="Roll Initiative", modifiers=[], chances=[], notes=notes)

    def apply(self, play: Fighting) -> None:
        self.odds(play)
        orders = play.get(Orders, ORDERS)
        roll_initiative(play, everyone(play), self.ambushers or orders.ambushers)
        for side in play.sides if orders.opening_tactics else ():
            _open_with_tactics(play, side)
        play.reveals()
        _begin_round(play)
        next_turn(play)


def welcome(play: Fighting) -> None:
    """Newcomers to a fight under way roll at once. Whoever's turn it is keeps it."""
    if turn(play).round:
        roll_initiative(play, [crew for crew in everyone(play) if crew.initiative is None])


def _open_with_tactics(play: Fighting, side: str) -> None:
    force = [crew for crew in everyone(play) if crew.side == side]
    leader = max(
        (crew for crew in force if TACTICS in with_synonyms(play.rules, crew.skills) and crew.fighting),
        key=lambda crew: with_synonyms(play.rules, crew.skills)[TACTICS],
        default=None,
    )
    if leader and leader.comms:
        check = Check.rolled(play, "Tactics", skill_dms(play, leader, [TACTICS], "INT"))
        for crew in force:
            play.put(replace(crew, tactics=check.effect))
        verdict = f"{signed(check.effect)} Initiative to all in contact"
        play.log(check.event(side, f"{leader.name} plans the fight", verdict), leader.seen_by)


def end_turn(play: Fighting) -> None:
    for key in turn(play).up:
        if crew := play.find(Crew, key):
            _close_turn(play, crew)
    next_turn(play)


def _close_turn(play: Fighting, crew: Crew) -> None:
    play.put(replace(crew, acted=True, reactions=0, shifted=0))
    unit = play.get(Unit, crew.unit)
    if isinstance(unit, Vehicle) and "driver" in crew.stations and not crew.ai and unit.moving and not unit.moved:
        play.put(replace(unit, moving=False))


def next_turn(play: Fighting) -> None:
    # Passing the turn shows whether a hidden combatant comes next.
    if (side := turn(play).side) and may_have_unfound_enemies(play, side):
        play.reveals()
    tidy(play)
    look_around(play)
    while not play.finished:
        waiting = [crew for crew in everyone(play) if crew.fighting and not crew.acted]
        if not waiting:
            _end_round(play)
            continue
        first = max(waiting, key=lambda crew: crew.rank)
        team = [crew for crew in team_of(play, first) if crew.fighting and not crew.acted]
        for crew in team:
            _open_turn(play, crew)
        if acting := tuple(crew.id for crew in team if not crew.stalled):
            play.put(replace(turn(play), up=acting, side=first.side))
            show_turn(play)
            return


def _open_turn(play: Fighting, crew: Crew) -> None:
    unit = play.get(Unit, crew.unit)
    if isinstance(unit, Vehicle) and "driver" in crew.stations and not crew.ai and unit.evasion:
        play.put(replace(unit, evasion=0))
    elif isinstance(unit, Figure) and unit.ran:
        play.put(replace(unit, ran=0))
    if crew.stalled:
        text = f"{crew.name} loses the turn: there is no power."
        play.log(Event(kind="note", text=text, side=crew.side), crew.seen_by)
        _close_turn(play, replace(crew, stalled=False))


def _end_round(play: Fighting) -> None:
    for unit in units(play):
        if isinstance(unit, Vehicle) and unit.burning:
            burn(play, unit)
    for cloud in play.all(Smoke):
        left = cloud.rounds - 1
        play.put(replace(cloud, rounds=left, thick=2 * left > play.rules.smoke_rounds)) if left else play.remove(cloud)
    now, holder = turn(play), play.get(Orders, ORDERS).holder
    tidy(play)
    lapse_chains(play, now.round)
    wear_down_links(play, now.round)
    if judge(play):
        return
    if now.round < now.rounds:
        _begin_round(play)
    elif holder:
        _finish(play, holder, f"Time is up and the ground is held. Victory: {play.get(Side, holder).name}.")
    else:
        _finish(play, None, "Time is up. The fight is a draw.")


def _begin_round(play: Fighting) -> None:
    number = play.put(replace(turn(play), round=turn(play).round + 1)).round
    for crew in play.all(Crew):
        fresh = replace(crew, acted=False, significant_spent=False, minors_spent=0, delayed=False, maintained=False)
        fresh = replace(fresh, hasten=False, hastened=play.rules.hasten * crew.hasten)
        if fresh != crew:
            play.put(fresh)
    for vehicle in play.all(Vehicle):
        evasion = vehicle.evasion if at_station(play, vehicle, "driver") else 0
        moving = vehicle.moving and vehicle.moved
        rested = replace(vehicle, moving=moving, moved=False, booster_acted=False, fired=(), evasion=evasion)
        if rested != vehicle:
            play.put(rested)
    play.log(Event(kind="round", text=f"Round {number}"))
    arrive(play, number)


def losses(fight: Fight, side: str) -> int:
    """A vehicle's crew are counted with it, so those who climb out of a wreck are not counted twice."""
    lost = [unit for unit in units(fight) if unit.side == side and not unit.active]
    return sum(VEHICLE_LOSS if isinstance(unit, Vehicle) else getattr(unit, "infantry", 0) for unit in lost)


def can_attack(fight: Fight, side: str) -> bool:
    people = [crew for crew in fight.all(Crew) if crew.side == side and crew.fighting]
    if any(crew.can_use(key) for crew in people for key in crew.weapons):
        return True
    manned = (
        vehicle
        for vehicle in fight.all(Vehicle)
        if vehicle.side == side and any(map(people.count, aboard(fight, vehicle)))
    )
    return any(vehicle.can_fire(key) for vehicle in manned for key in vehicle.design.weapons)


def judge(play: Fighting) -> bool:
    """A side that can no longer attack, or has reached its break point, has lost. Says whether the fight is over."""
    limits = play.get(Orders, ORDERS).break_points
    broken = [side for side in play.sides if side in limits and losses(play, side) >= limits[side]]
    standing = [side for side in play.sides if side not in broken and (can_attack(play, side) or awaits(play, side))]
    if len(standing) == 1:
        why = "The enemy has broken" if broken else "No enemy can still attack"
        _finish(play, standing[0], f"{why}. Victory: {play.get(Side, standing[0]).name}.")
    elif not standing:
        _finish(play, None, "Neither side can go on. The fight is a draw.")
    return play.finished


def _finish(play: Fighting, winner: str | None, text: str) -> None:
    play.put(replace(turn(play), up=(), side=None, shown={}))
    play.finish(winner, text)
