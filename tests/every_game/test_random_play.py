import asyncio
import itertools
import json
import random

from app.play import table as live_table
from app.play.hub import Hub
from app.rules import referee
from app.rules.audience import REFEREE, Audience
from app.rules.codec import adapter, decode, encode, plain
from app.rules.entries import Entry
from app.rules.refusals import Refusal
from app.rules.views import LiveView
from tests.support.random_player import moves
from tests.support.sandbox import player
from tests.support.server import merge
from tests.support.tables import open_table

COMMANDS_A_VARIANT = 1000
"""Games are played until this many commands are done, so short scenarios get many and long ones few."""
CROWDED = {"kawana-ambush": 500, "tragic-europe": 300, "castle-defence": 500, "rolling-hot": 500}
"""Fewer where every command costs several times as much."""


def test_offered_actions_play_seeded_games_to_the_end(seeded):
    done, enough = 0, CROWDED.get(seeded.args[0], COMMANDS_A_VARIANT)
    for seed in itertools.count():
        game = seeded(seed)
        for actor, command in moves(game.random, [player(side) for side in game.sides], game.actions):
            game.commit(game.resolve(actor, command))
            done += 1
        assert game.view()["status"] == "finished", f"seed {seed}"
        if done > enough:
            break


def test_every_offer_is_legal_and_every_patch_keeps_its_view_true(seeded):
    game = seeded(101)
    ruleset = game.board.ruleset
    audiences = [REFEREE, Audience.of(game.sides), *(Audience.of([side]) for side in game.sides)]
    live = {audience: LiveView(game.board, audience) for audience in audiences}
    patched = {audience: plain(view.view) for audience, view in live.items()}

    for actor, command in moves(game.random, [player(side) for side in game.sides], game.actions, 250):
        offered = game.actions(actor)
        for action in game.random.sample(offered, min(len(offered), 8)):
            game.resolve(actor, action["command"])
            assert all(
                0 <= each["chance"] <= 1 + 1e-9 for each in game.odds(actor=actor, **action["command"])["chances"]
            )
        play = game.resolve(actor, command)
        assert play.changes, "every action spends something or advances play"
        assert decode(referee.kinds(ruleset), encode(play.changes)) == play.changes
        for audience, view in live.items():
            patched[audience] = merge(patched[audience], plain(view.update(game.board.state.entities, play.changes)[0]))
        game.commit(play)
        audience = game.random.choice(audiences)
        fresh = plain(LiveView(game.board, audience).view)
        assert patched[audience] == fresh
        assert ": null" not in json.dumps(fresh)
        adapter(ruleset.view_type).validate_python(fresh, extra="forbid")
    adapter(list[Entry]).validate_python(plain(game.log()), extra="forbid")


async def test_state_loaded_from_the_database_equals_state_in_memory(database, scenario, monkeypatch):
    monkeypatch.setattr(live_table, "SNAPSHOT_EVERY", 30)
    live, chance = await open_table(Hub(database, 0), scenario), random.Random(1)
    table, entries = live.table, []

    async def check():
        loaded = (await live.elsewhere()).table
        assert (loaded.version, loaded.board.state.entities) == (table.version, table.board.state.entities)
        assert (loaded.board.rules, loaded.board.terrain) == (table.board.rules, table.board.terrain)
        for seat in table.seats:
            assert loaded.view(loaded.actor(seat)) == table.view(table.actor(seat))

    def actions_of(seat):
        return referee.actions(table.game(table.actor(seat)))

    for number, (seat, command) in enumerate(moves(chance, list(live.players.values()), actions_of), 1):
        entries += await live.do(seat, command)
        if number < 200 and number % 15 == 0:
            undo = (live.gm, {"type": "rewind", "entry": chance.choice(entries[-20:])["id"]})
            [outcome] = await asyncio.gather(
                live.do(*chance.choice([undo, (seat, {"type": "take_back"})])), return_exceptions=True
            )
            assert isinstance(outcome, list | Refusal)
            await check()
    await live.hub.finish()
    assert table.view(table.actor(live.gm))["status"] == "finished"
    await check()


def test_bots_finish_a_game_over_rest_and_their_streams_keep_up(table):
    chairs = [*table.players.values(), table.spectator]
    with chairs[0].stream() as first, chairs[1].stream() as second, table.spectator.stream() as third:
        for chair, command in moves(random.Random(2), chairs, lambda chair: chair.actions()):
            assert chair is not table.spectator
            chair.do(command)
        for chair, stream in zip([chairs[0], chairs[1], table.spectator], (first, second, third), strict=True):
            view, log = stream.snapshot["view"], stream.snapshot["log"]
            for update in stream.drain():
                view, log = merge(view, update["patch"]), log + update["log"]
            assert view == chair.view()
            assert view["status"] == "finished"
            assert log[-500:] == chair.log()
