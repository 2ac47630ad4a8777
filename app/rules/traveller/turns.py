"""The round: Initiative, whose turn it is, and the end of the fight."""

from dataclasses import dataclass, replace
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.command import Command, Odds
from app.rules.entries import Event, Roll, net, nonzero
from app.rules.refusals import Refusal
from app.rules.state import Entity
from app.rules.table import Side
from app.rules.traveller.chain import lapse_chains
from app.rules.traveller.checks import characteristic_modifier
from app.rules.traveller.crew import Crew, at_station, everyone
from app.rules.traveller.damage import burn
from app.rules.traveller.sight import look_around, may_have_unfound_enemies, vehicles
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.vehicle import Vehicle

TURN = "turn"


class TurnView(TypedDict):
    round: int
    """0 until Initiative is rolled."""
    rounds: int
    side: NotRequired[str]
    crew: NotRequired[str]
    """Left out while a hidden combatant acts."""


@dataclass(frozen=True, kw_only=True)
class Turn(Entity):
    kind = "turn"

    id: str = TURN
    round: int = 0
    rounds: int
    holder: str | None
    """The side that wins if time runs out."""
    crew: str | None = None
    side: str | None = None
    seen_by: tuple[str, ...] = ()

    def view(self, audience: Audience) -> TurnView:
        view = TurnView(round=self.round, rounds=self.rounds)
        if self.side and self.crew:
            view["side"] = self.side
            if audience.sees(self.seen_by):
                view["crew"] = self.crew
        return view


def turn(fight: Fight) -> Turn:
    return fight.get(Turn, TURN)


def current(fight: Fight) -> Crew | None:
    crew = turn(fight).crew
    return fight.get(Crew, crew) if crew else None


class RollInitiative(Command):
    """Begin the fight. Real dice go two to each combatant, in the scenario's order."""

    type: Literal["roll_initiative"]

    def odds(self, game: Fight) -> Odds:
        if turn(game).round:
            raise Refusal("Initiative has been rolled already.")
        notes = ["Everyone rolls 2d6 + DEX DM, once for the whole fight. The highest acts first."]
        return Odds(title="Roll Initiative", modifiers=[], chances=[], notes=notes)

    def apply(self, play: Fighting) -> None:
        self.odds(play)
        for vehicle in dict.fromkeys(crew.vehicle for crew in everyone(play)):
            _roll_initiative(play, play.get(Vehicle, vehicle))
        _begin_round(play)
        _next_turn(play)


def _roll_initiative(play: Fighting, vehicle: Vehicle) -> None:
    rolls = []
    for crew in everyone(play):
        if crew.vehicle == vehicle.id:
            faces, modifiers = play.dice.roll(2), nonzero(characteristic_modifier(crew, "DEX"))
            total = sum(faces) + net(modifiers)
            play.put(replace(crew, initiative=total))
            rolls.append(Roll(label=crew.name, faces=faces, sides=6, modifiers=modifiers, total=total))
    title = f"Initiative, {vehicle.name}"
    text = f"{title}: " + ", ".join(f"{roll['label']} {roll['total']}" for roll in rolls) + "."
    play.log(Event(kind="initiative", text=text, title=title, side=vehicle.side, rolls=rolls), vehicle.seen_by)


def end_turn(play: Fighting, crew: Crew) -> None:
    # Passing the turn shows whether a hidden combatant comes next.
    if may_have_unfound_enemies(play, crew.side):
        play.reveals()
    _close_turn(play, crew)
    _next_turn(play)


def _close_turn(play: Fighting, crew: Crew) -> None:
    play.put(replace(crew, acted=True, reactions=0, slowed=0, stalled=False))
    vehicle = play.get(Vehicle, crew.vehicle)
    if "driver" in crew.stations and vehicle.moving and not vehicle.moved:
        play.put(replace(vehicle, moving=False))


def _next_turn(play: Fighting) -> None:
    look_around(play)
    while not play.finished:
        waiting = [crew for crew in everyone(play) if crew.fighting and not crew.acted]
        if not waiting:
            _end_round(play)
            continue
        # `max` keeps the first of equals, who joined first.
        crew = max(waiting, key=lambda crew: (crew.count, crew.characteristics["DEX"]))
        vehicle = play.get(Vehicle, crew.vehicle)
        if "driver" in crew.stations and vehicle.evasion:
            play.put(replace(vehicle, evasion=0))
        if not crew.stalled:
            play.put(replace(turn(play), crew=crew.id, side=crew.side, seen_by=crew.seen_by))
            return
        text = f"{crew.name} loses the turn: {vehicle.name} has no power."
        play.log(Event(kind="note", text=text, side=crew.side), crew.seen_by)
        _close_turn(play, crew)


def _end_round(play: Fighting) -> None:
    for vehicle in vehicles(play):
        if vehicle.burning:
            burn(play, vehicle)
    now = turn(play)
    lapse_chains(play, now.round)
    if judge(play):
        return
    if now.round < now.rounds:
        _begin_round(play)
    elif now.holder:
        _finish(play, now.holder, f"Time is up and the ground is held. Victory: {play.get(Side, now.holder).name}.")
    else:
        _finish(play, None, "Time is up. The fight is a draw.")


def _begin_round(play: Fighting) -> None:
    number = play.put(replace(turn(play), round=turn(play).round + 1)).round
    for crew in play.all(Crew):
        if crew.acted:
            play.put(replace(crew, acted=False, significant_spent=False, minors_spent=0))
    for vehicle in play.all(Vehicle):
        if vehicle.moving or vehicle.moved or vehicle.booster_acted or vehicle.evasion:
            evasion = vehicle.evasion if at_station(play, vehicle, "driver") else 0
            moving = vehicle.moving and vehicle.moved
            play.put(replace(vehicle, moving=moving, moved=False, booster_acted=False, evasion=evasion))
    play.log(Event(kind="round", text=f"Round {number}"))


def judge(play: Fighting) -> bool:
    """A side that can no longer attack has lost. Says whether the fight is over."""
    armed = {
        vehicle.side
        for vehicle in play.all(Vehicle)
        if any(map(vehicle.can_fire, vehicle.design.weapons)) and at_station(play, vehicle, "gunner")
    }
    if len(armed) == 1:
        winner = play.get(Side, armed.pop())
        _finish(play, winner.id, f"No enemy can still attack. Victory: {winner.name}.")
    elif not armed:
        _finish(play, None, "Neither side can still attack. The fight is a draw.")
    return play.finished


def _finish(play: Fighting, winner: str | None, text: str) -> None:
    play.put(replace(turn(play), crew=None, side=None, seen_by=()))
    play.finish(winner, text)
