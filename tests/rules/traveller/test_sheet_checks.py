"""Rolling from a sheet: alone, in a task chain, opposed, and at the GM's call."""

from dataclasses import replace

import pytest

from app.rules.games import ROSTER
from app.rules.refusals import Forbidden, Malformed, Refusal, Unknown
from tests.support.sandbox import Sandbox, player

ANN, BOB = (replace(player("party"), seat=name.lower(), name=name) for name in ("Ann", "Bob"))


@pytest.fixture
def scene():
    scene = Sandbox(*ROSTER)
    scene.do("save_character", ANN, name="Kit", skills={"Recon": 0, "Gunner (Turrets)": 2, "Xeno Lore": 3})
    scene.do("save_character", BOB, name="Lee", skills={"Recon": 1, "Stealth": 2})
    return scene


def check(scene, skill="Recon", name="Kit", faces=(4, 4), **fields):
    [entry] = scene.do("check", crew=scene[name].id, skill=skill, faces=faces, **fields)
    return entry


def dm(scene, *args, **fields):
    return check(scene, *args, **fields)["rolls"][0]["total"] - 8


def test_each_difficulty(scene):
    grades = ["Simple", "Easy", "Routine", "Average", "Difficult", "very difficult", "Formidable"]
    assert [dm(scene, difficulty=grade) for grade in grades] == [6, 4, 2, 0, -2, -4, -6]
    with pytest.raises(Malformed):
        check(scene, difficulty="Hard")


def test_eight_succeeds_and_the_odds_agree(scene):
    assert [check(scene, faces=faces)["success"] for faces in ([3, 4], [4, 4])] == [False, True]
    odds = scene.odds("check", ANN, crew=scene["Kit"].id, skill="recon", difficulty="Routine")
    assert [each["chance"] for each in odds["chances"]] == pytest.approx([26 / 36, 1 / 36])


@pytest.mark.parametrize("name", ["STR", "DEX", "END", "INT", "EDU", "SOC"])
def test_each_characteristic_counts_as_it_now_stands(scene, name):
    whole = scene["Kit"].characteristics
    for score, expected in {0: -3, 1: -2, 2: -2, 3: -1, 5: -1, 6: 0, 8: 0, 9: 1, 12: 2, 15: 3}.items():
        scene.edit("Kit", characteristics=whole | {name: score})
        assert dm(scene, characteristic=name) == expected


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_skills_are_known_in_any_letter_case(scene, case):
    levels = {"Gunner (Turrets)": 2, "Xeno Lore": 3, "Gunner (Screens)": 0, "Gunner": 2, "Recon": 0, "Medic": -3}
    assert {skill: dm(scene, case(skill)) for skill in levels} == levels
    scene.do("save_character", crew=scene["Kit"].id, skills={case("Jack of All Trades"): 2})
    assert dm(scene, "Medic") == -1


def test_only_its_player_rolls_a_character_and_only_a_conscious_one(scene):
    with pytest.raises(Forbidden):
        check(scene, actor=BOB, faces=())
    scene.edit("Kit", characteristics=scene["Kit"].characteristics | {"STR": 0, "END": 0})
    with pytest.raises(Refusal, match="unconscious"):
        check(scene)
    with pytest.raises(Refusal, match="unconscious"):
        check(scene, name="Lee", against={"crew": scene["Kit"].id})


def test_a_secret_check_is_for_the_roller_and_the_gm(scene):
    entry = check(scene, actor=ANN, faces=(), secret=True)
    assert (entry in scene.log(), entry in scene.log(BOB)) == (True, False)
    assert check(scene, secret=True) not in scene.log(ANN)


@pytest.mark.parametrize(("effect", "aid"), [(-6, -3), (-5, -2), (-2, -2), (-1, -1), (0, 0), (1, 1), (5, 1), (6, 2)])
def test_a_task_chain_aids_one_check(scene, effect, aid):
    pips = 8 + effect - 2 * (effect > 0)
    grade = "Routine" if effect > 0 else "Average"
    check(scene, faces=[pips // 2, pips - pips // 2], difficulty=grade, aids=scene["Lee"].id)
    assert [dm(scene, name="Lee"), dm(scene, name="Lee")] == [1 + aid, 1]


@pytest.mark.parametrize(("faces", "verdict"), [([2, 3], "beats"), ([2, 2], "ties with"), ([1, 2], "loses to")])
def test_the_higher_effect_wins_an_opposed_check(scene, faces, verdict):
    entry = check(scene, faces=[*faces, 1, 1], against={"crew": scene["Lee"].id, "skill": "stealth"})
    assert (entry["verdict"], entry["success"]) == (f"{verdict} Lee", verdict == "beats")
    assert "modifiers" not in entry["rolls"][1]


def test_nobody_aids_or_opposes_themselves(scene):
    for fields in ({"aids": scene["Kit"].id}, {"against": {"crew": scene["Kit"].id}}):
        with pytest.raises(Refusal, match="someone else"):
            check(scene, **fields)


def test_each_player_answers_the_gms_latest_call_once(scene):
    scene.do("save_character", name="Spare")
    with pytest.raises(Forbidden):
        scene.do("call", ANN, skill="Recon")
    scene.do("call", skill="Medic")
    scene.do("call", skill="recon", characteristic="INT", difficulty="Difficult", secret=True)
    assert [call["skill"] for call in scene.view(ANN)["calls"].values()] == ["Recon", "Recon"]
    [offer] = scene.actions(ANN)
    answer = offer["command"]
    assert scene.odds(actor=ANN, **answer)["chances"][0]["chance"] == pytest.approx(6 / 36)
    with pytest.raises(Refusal, match="not open"):
        scene.do(actor=BOB, **answer)
    [entry] = scene.do(actor=ANN, **answer)
    assert entry not in scene.log(BOB)
    with pytest.raises(Refusal, match="not open"):
        scene.do(actor=ANN, **answer)
    assert (scene.actions(ANN), len(scene.actions(BOB))) == ([], 1)


def test_a_call_outlives_a_character_who_is_taken_back(scene):
    scene.do("call", skill="Recon")
    scene.do("take_back", BOB)
    assert (len(scene.actions()), scene.actions(BOB)) == (1, [])


def test_in_a_fight_a_check_costs_nothing_and_gives_no_hidden_enemy_away():
    fight, slammers, nationals = Sandbox.of("kawana-duel"), player("slammers"), player("nationals")
    fight.do("roll_initiative")
    wager = fight["Hans Wager"]
    assert check(fight, "gunner (turrets)", "Hans Wager")["rolls"][0]["total"] == 10
    assert fight["Hans Wager"] == wager
    assert check(fight, name="Gladius gunner", actor=nationals, faces=()) not in fight.log(slammers)
    with pytest.raises(Unknown):
        check(fight, name="Hans Wager", actor=slammers, faces=(), against={"crew": fight["Gladius gunner"].id})
    with pytest.raises(Refusal, match="no referee"):
        check(fight, name="Gladius gunner", actor=replace(nationals, refereed=False), faces=(), secret=True)
