from collections import Counter
from fractions import Fraction

import pytest
from icepool import d

from app.rules.dice.limits import bounds
from app.rules.dice.notation import parse
from app.rules.dice.roller import Dice
from app.rules.dice.rolling import roll


class OutOfFaces(Exception):
    pass


def ask_for_a_face(sides):
    raise OutOfFaces(sides)


def chances(text, outcome=lambda rolled: rolled.total, most_dice=4):
    """Rolls every sequence of faces, leaving out those longer than `most_dice`."""
    expression, found = parse(text), Counter()
    pending = [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        try:
            found[outcome(roll(expression, Dice(ask_for_a_face, faces)))] += chance
        except OutOfFaces as wanted:
            (sides,) = wanted.args
            if len(faces) < most_dice:
                pending += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return dict(found)


def chances_of(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("2d6+1", 2 @ d(6) + 1),
        ("3D-3", 3 @ d(6) - 3),
        ("2DD", (2 @ d(6)) * 10),
        ("d66", d(6) * 10 + d(6)),
        ("d%", d(100)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("4d4dl1", d(4).highest(4, 3)),
        ("3d6kl2", d(6).lowest(3, 2)),
        ("3d6dh2", d(6).lowest(3, 1)),
        ("2D4 x 500", (2 @ d(4)) * 500),
        ("-d4 - d6 x 2 - 1", -d(4) - d(6) * 2 - 1),
        ("(d4-3)*(d6-2)", (d(4) - 3) * (d(6) - 2)),
    ],
)
def test_totals_and_their_bounds_match(text, oracle):
    assert chances(text) == chances_of(oracle)
    assert bounds(parse(text).root) == (oracle.min_outcome(), oracle.max_outcome())


@pytest.mark.parametrize(
    ("text", "oracle"),
    [("2d6>=8", 2 @ d(6) >= 8), ("2d6-1<5", 2 @ d(6) - 1 < 5), ("3d6kh2>9", d(6).highest(3, 2) > 9)],
)
def test_checks_match(text, oracle):
    assert chances(text, lambda rolled: rolled.success) == chances_of(oracle)


def test_explosions_match():
    # A total under 18 holds at most three 4s, so it takes at most five dice and neither side has cut it short.
    ours, theirs = chances("2d4!", most_dice=5), chances_of(2 @ d(4).explode(depth=5))
    assert [ours.get(total) for total in range(18)] == [theirs.get(total) for total in range(18)]
