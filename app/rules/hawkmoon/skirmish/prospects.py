"""What a figure could do from where it stands, the best first. The offers and the obvious thing both choose from it."""

import math
from collections.abc import Iterator
from contextlib import suppress

from app.rules.geometry.plane import Point, ahead, bearing
from app.rules.hawkmoon.skirmish.actions.attack import Stroke, stroke
from app.rules.hawkmoon.skirmish.actions.fire import aim
from app.rules.hawkmoon.skirmish.figures import Figure, enemies
from app.rules.hawkmoon.skirmish.gear import Gear, where
from app.rules.hawkmoon.skirmish.paths import Path, harmful, way
from app.rules.hawkmoon.skirmish.shots import Shot, covers_ground
from app.rules.hawkmoon.skirmish.tables import Fight
from app.rules.hawkmoon.skirmish.turns import move_left
from app.rules.refusals import Refusal

NEAREST = 12
"""So many enemies in range are considered for each weapon. Any other can still be named in a command."""
DETOURS = (0, 25, -25, 50, -50, 80, -80)
HORSE_WORTH = 0.2
FRIEND_WORTH = -2


def strokes(fight: Fight, figure: Figure, most: int = NEAREST) -> list[tuple[str, Stroke]]:
    """With each one's weapon. Those that need no move come first, and horses last."""
    found, foes = [], enemies(fight, figure)
    for key in figure.profile.weapons:
        reach = fight.rules.weapons[key].range or move_left(fight, figure) + fight.rules.reach
        for enemy in [enemy for enemy in foes if figure.within(reach, enemy.position)][:most]:
            with suppress(Refusal):
                found.append((key, stroke(fight, figure, enemy, key)))
    return sorted(found, key=lambda pair: (not pair[1].target.fighter, bool(pair[1].charge), -pair[1].check.skill))


def worth(shot: Shot) -> float:
    """Roughly, in enemies put out."""
    total = 0.0
    for figure, _ in shot.victims:
        value = 1 if figure.fighter else HORSE_WORTH
        total += value * (FRIEND_WORTH if figure.side == shot.user.side else figure.able)
    return total


def shots(fight: Fight, figure: Figure, gear: Gear) -> list[tuple[Figure, Shot]]:
    """One aimed at each enemy in range."""
    muzzle, found = where(fight, gear), []
    foes = [enemy for enemy in enemies(fight, figure) if enemy.within(gear.range, muzzle)]
    for enemy in [enemy for enemy in foes if fight.terrain.in_sight(muzzle, enemy.position)][:NEAREST]:
        with suppress(Refusal):
            found.append(
                (enemy, aim(fight, figure, gear, enemy.position, None if covers_ground(gear.device) else enemy))
            )
    return sorted(found, key=lambda pair: -worth(pair[1]))


def around(fight: Fight, start: Point, goal: Point) -> Iterator[Point]:
    """The goal, and then places to either side of it."""
    heading, metres = bearing(start, goal), math.dist(start, goal)
    return (fight.terrain.nearest(ahead(start, heading + aside, metres)) for aside in DETOURS)


def toward(fight: Fight, figure: Figure, goal: Point) -> tuple[Point, Path] | None:
    """The safe move that ends nearest the goal, if any gets nearer, with the place to ask for."""
    best, gap = None, math.dist(figure.position, goal)
    for to in around(fight, figure.position, goal):
        path = way(fight, figure, to)
        if path.goes and not harmful(fight, figure, path) and math.dist(path.end, goal) < gap:
            best, gap = (to, path), math.dist(path.end, goal)
            if not path.stop:
                break
    return best


def away(figure: Figure, point: Point, metres: float) -> Point:
    return ahead(figure.position, bearing(point, figure.position), metres)
