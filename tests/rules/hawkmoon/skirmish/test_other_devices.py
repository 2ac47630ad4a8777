import pytest

from app.rules.refusals import Forbidden, Refusal
from tests.support.sandbox import player
from tests.support.skirmish import FAILS, FUMBLE, GUN, HIT, MISS, metres


def use(game, *faces, on=None, **more):
    return game.act("use", *faces, device=game.held, **({"target": game[on].id} if on else more))


def test_an_ornithopter_flies_over_the_wall_and_a_fumble_crashes_it(game):
    game.give("ornithopter")
    grounded, crashed = game.twin(), game.twin()
    with pytest.raises(Refusal, match="flies 100 m"):
        use(game, to=[90, 50])
    use(game, HIT, to=[90, 62])
    use(grounded, MISS, to=[90, 62])
    use(crashed, FUMBLE, 2, 2, 1, to=[90, 62])
    assert [each["Ana"].position for each in (game, grounded, crashed)] == [(90, 62), GUN, GUN]
    assert (game.item.ammunition, crashed.item.broken, crashed["Ana"].hit_points) == (5, True, 7)


@pytest.mark.parametrize(
    ("device", "ailment"), [("hypnoglobe", {"condition": "wounded"}), ("mentality-machine", {"madness": "freeze"})]
)
def test_medical_devices_bring_a_friend_back_into_the_fight(game, device, ailment):
    game.add("Friend", metres(5), side="castle")
    game.give(device)
    with pytest.raises(Refusal, match="needs a friend"):
        use(game, on="Friend")
    game.change("Friend", hit_points=4, **ailment)
    use(game, HIT, on="Friend")
    assert (game["Friend"].able, game["Friend"].hit_points) == (True, 4)


def test_the_lockpick_ray_opens_a_gate_to_a_horseman(game):
    game.add("Thief", [85, 90], mounted=True)
    game.give("lockpick-ray", to="Thief")
    ride = {"unit": game["Thief"].id, "to": [85, 55]}
    assert game.odds("move", **ride)["line"]["end"] == (85, 67)
    use(game, HIT, on="gate")
    game.up("Thief")
    assert game.odds("move", **ride)["line"]["end"] == (85, 55)


def test_the_sonic_screwdriver_mends_science_but_nothing_of_the_wraith_folk(game):
    for device in ("flame-lance", "lockpick-ray"):
        game.do("refit", device=game.give(device), broken=True)
    game.give("sonic-screwdriver")
    with pytest.raises(Refusal, match="broken work of Science"):
        use(game, on="Lockpick Ray")
    use(game, HIT, on="Flame Lance")
    assert not game["Flame Lance"].item.broken


def test_slow_armor_stops_arrows_and_not_swords(game):
    game.add("Foe", metres(10), "poacher")
    game.give("slow-armor")
    game.up("Foe")
    game.attack("Ana", HIT, FAILS, 8, 2, 2, 2, 2, weapon="bow")
    game.up("Foe")
    game.attack("Ana", HIT, FAILS, 2)
    assert game["Ana"].hit_points == 8


@pytest.mark.parametrize("relic", ["mad-gods-amulet", "runestaff", "sword-of-the-dawn"])
def test_only_the_gm_gives_works_or_takes_away_a_thing_of_the_balance(game, relic):
    game.add("Friend", metres(4), side="castle")
    held, ana, own = game.give(relic), game["Ana"].id, player("castle")
    assert held not in str(game.actions(own))
    for kind, fields in {
        "give": {"device": relic, "unit": ana},
        "work": {"device": held},
        "take_away": {"device": held},
    }.items():
        with pytest.raises(Forbidden):
            game.do(kind, own, **fields)
    for kind in ("use", "fire"):
        with pytest.raises(Refusal, match="only when the GM wills"):
            game.do(kind, own, unit=ana, device=held)
    game.change("Ana", condition="dead")
    game.up("Friend")
    with pytest.raises(Refusal, match="No fallen friend"):
        game.act("take_up", device=held)
    game.do("take_away", device=held)
    assert game.view()["carried"] == {}


def test_the_amulet_maddens_the_runestaff_restores_and_the_sword_summons(game):
    game.add("Foe", metres(15))
    game.add("Far foe", metres(25))
    game.add("Friend", metres(10, 10), side="castle")
    game.change("Friend", condition="wounded", hit_points=2)
    game.exactly([3], type="work", device=game.give("mad-gods-amulet"))
    game.exactly([], type="work", device=game.give("runestaff"))
    game.exactly([2], type="work", device=game.give("sword-of-the-dawn"))
    assert game.conditions("Foe", "Far foe", "Friend") == ["freeze", "fighting", "fighting"]
    assert game["Friend"].hit_points == 11
    assert [unit["side"] for unit in game.view()["units"].values() if "Dawn" in unit["name"]] == ["castle"] * 3
