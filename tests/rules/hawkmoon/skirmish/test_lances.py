"""The lances, their drawbacks, and the flaws that are modelled on them."""

import pytest

from app.rules.refusals import Refusal
from tests.support.sandbox import player
from tests.support.skirmish import FAILS, FUMBLE, HIT, MISS, PASSES, metres


@pytest.fixture(autouse=True)
def foe(game):
    game.add("Foe", metres(20))


def wound_ana(game):
    game.add("Knife", metres(0, 8))
    game.up("Knife")
    return game.attack("Ana", HIT, FAILS, 1, 1)


def test_the_flame_lance_does_5d6_to_one_target_and_holds_100_shots(game):
    game.add("Behind", metres(24))
    game.give("flame-lance")
    game.fire("Foe", HIT, FAILS, 1, 1, 1, 2, 2, 3)
    assert (game["Foe"].hit_points, game["Behind"].hit_points, game.item.ammunition) == (6, 11, 99)


@pytest.mark.parametrize(
    ("lance", "reach"), [("flame", 100), ("acid", 50), ("cold", 25), ("sonic", 25), ("hallucino", 25)]
)
def test_each_lance_has_its_range(game, lance, reach):
    game.give(f"{lance}-lance")
    game.do("place", unit=game["Foe"].id, position=metres(reach))
    assert game.odds(**game.shot("Foe"))["risks"]
    game.do("place", unit=game["Foe"].id, position=metres(reach + 1))
    with pytest.raises(Refusal, match=f"reaches {reach} m"):
        game.fire("Foe")


@pytest.mark.parametrize("given", [("flame-lance",), ("flame-cannon", "Fragile")])
def test_what_is_fragile_breaks_on_a_fumble_or_a_wound_to_its_user(game, given):
    game.give(*given)
    fumbled = game.twin()
    fumbled.fire("Foe", FUMBLE)
    game.fire("Foe", MISS)
    assert (fumbled.item.broken, game.item.broken) == (True, False)
    wound_ana(game)
    assert game.item.broken


def test_the_acid_lance_has_two_shots_and_a_malfunction_engulfs_its_user(game):
    game.give("acid-lance")
    game.fire("Foe", HIT, PASSES)
    game.next_round()
    game.fire("Foe", FUMBLE, *[1] * 6, 3)
    assert (game["Ana"].hit_points, game["Foe"].hit_points, game.item.ammunition) == (7, 11, 0)


@pytest.mark.parametrize(("warmsuit", "left"), [(False, 8), (True, 10)])
def test_the_cold_lance_gives_its_user_a_tenth_of_the_damage_and_half_of_that_in_a_warmsuit(game, warmsuit, left):
    game.change("Ana", warmsuit=warmsuit)
    game.give("cold-lance")
    missed = game.twin()
    game.fire("Foe", HIT, FAILS, *[5] * 6, 1)
    missed.fire("Foe", MISS, *[5] * 6)
    assert (game["Foe"].condition, game["Ana"].hit_points, missed["Ana"].hit_points) == ("dead", left, left)


@pytest.mark.parametrize("given", [("cold-lance",), ("flame-lance", "Overheats")])
@pytest.mark.parametrize("freezing", [False, True])
def test_what_overheats_loses_a_round_except_in_freezing_weather(game, given, freezing):
    game.do("set_terms", changes={"freezing": freezing})
    game.give(*given)
    game.do(**game.shot("Foe"), faces=[MISS])
    game.next_round()
    assert any(action["command"]["type"] == "fire" for action in game.actions()) == freezing


def test_the_sonic_lance_kills_a_horse_and_its_headgear_deafens_and_protects_its_user(game):
    game.add("Nag", metres(3, -2), "horse")
    game.give("sonic-lance")
    game.fire(metres(2), HIT, 3)
    assert game["Nag"].condition == "dead"
    game.next_round()
    assert [each["value"] for each in game.odds(**game.shot("Foe"))["modifiers"]] == [80]
    wound_ana(game)
    dodge = game.log()[-1]["rolls"][1]
    assert [(each["name"], each["value"]) for each in dodge["modifiers"]] == [("Dodge", 40), ("Deafening", -20)]


def test_the_hallucino_lance_maddens_and_once_its_eyewear_cracks_catches_its_user_too(game):
    game.give("hallucino-lance")
    game.fire("Foe", HIT, 46, 3)
    assert "eyewear" in wound_ana(game)
    game.next_round()
    game.fire("Knife", MISS, 76, 3)
    assert game.conditions("Foe", "Ana") == ["freeze", "freeze"]
    assert (game.item.cracked, game.item.broken) == (True, False)


def test_small_canister_short_range_and_dazzling(game):
    game.give("flame-lance", "Small canister", "Short range", "Dazzling")
    workings = game.view()["carried"][game.held]["workings"]
    assert (workings["ammunition"], workings["range"]) == (50, 50)
    assert "miss" in game.fire("Foe", 71)
    game.do("place", unit=game["Foe"].id, position=metres(51))
    game.next_round()
    with pytest.raises(Refusal, match="reaches 50 m"):
        game.fire("Foe")


def test_backlash_deafening_and_treachery_on_a_cannon_fall_on_its_gunner(game):
    game.give("flame-cannon", "Backlash", "Deafening", "Treacherous")
    game.fire("Foe", FUMBLE, *[1] * 10, 6)
    assert game["Ana"].hit_points == 11 - 5 - 1
    wound_ana(game)
    assert game.log()[-1]["rolls"][1]["under"] == 20


@pytest.mark.parametrize(
    ("device", "faces", "fate"), [("hallucinocannon", [76, 3], "freeze"), ("sonic-cannon", [1], "fighting")]
)
def test_a_treacherous_cannon_with_no_damage_turns_its_own_effect_on_the_gunner(game, device, faces, fate):
    game.give(device, "Treacherous")
    game.fire(metres(60), FUMBLE, *faces)
    assert game.conditions("Ana") == [fate]
    assert [area["centre"] for area in game.view()["areas"].values()] == [metres(0, 4)] * (device == "sonic-cannon")


def test_the_enemy_sees_a_device_but_not_its_flaws_or_ammunition(game):
    game.give("flame-lance", "Short range")
    assert game.view(player("bandits"))["carried"][game.held].keys() == {"name", "side", "device", "broken", "user"}
    assert "Short range" not in str(game.log(player("bandits")))


def test_a_friend_takes_up_a_fallen_mans_lance(game):
    game.add("Friend", metres(4), side="castle")
    lance = game.give("acid-lance")
    game.up("Friend")
    with pytest.raises(Refusal, match="No fallen friend"):
        game.act("take_up", device=lance)
    game.change("Ana", condition="dead")
    game.act("take_up", device=lance)
    game.next_round("Friend")
    game.fire("Foe", MISS)
    assert game.item.ammunition == 1
