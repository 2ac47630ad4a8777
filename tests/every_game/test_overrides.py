"""Every override, used at random during random play."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest

from app.rules import referee
from app.rules.audience import REFEREE, Audience
from app.rules.codec import adapter, decode, encode, plain
from app.rules.entries import Entry, readable
from app.rules.hand.commands import COMMANDS
from app.rules.hand.dials import Dial
from app.rules.hand.overview import editable, overview, pieces
from app.rules.refusals import Forbidden, Refusal
from app.rules.views import LiveView
from tests.support.random_player import moves
from tests.support.sandbox import GM, Sandbox, player

OVERRIDES = 70
FEWER = {"tragic-europe": 16, "kawana-ambush": 45}
"""Where every command costs several times as much."""


def anywhere(game, chance):
    terrain = game.board.terrain
    if hasattr(terrain, "grid"):
        return chance.choice(sorted(terrain.grid.axial))
    return [round(chance.uniform(0, terrain.width)), round(chance.uniform(0, terrain.height))]


def turning(dials, chance):
    adapter(list[Dial]).validate_python(dials, strict=True, extra="forbid")

    def setting(dial):
        if "options" in dial:
            return chance.choice(list(dial["options"]))
        if "least" in dial:
            return chance.randint(dial["least"], min(dial["most"], 2 * dial["value"] + 3))
        return not dial["value"] if isinstance(dial["value"], bool) else f"Name {chance.getrandbits(40):x}"

    return {dial["key"]: setting(dial) for dial in chance.sample(dials, min(len(dials), chance.randint(1, 3)))}


def recruit(game, hand, chance):
    return {
        "kind": chance.choice(hand["catalogue"])["kind"],
        "side": chance.choice(game.sides),
        "name": f"Newcomer {chance.getrandbits(40):x}",
        "position": chance.choice([None, *[anywhere(game, chance)] * 3]),
        "count": chance.choice([1, 1, 2]),
        "hidden": chance.random() < 0.3,
        "group": chance.choice(["", "Reserve", "II Corps"]),
        "owner": chance.choice([None] * 5 + [GM.seat]),
        "arrives": chance.choice([0, hand["turn"] + 1]),
    }


def overrides(game, chance):
    """One of each that has meaning here. Any may be refused."""
    hand, side = overview(game.game()), chance.choice(game.sides)
    ruling = {"value": chance.choice([-2, 1]), "reason": "Luck", "once": chance.random() < 0.5}
    ruling["on"] = chance.choice(list(hand["rolls"]))
    yield {"type": "add_modifier", "side": side, **ruling}
    yield {"type": "lift_modifier", "modifier": chance.choice(list(game.view()["rulings"]) or ["none"])}
    # A short game would leave the other overrides no time.
    terms = [each | {"least": each["value"]} if "least" in each else each for each in hand["terms"]]
    yield {"type": "set_terms", "changes": turning([each for each in terms if each["key"] != "unplayed"], chance)}
    for waited, ways in hand["waiting"].items():
        yield {"type": "stand_in", "side": waited, "command": plain(chance.choice(ways)["command"])}
    if not hand["catalogue"]:
        return
    yield from [{"type": "add_units", "units": [recruit(game, hand, chance)]}] * 2
    listed = pieces(game.game())
    unit = chance.choice(listed)["id"]
    yield from ({"type": kind, "unit": unit} for kind in ("remove_unit", "hide_unit"))
    yield {
        "type": "reveal_unit",
        "unit": chance.choice([each for each in listed if each.get("hidden")] or listed)["id"],
    }
    yield {"type": "add_modifier", "unit": unit, **ruling}
    yield {"type": "edit_unit", "unit": unit, "position": anywhere(game, chance)}
    dials = editable(game.game(), unit, game.seats)["dials"]
    yield from [{"type": "edit_unit", "unit": unit, "changes": turning(dials, chance)}] * 3


def check_secrets(game, play, views):
    """No side is sent the id of what it cannot see, or told a name that it has neither seen nor sees now."""
    before = {side: json.dumps(views[Audience.of([side])].view) for side in game.sides}
    for view in views.values():
        view.update(game.board.state.entities, play.changes)
    game.commit(play)
    everything = views[REFEREE].view
    for side in game.sides:
        view, told = views[Audience.of([side])].view, json.dumps(readable(play.logged, player(side).reads))
        shown = json.dumps(view)
        assert all(each["side"] == side for each in view["arrivals"].values())
        for section in everything.keys() & {"units", "crew", "arrivals"}:
            for key in everything[section].keys() - view[section].keys():
                name = everything[section][key]["name"]
                assert key not in shown + told, (side, name)
                assert not name.startswith("Newcomer") or name not in told or name[:17] in before[side] + shown


def overrule(game, chance, views, used):
    command = chance.choice(list(overrides(game, chance)))
    with pytest.raises(Forbidden):
        game.resolve(player(game.sides[0]), command)
    try:
        play = game.resolve(GM, command)
    except Refusal:
        return
    before, logged = plain(views[REFEREE].view), [entry["kind"] for entry in readable(play.logged, GM.reads)]
    assert decode(referee.kinds(game.board.ruleset), encode(play.changes)) == play.changes
    check_secrets(game, play, views)
    assert "override" in logged or plain(views[REFEREE].view) == before, command
    used[command["type"]] += 1
    audience = chance.choice(list(views))
    fresh = plain(LiveView(game.board, audience).view)
    assert plain(views[audience].view) == fresh
    assert ": null" not in json.dumps(fresh)
    adapter(game.board.ruleset.view_type).validate_python(fresh, extra="forbid")


def play_out(game, chance, used, enough):
    audiences = [REFEREE, Audience.of(game.sides), *(Audience.of([side]) for side in game.sides)]
    views, players = {each: LiveView(game.board, each) for each in audiences}, [player(side) for side in game.sides]
    while used.total() < enough and not game.game().finished:
        overrule(game, chance, views, used)
        for move in moves(chance, [*players, GM], game.actions, chance.randint(0, 3)):
            check_secrets(game, game.resolve(*move), views)


def finish(game, chance):
    """With a turn or two to go, by standing in for everyone, which must always be possible."""
    players = [player(side) for side in game.sides]
    for dial in [] if game.game().finished else overview(game.game())["terms"]:
        if dial["key"] in ("turns", "rounds", "years") and not game.view()["decisions"]:
            # A game cannot be made shorter than its last reinforcement is late.
            with suppress(Refusal):
                game.do("set_terms", changes={dial["key"]: min(dial["value"], max(dial["least"], 2))})
    while not game.game().finished:
        if waiting := overview(game.game())["waiting"]:
            game.do("stand_in", side=next(iter(waiting)))
        else:
            game.commit(game.resolve(*next(moves(chance, [*players, GM], game.actions))))
    adapter(list[Entry]).validate_python(plain(game.log()), extra="forbid")


def test_games_still_finish_with_valid_views_and_no_leak(scenario):
    used, chance = Counter(), random.Random(0)
    enough = FEWER.get(scenario, OVERRIDES)
    while used.total() < enough:
        game = Sandbox.of(scenario, chance.choice(["basic", "book"]), chance.getrandbits(16))
        play_out(game, chance, used, enough)
        finish(game, chance)
    assert len(used) == (len(COMMANDS) if overview(game.game())["catalogue"] else 4), used


def test_the_enemy_is_sent_nothing_of_a_reinforcement_until_it_arrives(scenario):
    game = Sandbox.of(scenario)
    hand, (own, enemy, *_) = overview(game.game()), game.sides
    for pattern in hand["catalogue"][:1]:
        before = game.view(player(enemy)), game.log(player(enemy)), game.actions(player(enemy))
        game.add(kind=pattern["kind"], side=own, name="Relief", arrives=hand["turn"] + 1)
        assert (game.view(player(enemy)), game.log(player(enemy)), game.actions(player(enemy))) == before
        assert [each["name"] for each in game.view(player(own))["arrivals"].values()] == ["Relief"]
        while game.view()["arrivals"]:
            waiting = overview(game.game())["waiting"]
            game.do("stand_in", side=next(iter(waiting))) if waiting else game.do(**game.actions()[0]["command"])
        assert "Relief" in [each["name"] for each in game.view(player(own))["units"].values()]
        assert overview(game.game())["turn"] == hand["turn"] + 1
