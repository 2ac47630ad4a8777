"""Blue Three fires on the Gladius, as in the article."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.support.crucible import EXAMPLE
from tests.support.sandbox import Sandbox


@pytest.fixture(params=["basic", "book"])
def duel(request):
    game = Sandbox.of("kawana-crucible", request.param)
    game.do("begin", faces=[3, 6, 6, 1, 4, 4, 4, 1, 1])
    game.do("end_phase", turn=1, phase="movement")
    return game


def fire(game, **fields):
    return {"unit": game["Blue Three"].id, "target": game["Gladius"].id, **fields}


def test_the_gladius_blows_up(duel):
    entry = duel.do("fire", **fire(duel, faces=EXAMPLE))[0]
    assert [(roll["step"], roll["label"], roll["faces"], roll.get("result")) for roll in entry["rolls"]] == [
        ("5a", "In sight: 57 cm · Medium · front", [], None),
        ("5b", "Tribarrel, 3+", [1, 6, 2], "1 hit"),
        ("5b", "20 cm powergun, 3+", [5], "1 hit"),
        ("5c", "Tribarrel", [1], "4 against 9"),
        ("5c", "20 cm powergun", [5], "13 against 9, Overkill 4"),
        ("5d", "Damage", [3], "7, blows up"),
    ]
    assert duel["Gladius"].fate == "blown up"


def test_of_all_216_ways_that_the_main_guns_dice_can_fall(duel):
    shots = (
        duel.resolve(duel.game().actor, {"type": "fire", **fire(duel, weapons=["main"], faces=list(faces))})
        for faces in product(range(1, 7), repeat=3)
    )
    fates = Counter(
        (play.logged[0].entry["shot"]["hit"], play.get(type(duel["Gladius"]), duel["Gladius"].id).fate)
        for play in shots
    )
    assert Fraction(216 - fates[False, None], 216) == Fraction(2, 3)
    assert Fraction(fates[True, "wrecked"] + fates[True, "blown up"], 216) == Fraction(13, 27)
    assert Fraction(fates[True, "blown up"], 216) == Fraction(7, 18)


def test_the_odds_say_the_same(duel):
    chances = {each["label"]: each["chance"] for each in duel.odds("fire", **fire(duel, weapons=["main"]))["chances"]}
    assert chances == pytest.approx(
        {"hit": 2 / 3, "damaged": 2 / 3, "destroyed": 13 / 27, "blows up": 7 / 18}, abs=1e-14
    )
