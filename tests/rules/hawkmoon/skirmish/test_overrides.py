import pytest

from app.rules.refusals import Forbidden, Refusal
from tests.support.random_player import moves
from tests.support.sandbox import player
from tests.support.skirmish import Range, metres


def test_a_player_can_use_none_of_them(game):
    ana, lance = game["Ana"].id, game.give("flame-lance")
    for kind, fields in {
        "add_units": {"units": [{"kind": "captain", "side": "castle"}]},
        **{kind: {"unit": ana} for kind in ("remove_unit", "edit_unit", "give_turn")},
        "refit": {"device": lance},
        "set_terms": {},
    }.items():
        with pytest.raises(Forbidden):
            game.do(kind, player("castle"), **fields)


def test_newcomers_get_room_and_names_of_their_own_up_to_a_limit(game):
    for _ in range(2):
        game.do("add_units", units=[{"kind": "mounted:soldier", "side": "castle", "count": 3, "position": metres(30)}])
    added = [unit for unit in game.view()["units"].values() if "horse" in unit]
    assert len({unit["name"] for unit in added}) == len({tuple(unit["position"]) for unit in added}) == 6
    with pytest.raises(Refusal, match="at most 200"):
        for _ in range(5):
            game.do("add_units", units=[{"kind": "mounted:soldier", "side": "castle", "count": 20}])


def test_removing_the_figure_that_is_up_passes_the_turn_and_takes_what_it_carried(game):
    game.give("flame-lance")
    game.do("remove_unit", unit=game["Ana"].id)
    assert (game.view()["carried"], game["turn"].up) == ({}, game["Sentry"].id)


def test_a_flaw_that_cannot_harm_the_device_is_refused_with_those_that_can(game):
    with pytest.raises(Refusal, match="It can have: Short range"):
        game.give("hallucinocannon", "Backlash")


def test_the_dead_can_be_raised_and_no_hit_points_is_death(game):
    game.change("Ana", hit_points=0)
    assert game["Ana"].condition == "dead"
    game.change("Ana", condition="fighting")
    assert game["Ana"].hit_points == 11


@pytest.mark.parametrize("preset", ["basic", "book"])
def test_with_every_device_on_the_field_every_offer_is_legal_and_the_game_ends(preset):
    for seed in range(2):
        game = Range.of("castle-defence", preset, seed)
        people = game["turn"].order
        for device in game.board.rules.catalogue.devices:
            game.do("give", device=device, unit=game.random.choice(people))
        for actor, command in moves(game.random, [player(side) for side in game.sides], game.actions):
            other = game.random.choice(game.actions(actor))["command"]
            game.odds(actor=actor, **other)
            game.resolve(actor, other)
            game.commit(game.resolve(actor, command))
        assert game.view()["status"] == "finished"
