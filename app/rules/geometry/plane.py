"""Points and headings. x runs right and y down; a heading is degrees clockwise from the top of the map."""

import math

Point = tuple[float, float]


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def turn(heading: float, towards: float) -> float:
    """The shorter way round, from −180 to 180; clockwise is positive."""
    return (towards - heading + 180) % 360 - 180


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
