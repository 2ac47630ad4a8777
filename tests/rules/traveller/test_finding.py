"""Finding hidden units, by sight and by sensors."""

import pytest

from app.rules.refusals import Refusal
from tests.support.kawana import IN_WOODS, Duel, faces
from tests.support.sandbox import player

X, Y = IN_WOODS


def lurker(metres=100, kind="rifleman"):
    """Hidden just inside the woods, with a trooper of ours that far off, whose turn it is."""
    duel = Duel.skirmish()
    duel.edit(duel.unit("Ours").id, position=(X, Y + metres))
    duel.add(side="nationals", kind=kind, name="Lurker", position=list(IN_WOODS), hidden=True, faces=faces(7))
    return duel


def found(duel, name="Lurker"):
    return duel.unit(name).id in duel.view(player("slammers"))["units"]


@pytest.mark.parametrize(("metres", "seen"), [(56, True), (57, False)])
def test_one_lying_still_in_cover_is_seen_only_from_close_by(metres, seen):
    duel = lurker(metres)
    duel.act("walk", to=[X, Y + metres - 6])
    assert found(duel) == seen


@pytest.mark.parametrize(("roll", "seen"), [(8, True), (7, False)])
def test_a_recon_check_is_made_against_their_cover(roll, seen):
    duel = lurker()
    duel.edit("Gladius", seen_by=("nationals", "slammers"))
    duel.act("spot", faces=faces(roll))
    assert found(duel) == seen


def test_recon_needs_a_line_of_sight():
    duel = lurker()
    duel.act("spot", faces=faces(12))
    assert (found(duel), found(duel, "Gladius")) == (True, False)


@pytest.mark.parametrize(("deed", "seen"), [("aim", False), ("walk", True), ("attack", True)])
def test_moving_or_firing_gives_one_away(deed, seen):
    duel = lurker()
    duel.pass_to("Lurker")
    fields = {"walk": {"to": [X + 1, Y]}, "attack": {"target": duel.unit("Ours").id, "weapons": ["assault-rifle"]}}
    duel.act(deed, **fields.get(deed, {}))
    assert found(duel) == seen


@pytest.mark.parametrize(("roll", "seen"), [(7, True), (6, False)])
def test_sensors_find_someone_on_foot_less_easily(roll, seen):
    duel = lurker()
    duel.pass_to("Sensor tech")
    duel.act("sensor_scan", faces=faces(roll))
    assert (found(duel), found(duel, "Gladius")) == (seen, True)


@pytest.mark.parametrize(("metres", "dm"), [(50, 2), (250, 1), (1000, 0), (2500, -1), (5000, -2), (5001, -4)])
def test_a_scan_adds_skill_rating_range_and_three_for_an_active_tank(metres, dm):
    duel = Duel.begun("Sensor tech")
    x, y = duel["Command car"].position
    duel.edit("Gladius", position=(x + metres, y))
    assert list(duel.modifiers("sensor_scan").values()) == [1, 2, dm, 3]


@pytest.mark.parametrize(("roll", "dm"), [(2, -2), (5, -1), (6, 0), (7, 1), (12, 2)])
def test_scan_for_trouble_aids_the_next_attack_by_the_chain_table(roll, dm):
    duel = Duel.begun("Hans Wager")
    duel.act("scan_for_trouble", faces=faces(roll))
    assert duel.modifiers()["Scan for Trouble"] == dm


def test_a_search_cannot_be_taken_back_while_a_found_vehicles_crewman_is_missing():
    duel, slammers = Duel.begun("Gladius commander", "Ranson's driver", face_to_face=False), player("slammers")
    duel.act("dismount")
    duel.end_turn()
    for name in ("Gladius", "Gladius gunner", "Gladius driver"):
        duel.edit(name, seen_by=("nationals", "slammers"))
    duel.act("move", actor=slammers, to=duel["Command car"].position, heading=duel["Command car"].heading + 10)
    with pytest.raises(Refusal):
        duel.do("take_back", slammers)
