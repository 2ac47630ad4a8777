import pytest

from app.rules.refusals import Refusal
from tests.support.kawana import Duel, faces
from tests.support.sandbox import GM, player

SLAMMERS, NATIONALS = player("slammers"), player("nationals")


def refused(duel, actor):
    with pytest.raises(Refusal, match="nothing to take back"):
        duel.do("take_back", actor)
    return True


def test_a_player_takes_back_their_own_last_action_and_no_more():
    duel = Duel.begun("Hans Wager")
    duel.act("aim", actor=SLAMMERS)
    before = duel.view()
    duel.act("move", actor=SLAMMERS, to=[560, 870], booster=True)
    assert refused(duel, NATIONALS)
    duel.do("say", NATIONALS, text="Are you sure?")
    duel.do("take_back", SLAMMERS)
    assert duel.view() == before
    assert refused(duel, SLAMMERS)


def test_not_once_dice_are_rolled():
    duel = Duel.begun("Hans Wager")
    duel.act("aim", actor=SLAMMERS)
    duel.act("scan_for_trouble", actor=SLAMMERS, booster=True)
    assert refused(duel, SLAMMERS)


def test_not_if_it_could_have_revealed_something_though_it_did_not():
    duel = Duel.begun("Blue Three's driver", face_to_face=False)
    duel.act("move", actor=SLAMMERS, to=[475, 955])
    assert len(duel.view(SLAMMERS)["units"]) == 2
    assert refused(duel, SLAMMERS)


def test_not_once_another_seat_has_visibly_acted():
    duel = Duel.begun("Hans Wager", "Gladius gunner")
    duel.act("end_turn", actor=SLAMMERS, round=1)
    duel.act("aim", actor=NATIONALS)
    assert refused(duel, SLAMMERS)


def test_an_unseen_action_neither_stops_it_nor_is_undone_by_it():
    duel = Duel.begun("Blue Three's driver", "Gladius driver")
    duel.end_turn()
    duel.act("end_turn", actor=NATIONALS, round=1)
    duel.do("standing_order", SLAMMERS, crew=duel["Blue Three's driver"].id, dodge="always")
    duel.do("take_back", NATIONALS)
    assert (duel.up, duel["Blue Three's driver"].dodge) == ("Gladius driver", "always")


def test_taking_back_a_hidden_action_is_hidden_too():
    duel = Duel.begun("Gladius gunner", face_to_face=False)
    before = duel.log(SLAMMERS), duel.view(SLAMMERS)
    duel.act("aim", actor=NATIONALS)
    assert duel.do("take_back", NATIONALS)
    assert (duel.log(SLAMMERS), duel.view(SLAMMERS)) == before


def test_taking_back_an_answer_opens_its_decision_again():
    duel = Duel.begun("June Ranson")
    duel.act("coordinate", faces=faces(9))
    before = duel.view()
    duel.name_chain(("Sensor tech", "sensor_scan"), ("Hans Wager", "attack"))
    duel.do("take_back", GM)
    assert duel.view() == before
    assert duel.name_chain(("Sensor tech", "sensor_scan"), ("June Ranson", "attack"))
