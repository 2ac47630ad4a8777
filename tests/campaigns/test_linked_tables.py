"""A realm, and the skirmish that it has opened."""

import pytest

from tests.support.keeping import export, ids, imported
from tests.support.server import Chair
from tests.support.skirmish import defence, invasion, skirmish_id


@pytest.fixture
def realm(server):
    table = server.table("tragic-europe")
    table.players["germania"].do(invasion(table.gm.view()))
    table.players["carpathia"].do(defence(table.gm.view()))
    return table


def test_an_imported_skirmish_settles_with_the_imported_realm_alone(server, realm):
    before, campaign = realm.gm.view(), imported(server, export(realm.campaign))
    trunk, fight = (Chair(campaign.gm, f"/tables/{key}") for key in ids(campaign, "tables"))
    assert fight.path.endswith(skirmish_id(trunk.view()))
    assert trunk.path.endswith(fight.view()["origin"]["table"])
    fight.do({"type": "finish", "winner": "germania"})
    assert trunk.view()["wars"] == {}
    assert realm.gm.view() == before


def test_neither_is_deleted_while_the_realm_waits_for_the_result(server, realm):
    gm = realm.gm.bot
    fight = Chair(gm, f"/tables/{skirmish_id(realm.gm.view())}")
    for path in (realm.path, fight.path):
        assert "is waiting for the result" in gm.request("DELETE", path).json()["detail"]
    fight.do({"type": "finish"})
    gm.call("DELETE", realm.path)
    campaign = imported(server, export(realm.campaign))
    [key] = ids(campaign, "tables")
    assert not realm.path.endswith(campaign.gm.get(f"/tables/{key}")["origin"]["table"])
    gm.call("DELETE", fight.path)


def test_with_no_referee_a_finished_skirmish_is_not_copied_while_its_realm_goes_on(server):
    realm = server.table("tragic-europe", refereed=False)
    attacker, defender = realm.players["germania"], realm.players["carpathia"]
    attacker.do(invasion(attacker.view()))
    defender.do(defence(defender.view()))
    key = skirmish_id(realm.spectator.view())
    Chair(attacker.bot, f"/tables/{key}").do({"type": "resign"})
    answer = realm.gm.bot.request("POST", f"{realm.campaign.path}/drafts", {"table": key})
    assert (answer.status_code, "holds secrets" in answer.text) == (403, True)
