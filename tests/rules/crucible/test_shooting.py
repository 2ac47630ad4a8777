from collections import Counter

import pytest

from app.rules.refusals import Refusal, Unknown
from tests.support.crucible import BLUE, RED, Field, box, line
from tests.support.sandbox import GM


def shot(shooter, target, *features, **more):
    return Field.at("shooting", [f"A:{shooter}", "B:jeep:20,100"], [f"X:{target}"], *features, **more)


@pytest.mark.parametrize(
    ("card", "needs"),
    [("m2a1", (3, 3, 4)), ("tank-destroyer", (3, 4, 5)), ("gladius", (4, 5, 6)), ("militia", (5, 6, None))],
)
def test_each_quality_at_point_blank_medium_and_long(card, needs):
    for distance, wanted in zip((5, 40 if card == "militia" else 60, 60.5), needs, strict=True):
        game = shot(f"{card}:20,60", f"gladius:{20 + distance},60")
        if wanted is None:
            with pytest.raises(Refusal, match="40 cm at most"):
                game.do("fire", unit="A", target="X")
        else:
            assert game.do("fire", unit="A", target="X")[0]["rolls"][1]["label"].endswith(f", {wanted}+")


def test_worse_than_untrained_cannot_hit():
    game = shot("militia:20,60", "riflemen:55,60")
    object.__setattr__(game.board.rules, "medium", 30)
    assert set(game.chances("fire", unit="A", target="X").values()) == {0}
    assert game.do("fire", unit="A", target="X", faces=[6, 6])[0]["verdict"] == "no hits"


@pytest.mark.parametrize(
    ("place", "facing", "defence"), [("30,60", "front", 9), ("60,30", "side", 7), ("90,60", "rear", 6)]
)
def test_the_facing_struck(place, facing, defence):
    game = shot(f"m2a1:{place}", "gladius:60,60")
    choices = game.choices("fire", unit=game["A"].id, target=game["X"].id)
    assert next(each["facing"] for each in choices["target"] if each["unit"] == game["X"].id) == facing
    assert choices["salvos"]["main"]["defence"] == defence


@pytest.mark.parametrize(
    ("feature", "obstacle"),
    [
        (box("woods", 35, 50, 45, 70), "Woods block"),
        (box("woods", 50, 50, 70, 70), "Woods block"),
        (box("building", 38, 58, 42, 62), "A building blocks"),
        (line("crest", [40, 40], [40, 80]), "A crest blocks"),
    ],
)
def test_what_blocks_sight(feature, obstacle):
    game = shot("m2a1:20,60", "riflemen:60,60", feature)
    with pytest.raises(Refusal, match=obstacle):
        game.do("fire", unit="A", target="X")
    assert game["X"].id not in [each.get("target") for each in game.actions(BLUE, unit=game["A"].id)]


@pytest.mark.parametrize(
    ("feature", "defence"),
    [(box("woods", 56, 50, 70, 70), 6), (box("building", 57, 57, 63, 63), 7), (line("crest", [57, 40], [57, 80]), 6)],
)
def test_a_tu_at_the_edge_is_seen_and_has_cover(feature, defence):
    game = shot("m2a1:20,60", "riflemen:60,60", feature)
    assert game.choices("fire", unit=game["A"].id, target=game["X"].id)["salvos"]["main"]["defence"] == defence


@pytest.mark.parametrize(("damage", "blocks"), [(4, True), (5, False)])
def test_a_wreck_blocks_sight_and_a_vehicle_that_blew_up_does_not(damage, blocks):
    game = Field.at("shooting", ["A:m2a1:20,60"], ["X:gladius:40,60", "Y:gladius:60,60"])
    game.do("fire", unit="A", target="X", weapons=["main"], faces=[6, 2, damage])
    assert (game["Y"].id not in [each.get("target") for each in game.actions(BLUE, unit=game["A"].id)]) == blocks


def test_infantry_are_removed_by_a_success_and_suppressed_by_a_failure_until_rallied():
    for faces, fate, suppressed in (([3, 1], "removed", False), ([2, 6], None, False)):
        game = shot("m2a1:20,60", "riflemen:60,60")
        game.do("fire", unit="A", target="X", weapons=["main"], faces=faces)
        assert (game["X"].fate, game["X"].suppressed) == (fate, suppressed)
    game.do("fire", unit="A", target="X", faces=[1, 1, 6, 1])
    for phase, order in (("movement", {"type": "move", "to": [55, 60]}), ("shooting", {"type": "fire", "target": "A"})):
        with pytest.raises(Refusal, match="suppressed"):
            game.skip_to(phase, "red").do(unit="X", **order)
    game.skip_to("orders", "red").do("rally", unit="X")
    game.do("move", unit="X", to=[55, 60])
    assert game["red force"].left == 8


def test_without_overkill_the_margin_is_not_added():
    game = shot("m2a1:20,60", "gladius:60,60", options={"overkill": False})
    assert game.chances("fire", unit="A", target="X", weapons=["main"])["destroyed"] == pytest.approx(2 / 3 * 1 / 3)
    game.do("fire", unit="A", target="X", weapons=["main"], faces=[6, 6, 2])
    assert (game["X"].fate, game["X"].immobilised) == (None, True)


def test_each_weapon_fires_once_and_may_have_its_own_target():
    game = Field.at("shooting", ["A:m2a1:20,60", "B:jeep:20,90"], ["X:gladius:60,60", "Y:riflemen:60,80"])
    game.do("fire", unit="A", target="X", weapons=["main"], faces=[1])
    with pytest.raises(Refusal, match="cannot fire that weapon now"):
        game.do("fire", unit="A", target="Y", weapons=["main"])
    with pytest.raises(Unknown, match="main, tribarrel"):
        game.do("fire", unit="A", target="Y", weapons=["laser"])
    with pytest.raises(Refusal, match="your own side"):
        game.do("fire", unit="A", target="B")
    assert len(game.do("fire", unit="A", target="Y", faces=[1, 1, 1])[0]["rolls"]) == 2
    assert game["blue force"].left == 9


@pytest.mark.parametrize(("mine", "fate"), [(3, None), (2, "blown up")])
def test_strip_mines_stop_a_buzzbomb_on_3(mine, fate):
    game = shot("guards:60,35", "m2a1:60,60")
    assert game.chances("fire", unit="A", target="X", weapons=["buzzbomb"])["damaged"] == pytest.approx(
        1 / 2 * 1 / 3 * 5 / 6
    )
    game.do("fire", unit="A", target="X", weapons=["buzzbomb"], faces=[6, mine, 6, 6])
    assert game["X"].fate == fate


def test_strip_mines_fire_by_themselves_at_the_nearest_when_the_enemy_has_moved():
    game = Field.at("movement", ["A:riflemen:46,60", "B:riflemen:48,66", "C:riflemen:44,50"], ["X:m2a1:60,60"])
    log = game.end_phase(faces=[3, 2])
    assert [entry["text"] for entry in log] == ["X's strip mines fire on B: B removed. (The GM's real dice.)"]


@pytest.mark.parametrize(
    ("shooter", "target"),
    [("combat-car:20,60", "carrier:60,30"), ("guards:40,60", "combat-car:60,60"), ("gladius:20,60", "troopers:70,60")],
)
def test_the_odds_are_those_of_the_dice(shooter, target):
    game, tries = shot(shooter, target, box("woods", 66, 50, 90, 70)), 2500
    command, key = {"type": "fire", "unit": game["A"].id, "target": game["X"].id}, game["X"].id
    fates = Counter(game.resolve(GM, command).get(type(game["X"]), key).fate for _ in range(tries))
    chances = game.chances("fire", unit="A", target="X")
    assert 1 - fates[None] / tries == pytest.approx(chances.get("destroyed", chances.get("removed")), abs=0.03)
    assert fates["blown up"] / tries == pytest.approx(chances.get("blows up", 0), abs=0.03)


def test_the_gm_cannot_aim_a_side_at_what_it_has_not_found():
    game = shot("m2a1:20,60", "gladius:60,60:hidden")
    with pytest.raises(Unknown):
        game.do("fire", unit="A", target="X")
    game.skip_to("shooting", "red").do("fire", unit="X", target="A", actor=RED)
    assert game["X"].id in game.view(BLUE)["units"]


def test_no_points_are_spent_on_aiming_that_cannot_better_the_roll():
    game = Field.at("shooting", ["A:m2a1:20,60"], ["X:gladius:60,60", "Y:gladius:100,90"], preset="book")
    near, far = ({"unit": game["A"].id, "target": game[name].id} for name in "XY")
    assert [game.choices("fire", **each)["aimed"] for each in (near, far)] == [False, True]
    with pytest.raises(Refusal, match="gain nothing"):
        game.do("fire", aimed=True, **near)
