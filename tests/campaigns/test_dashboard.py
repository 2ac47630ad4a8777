import json
import random
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from app.campaigns import campaigns
from app.campaigns.dashboard import Overview
from app.campaigns.people import the_host
from app.play import summaries
from app.play.hub import Hub
from app.rules import games
from tests.support.server import PATIENCE, UNLIMITED, Bot
from tests.support.visitor import Visitor, made_link, read_until

QUIET = 0.7
"""Seconds: more than two of the dashboard's ticks."""


def dashboard(bot, campaign):
    return bot.get(f"{campaign.path}/dashboard")


def card(chair, table):
    [found] = (each for each in dashboard(chair.bot, table.campaign)["encounters"] if each["id"] in table.path)
    return found


def awaited(encounter):
    return {side["id"] for side in encounter["sides"] if side["awaited"]}


@contextmanager
def following(bot, campaign):
    url = f"ws://127.0.0.1:{bot.server.port}/api/v1{campaign.path}/stream"
    with connect(url, additional_headers=bot.headers, **UNLIMITED) as socket:

        def until(wanted):
            while not wanted(now := json.loads(socket.recv(PATIENCE))["dashboard"]):
                pass
            return now

        socket.until = until
        yield socket


@pytest.mark.parametrize("scenario", {ruleset.id: scenario.id for ruleset, scenario in games.scenarios()}.values())
def test_whoever_is_said_to_be_waited_for_has_something_to_do(server, scenario):
    table, chance, waits = server.table(scenario), random.Random(1), set()
    for _ in range(8):
        now = card(table.gm, table)
        assert now["clock"] and 0 <= now["progress"] < 1
        for side in awaited(now):
            assert card(table.players[side], table)["yours"] and table.players[side].actions()
        waits |= awaited(now)
        mover = table.players[min(awaited(now) or table.players)]
        mover.do(chance.choice(mover.actions()[-3:])["command"])
    assert waits


def test_moves_arrivals_and_the_end_are_pushed(table):
    with following(table.spectator.bot, table.campaign) as socket:
        assert socket.until(bool)["encounters"][0]["clock"] == "Not begun"
        table.gm.do({"type": "roll_initiative"})
        socket.until(lambda now: now["encounters"][0]["clock"] == "Round 1 of 10")
        with table.players["slammers"].stream():
            now = socket.until(lambda now: now["encounters"][0]["sides"][0]["players"][0]["online"])
            assert {each["name"] for each in now["people"] if each["online"]} == {"Player 0", "Onlooker"}
        table.gm.do({"type": "finish", "winner": "nationals"})
        [ended] = socket.until(lambda now: now["encounters"][0]["status"] == "finished")["encounters"]
        assert [side["won"] for side in ended["sides"]] == [False, True] and not awaited(ended)
        table.gm.bot.post(f"{table.campaign.path}/tables", {"scenario": "kawana-duel", "name": "Rematch"})
        socket.until(lambda now: now["encounters"][0]["name"] == "Rematch")


def test_what_a_side_cannot_see_sends_it_nothing_nor_the_gm_of_a_table_with_no_referee(server):
    table = server.table("rolling-hot", refereed=False)
    path, mover = table.campaign.path, table.players["slammers"]
    mover.do(mover.actions()[0]["command"])
    while mover.view()["decisions"]:
        mover.do(mover.actions()[0]["command"])
    [side] = awaited(card(mover, table))
    [other] = (chair for key, chair in table.players.items() if key != side)
    before = card(table.players[side], table)["news"]
    with following(other.bot, table.campaign) as enemy, following(table.gm.bot, table.campaign) as gm:
        for socket in (enemy, gm):
            now = socket.until(lambda now: sum(each["online"] for each in now["people"]) == 2)
            assert (awaited(now["encounters"][0]), now["encounters"][0]["news"]) == ({side}, "")
        table.players[side].do(table.players[side].actions()[-1]["command"])
        table.players[side].say("Left flank", "side")
        assert card(table.players[side], table)["news"] not in ("", before)
        with pytest.raises(TimeoutError):
            gm.recv(QUIET)
        draft = table.gm.bot.post(f"{path}/drafts", {"scenario": "kawana-duel", "name": "Surprise"})["id"]
        table.gm.bot.post(f"{path}/notes", {"title": "The traitor"})
        table.gm.bot.post(f"{path}/invites", {})
        assert gm.until(lambda now: now["invites"])["encounters"][0]["status"] == "draft"
        with pytest.raises(TimeoutError):
            enemy.recv(QUIET)
    player = Visitor.invited(table.campaign, "Ben")
    assert not any(secret in player.get(path).text for secret in ("Surprise", draft, "traitor", "Withdraw"))
    assert player.get(f"{path}/thumbnails/tables/{draft}").status_code == 404
    assert "<svg" in player.get(f"{path}/thumbnails{table.path}").text


def test_a_revoked_token_or_a_sign_out_closes_the_stream(server, table):
    bot = table.spectator.bot
    with following(bot, table.campaign) as socket, pytest.raises(ConnectionClosed, match="4401"):
        socket.until(bool)
        table.gm.bot.call("DELETE", f"{table.campaign.path}/seats/{bot.seat}")
        socket.until(lambda _: False)
    with pytest.raises(InvalidStatus, match="401"), following(bot, table.campaign):
        pass
    player = Visitor.invited(table.campaign, "Ben")
    with player.stream(table.campaign.path) as socket, pytest.raises(ConnectionClosed, match="4401"):
        read_until(socket, "The Kawana duel")
        player.post("/sign-out")
        read_until(socket, "never")


def test_a_bots_token_is_shown_once_and_can_be_replaced(server):
    campaign = server.campaign()
    gm = Visitor.invited(campaign, "Gail", role="gm")
    first = Bot(server, made_link(gm.post(f"{campaign.path}/bots", data={"name": "Hal", "role": "player"})))
    [seat] = (each for each in first.get(f"{campaign.path}/seats") if each["bot"])
    assert "Hal" in gm.get(campaign.path).text and first.token not in gm.get(campaign.path).text
    second = Bot(server, made_link(gm.post(f"{campaign.path}/seats/{seat['id']}/token")))
    assert [bot.request("GET", f"{campaign.path}/dashboard").status_code for bot in (first, second)] == [401, 200]
    campaign.gm.call("DELETE", f"{campaign.path}/token")
    assert campaign.gm.request("GET", f"{campaign.path}/dashboard").status_code == 401


async def test_listing_idle_tables_loads_none_and_a_summary_that_is_behind_is_made_again(database, monkeypatch):
    hub, host = Hub(database, 0), await the_host(database)
    campaign, _ = await campaigns.create_campaign(database, host, "Idle")
    member = await campaigns.membership(database, host, campaign)
    table = await hub.table(await hub.create(campaign, member.seat, games.find_scenario("kawana-duel")))
    await hub.finish()
    loads, load = [], summaries.load_state
    monkeypatch.setattr(summaries, "load_state", lambda *given: loads.append(given) or load(*given))

    async def clock():
        restarted = Hub(database, 0)
        [encounter] = (await Overview(restarted, member).read()).encounters
        assert restarted.in_memory(campaign) == {}
        return encounter.clock, len(loads)

    assert await clock() == ("Not begun", 0)
    await hub.commands.submit(table, member.seat.id, {"type": "roll_initiative"})
    assert await clock() == await clock() == ("Round 1 of 10", 1)
