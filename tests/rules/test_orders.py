from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.rules.game import Game
from app.rules.geometry.hexes import HexGrid
from app.rules.orders.cells import hex_label, tidy
from app.rules.orders.columns import Vocabulary
from app.rules.orders.reading import Order
from tests.support.sandbox import GM, Sandbox

AWKWARD = [
    "",
    "",
    "1",
    "2",
    "0",
    "-1",
    "304",
    "12,5",
    "1e+09",
    "²",
    "٣",
    "yes",
    "(1, 2)",
    "5,",
    ", 5",
    "9" * 70,
    "#REF!",
]


@given(st.integers(1, 99), st.integers(0, 99))
def test_a_hex_is_the_same_in_every_form_that_a_spreadsheet_gives_it(column, row):
    grid = HexGrid(columns=100, rows=100, first_column=0, first_row=0)
    label = grid.label(column, row)
    forms = [label, f"'{label}", f'="{label}"', *(format(int(label), how) for how in ("", ",", ".1f", ".3E"))]
    assert {hex_label(grid, tidy(form)) for form in [*forms, f"{column}-{row}"]} == {label}


@cache
def table(scenario):
    box = Sandbox.of(scenario)
    return box, Vocabulary(Game(box.board, GM), box.seats)


@pytest.mark.parametrize("scenario", ["kawana-duel", "kawana-crucible", "first-fire-mission", "castle-defence"])
@settings(max_examples=60)
@given(data=st.data())
def test_whatever_its_cells_hold_a_sheet_has_errors_or_can_be_added(scenario, data):
    box, words = table(scenario)
    fields = [each["value"] for each in words.fields if each["value"] not in ("kind", "side")]
    chosen = data.draw(st.lists(st.sampled_from(fields[:9]) | st.sampled_from(fields), max_size=3, unique=True))
    cell = st.sampled_from(AWKWARD) | st.text("019.,-e+ (aé\x01", max_size=6).map(tidy)
    row = st.tuples(st.sampled_from(list(words.patterns)), st.sampled_from(box.sides), *[cell] * len(chosen))
    rows = list(enumerate(data.draw(st.lists(row, min_size=1, max_size=2)), 1))
    answers = {f"column.{place}": field for place, field in enumerate(["kind", "side", *chosen], 1)}
    order = Order(words, {"": rows}, answers | {"heading_row": "0"})
    order.rehearse()
    assert len(order.report["lines"]) == len(rows)
    assert order.report["errors"] or box.resolve(GM, order.command()).changes
