from dataclasses import replace

import pytest

from app.rules.crucible.ruleset import Crucible
from app.rules.refusals import Forbidden, Refusal
from app.rules.traveller.character import from_pattern
from app.rules.traveller.machine import new_machine
from tests.support.crucible import BLUE, RED, Field, box
from tests.support.sandbox import GM, Sandbox

HANS, ADA = "Hans Wager", replace(BLUE, seat="seat-ada")
TANK = ["A:m2a1:20,60:wager+driver", "B:jeep:20,100"]


def crewed(phase, red="X:gladius:60,60", *features, **more):
    return Field.at(phase, TANK, [red, "Y:jeep:60,100"], *features, **more)


@pytest.mark.parametrize(("x", "dm"), [(25, 1), (60, 0), (90, -1)])
def test_the_gunners_check_replaces_the_quality_roll_one_for_each_shot(x, dm):
    game = crewed("shooting", f"X:gladius:{x},60")
    rolls = game.do("fire", unit="A", target="X", faces=[1, 1, 1, 1, 1, 1, 3, 3 - dm, 1, 1])[0]["rolls"]
    assert [(roll["total"], roll["success"]) for roll in rolls[1:5]] == [(2 + dm, False)] * 3 + [(8, True)]
    assert rolls[4]["modifiers"][0] == {"name": "Gunner (Turrets), Booster AI", "value": 2}


def test_the_odds_follow_the_sheet_and_its_wounds():
    game = crewed("shooting")
    assert game.chances("fire", unit="A", target="X", weapons=["main"])["hit"] == pytest.approx(26 / 36)
    game.edit(HANS, characteristics=game[HANS].characteristics | {"DEX": 4})
    assert game.chances("fire", unit="A", target="X", weapons=["main"])["hit"] == pytest.approx(21 / 36)


def test_with_crews_off_the_hybrid_scenario_has_no_characters():
    game = Sandbox.of("kawana-hybrid", crews=False)
    assert game.view()["crew"] == {}
    with pytest.raises(Refusal, match="without Traveller crews"):
        Crucible().borrow(game.play(GM), [], "slammers")


def test_the_drivers_check_replaces_it_on_difficult_ground():
    game = crewed("movement", "X:gladius:60,20", box("woods", 30, 40, 60, 80))
    assert game.chances("move", unit="A", to=[35, 60]) == {"A gets through the woods": pytest.approx(21 / 36)}


@pytest.mark.parametrize("preset", ["basic", "book"])
def test_a_crewed_tu_acts_with_an_empty_pool(preset):
    game = crewed("movement", preset=preset)
    game.edit("blue force", left=0)
    game.do("move", unit="A", to=[25, 60])
    assert game.do("fire", unit="A", target="X")[0]["kind"] == "fire"


def test_each_character_is_their_own_players_to_run_and_is_waited_for():
    game = crewed("movement")
    game.seats |= {ADA.seat: "Ada", BLUE.seat: "Blue"}
    game.do("play", crew=HANS, seat=BLUE.seat, actor=BLUE)
    game.do("play", crew="Driver", seat=ADA.seat, actor=ADA)
    with pytest.raises(Forbidden):
        game.do("play", crew="Driver", seat=BLUE.seat, actor=BLUE)
    with pytest.raises(Refusal, match="for Driver's player"):
        game.do("move", unit="A", to=[25, 60], actor=BLUE)
    game.answer("I am done", BLUE)
    impatient = game.twin()
    impatient.answer("Go on without Driver", BLUE)
    assert (game["turn"].phase, impatient["turn"].phase) == ("movement", "shooting")
    game.do("move", unit="A", to=[25, 60], actor=ADA)
    game.answer("End movement", ADA)
    with pytest.raises(Refusal, match="for Hans Wager's player"):
        game.do("fire", unit="A", target="X", actor=ADA)
    assert game.do("fire", unit="A", target="X", actor=BLUE)[0]["kind"] == "fire"


@pytest.mark.parametrize(
    ("kind", "talents"), [("ranson", ("Tactical Genius", "Command Material")), ("commander", ("Command Material",))]
)
def test_a_leaders_skills_give_the_elite_skills(kind, talents):
    game = Field.of_forces([f"A:command-car:20,60:{kind}"], ["X:gladius:60,60"])
    game.do("begin")
    assert game["blue force"].leader.talents == talents


def test_mechanic_2_makes_a_field_mechanic():
    game = crewed("orders")
    game.edit("A", immobilised=True)
    with pytest.raises(Refusal, match="no Field Mechanic"):
        game.do("mend", unit="A", vehicle="A", fault="immobilised")
    game.edit("Driver", skills={"Mechanic": 2})
    game.do("mend", unit="A", vehicle="A", fault="immobilised", faces=[3])
    assert not game["A"].immobilised


@pytest.mark.parametrize(
    ("faces", "wounds"), [([5, 4, 4, 4, 3, 2, 2, 2], (0, 6)), ([6, 5, 5, 5, 4, 2, 2, 2, 2, 2], (0, 10))]
)
def test_getting_out_takes_a_dex_check_at_minus_2_if_it_blows_up(faces, wounds):
    game = crewed("shooting", "X:tank-destroyer:60,60", options={"overkill": False}).skip_to("shooting", "red")
    game.do("fire", unit="X", target="A", faces=[6, 6, *faces])
    assert (game[HANS].wounds, game["Driver"].wounds) == wounds
    returned = {each.name: each for _, each in Crucible().returns(game.game())}
    assert (returned["Driver"].wounds, returned["Driver"].vehicle, returned["A"].condition) == (
        wounds[1],
        None,
        "destroyed",
    )


def borrow(game, *assets):
    play = game.play(GM)
    Crucible().borrow(play, [replace(each, lent_to="here") for each in assets], "blue")
    game.commit(play)


def test_a_roster_vehicle_takes_its_namesakes_place_and_its_damage_goes_both_ways():
    game = crewed("movement")
    borrow(game, new_machine("own-tank", "A", game.board.rules.traveller.library.vehicles["ursa"]))
    assert (game["A"].id, game[HANS].unit, game.view()["sides"]["blue"]["strength"]) == ("own-tank", "own-tank", 6)
    game.edit("A", immobilised=True, lost=("main",))
    machine = Crucible().returns(game.game())[0][1]
    assert (machine.speed, machine.can_fire("main"), machine.can_fire("tribarrel")) == (0, False, True)
    later = crewed("movement")
    borrow(later, machine)
    assert (later["A"].immobilised, later["A"].lost) == (True, ("main",))


def test_what_the_gm_removes_keeps_its_damage_and_wounds_whether_it_goes_home_or_comes_back():
    game = crewed("movement")
    tables = game.board.rules.traveller
    tank = new_machine("own-tank", "A", tables.library.vehicles["ursa"])
    borrow(game, tank, from_pattern(tables, "own-hans", tables.library.characters["wager"]))
    game.edit("A", immobilised=True)
    game.edit(HANS, characteristics=game[HANS].hurt(3).characteristics)
    game.do("remove_unit", unit="A")
    returned = {each.id: each for _, each in Crucible().returns(game.game())}
    assert (returned["own-tank"].speed, returned["own-hans"].wounds) == (0, 3)
    borrow(game, tank)
    assert game["A"].immobilised


def test_characters_with_no_place_make_a_team_and_the_gm_can_post_them():
    game = crewed("shooting")
    tables = game.board.rules.traveller
    borrow(game, from_pattern(tables, "vee", tables.library.characters["trooper"], "Vee"))
    assert game.view(RED)["sides"]["blue"]["strength"] == 7
    assert game.chances("fire", unit="Vee's team", target="X")["hit"] == pytest.approx(30 / 36)
    with pytest.raises(Refusal, match="no such place free"):
        game.do("post", crew="Vee", unit="A", post=["gunner"])
    game.do("post", crew="Vee", unit="B")
    assert (game["Vee"].stations, game["B"].crewed, game["Vee's team"].crewed) == (("gunner",), True, False)
    assert len(game.view()["units"]) == len(game.game().all(type(game["X"]))) == 13


def test_any_skill_can_be_rolled_from_the_sheet():
    [entry] = crewed("movement").do("check", crew="Driver", skill="mechanic", faces=[4, 3])
    assert entry["verdict"] == "success, Effect +0"
