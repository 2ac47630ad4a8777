import pytest

from app.rules.dice.notation import parse
from app.rules.dice.roller import Dice
from app.rules.dice.rolling import Die, roll
from app.rules.refusals import Malformed


def scripted(text, faces):
    dice = Dice(lambda _: pytest.fail("More dice were rolled than scripted."), faces)
    rolled = roll(parse(text), dice)
    assert [die.face for die in rolled.dice] == faces
    return rolled


@pytest.mark.parametrize(
    ("text", "faces", "sides", "total"),
    [
        ("2d6+1", [3, 4], [6, 6], 8),
        ("2D6", [3, 4], [6, 6], 7),
        ("d20", [17], [20], 17),
        ("2D", [6, 5], [6, 6], 11),
        ("3D+3", [1, 2, 3], [6, 6, 6], 9),
        ("2DD", [3, 4], [6, 6], 70),
        ("1dd+1", [3], [6], 31),
        ("d66", [2, 5], [6, 6], 25),
        ("2D66", [2, 5, 6, 1], [6, 6, 6, 6], 86),
        ("d%", [100], [100], 100),
        ("3d6!", [6, 2, 6, 6, 1, 3], [6] * 6, 24),
        ("d4!+d8", [4, 1, 8], [4, 4, 8], 13),
        ("2D4 x 500", [1, 4], [4, 4], 2500),
        ("2D4*500", [1, 4], [4, 4], 2500),
        ("2D4 × 500", [1, 4], [4, 4], 2500),
        ("2DX10", [1, 4], [6, 6], 50),
        ("d6xd4", [5, 3], [6, 4], 15),
        ("d6 x -2", [5], [6], -10),
        ("d8 + 2d4 - d6 - 1", [8, 1, 2, 3], [8, 4, 4, 6], 7),
        ("1+d6x2", [3], [6], 7),
        ("( 1+d6 )x(2)", [3], [6], 8),
        ("-d6+1", [3], [6], -2),
        ("-(d6+1)", [3], [6], -4),
        ("d6+-1", [3], [6], 2),
        ("−d6 – 1", [3], [6], -4),
        ("d6\u00a0+\u202f1", [3], [6], 4),
        ("7", [], [], 7),
        (f"{2**53 - 6}+d6", [6], [6], 2**53),
        ("(" * 99 + "d6" + ")" * 99, [3], [6], 3),
        ("-(" * 66 + "d6" + ")" * 66, [3], [6], 3),
        ("d6" + "-1" * 99, [3], [6], -96),
        ("1000d1000", [1000] * 1000, [1000] * 1000, 1_000_000),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_each_form_adds_up(text, faces, sides, total):
    rolled = scripted(text, faces)
    assert (rolled.total, rolled.success) == (total, None)
    assert rolled.dice == tuple(Die(face, size, True) for face, size in zip(faces, sides, strict=True))


@pytest.mark.parametrize(
    ("text", "faces", "kept", "total"),
    [
        ("4d6kh3", [2, 6, 1, 4], "++-+", 12),
        ("4d6k3", [2, 6, 1, 4], "++-+", 12),
        ("4d6dl1", [2, 6, 1, 4], "++-+", 12),
        ("4DDL", [2, 6, 1, 4], "++-+", 12),
        ("4d6dh1", [2, 6, 1, 4], "+-++", 7),
        ("4d6dh", [2, 6, 1, 4], "+-++", 7),
        ("3d6kl2", [5, 6, 1], "+-+", 6),
        ("2d6kh", [2, 5], "-+", 5),
        ("3d6kh2", [4, 4, 4], "++-", 8),
        ("3Dkl2", [4, 4, 4], "++-", 8),
    ],
)
def test_dropped_dice_are_shown_but_not_counted(text, faces, kept, total):
    rolled = scripted(text, faces)
    assert rolled.total == total
    assert "".join("+" if die.kept else "-" for die in rolled.dice) == kept


@pytest.mark.parametrize(
    ("check", "passing"),
    [
        (">=8", [8, 9]),
        (" ≥ 8", [8, 9]),
        (">8", [9]),
        ("<=8", [7, 8]),
        ("≤8", [7, 8]),
        ("<8", [7]),
        ("=8", [8]),
        ("> −8", [7, 8, 9]),
    ],
)
def test_a_check_is_on_the_total(check, passing):
    for total in (7, 8, 9):
        rolled = scripted(f"2d6+1{check}", [3, total - 4])
        assert rolled.total == total
        assert rolled.success is (total in passing)


def test_explosions_may_reach_the_limit_on_dice():
    assert len(scripted("d6!+998d4", [6, 1] + [1] * 998).dice) == 1000


@pytest.mark.parametrize("text", ["d6!", "d6!+999d4", "999d4+d6!", "1000d2!"])
def test_explosions_past_the_limit_are_refused_before_they_are_rolled(text):
    dice = Dice(lambda sides: sides - 1)
    with pytest.raises(Malformed, match="1,000 dice"):
        roll(parse(text), dice)
    assert len(dice.rolled) <= 1000
