import asyncio

import pytest
from sqlalchemy import func, select, update
from websockets.exceptions import ConnectionClosed

from app.campaigns import bin as bins
from app.campaigns import campaigns, people
from app.play.hub import Hub
from app.rules.refusals import Unknown
from app.store.schema import commits, entries, tables
from tests.support.keeping import export, ids, imported, roster_of
from tests.support.server import Chair
from tests.support.tables import open_table
from tests.support.visitor import Visitor


def status(bot, method, path):
    return bot.request(method, path).status_code


def in_bin(table):
    return f"{table.campaign.path}/bin/{table.path.split('/')[-1]}"


def close_code(stream):
    with pytest.raises(ConnectionClosed) as closed:
        stream.next()
    return closed.value.rcvd.code


def test_a_deleted_table_is_gone_for_everyone_until_it_is_brought_back(server, table):
    gm, player = table.gm.bot, table.players["slammers"]
    before = player.view(), player.log()
    invite = gm.post(f"{table.campaign.path}/invites", {"table": table.path.split("/")[-1], "side": "slammers"})
    assert status(player.bot, "DELETE", table.path) == 403
    with player.stream() as stream:
        gm.call("DELETE", table.path)
        assert close_code(stream) == 4401
    assert [status(bot, "GET", table.path) for bot in (gm, player.bot)] == [404, 404]
    assert player.attempt({"type": "say", "text": "Anyone?"}).status_code == 404
    assert Visitor(server).get(invite["path"]).status_code == 404
    assert ids(table.campaign, "tables") == ids(imported(server, export(table.campaign)), "tables") == []
    assert player.bot.get(f"{table.campaign.path}/bin") == []
    assert status(player.bot, "POST", f"{in_bin(table)}/restore") == 404
    assert gm.post(f"{in_bin(table)}/restore") == {"not_lent_again": []}
    assert (player.view(), player.log()) == before
    assert Visitor(server).get(invite["path"]).status_code == 200
    assert ids(table.campaign, "bin") == []


def test_only_what_is_in_this_campaigns_bin_can_be_deleted_for_good(server, table):
    gm, stranger = table.gm.bot, server.campaign()
    assert status(gm, "DELETE", in_bin(table)) == 404
    assert status(gm, "DELETE", roster_of(table.campaign).path) == 409
    gm.call("DELETE", table.path)
    assert status(stranger.gm, "DELETE", in_bin(table).replace(table.campaign.path, stranger.path)) == 404
    assert status(table.spectator.bot, "DELETE", in_bin(table)) == 403
    gm.call("DELETE", in_bin(table))
    assert status(gm, "POST", f"{in_bin(table)}/restore") == 404
    table.campaign.seat("Newcomer")
    assert status(gm, "GET", table.path) == 404


def test_loans_go_home_and_are_taken_again_unless_they_have_changed(table):
    gm, roster = table.gm.bot, roster_of(table.campaign)
    for name in ("Ada", "Ben", "Spy"):
        roster.do({"type": "save_character", "name": name, "npc": name == "Spy"})
    key = {each["name"]: key for key, each in roster.view()["crew"].items()}

    def lent():
        return {each["name"] for each in roster.view()["crew"].values() if each["lent"]}

    table.gm.do({"type": "borrow", "assets": list(key.values()), "side": "slammers"})
    mark = roster.log()[-1]["id"]
    gm.call("DELETE", table.path)
    assert lent() == set()
    assert roster.attempt({"type": "rewind", "entry": mark}).status_code == 409
    roster.do({"type": "save_character", "crew": key["Ben"], "credits": 500})
    assert gm.post(f"{in_bin(table)}/restore") == {"not_lent_again": ["Ben"]}
    assert lent() == {"Ada", "Spy"}
    table.gm.do({"type": "finish"})
    table.gm.do({"type": "settle"})
    assert lent() == set()
    assert roster.view()["crew"][key["Ben"]]["sheet"]["credits"] == 500
    assert "Spy" not in str(Chair(table.spectator.bot, roster.path).log())


def test_a_gm_cannot_make_a_game_with_no_referee_vanish(server):
    table = server.table(refereed=False)
    gm, opponent = table.gm.bot, table.players["nationals"]
    for path in (table.path, table.campaign.path):
        assert "no referee" in gm.request("DELETE", path).json()["detail"]
    table.players["slammers"].do({"type": "resign"})
    gm.call("DELETE", table.path)
    assert "to bring it back" in gm.request("DELETE", in_bin(table)).json()["detail"]
    assert table.spectator.bot.get(f"{table.campaign.path}/bin") == []
    opponent.bot.post(f"{in_bin(table)}/restore")
    assert opponent.view()["outcome"]["winner"] == "nationals"


def test_one_with_no_opponent_yet_can_go_at_once(server):
    campaign = server.campaign()
    key = campaign.gm.post(f"{campaign.path}/tables", {"scenario": "kawana-duel", "refereed": False})["id"]
    campaign.gm.call("PUT", f"/tables/{key}/seats/{campaign.gm.seat}", {"side": "slammers"})
    assert [status(campaign.gm, "DELETE", f"{path}/{key}") for path in ("/tables", f"{campaign.path}/bin")] == [204] * 2


def test_a_deleted_campaign_opens_to_nobody_until_it_is_brought_back(server, table):
    gm, player, path = table.gm.bot, table.players["slammers"], table.campaign.path
    binned = path.replace("/campaigns", "/bin")
    links = [gm.post(f"{path}/invites", {}), gm.post(f"{path}/seats/{table.spectator.bot.seat}/link")]
    assert status(player.bot, "DELETE", path) == 403
    assert status(server.host, "DELETE", binned) == 404
    with player.stream() as stream:
        gm.call("DELETE", path)
        assert close_code(stream) == 4401
    assert {status(gm, "GET", each) for each in (table.path, f"{path}/tables", f"{path}/export")} == {404}
    assert {Visitor(server).get(link["path"]).status_code for link in links} == {404}
    assert gm.get("/campaigns") == player.bot.get("/bin") == []
    assert [each["name"] for each in gm.get("/bin")] == ["Rolling Hot"]
    assert status(player.bot, "POST", f"{binned}/restore") == 404
    gm.post(f"{binned}/restore")
    player.say("Still here")
    gm.call("DELETE", path)
    assert status(gm, "DELETE", binned) == 403
    server.host.call("DELETE", binned)
    assert status(gm, "GET", "/bin") == 401


async def test_a_command_that_waits_behind_a_deletion_is_refused_and_the_wait_for_opponents_ends(database):
    live = await open_table(Hub(database, 0), refereed=False)
    await live.do(live.players["nationals"], {"type": "resign"})
    heading = live.table.heading
    member = await campaigns.membership(database, await people.the_host(database), heading.campaign_id)
    await live.hub.roster(heading.campaign_id, member.seat)
    deleting = asyncio.create_task(bins.bin_table(live.hub, live.table, member.seat))
    while not live.table.lock.locked():  # noqa: ASYNC110
        await asyncio.sleep(0)
    with pytest.raises(Unknown):
        await live.do(live.gm, {"type": "say", "text": "Too late"})
    await deleting
    assert (await live.elsewhere()).table.seats == {}
    await database.run(update(tables).filter_by(id=heading.id).values(binned=func.now() - bins.OPPONENTS_WAIT))
    await bins.purge_table(database, member, heading.id)
    for source in (commits, entries):
        assert await database.all(select(source).filter_by(table_id=heading.id)) == []
