import pytest

from app.rules.traveller.checks import characteristic_dm, skill_level
from tests.support.kawana import Duel

TABLES = Duel.begun().board.rules


def test_characteristic_dms():
    assert [characteristic_dm(score) for score in range(16)] == [-3, -2, -2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3]


def test_the_task_chain_table():
    assert [TABLES.chain_dm(effect) for effect in range(-7, 8)] == [-3, -3, -2, -2, -2, -2, -1, 0, 1, 1, 1, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("skills", "level"),
    [
        ({"Gunner (Turrets)": 2}, 2),
        ({"Gunner (Turrets)": 0}, 0),
        ({"Gunner (Ortillery)": 3}, 0),
        ({}, -3),
        ({"Jack of All Trades": 2}, -1),
        ({"Jack of All Trades": 5}, 0),
    ],
)
def test_untrained_and_specialities(skills, level):
    assert skill_level(TABLES, skills, "Gunner (Turrets)") == level


@pytest.mark.parametrize(
    ("metres", "band"),
    [(0, "Close"), (50, "Close"), (50.1, "Short"), (1000, "Medium"), (1001, "Long"), (5001, "Distant")],
)
def test_a_band_includes_its_upper_bound(metres, band):
    assert TABLES.band(metres).name == band


def test_the_crew_uses_the_better_of_its_own_skill_and_the_boosters():
    duel = Duel.begun("Hans Wager")
    assert duel.modifiers()["Gunner (Turrets), Booster AI"] == 2
    assert duel.modifiers(weapons=["tribarrel"])["Heavy Weapons"] == 0
    duel.edit("Hans Wager", skills={"Gunner (Turrets)": 3})
    assert duel.modifiers()["Gunner (Turrets)"] == 3


def test_wounds_come_off_end_first_and_lower_the_dm():
    duel = Duel.begun("Hans Wager")
    hans = duel["Hans Wager"]
    assert [hans.hurt(damage).health for damage in (7, 13, 14, 20, 21)] == [
        "wounded",
        "wounded",
        "unconscious",
        "unconscious",
        "dead",
    ]
    assert hans.hurt(5).characteristics == hans.characteristics | {"END": 2}
    duel.edit("Hans Wager", characteristics=hans.characteristics | {"DEX": 2})
    assert duel.modifiers()["DEX 2"] == -2
