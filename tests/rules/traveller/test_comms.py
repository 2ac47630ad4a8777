import pytest

from app.rules.refusals import Refusal
from tests.support.kawana import Duel, faces

HANS, RANSON, TECH, JAMMER = "Hans Wager", "June Ranson", "Sensor tech", "Gladius commander"


def jammed(roll=10):
    """The jammer has Comms 0, so 10 is Effect 2."""
    duel = Duel.begun(JAMMER, HANS, RANSON, TECH)
    duel.act("jam", faces=faces(roll))
    duel.end_turn()
    return duel


def in_contact(duel):
    return {duel.unit(name).name for name in duel.combatants if duel[name].comms}


@pytest.mark.parametrize(("roll", "left"), [(7, {"Blue Three", "Command car", "Gladius"}), (8, {"Gladius"})])
def test_jamming_cuts_the_enemys_links_as_the_round_ends(roll, left):
    duel = jammed(roll)
    duel.finish_round()
    assert in_contact(duel) == left


@pytest.mark.parametrize(("booster", "minors"), [(False, 2), (True, 3)])
def test_maintaining_comms_keeps_a_vehicles_link_for_that_round(booster, minors):
    duel = jammed()
    duel.act("maintain_comms", booster=booster)
    assert duel[HANS].minors_left == minors
    duel.finish_round()
    assert in_contact(duel) == {"Blue Three", "Gladius"}
    duel.finish_round()
    assert (in_contact(duel), duel.view()["jams"]) == ({"Gladius"}, {})


@pytest.mark.parametrize(("rounds", "roll", "back"), [(1, 9, False), (1, 10, True), (2, 6, False), (2, 7, True)])
def test_establishing_comms_is_opposed_while_the_jamming_lasts(rounds, roll, back):
    duel = jammed()
    for _ in range(rounds):
        duel.next_turn_of(TECH)
    [entry] = duel.act("establish_comms", faces=faces(roll))
    assert (duel[RANSON].comms, entry["success"], duel[HANS].comms) == (back, back, False)


@pytest.mark.parametrize("action", ["maintain_comms", "establish_comms"])
def test_an_untroubled_link_needs_nothing(action):
    with pytest.raises(Refusal, match=r"no link that needs|has comms"):
        Duel.begun(TECH).act(action)


def test_a_crew_without_comms_gets_no_chain_or_tactics_bonus():
    duel = jammed()
    duel.edit(HANS, tactics=-1)
    duel.pass_to(RANSON)
    duel.act("coordinate", faces=faces(9))
    duel.name_chain((TECH, "sensor_scan"), (HANS, "attack"))
    duel.pass_to(TECH)
    duel.act("sensor_scan", faces=faces(6))
    duel.next_turn_of(HANS)
    assert (duel[HANS].count, "Task chain" in duel.modifiers()) == (11, False)
    duel.edit(HANS, comms=True)
    assert (duel[HANS].count, duel.modifiers()["Task chain"]) == (10, 1)


def test_a_commander_without_comms_neither_coordinates_nor_leads_another_vehicle():
    duel = jammed()
    duel.next_turn_of(RANSON)
    assert "Coordinate" not in duel.groups
    with pytest.raises(Refusal, match="out of contact"):
        duel.act("lead", ally=duel[HANS].id)
