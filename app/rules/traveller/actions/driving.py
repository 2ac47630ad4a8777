"""The driver's actions: Control Vehicle, Navigate Hazard and Evasive Action."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import Field, StrictFloat

from app.rules.command import Line, Odds, Position, Sector
from app.rules.geometry.plane import Point, ahead, bearing, rounded, turn
from app.rules.refusals import Refusal
from app.rules.traveller.actions.base import Attempt, BoosterAction, CheckAction, note, vehicle_of
from app.rules.traveller.checks import Check, check_odds, drive_dms
from app.rules.traveller.crew import Crew
from app.rules.traveller.sight import known_enemies, look_around, may_have_unfound_enemies, obstacle
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.units import Unit, Vehicle

SLACK = 0.5
"""Metres or degrees forgiven, since positions are rounded."""


def mobile_vehicle(fight: Fight, crew: Crew, *, unmoved: bool = False) -> Vehicle:
    vehicle = vehicle_of(fight, crew)
    if not vehicle.speed:
        raise Refusal(f"{vehicle.name} cannot move.")
    if unmoved and vehicle.moved:
        raise Refusal(f"{vehicle.name} has moved this round.")
    return vehicle


def sight_notes(fight: Fight, unit: Unit, end: Point) -> list[str]:
    blocks = [(enemy, obstacle(fight, end, enemy.position)) for enemy in known_enemies(fight, unit)]
    if len(blocks) > 2:
        return [f"In sight from there: {', '.join(enemy.name for enemy, block in blocks if not block) or 'nobody'}."]
    return [f"{enemy.name} would be " + (f"behind {block}." if block else "in sight.") for enemy, block in blocks]


def arrive(play: Fighting, crew: Crew) -> None:
    if may_have_unfound_enemies(play, crew.side):
        play.reveals()
    look_around(play)


@dataclass(frozen=True)
class Route:
    end: Point
    metres: float
    heading: float
    hazard: float | None
    """How far along it rough ground begins."""


def plot(fight: Fight, vehicle: Vehicle, to: Point, turned_to: float | None) -> Route:
    start, end = vehicle.position, rounded(fight.terrain.spot(to))
    metres, limit = math.dist(start, end), fight.rules.turn_limit
    if metres > vehicle.reach + SLACK:
        raise Refusal(f"That is {metres:.0f} m, and {vehicle.name} can go {vehicle.reach:.0f} m.")
    if metres < SLACK:
        end, metres = start, 0
    course = bearing(start, end) if metres else vehicle.heading
    heading = course if turned_to is None else turned_to
    if max(abs(turn(vehicle.heading, course)), abs(turn(vehicle.heading, heading))) > limit + SLACK:
        raise Refusal(f"{vehicle.name} can turn no more than {limit}° in a round.")
    # One that the GM has put inside a building may drive out of it.
    walls = fight.terrain.crossings("building", start, end) if metres else []
    if walls and walls[-1] > 0 and (walls[0] > 0 or len(walls) > 2):
        raise Refusal("A building is in the way.")
    if fight.terrain.wall_ahead(start, end):
        raise Refusal("A wall is in the way.")
    woods = fight.terrain.crossings("woods", start, end) if metres else []
    hazard = woods[0] if woods and fight.terrain.depth("woods", start, end) > SLACK else None
    return Route(end, metres, round(heading) % 360, hazard)


class Move(BoosterAction):
    """Minor: Control Vehicle, once a round. Entering woods also takes the driver's significant action and a check."""

    stations = ("driver",)

    type: Literal["move"]
    to: Position = Field(description="In a straight line, no more than 90° off the heading. Where it stands, to turn.")
    heading: StrictFloat | None = Field(
        default=None, ge=-360, le=720, description="Degrees clockwise from the top of the map; unset, the way it went."
    )

    def choices(self, game: Fight) -> dict[str, Any]:
        vehicle, limit = mobile_vehicle(game, self.doer(game)), game.rules.turn_limit
        return {
            "to": Sector(centre=vehicle.position, radius=vehicle.reach, heading=vehicle.heading, width=2 * limit),
            "heading": {"min": vehicle.heading - limit, "max": vehicle.heading + limit},
        }

    def check(self, fight: Fight) -> tuple[Crew, Vehicle, Route]:
        crew = self.doer(fight)
        vehicle = mobile_vehicle(fight, crew, unmoved=True)
        route = plot(fight, vehicle, self.to, self.heading)
        if route.hazard is not None and (self.booster or crew.ai or not crew.significant_left or crew.minors_spent):
            raise Refusal("Driving through woods takes the driver's whole turn: Control Vehicle and Navigate Hazard.")
        return crew, vehicle, route

    def odds(self, game: Fight) -> Odds:
        crew, vehicle, route = self.check(game)
        title = f"Move {route.metres:.0f} m" if route.metres else "Turn on the spot"
        notes = sight_notes(game, vehicle, route.end)
        if route.hazard is None:
            odds = Odds(title=title, modifiers=[], chances=[], notes=notes)
        else:
            notes.append("Woods: Navigate Hazard takes the significant action, and a failure halts the vehicle.")
            odds = check_odds(game.rules, title, drive_dms(game, crew, vehicle), {"gets through": 0}, notes)
        odds["line"] = Line(start=vehicle.position, end=route.end, label="")
        odds["sector"] = Sector(centre=route.end, radius=game.terrain.width / 25, heading=route.heading, width=90)
        return odds

    def apply(self, play: Fighting) -> None:
        crew, vehicle, route = self.check(play)
        self.spend(play)
        end, metres = route.end, route.metres
        if route.hazard is not None:
            check = Check.rolled(play, "Navigate Hazard", drive_dms(play, crew, vehicle))
            play.put(replace(play.get(Crew, crew.id), significant_spent=True))
            verdict = "gets through" if check.success else "halted"
            play.log(check.event(crew.side, f"{crew.name} takes to the woods", verdict), crew.seen_by)
            if not check.success:
                end, metres = ahead(vehicle.position, bearing(vehicle.position, end), route.hazard), route.hazard
        halted = end != route.end
        vehicle = play.get(Vehicle, vehicle.id)
        play.put(replace(vehicle, position=end, heading=route.heading, moved=True, moving=not halted, cover=None))
        went = f"moves {metres:.0f} m" if metres else "turns on the spot"
        text = f"{vehicle.name} {went}{', driven by its Booster AI' if self.booster else ''}."
        note(play, crew, text)
        arrive(play, crew)


class Evade(CheckAction):
    """Significant: Evasive Action. Its Effect is a penalty on attacks at and from the vehicle for a round."""

    stations = ("driver",)
    program = "Drive"

    type: Literal["evade"]

    def attempt(self, fight: Fight, crew: Crew) -> Attempt:
        vehicle = mobile_vehicle(fight, crew)
        notes = [f"The Effect is a penalty on attacks at {vehicle.name}, and on its own, until the driver's next turn."]
        deed, dms = f"{vehicle.name} takes evasive action", drive_dms(fight, crew, vehicle)
        return Attempt("Evasive Action", deed, dms, {"−1 or more": 1, "−3 or more": 3}, notes)

    def outcome(self, play: Fighting, crew: Crew, check: Check) -> str:
        play.put(replace(play.get(Vehicle, crew.unit), evasion=max(0, check.effect)))
        return f"−{check.effect} on attacks at and from it" if check.effect > 0 else "no effect"
