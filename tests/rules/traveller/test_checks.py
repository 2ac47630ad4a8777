import pytest

from app.rules.traveller.character import characteristic_dm
from app.rules.traveller.checks import skill_level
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


def test_a_check_that_names_no_speciality_takes_the_best():
    assert skill_level(TABLES, {"Drive": 0, "Drive (Hover)": 2, "Drive (Wheeled)": 1}, "Drive") == 2


def test_the_difficulties():
    names = ["Simple", "Easy", "Routine", "Average", "Difficult", "Very Difficult", "Formidable"]
    assert [TABLES.difficulties[name] for name in names] == [6, 4, 2, 0, -2, -4, -6]


@pytest.mark.parametrize(
    ("personal", "bounds"), [(True, [1.5, 3, 12, 50, 250, 500]), (False, [50, 250, 1000, 2500, 5000])]
)
def test_a_band_includes_its_upper_bound(personal, bounds):
    names = ["Personal"] * personal + ["Close", "Short", "Medium", "Long", "Very Long", "Distant"]
    assert [TABLES.band(metres, personal=personal).name for metres in bounds] == names[:-1]
    assert [TABLES.band(metres + 0.1, personal=personal).name for metres in bounds] == names[1:]


def test_the_published_weapons_and_armour():
    weapons, ursa = TABLES.library.weapons, TABLES.library.vehicles["ursa"]
    assert [weapons[key].damage for key in ("pistol", "rifle", "shotgun", "laser-rifle")] == [
        "2d6",
        "3d6",
        "4d6",
        "5d6",
    ]
    assert [weapon.damage for weapon in ursa.weapons.values()] == ["20d6+20 SuperDestructive", "4d6+4 Destructive"]
    assert list(TABLES.armours.values()) == [0, 3, 5, 9, 11, 18]


def test_every_boosters_programs_fit_a_computer_4():
    boosters = [design.booster for design in TABLES.library.vehicles.values() if design.booster]
    assert max(booster.intellect + 3 * len(booster.experts) for booster in boosters) == 4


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
