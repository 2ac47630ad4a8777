"""The obvious thing for a crew or squad to do, so that a GM can run it in one click."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from app.rules.geometry.plane import Point, ahead, bearing
from app.rules.geometry.plane import turn as angle_to
from app.rules.procedure import Step
from app.rules.refusals import Refusal
from app.rules.traveller.actions.attack import Aim, Attack
from app.rules.traveller.actions.base import CrewAction
from app.rules.traveller.actions.driving import Move
from app.rules.traveller.actions.foot import ChangeStance, Dismount, Draw, Reload, TakePost, Walk
from app.rules.traveller.actions.general import FightFire, WholeTurn
from app.rules.traveller.actions.sensors import SensorScan, Spot
from app.rules.traveller.crew import Crew, at_station
from app.rules.traveller.damage import stripped_by
from app.rules.traveller.gunnery import armament, attack_chances, protection, solve
from app.rules.traveller.presence import tidy
from app.rules.traveller.sight import known_enemies, may_have_unfound_enemies, obstacle
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.turns import ORDERS, Orders, end_turn, judge, up
from app.rules.traveller.units import Unit, Vehicle

WORTH_A_SHOT = 0.03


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
        return through * (0.2 if main.reach == "rocket" else 1)
    wear = stripped_by(fight.rules, main) / max(1, protection(fight, target, solution.facing))
    return (3 if target.active else 0.1) * (through + hit * min(1, wear))


def _shots(fight: Fight, crew: Crew, unit: Unit) -> list[Attack]:
    usable = [
        keys
        for keys in weapon_sets(crew, unit)
        if isinstance(unit, Vehicle) or crew.loaded.get(keys[0]) != 0 or crew.spares[keys[0]]
    ]
    rated = [
        (_worth(fight, crew, unit, target, keys), target.id, keys)
        for target in in_sight(fight, unit)
        for keys in usable
    ]
    best = sorted((each for each in rated if each[0] >= WORTH_A_SHOT), key=lambda each: -each[0])
    return [Attack(type="attack", crew=crew.id, target=target, weapons=keys) for _, target, keys in best]


def _goal(fight: Fight, unit: Unit) -> Point | None:
    """Those who hold the ground wait for the enemy; the others close with them, or with where they came from."""
    orders = fight.get(Orders, ORDERS)
    if unit.side == orders.holder or (isinstance(unit, Vehicle) and any(each.active for each in in_sight(fight, unit))):
        return None
    known = [enemy.position for enemy in known_enemies(fight, unit) if enemy.active]
    return next(iter(known), next((entry for side, entry in orders.entries.items() if side != unit.side), None))


def _wishes(fight: Fight, crew: Crew) -> Iterator[CrewAction]:
    """Best first."""
    who, unit = crew.id, fight.get(Unit, crew.unit)
    yield FightFire(type="fight_fire", crew=who)
    if isinstance(unit, Vehicle) and not unit.active:
        yield Dismount(type="dismount", crew=who)
    if isinstance(unit, Vehicle) and "driver" not in crew.stations and not at_station(fight, unit, "gunner"):
        yield from (
            TakePost(type="station", crew=who, post=list(post)) for post in unit.design.posts if "gunner" in post
        )
    can_shoot = crew.significant_left and (crew.figure or "gunner" in crew.stations)
    for shot in _shots(fight, crew, unit) if can_shoot else ():
        if not crew.minors_spent and is_legal(fight, shot):
            yield Aim(type="aim", crew=who)
        yield shot
        if crew.figure and not crew.minors_spent:
            [key] = shot.weapons
            yield Draw(type="draw", crew=who, weapon=key) if key != crew.ready else Reload(type="reload", crew=who)
    if crew.figure and crew.loaded.get(crew.ready or "") == 0:
        yield Reload(type="reload", crew=who)
    if may_have_unfound_enemies(fight, crew.side) and unit.side != fight.get(Orders, ORDERS).holder:
        yield SensorScan(type="sensor_scan", crew=who)
        if crew.figure:
            yield Spot(type="spot", crew=who)
    if goal := _goal(fight, unit):
        yield from _advances(fight, crew, unit, goal)


def _advances(fight: Fight, crew: Crew, unit: Unit, goal: Point) -> Iterable[CrewAction]:
    course, far = bearing(unit.position, goal), math.dist(unit.position, goal)
    if not isinstance(unit, Vehicle):
        to = ahead(unit.position, course, min(far, crew.minors_left * fight.rules.foot_move))
        return [Walk(type="walk", crew=crew.id, to=to), ChangeStance(type="stance", crew=crew.id, stance="standing")]
    limit = fight.rules.turn_limit
    course = unit.heading + max(-limit, min(limit, angle_to(unit.heading, course)))
    ends = (ahead(unit.position, course + off, min(far / 2, unit.reach)) for off in (0, 30, -30, 60, -60))
    return (Move(type="move", crew=crew.id, to=end) for end in ends)


def obvious(fight: Fight, crew: Crew) -> CrewAction | None:
    return next((wish for wish in _wishes(fight, crew) if is_legal(fight, wish)), None)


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
