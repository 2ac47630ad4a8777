"""Every dialog of the realm, as each kind of seat opens it."""

import html
import json
import random
import re

from tests.support.random_player import moves
from tests.support.visitor import Visitor


def follow(visitor, table, start, most):
    """The dialogs that can be reached from these, taking each kind in turn."""
    waiting, seen, texts = list(start), set(start), []
    for _ in range(most):
        waiting.sort(key=lambda path: sum(each.startswith(path[:4]) for each, _ in texts))
        if not waiting:
            break
        path = waiting.pop(0)
        answer = visitor.get(f"{table.path}/panels/{path}")
        assert answer.status_code == 200, path
        texts.append((path, answer.text))
        fresh = [each for each in map(html.unescape, re.findall(r'data-open="(.*?)"', answer.text)) if each not in seen]
        random.Random(len(seen)).shuffle(fresh)
        waiting += fresh
        seen.update(fresh)
    return "".join(text for _, text in texts)


def test_the_dialogs_open_in_mid_game_and_tell_a_rival_nothing_secret(server):
    table = server.table("tragic-europe")
    table.gm.do({"type": "add_device", "name": "<i>Beast</i>", "mutagen": 2})
    table.gm.do({"type": "give", "side": "carpathia", "device": "runestaff"})
    for chair, command in moves(random.Random(5), list(table.players.values()), lambda chair: chair.actions(), 30):
        chair.do(command)
    view = table.gm.view()
    start = ["gm?", "survey?about=erin", "land?", "land?about=bulgar", "planner?", "offer?", "war?", "work?"]
    start += [f"{panel}?about={side}" for side in ("germania", "hermit") for panel in ("nation", "diplomacy")]
    for side in ("germania", "hermit"):
        start.append("planner?command=" + json.dumps({"type": "begin", "side": side, "device": ""}))
    for key, work in view["works"].items():
        start.append("work?command=" + json.dumps({"type": "abandon", "side": work["side"], "work": key}))
    secrets = [key for part in ("works", "stock") for key, each in view[part].items() if each["side"] == "germania"]
    secrets += ["Adelheid Rauch"]

    own = follow(Visitor.playing(table, "germania"), table, start, 60)
    assert "Adelheid Rauch" in own
    assert "<i>Beast" not in own
    for outsider in (Visitor.playing(table, "hermit"), Visitor.invited(table.campaign, "Otto")):
        shown = follow(outsider, table, start, 50)
        assert not any(secret in shown for secret in secrets)


def test_the_page_says_when_a_service_is_wanted_and_how_to_begin_with_no_referee(server):
    table = server.table("tragic-europe")
    view = table.gm.view()
    [copper] = [key for key, each in view["deposits"].items() if (each["land"], each["name"]) == ("france", "Copper")]
    table.players["germania"].do(
        {"type": "offer", "to": "france", "take": {"deposits": [copper]}, "give": {"gold": 50}}
    )
    table.players["germania"].do({"type": "begin", "device": "cold-cannon"})
    table.gm.do({"type": "run_calendar", "wait": 45, "faces": [100, 6]})
    assert "Your work is halted" in Visitor.playing(table, "germania").get(table.path).text
    assert "is halted" not in Visitor.playing(table, "muskovia").get(table.path).text

    campaign = table.campaign
    key = campaign.gm.post(f"{campaign.path}/tables", {"scenario": "tragic-europe", "refereed": False})["id"]
    gerda = Visitor.invited(campaign, "Gerda", table=key, side="germania")
    gerda.post(f"/tables/{key}/commands", data={"command": json.dumps({"type": "ready"})})
    assert gerda.get(f"/tables/{key}").text.count("begin_without") == 3
