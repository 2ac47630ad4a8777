"""Points and headings. x runs right and y down; a heading is degrees clockwise from the top of the map."""

import math
from typing import Literal

Point = tuple[float, float]
Arc = Literal["front", "left", "right", "rear"]


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def turn(heading: float, towards: float) -> float:
    """The shorter way round, from −180 to 180; clockwise is positive."""
    return (towards - heading + 180) % 360 - 180


def arc(position: Point, heading: float, origin: Point) -> Arc:
    """Which of four arcs of 90° the origin lies in. On the line between two, it is the front or the rear."""
    angle = turn(heading, bearing(position, origin))
    return "front" if abs(angle) <= 45 else "rear" if abs(angle) >= 135 else "right" if angle > 0 else "left"


def ahead(start: Point, heading: float, distance: float) -> Point:
    angle = math.radians(heading)
    return rounded((start[0] + distance * math.sin(angle), start[1] - distance * math.cos(angle)))


def rounded(point: Point) -> Point:
    return round(point[0], 2), round(point[1], 2)


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = max(0, min(1, along))
    return math.dist(point, (start[0] + along * dx, start[1] + along * dy))


def towards(start: Point, end: Point, distance: float) -> Point:
    """That far along the line, and no further than its end."""
    part = distance / whole if (whole := math.dist(start, end)) > distance else 1
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def first_within(start: Point, end: Point, centre: Point, radius: float) -> float | None:
    """How far along the line it first comes that close, if it does."""
    if distance_to_segment(centre, start, end) > radius:
        return None
    if (apart := math.dist(start, centre)) <= radius:
        return 0
    nearest = sum((centre[axis] - start[axis]) * (end[axis] - start[axis]) for axis in (0, 1)) / math.dist(start, end)
    return nearest - math.sqrt(max(0, radius**2 - apart**2 + nearest**2))
