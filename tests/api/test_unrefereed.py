import json
from dataclasses import dataclass

import pytest
from sqlalchemy import text

from app.play.hub import Hub
from app.rules.refusals import Refusal
from tests.support.server import Campaign, Chair, merge
from tests.support.tables import open_table
from tests.support.visitor import Visitor


@dataclass
class Match:
    campaign: Campaign
    path: str
    gm: Chair
    rival: Chair

    def manage(self, method, route, body=None):
        return self.gm.bot.request(method, route.format(table=self.path, seats=f"{self.campaign.path}/seats"), body)

    def answer(self, chair, agree):
        [request] = chair.view()["requests"]
        return chair.attempt({"type": "consent", "request": request, "agree": agree})


@pytest.fixture
def match(server):
    """The campaign's GM plays the Allies."""
    campaign = server.campaign()
    made = campaign.gm.post(f"{campaign.path}/tables", {"scenario": "first-fire-mission", "refereed": False})
    path, rival = f"/tables/{made['id']}", campaign.seat("Ben")
    for bot, side in ((campaign.gm, "allied"), (rival, "axis")):
        campaign.gm.call("PUT", f"{path}/seats/{bot.seat}", {"side": side})
    return Match(campaign, path, Chair(campaign.gm, path), Chair(rival, path))


def names(view):
    return {unit["name"] for unit in view["units"].values()}


def test_the_gm_is_only_a_player_until_the_game_ends(match):
    gm, page = match.gm, Visitor.host(match.gm.bot.server)
    match.rival.say("rosebud", "side")
    received = json.dumps([gm.view(), gm.log(), gm.actions()]) + page.get(f"{match.path}?as=gm").text
    assert "Pionier" not in received
    assert "rosebud" not in received
    assert gm.bot.request("GET", match.path, params={"as": "axis"}).status_code == 403
    unit = next(iter(gm.view()["units"]))
    for command in (
        {"type": "place", "unit": unit, "position": "0303"},
        {"type": "rewind", "entry": gm.log()[0]["id"]},
        gm.actions()[0]["command"] | {"faces": [9]},
        {"type": "standing_orders", "side": "axis", "hits": "retreat"},
    ):
        assert gm.attempt(command).status_code == 403

    with gm.stream() as stream:
        match.rival.do({"type": "resign"})
        view = stream.snapshot["view"]
        for update in stream.drain():
            view = merge(view, update["patch"])
    assert view == gm.view()
    assert (view["outcome"]["winner"], "Pionier" in names(view)) == ("allied", True)
    assert gm.attempt({"type": "rewind", "entry": gm.log()[0]["id"]}).status_code == 403


def test_another_seat_of_the_gms_making_sees_no_counters(match):
    for role in ("gm", "spectator"):
        assert Chair(match.campaign.seat("Puppet", role), match.path).view()["units"] == {}


def test_the_gm_cannot_reach_the_other_side_through_its_seats(match):
    puppet, rival = match.campaign.seat("Puppet").seat, match.rival.bot.seat
    for attempt in (
        ("POST", f"{{seats}}/{rival}/reissue"),
        ("DELETE", f"{{seats}}/{rival}"),
        ("PATCH", f"{{seats}}/{rival}", {"role": "spectator"}),
        ("PUT", f"{{table}}/seats/{rival}", {"side": None}),
        ("PUT", f"{{table}}/seats/{puppet}", {"side": "axis"}),
        ("PUT", f"{{table}}/seats/{match.gm.bot.seat}", {"side": "axis"}),
    ):
        assert match.manage(*attempt).status_code == 409, attempt
    invite = match.gm.bot.post(f"{match.campaign.path}/invites", {"table": match.path.split("/")[-1], "side": "axis"})
    assert Visitor(match.gm.bot.server).post(invite["path"], data={"name": "Sly"}).status_code == 409
    assert match.rival.view()["status"] == "playing"

    assert match.manage("PUT", f"{{table}}/seats/{puppet}", {"side": "allied"}).status_code == 200


def test_a_players_consent_allows_one_reissue(match):
    match.rival.bot.call("PUT", f"{match.path}/consent", {"allowed": True})
    reissue = ("POST", f"{{seats}}/{match.rival.bot.seat}/reissue")
    assert [match.manage(*reissue).status_code for _ in range(2)] == [200, 409]


def test_a_rewind_and_a_placing_need_the_opponents_consent(match):
    gm, rival = match.gm, match.rival
    start, first = gm.view(), gm.log()[0]["id"]
    gm.do(gm.actions()[0]["command"])
    gm.do({"type": "ask", "wish": {"type": "rewind", "entry": first}})
    assert match.answer(gm, agree=True).status_code == 403
    assert match.answer(rival, agree=False).status_code == 200
    assert gm.view() != start
    gm.do({"type": "ask", "wish": {"type": "rewind", "entry": first}})
    match.answer(rival, agree=True)
    assert gm.view() == start

    [(hidden, _)] = [each for each in rival.view()["units"].items() if each[1]["name"] == "Reserve"]
    wish = {"type": "ask", "wish": {"type": "place", "unit": hidden, "position": "0802"}}
    assert gm.attempt(wish).status_code == 404
    rival.do(wish)
    match.answer(gm, agree=True)
    assert rival.view()["units"][hidden]["position"] == "0802"


def test_nothing_reopens_a_game_whose_gm_has_seen_everything(match):
    rewind = {"type": "ask", "wish": {"type": "rewind", "entry": match.rival.log()[0]["id"]}}
    match.gm.do(rewind)
    [request] = match.gm.view()["requests"]
    match.gm.do({"type": "resign"})
    agree = {"type": "consent", "request": request, "agree": True}
    assert match.gm.attempt(rewind).status_code == 409
    assert match.gm.bot.request("POST", f"{match.path}/commands?as=axis", agree).status_code == 409


def test_a_draw_is_offered_and_agreed_at_any_table(table):
    one, other = table.players.values()
    one.do({"type": "ask", "wish": {"type": "draw"}})
    [request] = other.view()["requests"]
    assert table.spectator.attempt({"type": "consent", "request": request, "agree": True}).status_code == 403
    other.do({"type": "consent", "request": request, "agree": True})
    assert one.view()["outcome"] == {"text": "A draw is agreed."}
    assert one.attempt({"type": "resign"}).status_code == 409


async def test_a_game_left_waiting_for_thirty_days_can_be_claimed_by_the_side_that_waits(database):
    live = await open_table(Hub(database, 0), "first-fire-mission", refereed=False)
    allied, axis = live.players.values()

    async def days_pass(days):
        await database.run(text(f"UPDATE commits SET created = created - interval '{days} days'"))

    await days_pass(29)
    with pytest.raises(Refusal, match="30 days"):
        await live.do(axis, {"type": "claim"})
    await days_pass(2)
    with pytest.raises(Refusal, match="waiting for you"):
        await live.do(allied, {"type": "claim"})
    await live.do(axis, {"type": "say", "text": "Anyone there?"})
    [entry] = await live.do(axis, {"type": "claim"})
    assert entry["text"] == "The game is abandoned. Victory: The Axis."
