"""The obvious thing for a crew or squad to do, so that a GM can run it in one click."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from app.rules.geometry.plane import Point, ahead, bearing
from app.rules.geometry.plane import turn as angle_to
from app.rules.procedure import Step
from app.rules.refusals import Refusal
from app.rules.traveller.actions.attack import Aim, Attack
from app.rules.traveller.actions.base import CrewAction
from app.rules.traveller.actions.driving import Evade, Move
from app.rules.traveller.actions.foot import ChangeStance, Dismount, Draw, Reload, TakePost, Walk
from app.rules.traveller.actions.general import FightFire, FirstAid, WholeTurn
from app.rules.traveller.actions.sensors import ScanForTrouble, SensorScan, Spot
from app.rules.traveller.checks import skill_level
from app.rules.traveller.crew import Crew, at_station, everyone
from app.rules.traveller.damage import stripped_by
from app.rules.traveller.gunnery import armament, attack_chances, facing_struck, protection, solve
from app.rules.traveller.presence import tidy
from app.rules.traveller.sight import cover, known_enemies, may_have_unfound_enemies, obstacle
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.turns import ORDERS, Orders, end_turn, judge, up
from app.rules.traveller.units import Figure, Unit, Vehicle

WORTH_A_SHOT = 0.03
HEAVY = 8
"""Damage dice from which a weapon is kept for vehicles, if there is a choice."""


def is_legal(fight: Fight, command: CrewAction) -> bool:
    try:
        command.check(fight)
    except Refusal:
        return False
    return True


def in_sight(fight: Fight, unit: Unit) -> list[Unit]:
    return [enemy for enemy in known_enemies(fight, unit) if not obstacle(fight, unit.position, enemy.position)]


def weapon_sets(crew: Crew, unit: Unit) -> list[list[str]]:
    """Linked first."""
    keys = list(armament(crew, unit))
    linked = [[keys[0], other] for other in keys[1:]] if isinstance(unit, Vehicle) and unit.design.turret else []
    return linked + [[key] for key in keys]


def _worth(fight: Fight, crew: Crew, unit: Unit, target: Unit, keys: list[str]) -> float:
    """The chance of doing harm, with armour stripped counting for some, and a vehicle for more than a person."""
    try:
        solution = solve(fight, crew, unit, target, keys)
    except Refusal:
        return 0
    hit, through, *_ = (each["chance"] for each in attack_chances(fight, target, solution))
    main = solution.arms[solution.main]
    if not isinstance(target, Vehicle):
        return through * (0.2 if main.dice >= HEAVY else 1)
    wear = stripped_by(fight.rules, main) / max(1, protection(fight, target, solution.facing))
    return (3 if target.active else 0.1) * (through + hit * min(1, wear))


def _usable(crew: Crew, unit: Unit, key: str) -> bool:
    return unit.can_fire(key) if isinstance(unit, Vehicle) else crew.can_use(key)


def _shots(fight: Fight, crew: Crew, unit: Unit) -> list[Attack]:
    """Those worth taking, best first."""
    usable = [keys for keys in weapon_sets(crew, unit) if all(_usable(crew, unit, key) for key in keys)]
    rated = [
        (_worth(fight, crew, unit, target, keys), target.id, keys)
        for target in in_sight(fight, unit)
        for keys in usable
    ]
    best = sorted((each for each in rated if each[0] >= WORTH_A_SHOT), key=lambda each: -each[0])
    return [Attack(type="attack", crew=crew.id, target=target, weapons=keys) for _, target, keys in best]


def _holds_ground(fight: Fight, unit: Unit) -> bool:
    return unit.side == fight.get(Orders, ORDERS).holder


def _goal(fight: Fight, unit: Unit) -> Point | None:
    """Those who hold the ground wait for the enemy; the others close with them, or with where they came from."""
    if _holds_ground(fight, unit):
        return None
    known = [enemy.position for enemy in known_enemies(fight, unit) if enemy.active]
    entries = [entry for side, entry in fight.get(Orders, ORDERS).entries.items() if side != unit.side]
    return next(iter(known + entries), None)


def _scans_for_trouble(fight: Fight, crew: Crew, vehicle: Vehicle) -> Iterator[CrewAction]:
    """Left to the Booster AI, since a gunner does better to aim, and only if it is likelier to help than hinder."""
    scan = ScanForTrouble(type="scan_for_trouble", crew=crew.id, booster=not crew.ai)
    if vehicle.scan is None and not crew.minors_spent and is_legal(fight, scan):
        helps, hinders = (each["chance"] for each in scan.odds(fight)["chances"])
        if helps > hinders:
            yield scan


def _gunnery(fight: Fight, crew: Crew, unit: Unit) -> Iterator[CrewAction]:
    who = crew.id
    for shot in _shots(fight, crew, unit) if crew.significant_left else ():
        if is_legal(fight, shot):
            if isinstance(unit, Vehicle):
                yield from _scans_for_trouble(fight, crew, unit)
            if not crew.minors_spent:
                if isinstance(unit, Figure) and not cover(fight, unit):
                    yield ChangeStance(type="stance", crew=who, stance="prone")
                yield Aim(type="aim", crew=who)
            yield Attack(type="attack", crew=who, target=shot.target, weapons=shot.weapons, mode="burst")
            yield shot
        elif crew.figure and not crew.minors_spent:
            [key] = shot.weapons
            yield Draw(type="draw", crew=who, weapon=key) if key != crew.ready else Reload(type="reload", crew=who)


def _driving(fight: Fight, crew: Crew, vehicle: Vehicle) -> Iterator[CrewAction]:
    """Front armour to the nearest gun, and a steady platform for as long as there is something to shoot at."""
    who, here, limit = crew.id, vehicle.position, fight.rules.turn_limit
    seen = [enemy for enemy in in_sight(fight, vehicle) if enemy.active]
    guns = [enemy for enemy in seen if isinstance(enemy, Vehicle)]

    def towards(place: Point) -> float:
        return vehicle.heading + max(-limit, min(limit, angle_to(vehicle.heading, bearing(here, place))))

    if guns and all(facing_struck(vehicle, gun.position) != "front" for gun in guns):
        yield Move(type="move", crew=who, to=here, heading=towards(guns[0].position) % 360)
    gunner = at_station(fight, vehicle, "gunner") or crew
    if seen and _shots(fight, gunner, vehicle):
        return
    if guns:
        yield Evade(type="evade", crew=who)
    elif (goal := _goal(fight, vehicle)) and any(map(vehicle.can_fire, vehicle.design.weapons)):
        metres = min(math.dist(here, goal) / 2, vehicle.reach)
        for off in (0, 30, -30, 60, -60):
            yield Move(type="move", crew=who, to=ahead(here, towards(goal) + off, metres))


def _aboard(fight: Fight, crew: Crew, vehicle: Vehicle) -> Iterator[CrewAction]:
    who = crew.id
    yield FightFire(type="fight_fire", crew=who)
    if not vehicle.active:
        yield Dismount(type="dismount", crew=who)
        return
    if not at_station(fight, vehicle, "gunner") and ("driver" not in crew.stations or in_sight(fight, vehicle)):
        posts = (post for post in vehicle.design.posts if "gunner" in post)
        yield from (TakePost(type="station", crew=who, post=list(post)) for post in posts)
    if "gunner" in crew.stations:
        yield from _gunnery(fight, crew, vehicle)
    if may_have_unfound_enemies(fight, crew.side) and not _holds_ground(fight, vehicle):
        yield SensorScan(type="sensor_scan", crew=who)
    if "driver" in crew.stations and not (crew.ai and at_station(fight, vehicle, "driver")):
        yield from _driving(fight, crew, vehicle)


def _on_foot(fight: Fight, crew: Crew, figure: Figure) -> Iterator[CrewAction]:
    """Those who have climbed out of a vehicle defend themselves, and otherwise keep their heads down."""
    who, here = crew.id, figure.position
    if skill_level(fight.rules, crew.skills, "Medic") > 0:
        hurt = (each for each in everyone(fight) if each.side == crew.side and each.wounds)
        yield from (FirstAid(type="first_aid", crew=who, patient=each.id) for each in hurt)
    yield from _gunnery(fight, crew, figure)
    if crew.loaded.get(crew.ready or "") == 0:
        yield Reload(type="reload", crew=who)
    goal = _goal(fight, figure)
    if goal is None or not figure.infantry or _shots(fight, crew, figure):
        return
    if "Recon" in crew.skills:
        yield Spot(type="spot", crew=who)
    metres = min(math.dist(here, goal), crew.minors_left * fight.rules.foot_move)
    yield Walk(type="walk", crew=who, to=ahead(here, bearing(here, goal), metres))
    yield ChangeStance(type="stance", crew=who, stance="standing")


def obvious(fight: Fight, crew: Crew) -> CrewAction | None:
    """The first of their wishes, which come best first, that is legal."""
    vehicle = fight.find(Vehicle, crew.unit)
    wishes = _aboard(fight, crew, vehicle) if vehicle else _on_foot(fight, crew, fight.get(Figure, crew.unit))
    return next((wish for wish in wishes if is_legal(fight, wish)), None)


@dataclass(frozen=True, kw_only=True)
class Improvise(Step):
    """One action at a time, since each may pause for the target's reaction."""

    kind = "improvise"

    side: str

    def run(self, play: Fighting) -> None:
        tidy(play)
        if judge(play):
            return
        for crew in up(play):
            with play.acting_as(replace(play.actor.confined_to(self.side), seat=crew.owner or "")):
                if command := obvious(play, crew):
                    play.push(self)
                    command.apply(play)
                    return
        end_turn(play)


class DoTheObvious(WholeTurn):
    """The whole turn of a crew member or team: the best shot, or else a scan or an advance."""

    type: Literal["obvious"]

    def apply(self, play: Fighting) -> None:
        side = self.check(play).side
        play.reveals()
        play.push(Improvise(side=side))
