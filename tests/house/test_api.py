import json

from tests.support.keeping import counterpart, export, imported, members, roster_of, upload, zipped
from tests.support.library import add, edit
from tests.support.server import Chair

APPLY = {"type": "apply_rules"}


def rules(chair):
    return chair.bot.get(f"{chair.path}/rules")


def about(chair):
    return chair.bot.get(f"{chair.path}/house-rules")


def test_new_tables_get_the_rules_and_a_running_one_keeps_its_own(table):
    campaign = table.campaign
    saved = edit(campaign, "traveller/checks", success=9)
    assert (saved["value"]["success"], saved["shipped"]["success"], saved["marks"]["success"]) == (9, 8, "edited")
    edit(campaign, "traveller/options", effect_adds_damage=True)
    key = add(campaign, "traveller/vehicles", "ursa", name="Ursa II", hull=60)["key"]

    hybrid, duel = campaign.table("kawana-hybrid"), campaign.table(options={"effect_adds_damage": False})
    for tables in (rules(hybrid.gm)["traveller"], rules(duel.gm), rules(roster_of(campaign))):
        assert (tables["success"], tables["library"]["vehicles"][key]["hull"]) == (9, 60)
    assert [rules(each)["options"]["effect_adds_damage"] for each in (roster_of(campaign), duel.gm)] == [True, False]
    assert rules(table.gm)["success"] == 8
    behind = campaign.gm.get(f"{campaign.path}/rules")["behind"][0]
    assert (behind["id"], behind["changes"]) == (table.path.split("/")[-1], 3)
    assert rules(table.gm.bot.server.table().gm)["success"] == 8


def test_applying_is_previewed_logged_and_undone_by_a_rewind(table):
    player, start = table.players["slammers"], table.gm.log()[-1]["id"]
    assert table.gm.attempt(APPLY).status_code == 409
    edit(table.campaign, "traveller/checks", success=12)
    add(table.campaign, "traveller/vehicles", "ursa", name="Surprise")
    pending = about(table.gm)["pending"]
    assert [(each.get("before"), each["after"][:5]) for each in pending["changes"]] == [("8", "12"), (None, "Speed")]
    assert about(player) == {"options": pending["options"], "house_rules": []}
    assert player.attempt(APPLY).status_code == 403

    edit(table.campaign, "traveller/checks", success=11)
    assert "changed since" in table.gm.attempt(APPLY | {"rules": pending["rules"]}).json()["detail"]
    with player.stream() as stream:
        table.gm.do(APPLY | {"rules": about(table.gm)["pending"]["rules"]})
        [update] = stream.drain()
    assert "A check succeeds on: 8 → 11" in update["log"][0]["text"]
    assert update["patch"] == {"revised": {"times": 1}}
    assert "Surprise" not in json.dumps([update, about(player)])
    assert rules(player)["success"] == 11
    table.gm.do({"type": "rewind", "entry": start})
    assert rules(player)["success"] == 8


def test_a_draft_gets_the_library_and_can_be_brought_up_to_date(server):
    campaign = server.campaign()
    first = add(campaign, "goss/counters", name="Rangers")["key"]
    draft = Chair(campaign.gm, "/tables/" + campaign.gm.post(f"{campaign.path}/drafts", {"ruleset": "goss"})["id"])
    second = add(campaign, "goss/counters", name="Commandos", attack=7)["key"]
    assert {first, second} & rules(draft)["counters"].keys() == {first}
    draft.do(APPLY)
    draft.do({"type": "add_units", "units": [{"kind": second, "side": "blue", "position": "0303"}]})
    assert [(each["name"], each["attack"]) for each in draft.view()["units"].values()] == [("Commandos", 7)]


def test_nobody_applies_changes_without_a_referee_and_both_sides_can_read_them(server):
    campaign = server.campaign()
    add(campaign, "crucible/cards", "m2a1", name="Supertank")
    path = (
        "/tables/" + campaign.gm.post(f"{campaign.path}/tables", {"scenario": "rolling-hot", "refereed": False})["id"]
    )
    edit(campaign, "crucible/damage", blast=30)
    assert campaign.gm.request("POST", f"{path}/commands", APPLY).status_code == 403
    assert campaign.gm.get(f"{campaign.path}/rules")["behind"] == []
    [change] = campaign.seat("Opponent").get(f"{path}/house-rules")["house_rules"]
    assert change["what"].endswith("Supertank")


def test_a_refusal_lists_each_place_and_saves_nothing(server):
    campaign = server.campaign()
    path, rows = f"{campaign.path}/rules/goss/results", [{"up_to": 9, "hits": 0, "shifts": 0}] * 2
    answer = campaign.gm.request("PATCH", path, {"value": {"results": rows, "most_shifts": 3}})
    assert answer.status_code == 422
    assert [each["path"] for each in answer.json()["errors"]] == ["goss.fire.results.1.up_to"] * 2
    assert "edited" not in campaign.gm.get(path)["marks"].values()


def test_an_entry_is_made_edited_and_deleted_and_a_shipped_one_restored(server):
    campaign = server.campaign()
    shelf = f"{campaign.path}/library/realm/nations"
    made = add(campaign, "realm/nations", name="Ruritania", description="Wooded MOUNTAINS, rich in iron.")
    assert made["value"]["deposits"] == {"forest": 1, "mountains": 1, "iron": 1}
    for key in (made["key"], "france"):
        assert campaign.gm.call("PATCH", f"{shelf}/{key}", {"value": {"size": 1}})["value"]["size"] == 1
        campaign.gm.call("DELETE", f"{shelf}/{key}")
    assert campaign.gm.request("GET", f"{shelf}/{made['key']}").status_code == 404
    assert campaign.gm.get(f"{shelf}/france")["value"]["size"] == 3
    assert campaign.gm.request("DELETE", f"{shelf}/france").status_code == 409


def test_the_roster_lends_nobody_to_a_table_whose_rules_lack_their_armour(table):
    campaign = table.campaign
    armours = campaign.gm.get(f"{campaign.path}/rules/traveller/wounds")["value"]["armours"]
    edit(campaign, "traveller/wounds", armours=armours | {"Reflec": 2})
    roster = roster_of(campaign)
    roster.do({"type": "save_character", "name": "Mara", "armour": "Reflec"})
    borrow = {"type": "borrow", "side": "slammers", "assets": list(roster.view()["crew"])}
    assert "Mara wears Reflec" in table.gm.attempt(borrow).json()["detail"]
    table.gm.do(APPLY)
    table.gm.do(borrow)


def test_house_rules_travel_with_the_campaign(server, table):
    edit(table.campaign, "traveller/checks", success=9)
    table.gm.do(APPLY)
    add(table.campaign, "goss/counters", name="Rangers")
    file = export(table.campaign)
    copy, _ = counterpart(table, imported(server, file))
    assert rules(copy.gm)["success"] == 9
    assert copy.campaign.gm.get(f"{copy.campaign.path}/library") == table.gm.bot.get(f"{table.campaign.path}/library")

    files = members(file)
    manifest = json.loads(files["campaign.json"])
    manifest["house_rules"]["traveller.success"]["value"] = "eight"
    answer = upload(server, zipped(files | {"campaign.json": json.dumps(manifest)}))
    assert (answer.status_code, "A check succeeds on" in answer.json()["detail"]) == (422, True)
