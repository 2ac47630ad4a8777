"""Each game's losses, from two views of it."""

from collections import Counter

import pytest

from app.rules.goss.hits import Struck, _suffer
from app.rules.losses import Witnessed
from tests.support.sandbox import GM, Sandbox, player


def losses(game, change, actor=GM):
    start = game.view(actor)
    change()
    end = game.view(actor)
    first, last = end["units"] | start["units"], start["units"] | end["units"]
    seen = Witnessed(start=start, end=end, first_seen=first, last_seen=last, log=game.log(actor))
    return sorted((loss["name"], loss["fate"], loss["out"]) for loss in game.board.ruleset.losses(seen))


def units(game, actor=GM, **wanted):
    return [game[key] for key, unit in game.view(actor)["units"].items() if wanted.items() <= unit.items()]


@pytest.mark.parametrize("scenario", ["kawana-ambush", "kawana-hybrid", "first-fire-mission", "castle-defence"])
def test_nothing_is_lost_before_play(scenario):
    assert losses(Sandbox.of(scenario), lambda: None) == []


def test_traveller():
    game = Sandbox.of("kawana-duel")
    machine = game["Gladius"]

    def hit():
        game.edit("Gladius", hull=machine.hull - 4)
        game.edit("Blue Three", structure=0)

    assert losses(game, hit) == [("Blue Three", "destroyed", True), ("Gladius", "hull 20 of 24", False)]


def test_crucible():
    game = Sandbox.of("kawana-crucible")
    one, other, *_ = units(game)

    def hit():
        game.edit(one.id, fate="wrecked")
        game.edit(other.id, immobilised=True)

    assert losses(game, hit) == sorted([(one.name, "wrecked", True), (other.name, "immobilised", False)])


def test_in_goss_an_enemy_that_is_gone_is_not_known_to_be_destroyed():
    game = Sandbox.of("first-fire-mission")
    actor = player(game.sides[0])
    own, weakened, removed, *_ = units(game, actor, side=game.sides[0], steps=3)
    enemy, *_ = units(game, actor, side=game.sides[1])

    def hit():
        play = game.play(GM)
        struck = Struck(
            id="", question="", seen_by=(), side=own.side, at=own.position, units=(own.id,), hits=3, missions=()
        )
        _suffer(play, struck, Counter({own.id: 3}), 0)
        game.commit(play)
        game.board.state.apply({removed.id: None, enemy.id: None})
        game.edit(weakened.id, steps=1)

    expected = [(own.name, "destroyed", True), (weakened.name, "1 of 3 steps left", False)]
    assert losses(game, hit, actor) == sorted([*expected, (removed.name, "taken off the map", False)])


def test_a_skirmish():
    game = Sandbox.of("castle-defence")
    one, other, *_ = units(game, condition="fighting")

    def hit():
        game.edit(one.id, condition="dead")
        game.edit(other.id, hit_points=2)

    expected = [(one.name, "dead", True), (other.name, f"2 of {other.full} hit points", False)]
    assert losses(game, hit) == sorted(expected)


def test_a_realm():
    game = Sandbox.of("tragic-europe")
    victor, loser = game.sides[:2]
    deposit = next(each for each in game.view()["deposits"].values() if each["holder"] == loser)
    taken = (deposit["name"], f"taken by {game['nation-' + victor].name}", True)
    assert losses(game, lambda: game.edit(deposit["id"], holder=victor, access="conquest")) == [taken]
