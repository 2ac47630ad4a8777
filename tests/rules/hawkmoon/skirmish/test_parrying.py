"""A bandit's Dodge of 35% is better than his parry of 30%, but an archer has yet to shoot at him."""

import pytest

from app.rules.refusals import Forbidden, Refusal
from tests.support.sandbox import player
from tests.support.skirmish import CRITICAL, FAILS, HIT, metres

BANDITS, CASTLE = player("bandits"), player("castle")


@pytest.fixture
def melee(game):
    game.add("Foe", metres(40))
    game.add("Guard", metres(43), "soldier", "castle")
    game.add("Archer", metres(10), "archer", "castle")
    game.up("Guard")
    return game


def answer(game, guard, *faces, **more):
    [decision] = game.view()["decisions"]
    return game.exactly(faces, type="meet_blow", decision=decision, guard=guard, **more)


def last_save(game):
    roll = [roll for entry in game.log() for roll in entry.get("rolls", ()) if roll["label"].startswith("Foe")][-1]
    return roll["label"], roll["under"]


@pytest.mark.parametrize(("guard", "skill", "left"), [("dodge", 35, 15), ("parry", 30, 35)])
def test_the_defender_chooses_and_a_parry_keeps_the_dodge_for_the_arrow(melee, guard, skill, left):
    melee.attack("Foe", HIT)
    assert (melee.actions(CASTLE), len(melee.actions(BANDITS))) == ([], 4)
    answer(melee, guard, 30)
    assert last_save(melee) == (f"Foe: {guard.title()}", skill)
    assert melee["turn"].up == melee["Archer"].id
    melee.attack("Foe", HIT, 2, weapon="bow")
    assert last_save(melee) == ("Foe: Dodge", left)


def test_a_critical_and_the_gms_dice_outlast_the_pause(melee):
    melee.do("attack", unit=melee["Guard"].id, target=melee["Foe"].id, weapon="sword", faces=[CRITICAL, FAILS, 1])
    melee.do(actor=BANDITS, **melee.actions(BANDITS)[0]["command"])
    assert melee["Foe"].hit_points == 11 - 2 * 2


def test_nothing_else_is_played_meanwhile_and_only_that_side_answers(melee):
    melee.attack("Foe", HIT)
    with pytest.raises(Refusal, match="not the turn"):
        melee.attack("Foe", HIT)
    with pytest.raises(Forbidden):
        melee.do(actor=CASTLE, **melee.actions(BANDITS)[0]["command"])
    with pytest.raises(Forbidden):
        melee.do("standing_order", CASTLE, side="bandits", guard="parry")


@pytest.mark.parametrize("why", ["parry is as good", "the archer has acted", "the archer is far", "nobody plays it"])
def test_nobody_is_asked_where_there_is_nothing_to_weigh(melee, why):
    if why == "parry is as good":
        melee.change("Foe", parry=35)
    elif why == "the archer has acted":
        melee.up("Archer")
        melee.end_turn()
        melee.up("Guard")
    elif why == "the archer is far":
        melee.do("place", unit=melee["Archer"].id, position=[5, 5])
    else:
        melee.do("set_terms", changes={"unplayed": "bandits"})
    melee.attack("Foe", HIT, 2)
    assert last_save(melee) == ("Foe: Parry" if why == "parry is as good" else "Foe: Dodge", 35)


def test_a_standing_order_answers_from_then_on_and_shows_in_the_odds(melee):
    melee.attack("Foe", HIT)
    answer(melee, "parry", 2, always=True)
    melee.up("Guard")
    odds = melee.odds("attack", CASTLE, unit=melee["Guard"].id, target=melee["Foe"].id, weapon="sword")
    assert odds["chances"][0]["chance"] == pytest.approx(0.65 * (1 - 0.10))
    melee.attack("Foe", HIT, 2)
    assert last_save(melee) == ("Foe: Parry", 10)


@pytest.mark.parametrize("deed", ["standing order", "victim removed", "attacker removed", "resignation"])
def test_the_question_does_not_outlive_its_cause(melee, deed):
    melee.attack("Foe", HIT)
    if deed == "standing order":
        melee.do("standing_order", BANDITS, side="bandits", guard="dodge")
    elif deed == "resignation":
        melee.do("resign", CASTLE)
    else:
        melee.do("remove_unit", unit=melee["Foe" if deed == "victim removed" else "Guard"].id)
    assert melee.view()["decisions"] == {}
    assert deed == "resignation" or melee.actions(CASTLE)
