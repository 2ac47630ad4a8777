import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.rules.geometry.hexes import ACROSS, HexGrid
from app.rules.geometry.sketch import Sketch, WaterSketch

grids = st.builds(
    HexGrid,
    columns=st.integers(2, 9),
    rows=st.integers(2, 9),
    first_column=st.integers(0, 40),
    first_row=st.integers(0, 40),
    digits=st.sampled_from([2, 3]),
    top=st.sampled_from(["flat", "pointed"]),
    staggered=st.sampled_from(["even", "odd"]),
    origin=st.sampled_from(["top left", "top right", "bottom left", "bottom right"]),
)


@pytest.mark.parametrize(
    ("start", "end", "distance"),
    [("0101", "0201", 1), ("0101", "0202", 2), ("0201", "0302", 1), ("0101", "0505", 6), ("0101", "1001", 9)],
)
def test_distances_with_flat_tops_and_even_columns_lower(start, end, distance):
    grid = HexGrid(columns=10, rows=10)
    assert grid.distance(start, end) == grid.distance(end, start) == distance
    assert grid.centre("0201")[1] > grid.centre("0101")[1]


@given(grids, st.data())
def test_on_any_printed_map_neighbours_are_the_hexes_drawn_touching(grid, data):
    start, end = (data.draw(st.sampled_from(sorted(grid.axial))) for _ in range(2))
    touching = {at for at in grid.axial if abs(math.dist(grid.centre(at), grid.centre(start)) - ACROSS) < 1}
    assert set(grid.neighbours(start)) == touching
    assert all(0 < along < limit for along, limit in zip(grid.centre(start), grid.size, strict=True))
    line = grid.between(start, end)
    assert all(grid.distance(start, at) + grid.distance(at, end) == grid.distance(start, end) for at in line)


def test_a_river_leaves_no_gap_to_walk_through():
    river = WaterSketch(kind="river", course=((3.4, -1), (5.6, 4.2), (4.3, 11)))
    terrain = Sketch(grid=HexGrid(columns=9, rows=9), rows="", waters=(river,)).drawn
    dry = {at for at, _, _ in terrain.spread(["0105"], 99, lambda way: None if way.water else 1)}
    assert "0109" in dry
    assert not any(at.startswith("09") for at in dry)
