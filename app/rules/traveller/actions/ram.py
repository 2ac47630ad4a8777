"""Ramming."""

import math
from dataclasses import replace
from typing import Literal

from app.rules.command import Id, Line, Odds
from app.rules.entries import Modifier, Shot
from app.rules.geometry.plane import Point, ahead, bearing
from app.rules.refusals import Refusal
from app.rules.traveller.actions.attack import known_target
from app.rules.traveller.actions.base import CrewAction
from app.rules.traveller.actions.driving import arrive, mobile_vehicle, plot
from app.rules.traveller.checks import Check, check_odds, drive_dms
from app.rules.traveller.crew import Crew
from app.rules.traveller.damage import Impact, Wounding
from app.rules.traveller.design import Weapon
from app.rules.traveller.gunnery import facing_struck
from app.rules.traveller.sight import reveal
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.units import Figure, Unit, Vehicle

BUMPER = 5
"""Metres short of its target at which a rammer stops."""


def _impact(fight: Fight, vehicle: Vehicle) -> Weapon:
    dice = math.ceil(vehicle.speed / fight.rules.ram_speed)
    return Weapon(name="Collision", skill="Drive", dice=dice, published=("damage",))


class Ram(CrewAction):
    """Significant, with a minor to Control Vehicle: a Drive check, then 1d6 for each 10 km/h to both."""

    cost = "significant"
    stations = ("driver",)
    program = "Drive"

    type: Literal["ram"]
    target: Id

    def check(self, fight: Fight) -> tuple[Crew, Vehicle, Unit, Point, list[Modifier]]:
        crew = self.doer(fight)
        vehicle, target = mobile_vehicle(fight, crew, unmoved=True), known_target(fight, crew, self.target)
        if crew.minors_spent:
            raise Refusal("Ramming takes the driver's whole turn: Control Vehicle and Ram.")
        metres = max(0, math.dist(vehicle.position, target.position) - BUMPER)
        course = bearing(vehicle.position, target.position)
        route = plot(fight, vehicle, ahead(vehicle.position, course, metres), course)
        if route.hazard is not None:
            raise Refusal("There are woods in the way.")
        return crew, vehicle, target, route.end, drive_dms(fight, crew, vehicle)

    def odds(self, game: Fight) -> Odds:
        _, vehicle, target, end, dms = self.check(game)
        notes = [f"{_impact(game, vehicle).dice}d6 to both, against their armour."]
        odds = check_odds(game.rules, f"Ram {target.name}", dms, {"hits": 0}, notes)
        return odds | {"line": Line(start=vehicle.position, end=end, label="")}

    def apply(self, play: Fighting) -> None:
        crew, vehicle, target, end, dms = self.check(play)
        check, facing = Check.rolled(play, "Ram", dms), facing_struck(target, vehicle.position)
        play.put(replace(self.spend(play), minors_spent=1))
        heading = round(bearing(vehicle.position, target.position))
        play.put(replace(vehicle, position=end, heading=heading, moved=True, moving=not check.success, cover=None))
        reveal(play, vehicle, target.side)
        struck = Wounding(play, target.crew) if isinstance(target, Figure) else Impact(play, target.id, facing)
        recoil, weapon = Impact(play, vehicle.id, "front"), _impact(play, vehicle)
        if check.success:
            faces = play.dice.roll(weapon.dice)
            struck.strike(replace(weapon, name=f"{target.name} takes"), 0, faces=faces)
            recoil.strike(replace(weapon, name=f"{vehicle.name} takes"), 0, faces=faces)
        verdict = "hits" if check.success else "misses"
        event = check.event(crew.side, f"{vehicle.name} rams {target.name}", verdict, struck.results + recoil.results)
        event["rolls"] += struck.rolls + recoil.rolls
        event["shot"] = Shot(start=vehicle.position, end=target.position, hit=check.success)
        play.log(event, [side for side in play.get(Unit, vehicle.id).seen_by if side in target.seen_by])
        arrive(play, crew)
