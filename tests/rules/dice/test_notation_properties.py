import re
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from app.rules.dice.limits import MAX_TOTAL, bounds
from app.rules.dice.notation import parse
from app.rules.dice.roller import Dice
from app.rules.dice.rolling import roll
from app.rules.refusals import Malformed

quick = settings(max_examples=150, derandomize=True, database=None, deadline=None)

PIECES = [*"dD0126%!+-−x*()<>=≥#., \u00a0", "2d6", "4d6", "d66", "kh", "dl", "k", "9" * 15, " recon"]
near_misses = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
terms = st.sampled_from(["0", "7", "d20", "2D", "2DD", "2d66", "d%", "4d6kh3", "3d8dh", "3d6!"])
expressions = st.recursive(
    terms,
    lambda inner: st.builds(str.format, st.sampled_from(["{}+{}", "{} - {}", "({})x({})", "-({}*{})"]), inner, inner),
    max_leaves=4,
)


@quick
@given(st.text() | near_misses | near_misses.map("2d6".__add__))
def test_any_text_is_read_whole_or_refused_at_a_place_in_it(text):
    try:
        expression = parse(text)
    except Malformed as refusal:
        place = re.match(r"At character (\d+), “.+”: ", str(refusal))
        assert 1 <= int(place[1]) <= len(text) if text.strip() else place is None
    else:
        assert re.fullmatch(rf"\s*{re.escape(expression.text)}\s*#?\s*{re.escape(expression.comment)}\s*", text)
        again = parse(expression.text)
        assert (again.root, again.check, again.comment) == (expression.root, expression.check, "")


@quick
@given(expressions, st.integers(0, 2**32))
def test_a_total_is_in_bounds_and_every_die_is_shown(text, seed):
    expression, dice = parse(text), Dice(Random(seed).randrange)
    rolled = roll(expression, dice)
    low, high = bounds(expression.root)
    assert -MAX_TOTAL <= low <= rolled.total <= high <= MAX_TOTAL
    assert [die.face for die in rolled.dice] == dice.rolled
