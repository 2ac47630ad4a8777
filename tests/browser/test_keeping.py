import json

import pytest
from playwright.sync_api import expect

from tests.support.actors import BLOCK, crawler, sentry
from tests.support.pages import button
from tests.support.visitor import Visitor


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


@pytest.fixture
def host(server, new_page):
    page = new_page()
    page.on("dialog", lambda question: question.accept())
    page.goto(server.host_link())
    button(page, "Sign in").click()
    expect(page.get_by_text("Your campaigns")).to_be_visible()
    return page


def test_a_campaign_is_exported_deleted_imported_and_its_player_invited_back(server, host, new_page, join):
    table = server.campaign("Kept safe").table()
    table.campaign.table(refereed=False, name="Grudge match").players["slammers"].say("Hello")
    ada = join(table, "Ada", "slammers")
    table.gm.say("For Ada alone", table.gm.bot.get(f"{table.campaign.path}/seats")[-1]["id"])
    host.goto(server.url + table.campaign.path)
    button(host, "Export").click()
    expect(host.locator("#dialog")).to_contain_text("Left out: Grudge match")
    with host.expect_download() as download:
        host.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename.startswith("Kept-safe-")
    exported = download.value.path().read_bytes()
    button(host, "Close").click()

    host.get_by_label("More for The Kawana duel").click()
    button(host, "Delete").click()
    expect(ada.get_by_text("the table has been deleted")).to_be_visible()
    button(host, "Bring back").click()
    expect(host.locator("#bin")).to_have_count(0)
    button(host, "Delete campaign").click()
    expect(host.locator("#notice")).to_contain_text("Grudge match has no referee")

    host.goto(server.url)
    host.locator("[type=file]").set_input_files(file("cut.sandtable", exported[:-50]))
    expect(host.locator("[data-upload] .warning")).to_contain_text("cut short")
    host.locator("[type=file]").set_input_files(file("whole.sandtable", exported))
    expect(host.locator("[data-upload] .warning")).to_contain_text("Imported without Grudge match")
    host.get_by_role("link", name="Open the campaign").click()
    host.locator(".row", has_text="Ada").get_by_role("button", name="Invite back").click()
    button(host, "For this computer only").click()
    back = new_page()
    back.goto(host.locator("#made-link").input_value())
    button(back, "Take the seat").click()
    back.locator("#tables a").click()
    expect(back.locator("#log")).to_contain_text("For Ada alone")

    button(host, "Close").click()
    button(host, "Delete campaign").click()
    host.locator("#bin .row", has_text="Kept safe").get_by_role("button", name="Delete for good").click()
    expect(host.locator("#bin .row", has_text="Kept safe")).to_have_count(0)


def test_sheets_are_previewed_put_right_and_imported(server, new_page):
    campaign, page = server.campaign(), new_page()
    session = Visitor.invited(campaign, "Gwen", role="gm").cookies["sandtable"]
    page.context.add_cookies([{"name": "sandtable", "value": session, "url": server.url}])
    page.goto(server.url + campaign.path)
    button(page, "Between fights").click()
    button(page, "Import or export").click()
    preview = page.locator("#import-preview")
    page.get_by_label("Paste one").fill(BLOCK + "<b>Ben</b> 777777\nRecon-11")
    expect(preview.locator(".row").first).to_contain_text("<b>Ben</b>")
    expect(preview.locator(".warning")).to_contain_text("Line 6. A level is from 0 to 9")
    expect(page.locator("#import-all")).to_be_disabled()
    page.get_by_label("Paste one").fill(BLOCK)
    actors = [file(f"{each['name']}.json", json.dumps(each).encode()) for each in (sentry(), crawler())]
    page.locator("[type=file]").set_input_files(actors)
    expect(preview.locator(".warning")).to_contain_text("gives no Hull or armour")
    page.get_by_label("Missing figures").select_option(label="TR64A light tank")
    expect(page.get_by_label("Front")).to_have_attribute("placeholder", "140")
    page.get_by_label("Hull").fill("17")
    expect(page.get_by_label("Hull")).to_have_attribute("placeholder", "17")
    expect(page.locator("#pieces article")).to_have_count(0)
    button(page, "Import all 3").click()
    expect(page.locator("#dialog")).to_be_hidden()
    expect(page.locator("#pieces article", has_text="Crawler")).to_contain_text("Front 140/140")
    expect(page.locator("#pieces article", has_text="Sentry")).to_contain_text("Melee Combat 2")
    button(page, "Import or export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="download it as CSV").click()
    assert ",Crawler,17,24,64" in download.value.path().read_text("utf-8-sig")
