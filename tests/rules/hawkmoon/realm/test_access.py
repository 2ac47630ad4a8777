"""The ways to a deposit: a grant, trade, a favour, conquest and settlement."""

from dataclasses import replace

import pytest

from app.rules.hawkmoon.engagement import Settlement
from app.rules.refusals import Forbidden, Malformed, Refusal
from tests.support.sandbox import GM, player

WIN, LOSE = [6, 6, 1, 1], [1, 1, 6, 6]


def held(game, land, keyword):
    deposit = game.deposit(land, keyword)
    return deposit.holder, deposit.access


def invade(game, side, land, keyword, troops, faces=(), **fields):
    return game.order(side, "invade", deposit=game.deposit(land, keyword).id, troops=troops, faces=faces, **fields)


def test_a_scientist_has_a_deposit_only_by_the_rulers_grant_which_can_be_withdrawn(game):
    game.order("hermit", "offer", to="carpathia", take={"deposits": [game.deposit("carpathia", "iron").id]})
    pact = game.one("pact").id
    with pytest.raises(Refusal, match="other side to accept"):
        game.order("hermit", "accept", pact=pact)
    assert held(game, "carpathia", "iron") == ("carpathia", "own")
    game.order("carpathia", "accept", pact=pact)
    assert held(game, "carpathia", "iron") == ("hermit", "grant")
    game.order("carpathia", "end_pact", pact=pact)
    assert held(game, "carpathia", "iron") == ("carpathia", "own")


def test_a_scientist_put_in_another_land_has_its_ruler_and_its_technology(game):
    game.borrow("hermit", "carpathia", "iron")
    game.do(
        "place", unit=game["Castle Vrana"].id, position=list(map(float, game.board.terrain.lands["espaniya"].position))
    )
    assert held(game, "carpathia", "iron") == ("carpathia", "own")
    game.borrow("hermit", "espaniya", "copper")
    assert held(game, "espaniya", "copper") == ("hermit", "grant")
    assert game.plan("hermit", "hallucinocannon")["months"] == 44


def test_a_trade_swaps_deposits_and_its_rent_is_paid_each_quarter(game):
    game.borrow("germania", "carpathia", "gold", deposits=[game.deposit("germania", "forest").id], gold=100)
    assert held(game, "carpathia", "gold") == ("germania", "trade")
    assert held(game, "germania", "forest") == ("carpathia", "trade")
    game.run(6)
    assert (game.estate("germania").gold, game.estate("carpathia").gold) == (5000 + 2 * 175, 5000 + 2 * 375)


def test_trade_is_between_neighbours(game):
    with pytest.raises(Refusal, match="between neighbours"):
        game.borrow("germania", "muskovia", "gold", gold=500)


def test_a_deposit_or_worker_that_is_lent_cannot_be_lent_again(game):
    take = {"deposits": [game.deposit("carpathia", "gold").id]}
    game.order("muskovia", "offer", to="carpathia", take=take)
    late = game.one("pact").id
    game.borrow("germania", "carpathia", "gold", workers=2)
    with pytest.raises(Refusal, match="lent already"):
        game.order("carpathia", "accept", pact=late)
    with pytest.raises(Refusal, match="lent already"):
        game.order("germania", "offer", to="polonia", give=take)
    with pytest.raises(Refusal, match="0 workers to lend"):
        game.borrow("muskovia", "carpathia", workers=1)


def test_a_pact_whose_rent_cannot_be_paid_ends_and_pays_nothing(game):
    game.borrow("germania", "carpathia", "gold", gold=3000)
    game.run(6)
    assert (game.all("pact"), held(game, "carpathia", "gold")) == ([], ("carpathia", "own"))
    assert game.estate("carpathia").gold == 5000 + 3275 + 300
    assert "Germania cannot pay" in game.told("carpathia")


def test_a_nation_with_no_player_has_its_price_and_keeps_its_last_food(game):
    with pytest.raises(Refusal, match="wants 1 gold a quarter more"):
        game.borrow("germania", "polonia", "silver", gold=49)
    with pytest.raises(Refusal, match="keeps its last food"):
        game.borrow("germania", "switzer", "farming", gold=500)


def test_a_favour_brings_a_deposit_from_afar_and_stays_on_record_until_it_is_called_in(game):
    pact = game.borrow("germania", "muskovia", "gold", favour=True)
    assert held(game, "muskovia", "gold") == ("germania", "diplomacy")
    game.order("germania", "end_pact", pact=pact)
    game.run(48)
    favour = game.one("favour").id
    with pytest.raises(Refusal, match="no such favour"):
        game.order("germania", "call_in", favour=favour)
    game.order("muskovia", "call_in", favour=favour, demand="troop")
    with pytest.raises(Refusal, match="favour has been called in"):
        game.order("germania", "ready")
    game.order("germania", "repay", favour=favour, honour=True)
    assert (game.nation("germania").troops, game.nation("muskovia").troops, game.all("favour")) == (3, 5, [])


def test_a_favour_can_be_repaid_in_gold_or_by_a_service(game):
    for demand in ({"demand": "gold"}, {"demand": "service", "service": "Leave Polonia alone"}):
        game.borrow("germania", "muskovia", favour=True)
        game.order("muskovia", "call_in", favour=game.one("favour").id, **demand)
        game.order("germania", "repay", favour=game.one("favour").id, honour=True)
    assert (game.estate("germania").gold, game.estate("muskovia").gold) == (4500, 4500)
    assert "Leave Polonia alone" in game.told("germania")


def test_a_broken_word_is_heard_of_by_all_ends_the_pact_and_costs_renown(game):
    game.borrow("germania", "espaniya", "copper", favour=True)
    game.run(24)
    game.order("germania", "repay", favour=game.one("favour").id, honour=False)
    assert "Germania breaks its word to Espaniya" in game.told("muskovia")
    assert held(game, "espaniya", "copper") == ("espaniya", "own")
    assert game.estate("germania").books.renown[-1]["value"] == -3
    with pytest.raises(Refusal, match="wronged"):
        game.borrow("germania", "espaniya", "copper", favour=True)


def test_offers_favours_and_letters_are_known_only_to_the_two_nations(game):
    before = game.view(player("muskovia")), game.told("muskovia")
    game.order("germania", "write", to="carpathia", text="Meet me at the bridge.")
    game.order("germania", "offer", to="carpathia", give={"favour": True})
    game.order("carpathia", "accept", pact=game.one("pact").id)
    assert (game.view(player("muskovia")), game.told("muskovia")) == before
    assert "Meet me at the bridge." in game.told("carpathia")
    assert [each["text"] for each in game.view(player("carpathia"))["letters"].values()] == ["Meet me at the bridge."]
    with pytest.raises(Malformed):
        game.order("germania", "write", to="carpathia", text=" \n")


def test_each_side_rolls_2d6_with_troops_cannon_and_mountains_and_a_tie_is_the_defenders(game):
    cannon = game.one("stocked", "germania").id
    order = {"deposit": game.deposit("switzer", "gold").id, "troops": 4, "devices": [cannon]}
    odds = game.odds("invade", player("germania"), **order)
    assert [each["value"] for each in odds["modifiers"]] == [4, 2, -2, -2, -2]
    assert odds["chances"][0]["chance"] == pytest.approx(575 / 1296)
    *_, entry = game.order("germania", "invade", **order, faces=[3, 4, 2, 5])
    assert [roll["total"] for roll in entry["rolls"]] == [13, 13]
    assert (held(game, "switzer", "gold"), game.nation("germania").troops) == (("switzer", "own"), 3)
    assert game[cannon].war == ""


def test_a_conquest_takes_a_troop_to_guard_and_a_worker_on_the_spot_to_harvest(game):
    invade(game, "germania", "france", "copper", 4, WIN)
    assert (held(game, "france", "copper"), game.nation("france").troops) == (("germania", "conquest"), 3)
    with pytest.raises(Refusal, match="one invasion"):
        invade(game, "germania", "polonia", "silver", 1)
    [lack] = game.unmet("germania", "cold-cannon")["Workers"]
    assert lack["text"] == "It needs 1 worker in France, where 0 are free."
    game.commit(game.resolve(player("germania"), lack["ways"][0]["command"]))
    game.order("germania", "begin", device="cold-cannon")
    game.run(3)
    with pytest.raises(Refusal, match="3 free troops"):
        invade(game, "germania", "polonia", "silver", 4)
    game.order("germania", "withdraw", deposit=game.deposit("france", "copper").id)
    assert (game.estate("germania").abroad, game.one("work").stalled) == ({}, ("it has no deposit for Electronics",))


def test_only_a_neighbour_of_ones_land_or_of_a_foothold_can_be_invaded(game):
    with pytest.raises(Refusal, match="foothold"):
        invade(game, "germania", "espaniya", "iron", 1)
    invade(game, "germania", "france", "iron", 4, WIN)
    game.run(3)
    invade(game, "germania", "espaniya", "iron", 3, WIN)
    assert held(game, "espaniya", "iron") == ("germania", "conquest")


def test_a_player_meets_an_invasion_before_the_calendar_runs_and_can_retake_what_is_lost(game):
    game.borrow("carpathia", "germania", "iron")
    invade(game, "granbretan", "germania", "iron", 3)
    war = game.one("war").id
    with pytest.raises(Refusal, match="Meet the invasion"):
        game.order("germania", "ready")
    with pytest.raises(Refusal, match="settled first"):
        game.run(3)
    with pytest.raises(Refusal, match="not yours"):
        game.order("carpathia", "defend", war=war, troops=1)
    game.order("germania", "defend", war=war, troops=2, faces=WIN)
    assert (held(game, "germania", "iron"), game.all("pact")) == (("granbretan", "conquest"), [])
    invade(game, "germania", "germania", "iron", 2)
    *_, entry = game.order("granbretan", "defend", war=game.one("war").id, troops=3, faces=WIN)
    assert [each["name"] for each in entry["rolls"][1]["modifiers"]] == ["Troops", "Garrison"]
    assert (held(game, "germania", "iron"), game.nation("granbretan").troops) == (("germania", "own"), 5)


def test_a_garrison_goes_when_there_is_no_troop_left_for_it_and_troops_return_at_one_a_year(game):
    game.do("edit_nation", nation="germania", troops=1)
    invade(game, "germania", "france", "iron", 1, WIN)
    invade(game, "muskovia", "polonia", "silver", 4, LOSE)
    invade(game, "granbretan", "germania", "forest", 6)
    game.order("germania", "defend", war=game.one("war").id, troops=0, faces=WIN)
    assert held(game, "france", "iron") == ("france", "own")
    game.run(24)
    assert [game.nation(key).troops for key in ("germania", "muskovia", "france")] == [2, 4, 4]


def test_a_medical_device_brings_a_second_troop_back_each_year(game):
    game.do("edit_nation", nation="granbretan", troops=0)
    game.do("give", side="granbretan", device="hypnoglobe")
    game.run(12)
    assert game.nation("granbretan").troops == 2


def test_a_skirmish_takes_both_players_wish(game):
    invade(game, "granbretan", "germania", "iron", 3)
    with pytest.raises(Refusal, match="both sides"):
        game.order("germania", "defend", war=game.one("war").id, troops=1, skirmish=True)


def test_a_skirmishs_winner_wins_the_invasion_and_the_stock_comes_back_as_the_fight_left_it(game):
    game.do("add_device", name="War Jaguar")
    game.do("give", side="granbretan", device=game.one("invention").id)
    cannon, lance, beast = game.all("stocked", "granbretan")
    invade(game, "granbretan", "france", "iron", 3, devices=[cannon.id, beast.id], skirmish=True)
    items = (replace(cannon.item, ammunition=4, shots=6), replace(beast.item, broken=True))
    play = game.play(GM)
    game.board.ruleset.settle(play, Settlement(invasion=game.one("war").id, winner="granbretan", items=items))
    game.commit(play)
    assert held(game, "france", "iron") == ("granbretan", "conquest")
    assert game.all("stocked", "granbretan") == [replace(cannon, item=items[0]), lance]


def test_the_gm_can_decide_an_invasion_and_its_skirmish_then_counts_for_nothing(game):
    invade(game, "granbretan", "france", "iron", 3, skirmish=True)
    war = game.one("war")
    assert war.table
    with pytest.raises(Forbidden):
        game.do("adjudicate", player("granbretan"), war=war.id, attacker_wins=True)
    game.do("adjudicate", war=war.id, attacker_wins=True)
    play = game.play(GM)
    game.board.ruleset.settle(play, Settlement(invasion=war.id, winner="france", items=()))
    assert (play.changes, held(game, "france", "iron")) == ({}, ("granbretan", "conquest"))


def test_an_empty_land_needs_a_settlement_transport_and_workers_brought_from_elsewhere(game):
    with pytest.raises(Refusal, match="Nobody lives"):
        invade(game, "granbretan", "erin", "silver", 1)
    with pytest.raises(Refusal, match="foothold"):
        game.order("granbretan", "colonise", land="bulgar")
    game.order("granbretan", "colonise", land="erin")
    game.run(6)
    assert held(game, "erin", "silver") == ("granbretan", "settlement")
    assert "no transport" in game.unmet("granbretan", "flame-lance")["Resources"][0]["text"]
    game.order("granbretan", "colonise", land="erin", build="transport")
    game.run(3)
    assert list(game.unmet("granbretan", "flame-lance")) == ["Workers"]
    game.order("granbretan", "move_workers", land="erin")
    game.order("granbretan", "begin", device="flame-lance")
    game.order("granbretan", "move_workers", land="erin", count=-1)
    assert game.one("work").stalled == ("it is 1 worker short in Erin",)


def test_an_ornithopter_is_transport(game):
    game.order("granbretan", "colonise", land="erin")
    game.run(6)
    game.do("give", side="granbretan", device="ornithopter")
    assert "Resources" not in game.unmet("granbretan", "flame-lance")


def test_the_first_settlement_takes_the_land(game):
    game.order("hermit", "colonise", land="bulgar")
    game.run(3)
    game.order("carpathia", "colonise", land="bulgar")
    game.run(6)
    assert held(game, "bulgar", "gold") == ("hermit", "settlement")
    assert "Others have settled" in game.told("carpathia")
