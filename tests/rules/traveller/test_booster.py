"""The Booster AI's programs, and the option that makes it a character."""

from dataclasses import replace

import pytest

from app.rules.refusals import Refusal
from app.rules.traveller.damage import Impact
from app.rules.traveller.design import Booster, Weapon
from tests.support.kawana import JOINING, Duel, faces
from tests.support.sandbox import GM

AI, HANS, DRIVER = "Blue Three's Booster AI", "Hans Wager", "Blue Three's driver"


def run_expert(duel, program):
    booster = Booster(spaces=4, intellect=True, experts=(program,))
    duel.edit("Blue Three", design=replace(duel["Blue Three"].design, booster=booster))
    if AI in duel.combatants:
        duel.edit(AI, skills={program: 2})


@pytest.mark.parametrize("preset", ["basic", "book"])
def test_it_is_no_character_in_either_preset(preset):
    assert Duel.begun(preset=preset).finish_round() == JOINING


def test_an_expert_program_gives_the_crew_skill_two():
    duel = Duel.begun(DRIVER)
    run_expert(duel, "Drive")
    assert duel.modifiers("evade") == {"Drive, Booster AI": 2}


def test_it_drives_in_the_gunners_turn_at_no_cost_to_him():
    duel = Duel.begun(HANS)
    duel.act("move", to=[560, 870], booster=True)
    assert (duel[HANS].minors_left, duel.modifiers()["Firing on the move"]) == (3, -1)


def test_as_a_character_it_has_its_own_initiative_and_a_minor_and_a_significant_action():
    duel = Duel.begun(AI, booster_as_character=True)
    assert (duel.up, duel[AI].count) == (AI, 12)
    duel.act("aim")
    assert duel.modifiers() == {"Gunner (Turrets), Booster AI": 2, "Aim": 1, "Medium range": 0}
    duel.attack(faces(2), weapons=["main"])
    assert duel.up == HANS
    with pytest.raises(Refusal, match="has fired this round"):
        duel.attack([], weapons=["main"])
    with pytest.raises(Refusal, match="a turn of its own"):
        duel.act("scan_for_trouble", booster=True)


def test_as_a_character_it_does_only_what_it_has_programs_for():
    duel = Duel.begun(AI, booster_as_character=True)
    assert duel.groups == {"Attack", "Aim", "Move", "Scan for Trouble", "Delay", "Do the obvious", "End turn"}
    with pytest.raises(Refusal, match="no program"):
        duel.attack([], weapons=["tribarrel"])


@pytest.mark.parametrize(("program", "count"), [("Drive", 9), ("Gunner", 11)])
def test_as_a_character_it_dodges_with_expert_drive(program, count):
    duel = Duel.begun("Gladius gunner", AI, booster_as_character=True)
    run_expert(duel, program)
    duel.edit(AI, dodge="always")
    duel.attack(faces(2), "Blue Three", ["main"])
    assert duel[AI].count == count


def test_as_a_character_it_has_no_turn_until_its_computer_is_repaired():
    duel = Duel.begun(DRIVER, booster_as_character=True)
    play = duel.play(GM, [1, 5, 1])
    Impact(play, duel["Blue Three"].id, "left").strike(Weapon(name="Probe", skill="", dice=1, bonus=140), 0)
    duel.commit(play)
    assert AI not in duel.finish_round()
    duel.act("repair", part="Computer", faces=faces(12))
    assert AI in duel.finish_round()
