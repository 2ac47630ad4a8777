import pytest

from app.rules.refusals import Refusal
from tests.support.crucible import BLUE, RED, Field, box

GUNS = [{"name": "Hogs", "side": "blue", "card": "hogs", "missions": 1}]
MORTAR = ["M:mortar-jeep:10,60", "S:jeep:20,30"]


def missions(game, actor):
    return [entry for entry in game.log(actor) if "mission" in entry]


def test_mortar_bombs_land_this_turn_on_the_top_one_to_a_tu_nearest_first_friend_or_foe():
    game = Field.at(
        "shooting", [*MORTAR, "F:troopers:70,60"], ["X:gladius:80,60", "Y:riflemen:80,75", "Z:riflemen:101,60"]
    )
    assert list(game.chances("fire_mortar", unit="M", to=[80, 60])) == ["X is lost", "F, yours, is lost"]
    game.do("fire_mortar", unit="M", to=[80, 60])
    assert (game.view(RED)["missions"], len(game.view(BLUE)["missions"]), game["X"].fate) == ({}, 1, None)
    game.end_turn(faces=[4, 4, 3, 5, 3])
    assert [game[name].fate for name in "XFYZ"] == ["wrecked", "removed", None, None]
    [own], [theirs] = missions(game, BLUE), missions(game, RED)
    assert (own["mission"]["formations"], theirs["mission"]["formations"]) == (["blue force"], [])
    assert (theirs["mission"]["rounds"], theirs["mission"]["hits"]) == (2, 2)


def test_a_mortar_needs_any_friend_to_see_its_mark():
    wall = box("building", 14, 50, 18, 70)
    Field.at("shooting", MORTAR, ["X:gladius:80,60"], wall).do("fire_mortar", unit="M", to=[80, 60])
    with pytest.raises(Refusal, match="None of your TUs can see"):
        Field.at("shooting", MORTAR[:1], ["X:gladius:80,60"], wall, reserves=False).do(
            "fire_mortar", unit="M", to=[80, 60]
        )


def test_artillery_costs_one_and_lands_next_turn_on_whoever_is_there_then():
    game = Field.at("orders", ["S:jeep:20,60:hidden"], ["X:riflemen:80,60", "Y:riflemen:110,60"], batteries=GUNS)
    game.do("call_fire", unit="S", battery="Hogs", to=[80, 60])
    assert (game["blue force"].left, game["S"].hidden) == (9, True)
    game.end_turn()
    assert missions(game, BLUE) == []
    with pytest.raises(Refusal, match="no missions left"):
        game.skip_to("orders").do("call_fire", unit="S", battery="Hogs", to=[80, 60])
    game.do("place", unit="X", position=[55, 60])
    game.do("place", unit="Y", position=[95, 60])
    game.end_turn(faces=[6, 6, 6, 6, 1])
    assert (game["X"].fate, game["Y"].fate) == (None, "removed")
    assert (missions(game, BLUE)[0]["mission"]["spotter"], "spotter" in missions(game, RED)[0]["mission"]) == (
        "S",
        False,
    )


def test_a_round_that_misses_a_hidden_tu_tells_nothing_and_a_hit_finds_it():
    def report(red, faces):
        game = Field.at("shooting", MORTAR, [red])
        game.do("fire_mortar", unit="M", to=[80, 60])
        game.end_turn(faces=faces)
        return game, missions(game, BLUE)[0]

    (_, missed), (_, empty) = (report(f"X:riflemen:{x},60:hidden", [1, 6]) for x in (80, 150))
    assert (missed["text"], missed["rolls"]) == (empty["text"], empty["rolls"])
    game, hit = report("X:riflemen:80,60:hidden", [6, 1, 1])
    assert (hit["verdict"], game["X"].hidden) == ("X suppressed", False)


def test_air_defence_fires_instead_and_each_shot_is_one_try_a_turn():
    red = ["T:m2a1:100,60:hidden", "X:riflemen:80,60", "Far:calliope:145,60"]
    game = Field.at("shooting", [*MORTAR, "N:mortar-jeep:10,70"], red)
    for mortar in "MN":
        game.do("fire_mortar", unit=mortar, to=[80, 60])
    with pytest.raises(Refusal, match="free for air defence"):
        game.skip_to("orders", "red").do("air_defence", unit="X")
    game.do("air_defence", unit="T", group=["Far"])
    assert game.skip_to("shooting", "red").choices("fire", unit=game["T"].id, target=game["M"].id)["weapons"] == [
        "main"
    ]
    assert game["T"].hidden
    game.end_turn(faces=[3, 3, 2, 1, 1])
    assert [(each["mission"]["shot_down"], each["verdict"]) for each in missions(game, BLUE)] == [
        (2, "all shot down"),
        (0, "no hits"),
    ]
    assert (game["T"].hidden, game["T"].air_defence) == (False, ())


def test_a_guided_missile_follows_its_target_and_strikes_the_top_at_the_end_of_the_turn():
    game = Field.at("shooting", ["A:missile-carrier:20,60"], ["X:m2a1:60,60"])
    game.do("fire", unit="A", target="X")
    assert [each["target"] for each in game.view(RED)["missions"].values()] == [game["X"].id]
    game.do("place", unit="X", position=[120, 90])
    game.end_turn(faces=[4, 3, 1, 5])
    assert (missions(game, RED)[0]["rolls"][1]["result"], game["X"].fate) == ("7 against 7", "wrecked")


def test_smoke_blocks_sight_for_the_turn_after_it_lands():
    game = Field.at("shooting", [*MORTAR, "A:m2a1:20,60"], ["X:gladius:80,60"])
    game.do("fire_mortar", unit="M", to=[50, 65], smoke=True)
    game.end_turn()
    with pytest.raises(Refusal, match="Smoke blocks"):
        game.skip_to("shooting").do("fire", unit="A", target="X")
    game.end_turn()
    assert game.skip_to("shooting").chances("fire", unit="A", target="X")["hit"] > 0


def test_air_defence_neither_fires_nor_shows_itself_for_missiles_whose_target_is_lost():
    red = ["X:missile-carrier:90,60", "Y:gladius:90,80"]
    game = Field.at("orders", ["A:m2a1:20,60", "S:calliope:20,80:hidden"], red)
    game.do("air_defence", unit="S")
    game.skip_to("shooting", "red").do("fire", unit="X", target="A")
    game.edit("A", fate="wrecked")
    game.end_turn()
    assert game["S"].hidden
    assert "its target was already lost" in game.texts(RED)
