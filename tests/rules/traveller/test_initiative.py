"""What changes the order of play: ambush, Tactics, hastening, delay and Leadership."""

import pytest

from app.rules.refusals import Forbidden, Refusal, Unknown
from tests.support.kawana import JOINING, Duel, faces, initiative
from tests.support.sandbox import player

HANS, DRIVER, RANSON, TECH = JOINING[:4]


def test_ambushers_take_twelve_and_their_dex_dm():
    duel = Duel.of("kawana-duel")
    duel.edit("Gladius gunner", characteristics=duel["Gladius gunner"].characteristics | {"DEX": 9})
    with pytest.raises(Forbidden):
        duel.do("roll_initiative", player("nationals"), ambushers="nationals")
    with pytest.raises(Unknown):
        duel.do("roll_initiative", ambushers="nobody")
    duel.do("roll_initiative", ambushers="nationals", faces=faces(7) * 5)
    assert [duel[name].count for name in JOINING] == [7, 7, 7, 7, 7, 12, 13, 12]


@pytest.mark.parametrize(("roll", "effect"), [(10, 3), (5, -2)])
def test_opening_tactics_adds_its_effect_to_all_who_are_in_communication(roll, effect):
    duel = Duel.of("kawana-duel")
    duel.edit("orders", opening_tactics=True)
    duel.edit(HANS, comms=False)
    duel.do("roll_initiative", faces=faces(7) * 8 + faces(roll))
    assert [duel[name].count - 7 for name in JOINING] == [0, effect, effect, effect, effect, 0, 0, 0]


def test_hastening_gives_two_initiative_and_costs_one_dm_for_a_round():
    duel = Duel.of("kawana-duel")
    duel.act("hasten", by=DRIVER)
    duel.do("roll_initiative", faces=initiative())
    assert (duel.up, duel[DRIVER].count, duel.modifiers("evade")) == (DRIVER, 13, {"Drive": 1, "Hastened": -1})
    duel.finish_round()
    assert (duel.up, duel[DRIVER].count) == (HANS, 11)
    duel.end_turn()
    assert duel.modifiers("evade") == {"Drive": 1}


def test_one_who_delays_acts_later_and_keeps_that_count():
    duel = Duel.begun()
    duel.act("delay", after=duel[RANSON].id)
    assert duel[HANS].count == 10
    assert duel.finish_round() == duel.finish_round() == [DRIVER, RANSON, HANS, *JOINING[3:]]


def test_one_delays_once_before_acting_and_for_someone_still_to_act():
    duel = Duel.begun()
    duel.act("delay", after=duel[DRIVER].id)
    duel.end_turn()
    with pytest.raises(Refusal, match="only once"):
        duel.act("delay", after=duel[RANSON].id)
    duel.end_turn()
    with pytest.raises(Refusal, match="not still to act"):
        duel.act("delay", after=duel[HANS].id)
    duel.act("aim")
    with pytest.raises(Refusal, match="before doing anything"):
        duel.act("delay", after=duel[TECH].id)


@pytest.mark.parametrize(("roll", "place"), [(10, 1), (7, 3), (4, 5)])
def test_leadership_puts_its_effect_on_an_allys_initiative_for_one_round(roll, place):
    duel = Duel.begun(RANSON)
    duel.act("lead", ally=duel[TECH].id, faces=faces(roll))
    assert duel[TECH].count == 9 + roll + 1 - 8
    assert [duel.finish_round().index(TECH) for _ in range(2)] == [place, 3]


def test_leading_one_who_has_acted_counts_next_round_and_nobody_acts_twice():
    duel = Duel.begun()
    duel.pass_to(RANSON)
    duel.act("lead", ally=duel[DRIVER].id, faces=faces(12))
    assert duel.finish_round() == JOINING[2:]
    assert [duel.finish_round()[0] for _ in range(2)] == [DRIVER, HANS]


@pytest.mark.parametrize(("ally", "why"), [(RANSON, "someone else"), ("Gladius gunner", "not on your side")])
def test_leadership_is_for_another_on_ones_own_side(ally, why):
    duel = Duel.begun(RANSON)
    with pytest.raises(Refusal, match=why):
        duel.act("lead", ally=duel[ally].id)


def test_adding_removing_and_reordering_leave_the_turn_where_it_is():
    duel = Duel.begun()
    duel.end_turn()
    duel.add(side="nationals", kind="trooper", name="Latecomer", faces=faces(12))
    duel.act("set_initiative", by=HANS, initiative=1)
    duel.do("remove_unit", unit=duel["Command car"].id)
    assert duel.finish_round() == [DRIVER, "Latecomer", *JOINING[5:]]
