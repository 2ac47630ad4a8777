import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from app.rules.geometry.hexes import HexGrid
from tests.support.drafts import Draft
from tests.support.maps import hex_centre, hex_sheet, universal_vtt
from tests.support.pages import _on_screen, button, choose, confirm, point_at_hex, token
from tests.support.server import Server

GRID = HexGrid(columns=14, rows=10)
ORDER = b"Name;Type;Side;Hex\r\n1st Rifles;Rifle battalion;Blue;305\r\nGarrison;Grenadier battalion;Red;1006\r\n"


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def signed_in(server, page):
    page.on("dialog", lambda question: question.accept())
    page.goto(server.host_link())
    button(page, "Sign in").click()
    expect(page.get_by_text("Your campaigns")).to_be_visible()
    return page


def paint(page, brush, *hexes):
    button(page, brush, ".brushes").click()
    page.mouse.move(*_on_screen(page, *GRID.centre(hexes[0])))
    page.mouse.down()
    for at in hexes[1:]:
        page.mouse.move(*_on_screen(page, *GRID.centre(at)), steps=2)
    with page.expect_response("**/map"):
        page.mouse.up()


def on_picture(page, size, column, row):
    box, (x, y) = page.locator("#picture").bounding_box(), hex_centre(column, row)
    return box["x"] + x / size[0] * box["width"], box["y"] + y / size[1] * box["height"]


def assert_aligned(page, size):
    for column, row in ((0, 0), (5, 8), (13, 9)):
        there = _on_screen(page, *GRID.centre(GRID.label(column + 1, row + 1)))
        assert there == pytest.approx(on_picture(page, size, column, row), abs=2)


def test_a_hex_encounter_is_built_played_rewound_ended_and_taken_to_an_empty_server(server, new_page, database_url):
    campaign, gm = server.campaign("Autumn war"), signed_in(server, new_page())
    sheet = hex_sheet()
    size = Image.open(io.BytesIO(sheet)).size
    gm.goto(server.url + campaign.path)
    gm.get_by_role("link", name="Build an encounter").first.click()
    button(gm, "GOSS").click()
    gm.wait_for_url("**/map")
    gm.locator("[type=file]").set_input_files(file("valley.png", sheet))
    expect(gm.locator("#prompt")).to_contain_text("top left hex")
    for place in ((0, 0), (1, 0), (13, 9)):
        gm.mouse.click(*on_picture(gm, size, *place))
    before = on_picture(gm, size, 13, 9)
    button(gm, "Save the grid").click()
    expect(gm.locator("#grid-form [name=columns]")).to_have_value("14")
    expect(gm.locator("#labels text").first).to_be_attached()
    assert on_picture(gm, size, 13, 9) == pytest.approx(before, abs=1)
    assert_aligned(gm, size)

    paint(gm, "Forest", "0404", "0406")
    paint(gm, "Main road", "0305", "0309")
    paint(gm, "River", "0701", "0810")
    paint(gm, "Sea", "0101")
    with gm.expect_response("**/map"):
        button(gm, "Undo").click()
    gm.get_by_role("link", name="Next: the forces").click()
    button(gm, "Start or save…").click()
    expect(gm.locator("#dialog")).to_contain_text("Blue has no combat unit on the map.")
    button(gm, "Close").click()
    button(gm, "Import an order of battle").click()
    gm.locator("#dialog [type=file]").set_input_files(file("order.csv", ORDER))
    gm.locator("#add-order").click()
    expect(token(gm, "Garrison")).to_have_attribute("data-hex", "1006")
    button(gm, "Close").click()
    button(gm, "Start or save…").click()
    gm.locator("#dialog").get_by_label("Name").fill("The valley")
    button(gm, "Start").click()
    button(gm, "To the table").click()

    table = Draft(campaign.gm, gm.url.removeprefix(server.url))
    terrain = table.terrain()
    assert terrain["terrain"] == dict.fromkeys(("0404", "0405", "0406"), "forest")
    assert terrain["roads"] == [{"kind": "main", "hexes": ["0305", "0306", "0307", "0308", "0309"]}]
    assert len(terrain["waters"][0]["hexsides"]) >= 18
    while table.view()["turn"]["phase"] != "movement":
        table.do(table.actions()[-1]["command"])
    expect(gm.locator("#prompt")).to_contain_text("Movement")
    button(gm, "Fit").click()
    point_at_hex(gm, "0305")
    expect(gm.locator("#card")).to_contain_text("Point at a lit hex")
    point_at_hex(gm, "0309")
    expect(gm.locator("#card")).to_contain_text("Move to 0309")
    confirm(gm)
    expect(token(gm, "1st Rifles")).to_have_attribute("data-hex", "0309")
    choose(gm, "End movement")
    button(gm, "Rewind").click()
    button(gm, "Rewind to here").first.click()
    expect(token(gm, "1st Rifles")).to_have_attribute("data-hex", "0305")
    button(gm, "GM").click()
    button(gm, "Terms").click()
    button(gm, "Victory: Red").click()
    expect(gm.locator("#prompt")).to_contain_text("Game over.")
    log = gm.locator("#log").text_content()

    gm.goto(server.url + campaign.path)
    button(gm, "Export").click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download").click()
    with Server(database_url=database_url) as empty:
        host = signed_in(empty, new_page())
        host.locator("[type=file]").set_input_files(download.value.path())
        with host.expect_response("**/pictures/*") as picture:
            host.get_by_role("link", name="The valley", exact=True).click()
        assert picture.value.status == 200
        expect(host.locator("#prompt")).to_contain_text("Victory: Red")
        expect(token(host, "1st Rifles")).to_have_attribute("data-hex", "0305")
        assert host.locator("#log").text_content().split() == log.split()
        assert_aligned(host, size)


def test_on_a_phone_one_finger_paints_and_two_move_the_map(server, new_page):
    draft = Draft.of(server.campaign(), ruleset="traveller")
    gm = signed_in(server, new_page(viewport={"width": 390, "height": 844}, has_touch=True))
    gm.goto(f"{server.url}{draft.path}/map")
    gm.locator("[type=file]").set_input_files(file("tower.dd2vtt", universal_vtt()))
    expect(gm.get_by_label("Width")).to_have_value("15")
    screen = gm.context.new_cdp_session(gm)

    def touch(*steps):
        """Each step is where every finger is."""
        steps = [[dict(zip("xy", _on_screen(gm, *finger), strict=True)) for finger in step] for step in steps]
        for place, fingers in enumerate(steps):
            screen.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if place else "touchStart", "touchPoints": fingers}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    button(gm, "Building").tap()
    touch([(9, 3)], [(11, 5)], [(13, 8)])
    expect(gm.locator(".building")).to_have_count(1)
    width = gm.locator("#ground").bounding_box()["width"]
    touch([(6, 9), (9, 9)], [(5, 9), (10, 9)], [(4, 9), (11, 9)], [(3, 9), (12, 9)])
    gm.wait_for_function(f"() => document.querySelector('#ground').getBoundingClientRect().width > {width * 1.1}")
    [building] = [each for each in draft.terrain()["features"] if each["kind"] == "building"]
    assert building["points"][2] == pytest.approx([13, 8], abs=0.2)
    button(gm, "Erase").tap()
    touch([(10, 7)])
    expect(gm.locator(".building")).to_have_count(0)
