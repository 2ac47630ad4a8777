import pytest

from app.rules.dice.expression import Check, Expression, Keep, Negation, Number, Pool, Sum
from app.rules.dice.notation import parse
from app.rules.refusals import Malformed


def test_text_is_read_into_a_frozen_tree():
    root = Sum(Keep(Pool(4, 6), 3, highest=True), Negation(Number(1)))
    assert {parse("4d6dl1 - 1 ≥ 8 # x")} == {Expression(root, Check(">=", 8), "4d6dl1 - 1 ≥ 8", "x")}


@pytest.mark.parametrize(
    ("typed", "text", "comment"),
    [
        ("  2D6 − 1 ", "2D6 − 1", ""),
        ("2d6+1 # recon", "2d6+1", "recon"),
        ("2d6#", "2d6", ""),
        ("2d6#+1 for 2d4 # more", "2d6", "+1 for 2d4 # more"),
        ("2d6+1 recon check ", "2d6+1", "recon check"),
        ("2d6\u00a0recon", "2d6", "recon"),
        ("2d6 damage", "2d6", "damage"),
        ("2d6 x-ray scan", "2d6", "x-ray scan"),
        ("2d6 xenology", "2d6", "xenology"),
        ("2d6 kill shot", "2d6", "kill shot"),
        ("2D dodge", "2D", "dodge"),
        ("2D dhow", "2D", "dhow"),
        ("3d6! Ivan's turn, at last!", "3d6!", "Ivan's turn, at last!"),
        ("2d6>=8 évasion", "2d6>=8", "évasion"),
        ("2d6 一撃", "2d6", "一撃"),
        ("(2d6) attack #2", "(2d6)", "attack #2"),
    ],
)
def test_a_comment_is_split_from_the_roll(typed, text, comment):
    expression = parse(typed)
    assert (expression.text, expression.comment) == (text, comment)
    assert expression.root == parse(text).root


@pytest.mark.parametrize(
    ("typed", "position", "there", "advice"),
    [
        ("2d6 + x", 7, "x", "dice or a number"),
        ("2d6 +", 5, "+", "finish the roll"),
        ("2d6 + # recon", 7, "# recon", "dice or a number"),
        ("2d6 - recon", 7, "recon", "dice or a number"),
        ("# recon", 1, "# recon", "dice or a number"),
        ("2d6 3", 5, "3", "join"),
        ("2d6 1d4", 5, "1d4", "join"),
        ("2d6 d4", 5, "d4", "join"),
        ("4d6d1", 4, "d1", "join"),
        ("2DD6", 4, "6", "join"),
        ("2 d6", 3, "d6", "without spaces"),
        ("2D 6", 4, "6", "without spaces"),
        ("2d6kh 1", 7, "1", "without spaces"),
        ("2(d6)", 2, "(d6)", "join"),
        ("d", 1, "d", "write a roll like"),
        ("2d6k", 4, "k", "4d6kh3"),
        ("2d6x", 4, "x", "2d6x10"),
        ("2d6damage", 4, "damage", "put #"),
        ("2d6!=7", 4, "!=7", "write a roll like"),
        ("2d6 !", 5, "!", "3d6!"),
        ("2d6/2", 4, "/2", "not divide"),
        ("2d6+1.5", 6, ".5", "whole numbers"),
        ("1,000", 2, ",000", "whole numbers"),
        ("2d6 x 1 000", 9, "000", "join"),
        ("4d6 kh3", 5, "kh3", "4d6kh3"),
        ("4d6 KH", 5, "KH", "4d6kh3"),
        ("2d6 x", 5, "x", "2d6x10"),
        ("2d6 x ten", 5, "x ten", "2d6x10"),
        ("2d6 plus 1", 5, "plus 1", "put #"),
        ("2d6 plus one", 5, "plus one", "put #"),
        ("2d6 dm+1", 5, "dm+1", "put #"),
        ("2d6 recon -dex", 5, "recon -dex", "put #"),
        ("2d6 vs 8", 5, "vs 8", "put #"),
        ("2d6 by ½", 5, "by ½", "put #"),
        ("2d6 and d%", 5, "and d%", "put #"),
        ("2d6 fire + 1d4 cold", 5, "fire + 1d4 cold", "put #"),
        ("4d6 drop lowest", 5, "drop lowest", "put #"),
        ("d20 with advantage", 5, "with advantage", "put #"),
        ("3 dice", 3, "dice", "3d6"),
        ("(2d6", 2, "2d6", "close"),
        ("(2d6 recon)", 6, "recon)", "close"),
        ("2d6)", 4, ")", "remove this )"),
        ("(2d6)kh1", 6, "kh1", "straight after"),
        ("2d6>=", 4, ">=", "one whole number"),
        ("2d6>=8+", 7, "+", "one whole number"),
        ("2d6>d6", 5, "d6", "one whole number"),
        ("2d6>3<9", 6, "<9", "one whole number"),
        ("2d6\u200b+1", 4, "<U+200B>+1", "write a roll like"),
        ("2d6 # \x00", 7, "<U+0000>", "remove"),
        ("2d6 # \ud800", 7, "<U+D800>", "remove"),
        ("0d6", 1, "0d6", "at least one die"),
        ("1+d0", 3, "d0", "faces"),
        ("d1001", 1, "d1001", "1,000 faces"),
        ("2d6kh3", 4, "kh3", "the 2 rolled"),
        ("2d6k0", 4, "k0", "at least one"),
        ("2d6dl2", 4, "dl2", "drop fewer"),
        ("d1!", 3, "!", "for ever"),
        ("4d6!kh3", 5, "kh3", "only one"),
        ("d66!", 4, "!", "cannot"),
        ("2DDkh1", 4, "kh1", "cannot"),
        ("1001d6", 1, "1001d6", "1,000 dice"),
        ("501d66", 1, "501d66", "1,000 dice"),
        ("600d6+401d6k1", 6, "+401d6k1", "1,000 dice"),
        ("9" * 190 + "d6", 1, "9" * 20 + "…", "1,000 dice"),
        (f"{2**53}+d1", 17, "+d1", "smaller"),
        (f"-{2**53}-d1", 18, "-d1", "smaller"),
        (f"d6>{2**53 + 1}", 4, f"{2**53 + 1}", "smaller"),
        (f"d2!*{2**44}", 4, f"*{2**44}", "smaller"),
        ("2d6 #" + "a" * 196, 201, "a", "200 characters"),
        ("(" * 200, 200, "(", "finish the roll"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_refusal_names_the_place_and_the_cure(typed, position, there, advice):
    with pytest.raises(Malformed) as refusal:
        parse(typed)
    place = f"At character {position}, “{there}”: "
    assert str(refusal.value).startswith(place)
    assert advice in str(refusal.value).removeprefix(place)


@pytest.mark.parametrize("typed", ["", " \u00a0"])
def test_nothing_typed_is_refused(typed):
    with pytest.raises(Malformed, match="Say which dice"):
        parse(typed)
