"""A campaign with everything in it: what outsiders learn of it, and what is left of it after a move."""

import pytest

from tests.support.drafts import Draft, laid
from tests.support.keeping import counterpart, export, ids, imported, renamed
from tests.support.library import add, edit
from tests.support.maps import picture
from tests.support.skirmish import defence, invasion
from tests.support.visitor import Visitor

MARKUP = "<x-y a='\">"


def prepare(campaign):
    """What a GM does out of everyone's sight. Gives the paths of it."""
    gm, notes = campaign.gm, f"{campaign.path}/notes"
    edit(campaign, "traveller/checks", success=9)
    add(campaign, "goss/counters", name=f"Rangers {MARKUP}")
    draft = Draft.of(campaign, scenario="kawana-duel", name=f"Trap {MARKUP}")
    digest = laid(campaign, draft, picture())["picture"]
    saved = Draft.of(campaign, table=draft.id, stage="scenario")
    note = f"{notes}/" + gm.post(notes, {"title": f"Plan {MARKUP}", "text": MARKUP})["id"]
    gm.call("PUT", f"{note}/picture", files={"file": (f"{MARKUP}.png", picture(colour="red"))})
    return [draft.path, saved.path, note, f"{note}/picture", f"/pictures/{digest}"]


def recruit(table, side):
    kind = next(each["kind"] for each in table.gm.bot.get(f"{table.path}/hand")["catalogue"] if "marker" not in each)
    return {"kind": kind, "side": side}


def scheme(table, side):
    """What is done at a table for one side's eyes."""
    table.gm.do({"type": "add_units", "units": [recruit(table, side) | {"name": MARKUP, "arrives": 2}]})
    table.players[side].do({"type": "add_drawing", "shape": "arrow", "points": [[5, 5], [20, 20]]})
    table.players[side].say(MARKUP, to="side")


@pytest.mark.parametrize("scenario", ["kawana-ambush", "kawana-crucible", "first-fire-mission"])
def test_no_secret_deed_changes_what_the_other_side_is_sent(server, scenario):
    table = server.table(scenario)
    campaign, (theirs, ours) = table.campaign, table.players
    visitor, stranger = Visitor.playing(table, ours), server.campaign().gm
    pages = [f"{table.path}/replay", f"{table.path}/replay/step", f"{campaign.path}/thumbnails{table.path}"]
    calls = [f"{campaign.path}/{each}" for each in ("dashboard", "notes", "maps", "export", "tables")]
    calls += [f"{table.path}/replay", f"{table.path}/order-of-battle/example.csv"]
    bots = table.players[ours].bot, table.spectator.bot, stranger

    def seen():
        texts = [visitor.get(path).raise_for_status().text for path in (*pages, campaign.path)]
        return texts + [bot.request("GET", path).text for bot in bots for path in calls]

    # First, since The Crucible tells how many are hidden.
    table.gm.do({"type": "add_units", "units": [recruit(table, theirs) | {"name": "Lurker", "hidden": True}]})
    [lurker] = [key for key, unit in table.gm.view()["units"].items() if unit["name"] == "Lurker"]
    before, secrets = seen(), prepare(campaign)
    scheme(table, theirs)
    table.gm.do({"type": "edit_unit", "unit": lurker, "changes": {"name": f"Lurker {MARKUP}"}})
    assert seen() == before
    assert {bot.request("GET", path).status_code for bot in bots for path in secrets} == {404}
    assert {visitor.get(f"{campaign.path}/thumbnails{path}").status_code for path in secrets[:2]} == {404}

    table.gm.do({"type": "finish"})
    for bot in bots:
        assert "x-y" not in bot.request("GET", f"{table.path}/report").text
    gm = Visitor.invited(campaign, MARKUP, role="gm")
    last = table.gm.bot.get(f"{table.path}/replay")["last"]
    for path in (campaign.path, secrets[2], f"{secrets[2]}/edit", f"{table.path}/report", f"{pages[1]}?step={last}"):
        text = gm.get(path).raise_for_status().text
        assert "&lt;x-y" in text and "<x-y" not in text, path


def everything(campaign):
    gm = campaign.gm
    found = {each: gm.get(f"{campaign.path}/{each}") for each in ("library", "rules", "drafts", "maps", "notes")}
    found["encounters"] = gm.get(f"{campaign.path}/dashboard")["encounters"]
    for each in found["maps"]:
        each["id"] = gm.request("GET", f"/pictures/{each['picture']}").raise_for_status().content.hex()
    for each in found["notes"]:
        path = f"{campaign.path}/notes/{each['id']}/picture"
        each["id"] = gm.request("GET", path).raise_for_status().content.hex()
    for key in (each["id"] for each in found["encounters"]):
        found[key] = [gm.get(f"/tables/{key}{part}") for part in ("", "/log", "/terrain", "/rules")]
    return found


def test_all_of_it_survives_an_export(server):
    table = server.table("kawana-crucible")
    campaign = table.campaign
    realm = campaign.table("tragic-europe")
    realm.players["germania"].do(invasion(realm.gm.view()))
    realm.players["carpathia"].do(defence(realm.gm.view()))
    scheme(table, next(iter(table.players)))
    draft, saved, note, *_ = prepare(campaign)
    campaign.gm.call("PUT", f"{note}/readers", {"seats": [table.spectator.bot.seat]})
    before = everything(campaign)
    assert len(before["encounters"]) == 5

    copy, new = counterpart(table, imported(server, export(campaign)))
    new |= zip(ids(campaign, "drafts"), ids(copy.campaign, "drafts"), strict=True)
    assert everything(copy.campaign) == renamed(before, new)
    Draft(copy.campaign.gm, renamed(saved, new)).start()
    Draft(copy.campaign.gm, renamed(draft, new)).do({"type": "undo"})
