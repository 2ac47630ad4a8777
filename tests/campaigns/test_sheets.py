import csv
import io
import json
from itertools import islice
from random import Random

import pytest

from tests.support.actors import BLOCK, BLOCK_SKILLS, crawler, sentry
from tests.support.keeping import roster_of
from tests.support.random_player import moves
from tests.support.server import Chair


@pytest.fixture
def campaign(server):
    return server.campaign()


def send(campaign, *files, bot=None, key=None, params=None, **fields):
    parts = [("file", (f"sheet{n}", each.encode() if isinstance(each, str) else each)) for n, each in enumerate(files)]
    path = f"{campaign.path}/characters/import"
    return (bot or campaign.gm).request("POST", path, key=key, files=parts, data=fields, params=params)


def names(chair):
    return sorted(each["name"] for part in ("crew", "vehicles") for each in chair.view()[part].values())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_in_any_editors_encoding(campaign, encoding):
    [mara] = send(campaign, BLOCK.replace("Mara", "Zoë").replace("-", "–").encode(encoding)).json()["characters"]
    assert (mara["name"], mara["upp"], mara["skills"]) == ("Zoë Quill", "8B6A97", BLOCK_SKILLS)
    [sheet] = [each["sheet"] for each in roster_of(campaign).view()["crew"].values()]
    assert sheet["skills"] == BLOCK_SKILLS


def test_utf8_is_not_taken_for_something_likelier(campaign):
    text = BLOCK.replace("Age 34", "Age 34\t苟处粗喘") + "Admin-1, Advocate-1, Bribery-1, Carousing-3, Liaison-2"
    assert "苟处粗喘" in send(campaign, text).json()["characters"][0]["about"]


def test_one_bad_row_or_a_preview_changes_nothing(campaign):
    answer = send(campaign, BLOCK, json.dumps(sentry()), "Ben 777777\nRecon-11")
    assert answer.status_code == 422
    assert "sheet2, line 2: A level" in answer.json()["detail"]
    assert [len(row["errors"]) for row in answer.json()["characters"]] == [0, 0, 1]
    assert send(campaign, BLOCK, params={"preview": True}).json()["characters"][0]["upp"] == "8B6A97"
    assert "not text" in send(campaign, b"\x89PNG\r\n\x1a\n" + bytes(range(256))).json()["detail"]
    assert [send(campaign, *files).status_code for files in ((), ("",), (b"a" * 11_000_000,))] == [422, 422, 413]
    assert send(campaign, BLOCK, bot=campaign.seat("Ada")).status_code == 403
    assert names(roster_of(campaign)) == []


def test_hidden_sheets_stay_out_of_a_players_view_log_and_spreadsheet_and_a_repeat_adds_none(campaign):
    player, roster = campaign.seat("Ada"), roster_of(campaign)
    assert [send(campaign, text=BLOCK, npc="true", key="once").status_code for _ in range(2)] == [200, 200]
    assert names(roster) == ["Mara Quill"]
    seen = Chair(player, roster.path)
    assert "Mara" not in str([seen.view(), seen.log(), player.request("GET", f"{campaign.path}/roster.csv").text])


def test_imported_sheets_go_to_a_fight(table):
    campaign, roster = table.campaign, roster_of(table.campaign)
    assert send(campaign, json.dumps([sentry(), crawler()]), BLOCK, like="gladius").status_code == 200
    [machine], crew = roster.view()["vehicles"], list(roster.view()["crew"])
    roster.do({"type": "assign_post", "crew": crew[1], "unit": machine, "post": ["gunner"]})
    table.gm.do({"type": "borrow", "assets": [machine, *crew], "side": "slammers"})
    for player, command in islice(moves(Random(3), list(table.players.values()), Chair.actions), 40):
        player.do(command)
    assert {machine, *crew} <= {each["id"] for each in table.gm.bot.get(f"{table.path}/settlement")}


def test_the_roster_as_csv_runs_no_formula_and_imports_again(server, campaign):
    send(campaign, BLOCK, json.dumps(crawler(9, 18)))
    notes = '@SUM(A1), "quoted"\nand a second line'
    roster_of(campaign).do({"type": "save_character", "name": "=1+1", "notes": notes, "credits": -5, "gear": ["+1"]})
    file = campaign.gm.request("GET", f"{campaign.path}/roster.csv").content
    first, mara, machine = csv.DictReader(io.StringIO(file.decode("utf-8-sig")))
    assert (first["Name"], first["Notes"], first["Gear"], first["Credits"]) == ("'=1+1", f"'{notes}", "'+1", "-5")
    assert (mara["DEX"], machine["Hull"]) == ("11", "9")

    def sheets(campaign):
        return {each["name"]: each["sheet"] for each in roster_of(campaign).view()["crew"].values()}

    assert "Skipped" in send(other := server.campaign(), file).json()["notes"][0]["detail"]
    assert sheets(other) == sheets(campaign)
