import pytest

from app.rules.refusals import Refusal
from tests.support.kawana import Duel, faces


def dms(entries):
    [attack] = [entry for entry in entries if entry["kind"] == "attack"]
    return {each["name"]: each["value"] for each in attack["rolls"][0]["modifiers"]}


def melee(order, skills):
    duel = Duel.skirmish(metres=1)
    duel.arm("Ours", "blade")
    duel.edit("Theirs", dodge=order, skills=skills)
    return duel, duel.attack(faces(2), "Theirs", ["blade"])


@pytest.mark.parametrize(("cover", "dodge"), [(0, {"Dodged": -1}), (1, {"Dodged, in cover": -2})])
def test_a_dodge_is_worth_more_in_cover(cover, dodge):
    duel = Duel.skirmish()
    duel.edit("Theirs", dodge="always")
    duel.do("cover", unit=duel.unit("Theirs").id, cover=cover)
    assert dodge.items() <= dms(duel.attack(faces(2), "Theirs", ["powergun"])).items()


@pytest.mark.parametrize("skill", ["Melee", "Melee (Blade)"])
def test_a_parry_is_minus_the_melee_skill(skill):
    duel, _ = melee("ask", {skill: 3})
    assert [action["label"] for action in duel.actions()] == ["Dodge", "Parry", "Hold steady"]
    assert dms(duel.do("dodge", decision=duel.decision, dodge=False, parry=True))["Parried"] == -3
    assert duel["Theirs"].count == 9 - 2


@pytest.mark.parametrize(
    ("order", "level", "reaction"), [("always", 2, {"Parried"}), ("always", 0, {"Dodged"}), ("never", 2, set())]
)
def test_a_standing_order_takes_the_better_reaction_or_none(order, level, reaction):
    _, entries = melee(order, {"Melee": level})
    assert dms(entries).keys() & {"Parried", "Dodged"} == reaction


def test_a_shot_cannot_be_parried():
    duel = Duel.skirmish(theirs="trooper")
    duel.edit("Theirs", dodge="ask")
    duel.attack(faces(2), "Theirs", ["powergun"])
    with pytest.raises(Refusal, match="cannot be parried"):
        duel.do("dodge", decision=duel.decision, dodge=False, parry=True)


@pytest.mark.parametrize(("dodge", "order", "count"), [(True, "always", 7), (False, "never", 9)])
def test_an_answer_can_become_the_standing_order(dodge, order, count):
    duel, _ = melee("ask", {})
    duel.do("dodge", decision=duel.decision, dodge=dodge, remember=True)
    assert (duel["Theirs"].dodge, duel["Theirs"].count) == (order, count)


def test_reactions_stack_and_last_a_round():
    duel = Duel.begun("Hans Wager", "June Ranson", "Gladius driver")
    duel.edit("Command car", position=(600, 800))
    duel.edit("Gladius driver", dodge="always")
    duel.attack(faces(2))
    duel.pass_to("June Ranson")
    duel.attack(faces(2), weapons=["tribarrel"])
    duel.pass_to("Gladius driver")
    assert (duel["Gladius driver"].count, duel.modifiers("evade")) == (10 - 4, {"Drive": 1, "Has reacted": -2})
    duel.next_turn_of("Gladius driver")
    assert (duel["Gladius driver"].count, duel.modifiers("evade")) == (10, {"Drive": 1})


def test_a_vehicle_with_nobody_to_drive_it_is_not_asked():
    duel = Duel.begun("Hans Wager")
    duel.edit("Gladius driver", dodge="ask", characteristics=duel["Gladius driver"].hurt(14).characteristics)
    assert "Dodged" not in dms(duel.attack(faces(2)))
