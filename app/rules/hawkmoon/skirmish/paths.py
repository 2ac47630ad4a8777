"""Going somewhere: in a straight line, as far as the move, the walls and the crowd allow."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

from app.rules.geometry.plane import Point, ahead, bearing, distance_to_segment
from app.rules.hawkmoon.skirmish.field import Area, Gate, areas
from app.rules.hawkmoon.skirmish.figures import SLACK, Figure
from app.rules.hawkmoon.skirmish.gear import Cannon
from app.rules.hawkmoon.skirmish.ground import Lines, crossings
from app.rules.hawkmoon.skirmish.harm import Blow, kill
from app.rules.hawkmoon.skirmish.report import Report
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting
from app.rules.hawkmoon.skirmish.turns import amend, move_left, pace, spend_move, turn

STEP = 1.0
"""Metres: the shortest move, and how near a wall one may stop."""


@dataclass(frozen=True)
class Path:
    start: Point
    end: Point
    cost: float
    climbs: int = 0
    stop: str = ""
    """Why it falls short, if it is not for want of metres."""

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def goes(self) -> bool:
        return self.length >= STEP - SLACK


def barriers(fight: Fight, side: str) -> Lines:
    barred = (gate.ends for gate in fight.all(Gate) if gate.side != side and not gate.open)
    return (*fight.terrain.walls, *sorted(barred))


def crowd(fight: Fight, but: Collection[str] = ()) -> list[Point]:
    things: list[Figure | Cannon] = [*(figure for figure in fight.all(Figure) if figure.standing), *fight.all(Cannon)]
    return [each.position for each in things if each.id not in but]


def trace(
    fight: Fight, side: str, start: Point, to: Point, metres: float, but: Collection[str], *, climbs: bool
) -> Path:
    rules, heading = fight.rules, bearing(start, to)
    length, stop = min(metres, math.dist(start, to)), ""
    if length < STEP - SLACK:
        return Path(start, start, 0)
    far = ahead(start, heading, length + STEP)
    if fight.terrain.touches("building", start, far) and not fight.terrain.inside("building", start):
        length = min(length, fight.terrain.crossings("building", start, far)[0] - STEP)
        stop = "A building is in the way."
    if (solid := fight.terrain.wall_ahead(start, far)) and solid - STEP < length:
        length, stop = solid - STEP, "A wall is in the way."
    walls = crossings(barriers(fight, side), start, far)
    for number, wall in enumerate(walls, 1):
        if wall > length:
            break
        if not climbs or wall + STEP + number * rules.climb > metres:
            why = f"Climbing it takes {rules.climb:g} m of a move." if climbs else "Only those on foot can climb it."
            length, stop = wall - STEP, f"A wall is in the way. {why}"
            break
        length = min(length, metres - number * rules.climb)
    near = (point for point in crowd(fight, but) if math.dist(point, start) < length + rules.room)
    others = [point for point in near if distance_to_segment(point, start, far) < rules.room]
    while length >= STEP - SLACK:
        end = fight.terrain.nearest(ahead(start, heading, length))
        crowded = any(math.dist(end, other) < rules.room - SLACK for other in others)
        if not crowded and all(abs(wall - length) >= STEP - SLACK for wall in walls):
            climbed = sum(wall < length for wall in walls)
            return Path(start, end, length + climbed * rules.climb, climbed, stop)
        length, stop = length - STEP / 2, stop or ("Someone is in the way." if crowded else "")
    return Path(start, start, 0, stop=stop)


def way(fight: Fight, figure: Figure, to: Point) -> Path:
    metres, but = move_left(fight, figure), (figure.id, figure.horse)
    return trace(fight, figure.side, figure.position, to, metres, but, climbs=not figure.horse)


def entered(fight: Fight, path: Path) -> list[Area]:
    """The areas that it goes into from outside."""
    return [
        area
        for area in areas(fight)
        if not area.holds(path.start) and distance_to_segment(area.centre, path.start, path.end) <= area.radius
    ]


def harmful(fight: Fight, figure: Figure, path: Path) -> list[Area]:
    beast = bool(figure.horse) or not figure.human
    return [area for area in entered(fight, path) if area.damage or (beast and area.effect == "sonic")]


def suffer(play: Fighting, area: Area, figure: Figure) -> None:
    """For entering an area, or ending a turn in it. There is no Dodge."""
    report, blow = Report(), Blow(area.damage)
    caught = [play.get(Figure, key) for key in (figure.id, figure.horse) if key and play.get(Figure, key).present]
    total = blow.roll(play, report) if caught else 0
    for each in caught:
        if area.damage:
            blow.land(play, report, play.get(Figure, each.id), total)
        elif area.effect == "sonic" and not each.human:
            kill(play, report, each, "dies of the shriek")
    if report.results:
        report.tell(play, figure, f"{figure.name} is in the {area.name}", "burned" if area.damage else "")


def relocate(play: Fighting, figure: Figure, position: Point) -> Figure:
    if figure.horse:
        play.put(replace(play.get(Figure, figure.horse), position=position))
    return play.put(replace(figure, position=position))


def go(play: Fighting, figure: Figure, path: Path) -> Figure:
    """Whoever an area strikes down falls where it is deepest."""
    spend_move(play, figure, path.cost / pace(play, figure))
    heading, end = bearing(path.start, path.end), path.end
    for area in sorted(harmful(play, figure, path), key=lambda area: math.dist(path.start, area.centre)):
        along = math.dist(path.start, area.centre) * math.cos(math.radians(bearing(path.start, area.centre) - heading))
        before = relocate(play, figure, ahead(path.start, heading, min(along, path.length)))
        if area.id not in turn(play).burned or figure.id != turn(play).up:
            suffer(play, area, before)
        if figure.id == turn(play).up:
            amend(play, burned=(*turn(play).burned, area.id))
        figure = play.get(Figure, figure.id)
        if not figure.standing or figure.horse != before.horse:
            return figure
    return relocate(play, figure, end)


def free_spot(fight: Fight, near: Point, side: str) -> Point:
    """The nearest place with room to stand, on the same side of any wall."""
    others, walls, room = crowd(fight), barriers(fight, side), fight.rules.room
    rings = range(1, int(fight.terrain.width / room))
    around = (ahead(near, 180 + 60 * n / ring, 1.4 * room * ring) for ring in rings for n in range(6 * ring))

    def free(point: Point) -> bool:
        roomy = fight.terrain.holds(point) and all(math.dist(point, other) >= room for other in others)
        return (
            roomy
            and not fight.terrain.inside("building", point)
            and not (point != near and crossings(walls, near, point))
        )

    return near if free(near) else next(filter(free, around), near)
