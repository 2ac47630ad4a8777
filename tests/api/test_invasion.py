from dataclasses import replace

import pytest

from tests.support.keeping import counterpart, export, imported
from tests.support.skirmish import FUMBLE, MISS, defence, invasion, named, skirmish_id


def at_the_skirmish(realm):
    path = f"/tables/{skirmish_id(realm.spectator.view())}"
    players = {side: replace(chair, path=path) for side, chair in realm.players.items()}
    return replace(realm, path=path, gm=replace(realm.gm, path=path), players=players)


def declare(realm):
    attacker, defender = realm.players["germania"], realm.players["carpathia"]
    attacker.do(invasion(attacker.view()))
    defender.do(defence(defender.view()))
    return at_the_skirmish(realm)


def play_out(chairs):
    while (view := chairs[0].view())["status"] == "playing":
        [chair] = [chair for chair in chairs if chair.actions(unit=view["turn"]["up"])]
        chair.do({"type": "obvious", "unit": view["turn"]["up"], "onward": True})
    return view


@pytest.mark.parametrize("refereed", [True, False])
def test_two_bots_fight_an_invasion_out_with_no_gm_and_the_realm_takes_the_result(server, refereed):
    realm = server.table("tragic-europe", refereed=refereed)
    fight, germania = declare(realm), realm.players["germania"]
    [war], [cannon] = germania.view()["wars"].values(), germania.view()["stock"].values()
    assert cannon["war"]
    seats = {seat["id"]: seat.get("side") for seat in germania.bot.get(f"{fight.path}/seats") if "side" in seat}
    assert seats == {realm.players[side].bot.seat: side for side in ("germania", "carpathia")}
    assert fight.players["muskovia"].actions() == []
    assert fight.gm.attempt({"type": "set_terms", "changes": {"freezing": True}}).status_code == (
        200 if refereed else 403
    )

    end = play_out([fight.players["germania"], fight.players["carpathia"]])
    assert f"/tables/{end['origin']['table']}" == realm.path
    home, [left] = germania.view(), [unit["workings"] for unit in end["units"].values() if "workings" in unit]
    [back] = home["stock"].values()
    assert (home["wars"], back["war"], back["item"]["ammunition"]) == ({}, "", left["ammunition"])
    assert home["deposits"][war["deposit"]]["holder"] == end["outcome"]["winner"]


def test_devices_come_with_their_flaws_and_go_back_spent_and_broken_even_after_an_import(server):
    realm = server.table("tragic-europe")
    realm.gm.do({"type": "give", "side": "germania", "device": "flame-lance"})
    realm.gm.do({"type": "name_flaws", "side": "germania", "device": "flame-cannon", "flaws": ["Fragile", "Dazzling"]})
    declare(realm)
    copy, _ = counterpart(realm, imported(server, export(realm.campaign)))
    gm = at_the_skirmish(copy).gm
    view = gm.view()
    [cannon] = [key for key, unit in view["units"].items() if "device" in unit and unit["side"] == "germania"]
    assert [flaw["name"] for flaw in view["units"][cannon]["workings"]["flaws"]] == ["Fragile", "Dazzling"]
    [(lance, bearer)] = [(key, each["user"]) for key, each in view["carried"].items() if each["side"] == "germania"]
    gm.do({"type": "place", "unit": bearer, "position": [70, 90]})
    for unit, device, face in ((named(view, "Germania gunner"), cannon, FUMBLE), (bearer, lance, MISS)):
        gm.do({"type": "give_turn", "unit": unit})
        gm.do(
            next(each["command"] for each in gm.actions() if each["command"].get("device") == device)
            | {"faces": [face]}
        )
    gm.do({"type": "take_away", "device": lance})
    gm.do({"type": "give", "device": "acid-lance", "unit": bearer})
    gm.do({"type": "finish"})
    stock = copy.players["germania"].view()["stock"].values()
    assert {each["title"]: (each["item"]["ammunition"], each["item"]["broken"]) for each in stock} == {
        "Flame Cannon": (19, True),
        "Flame Lance": (99, False),
    }
    assert len(realm.gm.view()["wars"]) == 1


def test_a_nation_that_nobody_plays_fights_by_itself(server):
    realm = server.table("tragic-europe")
    germania = realm.players["germania"]
    germania.do(invasion(germania.view(), land="france"))
    play_out([at_the_skirmish(realm).players["germania"]])
    assert germania.view()["wars"] == {}
