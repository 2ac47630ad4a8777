import pytest

from app.rules.refusals import Malformed, Refusal, Unknown
from app.rules.traveller.sight import obstacle
from tests.support.kawana import ON_THE_CREST, Duel, faces
from tests.support.sandbox import player

DRIVER = "Blue Three's driver"
SLAMMERS, NATIONALS = player("slammers"), player("nationals")


def driving(position=(500, 1300), heading=0):
    duel = Duel.begun(DRIVER, "Hans Wager")
    duel.edit("Blue Three", position=position, heading=heading)
    return duel


def test_a_vehicle_goes_five_thirds_of_its_speed_once_a_round_and_faces_the_way_it_went():
    duel = driving()
    with pytest.raises(Refusal, match="can go 100 m"):
        duel.act("move", to=[500, 1199])
    duel.act("move", to=[560, 1220])
    assert (duel["Blue Three"].position, duel["Blue Three"].heading) == ((560, 1220), 37)
    with pytest.raises(Refusal, match="has moved"):
        duel.act("move", to=[560, 1210])


@pytest.mark.parametrize("move", [{"to": [510, 1310]}, {"to": [500, 1300], "heading": 92}])
def test_it_turns_no_more_than_ninety_degrees(move):
    with pytest.raises(Refusal, match="90°"):
        driving().act("move", **move)


def test_the_edge_and_buildings_stop_it():
    with pytest.raises(Malformed, match="off the map"):
        driving((500, 30)).act("move", to=[500, -1])
    for end in ([725, 430], [725, 400]):
        with pytest.raises(Refusal, match="building"):
            driving((725, 480)).act("move", to=end)
    duel = driving((725, 430), 180)
    duel.act("move", to=[725, 480])
    assert duel["Blue Three"].position == (725, 480)


@pytest.mark.parametrize(("roll", "arrives"), [(7, True), (6, False)])
def test_woods_take_a_drive_check_and_a_failure_halts_it_at_the_edge(roll, arrives):
    duel = driving((1130, 1050), 180)
    duel.act("move", to=[1130, 1150], faces=faces(roll))
    tank = duel["Blue Three"]
    assert (tank.position == (1130, 1150), tank.moving) == (arrives, arrives)
    assert tank.position[1] > 1090
    assert duel[DRIVER].significant_spent


def test_it_is_moving_until_its_driver_lets_a_turn_go_by():
    duel = Duel.begun("Hans Wager", DRIVER)
    duel.pass_to(DRIVER)
    duel.act("move", to=[560, 870])
    duel.pass_to("Hans Wager")
    assert duel.modifiers()["Firing on the move"] == -1
    duel.end_turn()
    duel.pass_to("Hans Wager")
    assert "Firing on the move" not in duel.modifiers()


def test_evasion_hinders_attacks_both_ways_until_the_drivers_next_turn():
    duel = Duel.begun(DRIVER, "Hans Wager", "Gladius gunner")
    duel.act("evade", faces=faces(9))
    duel.end_turn()
    assert duel.modifiers()["Own evasive action"] == -2
    duel.end_turn()
    assert duel.modifiers(target=duel["Blue Three"].id)["Target's evasive action"] == -2
    duel.pass_to(DRIVER)
    assert duel["Blue Three"].evasion == 0


@pytest.mark.parametrize(
    ("start", "end", "blocked_by"),
    [
        ((470, 960), (1110, 410), "a crest"),
        ((512, 912), (1110, 410), None),
        ((725, 480), (725, 300), "a building"),
        ((1100, 680), (1490, 680), "woodland"),
        ((1100, 680), (1185, 680), None),
    ],
)
def test_crests_buildings_and_woods_block_sight_both_ways(start, end, blocked_by):
    fight = Duel.begun().game()
    assert obstacle(fight, start, end) == obstacle(fight, end, start) == blocked_by


def test_the_gladius_is_hidden_until_it_is_in_sight():
    duel = Duel.begun(DRIVER, face_to_face=False)
    assert [len(duel.view(actor)["units"]) for actor in (SLAMMERS, NATIONALS)] == [2, 3]
    *_, contact = duel.act("move", actor=SLAMMERS, to=ON_THE_CREST)
    assert contact["text"] == "Blue Three sights Gladius."
    assert (len(duel.view(SLAMMERS)["units"]), len(duel.view(SLAMMERS)["crew"])) == (3, 8)


def test_a_hidden_target_is_refused_as_an_unknown_one_is_and_a_found_one_still_needs_sight():
    duel = Duel.begun("Hans Wager", "Sensor tech", face_to_face=False)
    for target in (duel["Gladius"].id, "nothing"):
        with pytest.raises(Unknown, match=r"^Your side knows of no such target\.$"):
            duel.act("attack", actor=SLAMMERS, target=target, weapons=["main"])
    duel.end_turn()
    duel.act("sensor_scan", faces=faces(2))
    duel.pass_to("Hans Wager")
    with pytest.raises(Refusal, match="a crest is in the way"):
        duel.attack([])


def test_a_failed_scan_tells_nothing_of_where_the_enemy_is():
    entries = []
    for position in ((1490, 10), (1400, 100), (1110, 410)):
        duel = Duel.begun("Sensor tech", face_to_face=False)
        duel.edit("Gladius", position=position)
        duel.edit("Sensor tech", skills={})
        entries.append(
            (duel.odds("sensor_scan", SLAMMERS, crew=duel["turn"].up[0]), duel.act("sensor_scan", faces=[1, 1]))
        )
    assert entries[0] == entries[1] == entries[2]
    assert entries[0][1][0]["verdict"] == "no contact"


def test_a_vehicle_halted_by_woods_moves_again_next_round():
    duel = driving((1130, 1050), 180)
    duel.act("move", to=[1130, 1150], faces=[1, 1])
    duel.end_turn()
    duel.pass_to(DRIVER)
    assert "Move" in {action["group"] for action in duel.actions()}
