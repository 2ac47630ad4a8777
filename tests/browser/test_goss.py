import json
import re

import pytest
from playwright.sync_api import expect

from app.rules.geometry.hexes import HexGrid
from app.web.rendering import templates
from tests.support.pages import button, choose, confirm, point_at_hex, token


@pytest.fixture
def table(server):
    return server.table("first-fire-mission")


def skip_to(table, phase):
    while table.gm.view()["turn"].get("phase") != phase:
        table.gm.do(table.gm.actions()[-1]["command"])


def test_a_whole_fire_mission_in_two_browsers(table, join):
    ada, ben = join(table, "Ada", role="gm"), join(table, "Ben", "axis")
    ada.get_by_label("View the table as").select_option("allied")
    expect(token(ada, "Reserve")).to_have_count(0)
    expect(token(ada, "I Gren").first).to_be_visible()
    point_at_hex(ada, "0604")
    card = ada.locator("#card")
    expect(ada.locator(".lamp.eye text")).to_have_text(["A Tank · Light", "2nd Bn · Medium", "1st Bn · Medium"])
    expect(card).to_contain_text("20 points: volleys of 8, 8, 4")

    ada.locator(".lamp.eye text", has_text="A Tank").click()
    expect(card).to_contain_text("A Light mission takes 2 guns at most.")
    ada.locator(".lamp.gun text", has_text="2nd FA").click()
    expect(card).to_contain_text("14 points: volleys of 8, 6")
    ada.locator(".lamp.gun text", has_text="2nd FA").click(force=True)
    expect(ada.locator("#notice")).to_contain_text("2 guns at most")
    card.get_by_role("button", name="1st Bn").click()
    card.get_by_role("button", name="2nd FA").and_(ada.locator("[data-set]")).click()
    expect(card).to_contain_text("volleys of 8, 8, 4")
    before = card.locator(".chances").inner_text()
    button(ada, "1", "#card").click()
    expect(card).to_contain_text("volleys of 8, 8, 8, 4")
    assert card.locator(".chances").inner_text() != before
    card.get_by_text("Use real dice").click()
    card.get_by_label("Real dice").fill("7 5 9 0 2")
    button(ben, "Fire missions").click()
    confirm(ada)

    expect(ben.locator(".missions")).to_contain_text("4 hits and 1 AS")
    expect(ben.locator(".missions")).not_to_contain_text("FA")
    ada.locator(".decision").get_by_label("1st FA").uncheck()
    ada.locator(".decision").get_by_label("3rd FA").check()
    button(ada, "Confirm").click()
    expect(token(ada, "3rd FA")).to_contain_text("AD")
    choose(ada, "End offensive artillery")
    expect(ada.locator("#prompt")).to_contain_text("Taking hits")

    expect(ben.locator("#prompt")).to_contain_text("4 hits on Sainte-Odile")
    ben.get_by_label(re.compile("Retreat to 0705")).check()
    button(ben, "Confirm").click()
    expect(ben.locator("#counters [data-hex='0705']")).to_contain_text("F1")
    expect(ben.locator(".missions")).to_contain_text("I Gren loses 1 step; Pionier is destroyed")
    expect(ada.locator("#counters [data-hex='0604']")).to_have_count(0)

    button(ada, "Fire missions").click()
    mission = ada.locator(".missions .entry")
    expect(mission).to_contain_text(re.compile("1 AmP spent.*Depleted: 3rd FA", re.DOTALL))
    expect(mission).not_to_contain_text("Pionier")
    mission.click()
    expect(ada.locator("#marks .arrow")).to_have_count(3)
    ada.get_by_label("Hex").select_option("0203")
    with ada.expect_download() as download:
        button(ada, "CSV").click()
    assert "8 8 8 4,7 5 9 0" in download.value.path().read_text("utf-8-sig")


@pytest.mark.parametrize("width", [1440, 390])
def test_modes_moves_and_an_assault_by_pointing(table, join, width):
    for side in ("allied", "axis"):
        table.gm.do({"type": "standing_orders", "side": side, "defensive_fire": "hold", "hits": "stand"})
    skip_to(table, "mode")
    ben = join(table, "Ben", "axis", viewport={"width": width, "height": 850})
    button(ben, "Fit").click()
    point_at_hex(ben, "0604")
    expect(ben.locator(".fan > g")).to_have_count(2)
    ben.locator("#card .chips", has_text="Whole stack").get_by_role("button", name="Prepared Assault").click()
    expect(token(ben, "I Gren").filter(has_text="PA").first).to_be_visible()
    ben.keyboard.press("Escape")
    choose(ben, "End mode determination")
    choose(ben, "End construction")

    expect(ben.locator("#prompt")).to_contain_text("Movement")
    point_at_hex(ben, "0803")
    expect(ben.locator("#card")).to_contain_text("Point at a lit hex")
    point_at_hex(ben, "0603")
    expect(ben.locator("#card")).to_contain_text("Move to 0603")
    expect(ben.locator("#preview .march")).to_be_attached()
    confirm(ben)
    expect(token(ben, "Reserve")).to_have_attribute("data-hex", "0603")
    button(ben, "Supply paths").click()
    expect(ben.locator("#overlay .route").first).to_be_attached()
    skip_to(table, "marking")

    expect(ben.locator("#prompt")).to_contain_text("Mark assaults")
    point_at_hex(ben, "0504")
    expect(ben.locator("#card")).to_contain_text("against 6")
    confirm(ben)
    expect(ben.locator(".thrust")).to_have_count(2)
    skip_to(table, "assault")
    choose(ben, "Assault")
    confirm(ben)
    expect(ben.locator(".entry.assault")).to_contain_text("Column")
    assert ben.evaluate("document.documentElement.scrollWidth") <= width


def test_on_returning_what_happened_since_is_on_the_map(table, join):
    ada = join(table, "Ada", "allied")
    choose(ada, "End offensive artillery")
    choose(ada, "End administration")
    expect(ada.locator("#prompt")).to_contain_text("Waiting for The Axis")
    skip_to(table, "movement")
    table.players["axis"].do({"type": "march", "units": [table.id_of("II Gren")], "to": "0506"})
    table.players["axis"].do({"type": "march", "units": [table.id_of("I Art")], "to": "0903"})
    ada.reload()
    expect(ada.locator(".recap li")).to_have_text(["II Gren moves to 0506."])
    expect(ada.locator("#news .arrow")).to_have_count(1)


def test_with_no_referee_a_rewind_is_asked_for_and_agreed_by_pointing(server, new_page):
    ada, ben = new_page(), new_page()
    ada.goto(server.host_link())
    button(ada, "Sign in").click()
    expect(ada.get_by_text("Your campaigns")).to_be_visible()
    ada.goto(server.url + server.campaign().path)
    button(ada, "First fire mission").click()
    ada.get_by_label("No referee").check()
    button(ada, "Set up this table").click()
    button(ada, "Play this side", "#roster-allied").click()
    button(ada, "Invite a player", "#roster-axis").click()
    button(ada, "For this computer only").click()
    ben.goto(ada.locator("#made-link").input_value())
    ben.get_by_label("Your name").fill("Ben")
    button(ben, "Join").click()
    ada.keyboard.press("Escape")
    button(ada, "To the table").click()
    expect(ada.get_by_label("View the table as")).to_have_count(0)

    choose(ada, "Naval fire")
    confirm(ada)
    button(ada, "Rewind").click()
    button(ada, "Rewind to here").first.click()
    button(ben, "Agree").click()
    expect(ada.locator(".entry.mission.struck")).to_be_visible()
    ben.on("dialog", lambda dialog: dialog.accept())
    ben.locator("#headcount").click()
    button(ben, "Resign").click()
    expect(ada.locator("#prompt")).to_contain_text("You win.")
    expect(token(ada, "KG HQ")).to_have_count(0)
    ada.get_by_label("View the table as").select_option("gm")
    expect(token(ada, "KG HQ")).to_be_visible()


@pytest.mark.parametrize(
    "layout",
    [
        {},
        {
            "top": "pointed",
            "staggered": "odd",
            "origin": "bottom right",
            "first_column": 31,
            "first_row": 0,
            "digits": 3,
        },
    ],
)
def test_the_browser_and_the_server_agree_on_where_hexes_are(server, new_page, layout):
    grid, page = HexGrid(columns=5, rows=4, **layout), new_page()
    attributes = json.dumps(templates.filters["attributes"](grid))
    svg = f"<div id=map><svg viewBox='0 0 {grid.size[0]} {grid.size[1]}' data-grid='{attributes}'></svg></div>"
    page.route("**/blank", lambda route: route.fulfill(body=svg, content_type="text/html"))
    page.goto(f"{server.url}/blank")
    first = min(grid.axial)
    found = page.evaluate(
        """async ([points, first]) => {
            const { hexAt, distance } = await import("/static/js/hexes.js");
            return points.map(([x, y]) => hexAt([x + 25, y - 25])).map((hex) => [hex, distance(first, hex)]);
        }""",
        [[grid.centre(at) for at in grid.axial], first],
    )
    assert found == [[at, grid.distance(first, at)] for at in grid.axial]


def test_coming_back_to_hits_shows_the_decision_the_news_and_the_stack_together(table, join):
    ben = join(table, "Ben", "axis")
    ben.get_by_text("Standing orders", exact=True).click()
    button(ben, "Pass").click()
    expect(button(ben, "Pass")).to_have_attribute("aria-pressed", "true")
    table.gm.do(table.gm.actions()[0]["command"] | {"faces": [7, 5, 9, 0]})
    table.gm.do(table.gm.actions()[-1]["command"])
    ben.reload()
    expect(ben.locator("#news text")).to_have_text("1")
    ben.locator(".recap li").click(trial=True)
    point_at_hex(ben, "0604")
    ben.locator("#card .unit").first.click(trial=True)
    button(ben, "Confirm").click(trial=True)
