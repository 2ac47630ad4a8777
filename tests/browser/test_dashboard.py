from playwright.sync_api import expect

from tests.support.maps import picture
from tests.support.pages import button
from tests.support.visitor import Visitor

SHEET = "Second wave\n\nEinheit;Type;Hex\nAble;Inf Bn;203\nBaker;Inf Bn;{}\n"


def sheet(last_hex):
    return {"name": "wave.csv", "mimeType": "text/csv", "buffer": SHEET.format(last_hex).encode()}


def test_a_gm_runs_the_evening_from_the_dashboard(server, new_page):
    campaign, gm, ada = server.campaign(), new_page(), new_page(viewport={"width": 390, "height": 844})
    for page, name, role in ((gm, "Gail", "gm"), (ada, "Ada", "player")):
        session = Visitor.invited(campaign, name, role=role).cookies["sandtable"]
        page.context.add_cookies([{"name": "sandtable", "value": session, "url": server.url}])
        page.goto(server.url + campaign.path)
    seat = campaign.gm.get(f"{campaign.path}/seats")[-1]["id"]
    expect(gm.locator(f"#seat-{seat}")).to_contain_text("online")
    button(gm, "Withdraw").click()
    expect(gm.locator(".invite")).to_have_count(0)

    table = campaign.table("first-fire-mission")
    campaign.gm.call("PUT", f"{table.path}/seats/{seat}", {"side": "allied"})
    expect(ada.locator(".encounter")).to_contain_text("Your move")
    expect(ada.locator("map-thumbnail #ground")).to_be_visible()

    gm.get_by_label("More for First fire mission").click()
    button(gm, "Import an order of battle").click()
    gm.locator("#dialog [type=file]").set_input_files(sheet(9999))
    gm.get_by_label("Einheit holds").select_option(label="Name")
    expect(gm.locator(".lines")).to_contain_text("Baker")
    gm.get_by_label("Inf Bn means").select_option(label="Rifle battalion")
    gm.get_by_label("No side means").select_option(label="The Allies")
    expect(gm.locator(".faulty")).to_have_count(1)
    expect(gm.locator("#add-order")).to_be_disabled()
    gm.locator("#dialog [type=file]").set_input_files(sheet(204))
    expect(gm.locator(".faulty")).to_have_count(0)
    gm.locator("#add-order").click()
    button(gm, "Done").click()
    placed = {unit["name"]: unit["position"] for unit in table.gm.view()["units"].values()}
    assert (placed["Able"], placed["Baker"]) == ("0203", "0204")

    ada.get_by_role("link", name="First fire mission").click()
    expect(gm.locator(".encounter .player", has_text="Ada").get_by_label("At the table")).to_be_visible()
    button(gm, "New note").click()
    gm.get_by_label("Title").fill("Fire plan")
    gm.get_by_label("Text").fill("Spare the church.")
    gm.locator("#dialog [type=file]").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": picture()})
    with gm.expect_request("**/notes/save*") as sent:
        button(gm, "Save").click()
    assert sent.value.resource_type == "xhr", "a fetch could not fill the bar"
    gm.locator("#dialog").get_by_label("Ada").check()
    button(gm, "Show to those ticked").click()
    button(ada, "Read it").click()
    expect(ada.locator(".paper")).to_contain_text("Spare the church.")
    assert ada.evaluate("document.documentElement.scrollWidth") == 390
