from dataclasses import replace

import pytest

from app.rules.refusals import Forbidden, Refusal
from tests.support.realm import CRITICAL, FAILURE, FUMBLE, SUCCESS
from tests.support.sandbox import player


def cannon(game):
    return [each.item for each in game.all("stocked", "germania") if each.title == "Cold Cannon"]


def again(game):
    game.do("edit_nation", nation="germania", gold=5000)
    game.order("germania", "begin", device="cold-cannon")
    return game.one("work")


def test_a_critical_gives_the_device_with_no_complications_at_half_the_cost(game):
    game.cold_cannon()
    game.to_the_roll(CRITICAL)
    assert [item.flaws for item in cannon(game)] == [()]
    assert game.plan("germania", "cold-cannon")["costs"] == [(1500, 1)]


@pytest.mark.parametrize("count", [1, 2])
def test_a_success_has_1d2_complications_which_every_later_unit_shares(game, count):
    game.cold_cannon()
    game.to_the_roll(SUCCESS, count, *[1] * count)
    game.do("edit_nation", nation="germania", gold=6000)
    game.order("germania", "begin", device="cold-cannon", count=2)
    assert (game.estate("germania").gold, game.one("work").months) == (600, 6)
    assert "ancient" not in game.team("germania").deposits
    game.run(6)
    names = ["Small canister", "Short range"][:count]
    assert [([flaw.name for flaw in item.flaws], item.ammunition) for item in cannon(game)] == [(names, 3)] * 3


def test_the_gm_can_name_the_complications(game):
    game.cold_cannon()
    game.to_the_roll(CRITICAL)
    game.do("name_flaws", side="germania", device="cold-cannon", flaws=["small CANISTER", "Hums a dirge"])
    [item] = cannon(game)
    assert ([flaw.name for flaw in item.flaws], item.ammunition) == (["Small canister", "Hums a dirge"], 3)


def test_a_failure_loses_the_time_and_money_and_must_start_again(game):
    game.cold_cannon()
    game.to_the_roll(FAILURE)
    assert (cannon(game), game.all("design"), game.all("work")) == ([], [], [])
    assert (again(game).task, game.one("work").done) == ("research", 0)


def test_disaster_1_burns_a_laboratory(game):
    game.cold_cannon()
    game.to_the_roll(FUMBLE, 1, 2)
    assert [each.title for each in game.all("laboratory", "germania")] == ["Workstation"]
    assert "the tool shop burns down" in game.told("germania")


@pytest.mark.parametrize(
    ("dice", "months", "why"),
    [((2,), 1, "wasted materials"), ((4,), 1, "gas keeps the workers away"), ((5, 4), 4, "contaminated")],
    ids=["2 wastes a month's materials", "4 drives the workers off", "5 contaminates for 1D4 months"],
)
def test_disaster(game, dice, months, why):
    game.cold_cannon()
    game.to_the_roll(FUMBLE, *dice)
    assert game.plan("germania", "cold-cannon")["due"] == 3 + months + 43
    assert why in again(game).stalled[0]
    game.run(6)
    assert (game.one("work").done, game.one("work").stalled, game.all("setback")) == (6 - months, (), [])


def test_a_disaster_early_in_a_quarter_still_costs_its_month(game):
    game.cold_cannon()
    game.run(45, FUMBLE, 4)
    again(game)
    game.run(3)
    assert game.one("work").done == 2


def test_disaster_3_kills_each_of_the_staff_who_fails_pow_times_3(game):
    game.do("add_scientist", side="germania", name="Bystander", int=9, pow=1, skills={"biology": 80})
    game.cold_cannon()
    game.to_the_roll(FUMBLE, 3, 37, 45)
    assert [each.name for each in game.all("scientist", "germania")] == ["Ulrich Stahl", "Bystander"]
    assert "an explosion kills Adelheid Rauch" in game.told("germania")


def test_disaster_6_halts_work_until_the_gm_says_that_a_service_is_done(game):
    game.cold_cannon()
    game.to_the_roll(FUMBLE, 6)
    assert list(game.unmet("germania", "cold-cannon")) == ["Time"]
    with pytest.raises(Refusal, match="halted"):
        again(game)
    with pytest.raises(Refusal, match="The GM names"):
        game.order("germania", "serve")
    game.do("serve", side="germania")
    assert game.estate("germania").gold == 5000
    assert again(game).stalled == ()


def test_with_no_gm_a_rulers_service_costs_500_gold_and_running_work_waits_for_it(game):
    game.cold_cannon()
    game.edit("estate-germania", halted=True)
    game.order("germania", "ready")
    game.run(3)
    gold = game.estate("germania").gold
    assert game.one("work").done == 0
    game.do("serve", replace(player("germania"), refereed=False))
    assert (game.estate("germania").gold, game.one("work").stalled) == (gold - 500, ())


def test_mass_production_opens_only_at_half_the_cost_and_is_quicker(game):
    game.cold_cannon()
    game.to_the_roll(SUCCESS)
    with pytest.raises(Refusal, match="opens once"):
        game.order("germania", "begin", device="cold-cannon", task="mass_production")
    game.order("muskovia", "begin", device="cold-cannon", task="mass_production")
    game.run(6)
    plan = game.plan("muskovia", "cold-cannon", count=3)
    assert (plan["costs"], plan["months"]) == ([(1500, 1)], 3)


def test_a_home_nation_makes_its_device_with_no_project_for_1000_gold(game):
    with pytest.raises(Refusal, match="already"):
        game.order("muskovia", "begin", device="cold-cannon", task="research")
    game.order("muskovia", "begin", device="cold-cannon")
    assert game.estate("muskovia").gold == 3000
    assert not any("rolls" in entry for entry in game.run(3))
    assert [each.title for each in game.all("stocked", "muskovia")] == ["Cold Cannon"] * 2


def test_an_ornithopter_costs_500_and_sells_for_1000(game):
    game.borrow("granbretan", "france", "copper", gold=50)
    game.order("granbretan", "begin", device="ornithopter")
    assert game.estate("granbretan").gold == 3500
    game.run(6)
    gold, (acid, _, flier) = game.estate("granbretan").gold, game.all("stocked", "granbretan")
    game.order("granbretan", "sell", item=flier.id)
    assert (game.estate("granbretan").gold, len(game.all("stocked", "granbretan"))) == (gold + 1000, 2)
    with pytest.raises(Refusal, match="no market"):
        game.order("granbretan", "sell", item=acid.id)


def test_repair_needs_the_staff_and_mends_reloads_and_resets_the_count_of_shots(game):
    acid = game.all("stocked", "granbretan")[0]
    with pytest.raises(Refusal, match="needs repair"):
        game.order("granbretan", "begin", device="acid-cannon", task="repair")
    game.edit(acid.id, item=replace(acid.item, broken=True, shots=7, ammunition=3))
    game.edit("Vesper Thorne", skills={"chemistry": 79})
    assert list(game.unmet("granbretan", "acid-cannon", task="repair")) == ["Staff"]
    game.edit("Vesper Thorne", skills={"chemistry": 80})
    game.order("granbretan", "begin", device="acid-cannon", task="repair")
    with pytest.raises(Refusal, match="under repair"):
        game.order("granbretan", "invade", deposit=game.deposit("france", "iron").id, troops=1, devices=[acid.id])
    game.run(3)
    assert game[acid.id].item == acid.item


@pytest.mark.parametrize(
    "device", ["lockpick-ray", "sonic-screwdriver", "slow-armor", "mad-gods-amulet", "runestaff", "sword-of-the-dawn"]
)
def test_wraith_and_balance_items_come_only_from_the_gm_and_are_never_researched_copied_or_repaired(game, device):
    with pytest.raises(Forbidden):
        game.do("give", player("germania"), side="germania", device=device)
    game.do("give", side="germania", device=device)
    gift = game.all("stocked", "germania")[-1]
    game.edit(gift.id, item=replace(gift.item, broken=True))
    for task in ("research", "manufacture", "repair"):
        with pytest.raises(Refusal, match=r"Wraith Folk|Balance"):
            game.order("germania", "begin", device=device, task=task)
    with pytest.raises(Refusal, match="never be copied"):
        game.do("add_device", name="Copy", like=device)
    with pytest.raises(Forbidden):
        game.do("take_away", player("germania"), thing=gift.id)
    game.do("take_away", thing=gift.id)
    assert len(game.all("stocked", "germania")) == 1


def test_every_work_of_science_can_be_researched(game):
    game.do("edit_nation", nation="hermit", gold=100_000)
    game.borrow("hermit", "carpathia", "forest", "mountains", "iron", "copper", "artifacts", workers=2)
    game.borrow("hermit", "magyaria", workers=1, gold=50)
    for science in ("biology", "chemistry"):
        game.do("give", side="hermit", laboratory=science)
    game.do("add_scientist", side="hermit", name="Igor", int=9, pow=9, skills={"chemistry": 80})
    devices = [each for each in game.board.rules.catalogue.devices.values() if each.buildable]
    for device in devices:
        game.order("hermit", "begin", device=device.id)
        game.to_the_roll(SUCCESS)
    assert [each.title for each in game.all("stocked", "hermit")] == [each.name for each in devices]
    assert len(devices) == 13


def test_a_gms_device_is_researched_like_any_other(game):
    game.do("add_device", name="Thunder Lance", like="flame-lance", damage="7D6", home="granbretan")
    device = game.one("invention").device
    assert (device.damage, device.range, device.sciences) == ("7D6", 100, ("electronics", "mechanics"))
    assert game.plan("granbretan", device.id)["title"] == "Thunder Lance manufacture"
    game.borrow("germania", "france", "copper", gold=50)
    game.order("germania", "begin", device=device.id)
    game.to_the_roll(CRITICAL)
    assert game.all("stocked", "germania")[-1].title == "Thunder Lance"
    with pytest.raises(Refusal, match="already"):
        game.do("add_device", name="thunder lance")
    with pytest.raises(Refusal, match="Write the damage as dice"):
        game.do("add_device", name="Storm Gun", like="flame-lance", damage="lots")


def test_a_creature_is_a_biology_project_that_spends_mutagen_points_on_each_attempt(game):
    game.do("add_device", name="War Jaguar", mutagen=3, installation=False)
    game.do("give", side="muskovia", laboratory="biology")
    beast = game.one("invention").id
    assert game.unmet("muskovia", beast)["Resources"][0]["text"] == "You have 0 Mutagen Points: ask the GM."
    game.do("edit_nation", nation="muskovia", mutagen=4)
    game.order("muskovia", "begin", device=beast)
    assert (list(game.team("muskovia").staff), game.estate("muskovia").mutagen) == (["biology"], 1)
    game.to_the_roll(SUCCESS)
    assert game.all("stocked", "muskovia")[-1].title == "War Jaguar"
    assert "Resources" in game.unmet("muskovia", beast)
