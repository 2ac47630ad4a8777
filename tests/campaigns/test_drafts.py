import json
import random

import pytest

from app.rules.games import scenarios
from tests.support.drafts import Draft, laid
from tests.support.keeping import members, zipped
from tests.support.maps import picture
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
        assert "Start" in draft.refusal(**command)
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
