"""The driver's actions: Control Vehicle, Navigate Hazard and Evasive Action."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field, StrictFloat

from app.rules.command import Line, Odds, Position, Sector
from app.rules.entries import Event, Modifier, modifier, nonzero
from app.rules.geometry.plane import Point, ahead, bearing, rounded, turn
from app.rules.refusals import Refusal
from app.rules.traveller.actions.base import BoosterAction, CrewAction
from app.rules.traveller.checks import Check, check_odds, skill_dms
from app.rules.traveller.crew import Crew
from app.rules.traveller.sight import known_enemies, look_around, may_have_unfound_enemies, obstacle
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.vehicle import Vehicle

SLACK = 0.5
"""Metres or degrees forgiven, since positions are rounded."""


def _drive_dms(fight: Fight, crew: Crew, vehicle: Vehicle) -> list[Modifier]:
    return skill_dms(fight, crew, ["Drive"], "DEX") + nonzero(modifier("Control damaged", vehicle.control))


def _require_mobile(vehicle: Vehicle) -> None:
    if not vehicle.speed:
        raise Refusal(f"{vehicle.name} cannot move.")


@dataclass(frozen=True)
class Route:
    end: Point
    metres: float
    heading: float
    hazard: float | None
    """How far along it rough ground begins."""


class Move(BoosterAction):
    """Minor: Control Vehicle, once a round. Entering woods also takes the driver's significant action and a check."""

    station = "driver"

    type: Literal["move"]
    to: Position = Field(description="In a straight line, no more than 90° off the heading. Where it stands, to turn.")
    heading: StrictFloat | None = Field(
        default=None, ge=-360, le=720, description="Degrees clockwise from the top of the map; unset, the way it went."
    )

    def check(self, fight: Fight) -> tuple[Crew, Vehicle]:
        crew, vehicle, _ = self._plan(fight)
        return crew, vehicle

    def _plan(self, fight: Fight) -> tuple[Crew, Vehicle, Route]:
        crew, vehicle = super().check(fight)
        _require_mobile(vehicle)
        if vehicle.moved:
            raise Refusal(f"{vehicle.name} has moved this round.")
        route = self._route(fight, vehicle)
        if route.hazard is not None and (self.booster or not crew.significant_left or crew.minors_spent):
            raise Refusal("Driving through woods takes the driver's whole turn: Control Vehicle and Navigate Hazard.")
        return crew, vehicle, route

    def _route(self, fight: Fight, vehicle: Vehicle) -> Route:
        start, end = vehicle.position, rounded(fight.terrain.spot(self.to))
        metres, limit = math.dist(start, end), fight.rules.turn_limit
        if metres > vehicle.reach + SLACK:
            raise Refusal(f"That is {metres:.0f} m, and {vehicle.name} can go {vehicle.reach:.0f} m.")
        if metres < SLACK:
            end, metres = start, 0
        course = bearing(start, end) if metres else vehicle.heading
        heading = course if self.heading is None else self.heading
        if max(abs(turn(vehicle.heading, course)), abs(turn(vehicle.heading, heading))) > limit + SLACK:
            raise Refusal(f"{vehicle.name} can turn no more than {limit}° in a round.")
        # One that the GM has put inside a building may drive out of it.
        walls = fight.terrain.crossings("building", start, end) if metres else []
        if walls and walls[-1] > 0 and (walls[0] > 0 or len(walls) > 2):
            raise Refusal("A building is in the way.")
        woods = fight.terrain.crossings("woods", start, end) if metres else []
        hazard = woods[0] if woods and fight.terrain.depth("woods", start, end) > SLACK else None
        return Route(end, metres, round(heading) % 360, hazard)

    def odds(self, game: Fight) -> Odds:
        crew, vehicle, route = self._plan(game)
        title = f"Move {route.metres:.0f} m" if route.metres else "Turn on the spot"
        notes = [
            f"{enemy.name} would be " + (f"behind {block}." if block else "in sight.")
            for enemy in known_enemies(game, vehicle)
            for block in [obstacle(game, route.end, enemy.position)]
        ]
        if route.hazard is None:
            odds = Odds(title=title, modifiers=[], chances=[], notes=notes)
        else:
            notes.append("Woods: Navigate Hazard takes the significant action, and a failure halts the vehicle.")
            odds = check_odds(game.rules, title, _drive_dms(game, crew, vehicle), {"gets through": 0}, notes)
        odds["line"] = Line(start=vehicle.position, end=route.end, label="")
        odds["sector"] = Sector(centre=route.end, radius=60, heading=route.heading, width=90)
        return odds

    def apply(self, play: Fighting) -> None:
        crew, vehicle, route = self._plan(play)
        self.spend(play, crew)
        end, metres = route.end, route.metres
        if route.hazard is not None:
            check = Check.rolled(play, "Navigate Hazard", _drive_dms(play, crew, vehicle))
            play.put(replace(play.get(Crew, crew.id), significant_spent=True))
            verdict = "gets through" if check.success else "halted"
            play.log(check.event(crew.side, f"{crew.name} takes to the woods", verdict), crew.seen_by)
            if not check.success:
                end, metres = ahead(vehicle.position, bearing(vehicle.position, end), route.hazard), route.hazard
        halted = end != route.end
        vehicle = play.get(Vehicle, vehicle.id)
        play.put(replace(vehicle, position=end, heading=route.heading, moved=True, moving=not halted))
        went = f"moves {metres:.0f} m" if metres else "turns on the spot"
        text = f"{vehicle.name} {went}{', driven by its Booster AI' if self.booster else ''}."
        play.log(Event(kind="note", text=text, side=crew.side), vehicle.seen_by)
        if may_have_unfound_enemies(play, crew.side):
            play.reveals()
        look_around(play)


class Evade(CrewAction):
    """Significant: Evasive Action. Its Effect is a penalty on attacks at and from the vehicle for a round."""

    cost = "significant"
    station = "driver"

    type: Literal["evade"]

    def check(self, fight: Fight) -> tuple[Crew, Vehicle]:
        crew, vehicle = super().check(fight)
        _require_mobile(vehicle)
        return crew, vehicle

    def odds(self, game: Fight) -> Odds:
        crew, vehicle = self.check(game)
        note = f"The Effect is a penalty on attacks at {vehicle.name}, and on its own, until the driver's next turn."
        effects = {"−1 or more": 1, "−3 or more": 3}
        return check_odds(game.rules, "Evasive Action", _drive_dms(game, crew, vehicle), effects, [note])

    def apply(self, play: Fighting) -> None:
        crew, vehicle = self.check(play)
        check = Check.rolled(play, "Evasive Action", _drive_dms(play, crew, vehicle))
        self.spend(play, crew)
        play.put(replace(vehicle, evasion=max(0, check.effect)))
        verdict = f"−{check.effect} on attacks at and from it" if check.effect > 0 else "no effect"
        event = check.event(crew.side, f"{vehicle.name} takes evasive action", verdict)
        play.log(event | {"success": check.effect > 0}, crew.seen_by)
