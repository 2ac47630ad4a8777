import json
import random

import pytest

from tests.support.random_player import moves
from tests.support.visitor import Visitor, read_until


def named(view):
    """Every id in a view, with the name that goes with it."""
    parts = [part for part in view.values() if isinstance(part, dict)]
    return {key: each.get("name", key) for part in parts for key, each in part.items() if isinstance(each, dict)}


def everything_fetched(chair, visitor):
    actions = chair.actions()
    odds = [chair.bot.post(f"{chair.path}/odds", action["command"]) for action in actions[:6]]
    card = {"group": actions[0]["group"], "command": json.dumps(actions[0]["command"])} if actions else None
    pages = [visitor.get(chair.path), *([visitor.get(f"{chair.path}/card", params=card)] if card else [])]
    assert all(page.status_code == 200 for page in pages)
    return json.dumps([chair.view(), chair.log(), actions, odds]) + "".join(page.text for page in pages)


@pytest.mark.parametrize("place", [0, 1])
def test_a_hidden_unit_appears_in_nothing_that_the_other_side_receives(table, place):
    side, chair = list(table.players.items())[place]
    visitor = Visitor.playing(table, side)
    briefing = chair.log()[0]["text"]
    known = {}
    with chair.stream() as stream, table.spectator.stream() as gallery, visitor.stream(table.path) as page:
        received = json.dumps([stream.snapshot, gallery.snapshot])
        played = moves(random.Random(place), list(table.players.values()), lambda each: each.actions(), 15)
        for number, (mover, command) in enumerate(played):
            table.gm.say(f"mark {number}.")
            received += json.dumps(stream.drain() + gallery.drain()) + read_until(page, f"mark {number}.")
            received += everything_fetched(chair, visitor) + json.dumps(table.spectator.log())
            known |= named(chair.view())
            public = briefing + " ".join(known.values())
            for key, name in named(table.gm.view()).items():
                assert key in known or key not in received
                assert name in public or name not in received
            mover.do(command)


def test_moving_a_hidden_unit_sends_the_other_side_no_frame_and_naming_it_gets_no_hint(table):
    everything = table.gm.view()["units"]
    for chair in (*table.players.values(), table.spectator):
        hidden = sorted(everything.keys() - chair.view()["units"].keys())
        with chair.stream() as stream:
            for unit in hidden[:3]:
                table.gm.do({"type": "place", "unit": unit, "position": everything[unit]["position"]})
                assert chair.actions(unit=unit) == []
            assert stream.drain() == []
        for action in chair.actions()[:10]:
            for field, value in action["command"].items():
                for unit in hidden[:1] if isinstance(value, str) and value in everything else []:
                    real, invented = (chair.attempt(action["command"] | {field: key}) for key in (unit, "0" * 16))
                    assert (real.status_code, real.text) == (invented.status_code, invented.text)


def test_a_whisper_appears_in_nothing_that_the_other_side_receives(table):
    (own_side, sender), (other_side, outsider) = list(table.players.items())[:2]
    visitor = Visitor.playing(table, other_side)
    with outsider.stream() as stream, table.spectator.stream() as gallery, visitor.stream(table.path) as page:
        for to in ("side", "gm", own_side, table.gm.bot.seat):
            [said] = sender.say("rosebud", to)
            sender.do({"type": "roll", "expression": "2d6 # rosebud", "to": to})
            assert outsider.bot.request("GET", f"{table.path}/log", params={"after": said["id"]}).status_code == 404
        assert stream.drain() == gallery.drain() == []
        table.gm.say("that is all")
        received = read_until(page, "that is all") + everything_fetched(outsider, visitor)
    assert "rosebud" not in received + json.dumps(table.spectator.log())
    assert json.dumps(table.gm.log()).count('"rosebud"') == json.dumps(sender.log()).count('"rosebud"') == 4
