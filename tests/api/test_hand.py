import pytest


@pytest.fixture
def table(server):
    return server.table("first-fire-mission")


def test_a_bot_reads_what_can_be_changed_and_changes_it(table):
    gm, path = table.gm, f"{table.path}/hand"
    hand = gm.bot.get(path)
    gm.do({"type": "add_units", "units": [{"kind": hand["catalogue"][0]["kind"], "side": "axis", "name": "Relief"}]})
    [piece] = gm.bot.get(f"{path}/pieces", q="RELIEF")
    dials = {dial["key"]: dial for dial in gm.bot.get(f"{path}/pieces/{piece['id']}")["dials"]}
    assert (dials["steps"]["value"], dials["steps"]["most"]) == (3, 9)
    gm.do({"type": "edit_unit", "unit": piece["id"], "changes": {"steps": 1}})
    assert gm.view()["units"][piece["id"]]["steps"] == 1
    gm.do({"type": "stand_in", "side": "allied", "command": hand["waiting"]["allied"][0]["command"]})
    stale = gm.attempt({"type": "stand_in", "side": "allied", "command": hand["waiting"]["allied"][0]["command"]})
    assert stale.status_code == 409


def test_only_a_referee_can_read_it(server, table):
    unit = next(iter(table.gm.view()["units"]))
    unrefereed = server.table("first-fire-mission", refereed=False)
    for chair, at in ((table.players["axis"], table), (table.spectator, table), (unrefereed.gm, unrefereed)):
        for path in ("", "/pieces", f"/pieces/{unit}", "/pieces/nothing"):
            assert chair.bot.request("GET", f"{at.path}/hand{path}").status_code == 403
