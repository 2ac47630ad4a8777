import json
import random

import pytest

from app.rules.games import scenarios
from tests.support.drafts import Draft, laid
from tests.support.keeping import members, roster_of, zipped
from tests.support.maps import picture, universal_vtt
from tests.support.random_player import moves
from tests.support.server import Chair

ONE_OF_EACH = {ruleset.id: scenario.id for ruleset, scenario in reversed(scenarios())}
PLACES = {
    "traveller": ([200, 200], [300, 200]),
    "crucible": ([40, 60], [90, 60]),
    "goss": ("0508", "0708"),
    "hawkmoon-skirmish": ([40, 60], [70, 60]),
}


@pytest.fixture
def campaign(server):
    return server.campaign()


def names(chair):
    return sorted(unit["name"] for unit in chair.view()["units"].values())


def share(draft):
    return draft.bot.request("GET", f"{draft.path}/scenario").content


def receive(campaign, file):
    return campaign.gm.request("POST", f"{campaign.path}/scenarios/import", files={"file": file})


@pytest.mark.parametrize("game", PLACES)
def test_a_blank_draft_says_what_it_lacks_and_then_plays(campaign, game):
    draft = Draft.of(campaign, ruleset=game)
    draft.add("blue", PLACES[game][0])
    refused = draft.bot.request("POST", f"{draft.path}/start")
    [lack] = draft.bot.get(f"{draft.path}/draft")["missing"]
    assert (refused.status_code, refused.json()["detail"], lack[:8]) == (409, lack, "Red has ")
    draft.add("red", PLACES[game][1])
    assert (draft.actions(), draft.view()["status"]) == ([], "playing")
    table = draft.start()
    played = [table.do(command) for _, command in moves(random.Random(1), [table], Chair.actions, 12)]
    assert len(played) == 12 or table.view()["status"] == "finished"


@pytest.mark.parametrize("late", ["blue", "red"])
@pytest.mark.parametrize("game", PLACES)
def test_a_side_can_be_all_reinforcements_if_the_other_is_there(campaign, game, late):
    draft, places = Draft.of(campaign, ruleset=game), dict(zip(("blue", "red"), PLACES[game], strict=True))
    draft.add(late, places.pop(late), arrives=2, name="Latecomer")
    assert len(draft.bot.get(f"{draft.path}/draft")["missing"]) == 2
    draft.add(*places.popitem())
    table = draft.start()
    for _ in range(60):
        if not table.view()["arrivals"]:
            break
        waiting = table.bot.get(f"{table.path}/hand")["waiting"]
        table.do({"type": "stand_in", "side": min(waiting)} if waiting else table.actions()[0]["command"])
    assert (table.view()["status"], "Latecomer" in names(table)) == ("playing", True)


def test_no_reinforcement_is_lost_to_a_shorter_game(campaign):
    draft = Draft.of(campaign, scenario="first-fire-mission")
    draft.add("axis", "0903", name="Relief", arrives=2)
    assert "would never arrive" in draft.refusal(type="set_terms", changes={"turns": 1})


def test_an_unarmed_side_is_not_ready_since_it_would_lose_at_once(campaign):
    draft = Draft.of(campaign, ruleset="traveller")
    draft.add("blue", [200, 200], "driver")
    draft.add("red", [300, 200])
    assert draft.bot.get(f"{draft.path}/draft")["missing"] == ["Blue has nobody on the map who is armed and can fight."]


def test_a_saved_skirmish_keeps_its_terms_and_a_gate_is_the_defenders(campaign):
    draft = Draft.of(campaign, ruleset="hawkmoon-skirmish")
    draft.paint("gate", [50, 50], [50, 56])
    draft.do({"type": "set_terms", "changes": {"attacker": "blue", "unplayed": "red"}})
    saved = Draft.of(campaign, table=draft.id, stage="scenario")
    assert saved.bot.get(f"{saved.path}/hand")["terms"] == draft.bot.get(f"{draft.path}/hand")["terms"]
    assert [gate["side"] for gate in saved.view()["gates"].values()] == ["red"]


def test_the_size_of_a_universal_vtt_square_is_a_house_rule(campaign):
    campaign.gm.call("PATCH", f"{campaign.path}/rules/traveller/movement", {"value": {"square": 10}})
    draft = Draft.of(campaign, ruleset="traveller")
    laid(campaign, draft, universal_vtt())
    assert draft.terrain()["width"] == 100


def test_in_the_crucible_the_roster_joins_a_side_that_has_a_tu(campaign):
    roster, draft = roster_of(campaign), Draft.of(campaign, ruleset="crucible", options={"crews": True})
    roster.do({"type": "save_character", "name": "Mara"})
    loan = {"borrow": {"blue": list(roster.view()["crew"])}}
    draft.add("red", [90, 60])
    assert "Blue has no TU on the table" in draft.bot.request("POST", f"{draft.path}/start", loan).text
    draft.add("blue", [40, 60])
    assert "Mara's team" in names(draft.start(**loan))


def test_the_roster_lends_as_a_draft_starts_or_nothing_changes(campaign):
    roster, draft = roster_of(campaign), Draft.of(campaign, ruleset="traveller")
    roster.do({"type": "save_character", "name": "Mara", "weapons": ["pistol"]})
    [mara] = roster.view()["crew"]
    loan = {"borrow": {"blue": [mara]}}
    assert "Red has nobody" in draft.bot.request("POST", f"{draft.path}/start", loan).text
    draft.add("red", [300, 200])
    assert "with a referee" in draft.bot.request("POST", f"{draft.path}/start", loan | {"refereed": False}).text
    second = Draft.of(campaign, table=draft.id)
    table = draft.start(**loan)
    assert (table.view()["crew"][mara]["side"], roster.view()["crew"][mara]["lent"]) == ("blue", True)
    assert "in an encounter already" in second.bot.request("POST", f"{second.path}/start", loan).text
    table.do({"type": "finish"})
    table.do({"type": "settle"})
    assert mara in second.start(**loan).view()["crew"]


@pytest.mark.parametrize("scenario", ONE_OF_EACH.values())
def test_a_scenario_shared_with_another_campaign_starts_as_the_shipped_one_does(server, campaign, scenario):
    other = server.campaign()
    saved = Draft(other.gm, "/tables/" + receive(other, share(Draft.of(campaign, scenario=scenario))).json()["id"])
    built = saved.start()
    shipped = Chair(other.gm, "/tables/" + other.gm.post(f"{other.path}/tables", {"scenario": scenario})["id"])
    assert names(built) == names(shipped)
    assert {each["group"] for each in built.actions()} == {each["group"] for each in shipped.actions()}
    assert built.log()[0]["text"] == shipped.log()[0]["text"]
    assert [each["stage"] for each in other.gm.get(f"{other.path}/drafts")] == ["scenario"]


def test_starting_leaves_the_building_behind_and_keeps_the_players(table):
    draft, player = Draft.of(table.campaign, table=table.path.split("/")[-1]), table.players["nationals"].bot
    draft.add("slammers", [100, 100], name="Secret reserve", hidden=True, arrives=3)
    draft.bot.call("PATCH", f"{draft.path}/draft", {"name": "Second day", "briefing": "Hold on."})
    listed = [player.get(f"{table.campaign.path}/{what}") for what in ("tables", "dashboard", "bin")]
    assert draft.id not in json.dumps(listed)
    assert table.gm.bot.request("POST", f"{table.campaign.path}/invites", {"table": draft.id}).status_code == 409
    old_ids = {*draft.view()["units"], *table.gm.view()["units"]}

    started = draft.start()
    assert [(each["title"], each["text"]) for each in started.log()] == [("Second day", "Hold on.")]
    assert old_ids.isdisjoint(started.view()["units"])
    assert "draft" not in started.view()
    assert Chair(player, started.path).actions()
    assert "Secret" not in json.dumps(Chair(player, started.path).view())
    assert draft.bot.request("POST", f"{draft.path}/start").status_code == 404


def test_nothing_is_played_on_a_draft_and_nothing_painted_in_play(table):
    draft = Draft.of(table.campaign, scenario="kawana-duel")
    for command in ({"type": "roll_initiative"}, {"type": "finish"}, {"type": "borrow", "assets": ["x"], "side": "x"}):
        assert "start" in draft.refusal(**command).lower()
    assert "done on a draft" in Draft(table.gm.bot, table.path).refusal(type="erase", points=None)


def test_a_copy_is_of_the_table_as_it_began_or_as_it_stands(table):
    source = table.path.split("/")[-1]
    table.gm.do({"type": "remove_unit", "unit": table.id_of("Command car")})
    assert "Command car" in names(Draft.of(table.campaign, table=source))
    assert "Command car" not in names(Draft.of(table.campaign, table=source, moment="now"))


def test_a_game_with_no_referee_is_copied_only_once_it_is_finished(campaign):
    table = campaign.table(refereed=False)
    source = {"table": table.path.split("/")[-1]}
    refused = campaign.gm.request("POST", f"{campaign.path}/drafts", source)
    assert (refused.status_code, "no referee" in refused.text) == (403, True)
    table.players["slammers"].do({"type": "resign"})
    assert Draft.of(campaign, **source).start().view()["status"] == "playing"


def test_another_campaigns_table_cannot_be_copied(table, campaign):
    assert campaign.gm.request("POST", f"{campaign.path}/drafts", {"table": table.path[8:]}).status_code == 404


def test_undo_goes_back_a_change_at_a_time_through_map_and_forces(campaign):
    draft = Draft.of(campaign, ruleset="goss")
    steps = [(draft.terrain(), names(draft))]
    for change in (
        lambda: draft.paint("woods", "0101"),
        lambda: draft.add("red", "0202"),
        lambda: draft.paint("sea", "0101"),
    ):
        change()
        draft.say("Talk is no change.")
        steps.append((draft.terrain(), names(draft)))
    for before in reversed(steps[:-1]):
        draft.do({"type": "undo"})
        assert (draft.terrain(), names(draft)) == before
    assert draft.refusal(type="undo") == "There is nothing to undo."


def test_a_shared_file_has_the_map_and_nobodys_seat(server, campaign):
    draft, owner = Draft.of(campaign, scenario="kawana-duel"), campaign.seat("Ada").seat
    digest = laid(campaign, draft, picture())["picture"]
    draft.add("slammers", [9, 9], owner=owner)
    draft.add("slammers", [9, 9], owner=owner, arrives=2)
    file, other = share(draft), server.campaign()
    assert owner.encode() not in members(file)["scenario.json"]
    assert other.gm.request("GET", f"/pictures/{digest}").status_code == 404
    assert other.gm.get(f"/tables/{receive(other, file).json()['id']}/terrain") == draft.terrain()
    assert other.gm.request("GET", f"/pictures/{digest}").status_code == 200


def test_a_file_that_is_not_a_whole_scenario_changes_nothing(server, campaign):
    draft, other = Draft.of(campaign, scenario="first-fire-mission"), server.campaign()
    laid(campaign, draft, picture())
    files = members(whole := share(draft))
    [picture_name], good = (name for name in files if name != "scenario.json"), json.loads(files["scenario.json"])

    def edited(**changes):
        return zipped(files | {"scenario.json": json.dumps(good | changes)})

    def without(kind):
        return edited(entities={key: each for key, each in good["entities"].items() if each[0] != kind})

    vast = good["terrain"] | {"grid": good["terrain"]["grid"] | {"columns": 10**9}}
    cases = [
        (picture(), "not a Sandtable scenario"),
        (whole[:-40], "cut short"),
        (edited(version=99), "newer Sandtable"),
        (edited(ruleset="chess"), "a game of chess"),
        (edited(terrain=vast), "damaged"),
        (edited(map=None), "damaged"),
        (without("staff"), "damaged"),
        (without("side"), "damaged"),
        (zipped(files | {picture_name: picture(kind="WEBP", colour="red")}), "damaged"),
    ]
    for file, words in cases:
        answer = receive(other, file)
        assert (answer.status_code, words in answer.text) == (422, True), answer.text
    assert other.gm.get(f"{other.path}/drafts") == other.gm.get(f"{other.path}/maps") == []
