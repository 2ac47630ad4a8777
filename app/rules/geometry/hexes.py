"""A grid of hexes, known by the labels of a printed map: column, then row, zero-padded."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

from app.rules.geometry.plane import Point
from app.rules.refusals import Malformed

Hex = str
Axial = tuple[int, int]

RADIUS = 50
"""Centre to corner, as drawn."""
ACROSS = RADIUS * math.sqrt(3)


@dataclass(frozen=True, kw_only=True)
class HexGrid:
    columns: int
    rows: int
    first_column: int = 1
    first_row: int = 1
    digits: int = 2
    top: Literal["flat", "pointed"] = "flat"
    staggered: Literal["even", "odd"] = "even"
    """The columns, or with pointed tops the rows, that sit half a hex further from the origin."""
    origin: Literal["top left", "top right", "bottom left", "bottom right"] = "top left"

    def label(self, column: int, row: int) -> Hex:
        return f"{column:0{self.digits}}{row:0{self.digits}}"

    @cached_property
    def axial(self) -> dict[Hex, Axial]:
        hexes = {}
        for column in range(self.first_column, self.first_column + self.columns):
            for row in range(self.first_row, self.first_row + self.rows):
                line, along = (column, row) if self.top == "flat" else (row, column)
                hexes[self.label(column, row)] = (line, along - (line + (self.staggered == "even")) // 2)
        return hexes

    @cached_property
    def _labels(self) -> dict[Axial, Hex]:
        return {axial: label for label, axial in self.axial.items()}

    @cached_property
    def _within(self) -> dict[tuple[Hex, int], tuple[Hex, ...]]:
        return {}

    def spot(self, position: Point | str) -> Hex:
        """A position from a command."""
        if not isinstance(position, str) or position not in self.axial:
            raise Malformed(f"That is off the map: give a hex from {min(self.axial)} to {max(self.axial)}.")
        return position

    def distance(self, start: Hex, end: Hex) -> int:
        (q, r), (other_q, other_r) = self.axial[start], self.axial[end]
        return max(abs(q - other_q), abs(r - other_r), abs(q + r - other_q - other_r))

    def within(self, centre: Hex, reach: int) -> tuple[Hex, ...]:
        """Nearest first, so the hex itself leads."""
        if (centre, reach) not in self._within:
            q, r = self.axial[centre]
            span = range(-reach, reach + 1)
            near = (self._labels.get((q + dq, r + dr)) for dq in span for dr in span if abs(dq + dr) <= reach)
            self._within[centre, reach] = tuple(sorted(filter(None, near), key=lambda at: self.distance(centre, at)))
        return self._within[centre, reach]

    def neighbours(self, centre: Hex) -> tuple[Hex, ...]:
        return self.within(centre, 1)[1:]

    def between(self, start: Hex, end: Hex, lean: int = 1) -> list[Hex]:
        """The hexes that a line crosses. Where it runs along a hexside, `lean` (1 or −1) picks the hex."""
        (q, r), (end_q, end_r), steps = self.axial[start], self.axial[end], self.distance(start, end)
        points = (
            _nearest(q + (end_q - q) * step / steps + lean * 1e-6, r + (end_r - r) * step / steps + lean * 2e-6)
            for step in range(1, steps)
        )
        return [self._labels[point] for point in points if point in self._labels]

    def joined(self, through: Sequence[Hex]) -> tuple[Hex, ...]:
        """Those hexes, and the ones between each and the next."""
        path = [through[0]]
        for end in through[1:]:
            for ahead in (*self.between(path[-1], end), end):
                # A straight line along the map's edge may leave it.
                while path[-1] != ahead:
                    path.append(min(self.neighbours(path[-1]), key=partial(self.distance, ahead)))
        return tuple(path)

    # Drawing. static/js/hexes.js does the same in the browser.

    @cached_property
    def size(self) -> Point:
        lines, along = (self.columns, self.rows) if self.top == "flat" else (self.rows, self.columns)
        extent = RADIUS * (1.5 * lines + 0.5), round(ACROSS * (along + 0.5), 1)
        return extent if self.top == "flat" else (extent[1], extent[0])

    def centre(self, at: Hex) -> Point:
        column, row = int(at[: self.digits]), int(at[self.digits :])
        stagger = ((column if self.top == "flat" else row) % 2 == 0) == (self.staggered == "even")
        return self.point(column, row, stagger / 2)

    def point(self, column: float, row: float, stagger: float = 0.25) -> Point:
        """For fractions of columns and rows too."""
        x, y = column - self.first_column, row - self.first_row
        if self.top == "flat":
            x, y = RADIUS * (1.5 * x + 1), ACROSS * (y + 0.5 + stagger)
        else:
            x, y = ACROSS * (x + 0.5 + stagger), RADIUS * (1.5 * y + 1)
        x = self.size[0] - x if self.origin.endswith("right") else x
        y = self.size[1] - y if self.origin.startswith("bottom") else y
        return round(x, 1), round(y, 1)

    def hexside(self, one: Hex, other: Hex) -> tuple[Point, Point]:
        (x, y), (other_x, other_y) = self.centre(one), self.centre(other)
        scale = RADIUS / 2 / ACROSS
        dx, dy, mid_x, mid_y = (other_y - y) * scale, (x - other_x) * scale, (x + other_x) / 2, (y + other_y) / 2
        return (round(mid_x - dx, 1), round(mid_y - dy, 1)), (round(mid_x + dx, 1), round(mid_y + dy, 1))


def _nearest(q: float, r: float) -> Axial:
    whole_q, whole_r, whole_s = round(q), round(r), round(-q - r)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
    if off_q > off_r and off_q > off_s:
        return -whole_r - whole_s, whole_r
    return (whole_q, -whole_q - whole_s) if off_r > off_s else (whole_q, whole_r)
