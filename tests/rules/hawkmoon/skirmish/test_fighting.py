import math

import pytest

from app.rules.refusals import Forbidden, Refusal, Unknown
from tests.support.sandbox import Sandbox, player
from tests.support.skirmish import CRITICAL, FAILS, FUMBLE, HIT, MISS, PASSES, Range, metres


@pytest.fixture
def duel(game):
    game.add("Foe", metres(40))
    game.add("Guard", metres(43), "soldier", "castle")
    game.up("Foe")
    return game


def test_the_highest_dex_acts_first_and_ties_go_to_the_defender():
    game, seen = Range.of("castle-defence"), []
    while game["turn"].round == 1:
        seen.append(game[game["turn"].up])
        game.end_turn()
    scores = [each.profile.scores["DEX"] for each in seen]
    assert (len(seen), scores) == (15, sorted(scores, reverse=True))
    game.change("Guard", dex=14)
    assert [game[key].name for key in game["turn"].order[:3]] == ["Castellan", "Guard", "Red Bogdan"]


@pytest.mark.parametrize(("profile", "points"), [("bandit", 11), ("captain", 15 + 2), ("poacher", 10 - 1)])
def test_hit_points_are_con_plus_siz_over_12_less_siz_under_9(game, profile, points):
    assert game[game.add("Foe", metres(40), profile)].hit_points == points


def test_a_sword_does_1d8_plus_1_less_the_armour_die(duel):
    duel.attack("Guard", 60, FAILS, 8, 5)
    assert (duel["Guard"].hit_points, duel["Guard"].condition) == (13 - (9 - 4), "fighting")


@pytest.mark.parametrize(
    ("faces", "fate"),
    [((HIT, FAILS, 5, 1), "fighting"), ((HIT, FAILS, 6, 1), "wounded"), ((CRITICAL, FAILS, 6), "dead")],
)
def test_half_of_hit_points_in_one_blow_is_a_major_wound_and_none_left_is_death(duel, faces, fate):
    duel.attack("Guard", *faces)
    assert duel["Guard"].condition == fate


def test_a_defender_uses_the_better_of_parry_and_dodge_and_each_wears_out_in_a_round(duel):
    def defence():
        duel.up("Foe")
        duel.attack("Guard", HIT, 2)
        roll = duel.log()[-1]["rolls"][1]
        return roll["label"], roll["under"]

    assert [defence() for _ in range(3)] == [("Guard: Parry", 40), ("Guard: Dodge", 25), ("Guard: Parry", 20)]
    duel.next_round()
    assert defence() == ("Guard: Parry", 40)


def test_a_fumbled_stroke_spoils_ones_own_defence(duel):
    duel.attack("Guard", FUMBLE)
    duel.up("Guard")
    duel.attack("Foe", HIT, PASSES)
    assert duel.log()[-1]["rolls"][1]["under"] == 15


def test_an_arrow_is_dodged_and_never_parried_and_a_bow_is_no_use_in_a_melee(duel):
    duel.add("Bowman", metres(20), "poacher")
    duel.up("Bowman")
    duel.attack("Guard", HIT, 26, 8, 3, weapon="bow")
    assert duel["Guard"].hit_points == 13 - 6
    duel.do("place", unit=duel["Bowman"].id, position=metres(46))
    duel.up("Bowman")
    with pytest.raises(Refusal, match="enemy in reach"):
        duel.attack("Guard", weapon="bow")


@pytest.mark.parametrize(("place", "cover"), [([75, 63], ["Behind a wall"]), ([75, 55], []), ([40, 112], ["In woods"])])
def test_walls_and_woods_give_cover(game, place, cover):
    target, bowman = game.add("Guard", place, side="castle"), game.add("Bowman", [78, 112], "poacher")
    game.up("Bowman")
    modifiers = game.odds("attack", unit=bowman, target=target, weapon="bow")["modifiers"]
    assert [each["name"] for each in modifiers[1:]] == cover


def test_a_charge_closes_within_the_move_and_no_further(duel):
    duel.do("place", unit=duel["Guard"].id, position=metres(65))
    with pytest.raises(Refusal, match="cannot get at"):
        duel.attack("Guard")
    duel.do("place", unit=duel["Guard"].id, position=metres(62))
    assert "charges" in duel.attack("Guard", MISS)
    assert duel["Foe"].within(4, metres(62))


def test_a_figure_moves_20_m_in_any_legs_and_40_on_a_horse(game):
    game.add("Nag", metres(20), "horse", "castle")
    game.act("move", to=metres(15, 4))
    game.act("move", to=metres(50, 4))
    assert list(game["Ana"].position) == metres(20, 4)
    game.act("mount", horse=game["Nag"].id)
    game.next_round()
    game.act("move", to=metres(90))
    assert list(game["Ana"].position) == list(game["Nag"].position) == metres(60)
    game.act("dismount")
    assert game["Ana"].horse == ""


def test_climbing_takes_12_m_the_garrison_uses_its_gate_and_a_climber_can_unbar_it(game):
    foe, guard = game.add("Foe", [85, 70]), game.add("Guard", [82, 62], side="castle")
    game.up("Guard")
    assert game.odds("move", unit=guard, to=[82, 90])["line"]["end"] == (82, 82)
    game.up("Foe")
    with pytest.raises(Refusal, match="from the inside"):
        game.act("open_gate", gate=game["gate"].id)
    game.act("move", to=[85, 40])
    assert game[foe].position == (85, 62)
    game.act("open_gate", gate=game["gate"].id)
    assert game["gate"].open


def test_a_move_stops_at_a_building_and_short_of_another_figure(duel):
    duel.act("move", to=metres(48))
    duel.act("move", to=metres(43))
    assert math.dist(duel["Foe"].position, metres(43)) == pytest.approx(3, abs=0.1)
    duel.do("place", unit=duel["Foe"].id, position=[68, 110])
    duel.act("move", to=[68, 80])
    assert 103 < duel["Foe"].position[1] < 106


def test_the_mad_fight_their_friends_run_or_freeze_until_the_fight_ends(game):
    places = {"fight": metres(40), "flight": metres(40, 30), "freeze": metres(40, -20)}
    for madness, place in places.items():
        game.add(madness, place)
        game.change(madness, madness=madness)
    game.add("Mate", metres(50), "technician")
    assert "fight charges Mate" in game.end_turn(MISS)
    assert math.dist(game["flight"].position, places["flight"]) == pytest.approx(20, abs=0.1)
    assert list(game["freeze"].position) == places["freeze"]
    game.change("fight", condition="dead")
    for _ in range(6):
        game.next_round()
    assert (game["flight"].condition, game["freeze"].madness) == ("fled", "freeze")


def test_a_figure_acts_only_in_its_turn_for_its_own_side_and_a_stale_click_is_refused(duel):
    foe, guard = duel["Foe"].id, duel["Guard"].id
    with pytest.raises(Forbidden):
        duel.do("end_turn", player("castle"), unit=foe, round=1)
    with pytest.raises(Refusal, match="not the turn"):
        duel.do("attack", player("castle"), unit=guard, target=foe, weapon="sword")
    duel.next_round("Foe")
    with pytest.raises(Refusal, match="turn is over"):
        duel.do("end_turn", unit=foe, round=1)


def test_the_ambush_is_unseen_and_unharmed_until_round_3():
    game = Range.of("castle-defence")
    lurker, castle = game["Cutthroat 1"].id, player("castle")
    game.do("place", unit=lurker, position=[85, 80])
    game.up("Doctor Voss")
    shot = {"unit": game["Doctor Voss"].id, "device": game["Flame Cannon"].id}
    assert game.odds("fire", castle, **shot, to=[85, 80])["risks"] == []
    with pytest.raises(Unknown):
        game.do("fire", castle, **shot, target=lurker)
    game.next_round("Guard")
    assert lurker not in game.view(castle)["units"]
    game.next_round("Guard")
    assert lurker in game.view(castle)["turn"]["order"]


@pytest.mark.parametrize(("guarded", "winner"), [(False, "bandits"), (True, "castle")])
def test_the_attacker_wins_alone_at_the_objective_and_the_defender_when_time_is_up(game, guarded, winner):
    game.add("Foe", [85, 38])
    game.add("Guard", [85, 44 if guarded else 50], side="castle")
    while game.view()["status"] == "playing":
        game.end_turn()
    assert (game["outcome"].winner, game["turn"].round) == (winner, 10 if guarded else 1)


def test_a_side_breaks_when_two_thirds_are_dead_wounded_or_mad():
    game = Range.of("castle-defence")
    game.change("Archer", condition="dead")
    game.change("Guard", condition="wounded")
    game.change("Dray horse", condition="dead")
    game.change("Apprentice", madness="freeze")
    assert game.view()["status"] == "playing"
    game.change("Lancer", condition="dead")
    assert game["outcome"].winner == "bandits"


def test_either_side_wins_the_castle_by_doing_the_obvious():
    winners = set()
    for seed in range(12):
        game = Sandbox.of("castle-defence", seed=seed)
        game.do("standing_order", side="castle", guard="dodge")
        game.do("set_terms", changes={"unplayed": "bandits"})
        while "outcome" not in game.board.state.entities:
            game.do("obvious", player("castle"), unit=game["turn"].up, onward=True)
        winners.add(game["outcome"].winner)
        if len(winners) == 2:
            break
    assert winners == {"castle", "bandits"}


def test_a_turn_can_pass_to_an_enemy_who_has_spent_his_move_hauling(game):
    game.add("Foe", metres(60))
    for name, east in (("Hand", -4), ("Mate", 3)):
        game.add(name, metres(3, east), "soldier", "castle")
    game.act("haul", device=game.give("flame-cannon"), to=metres(10))
    game.end_turn()
    game.do("end_turn", player("bandits"), unit=game["Foe"].id, round=1)
    assert game["turn"].up == game["Hand"].id


def test_figures_of_one_name_act_together_in_the_order_of_their_numbers():
    game = Range.of("castle-defence")
    game.do("add_units", units=[{"kind": "bandit", "side": "bandits", "name": "Thief", "count": 10}])
    names = [game[key].name for key in game["turn"].order if game[key].profile.name == "Bandit"]
    assert names == [*(f"Bandit {n}" for n in range(1, 7)), *(f"Thief {n}" for n in range(1, 11))]
