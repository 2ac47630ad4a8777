import re

from playwright.sync_api import expect

from tests.support.kawana import ON_THE_CREST, initiative
from tests.support.pages import button, choose, confirm, point_at, token
from tests.support.server import Chair


def take(page, name):
    page.locator("#initiative li", has_text=name).click()
    button(page, "Play", "#dialog").click()
    expect(page.locator("#dialog")).to_contain_text("yours")
    page.keyboard.press("Escape")


def gm_tool(page, title):
    if not page.locator("#hand").is_visible():
        button(page, "GM").click()
    button(page, "More", "#hand").click()
    tool = page.locator("details.tool", has_text=title)
    tool.locator("summary").click()
    return tool


def test_a_gm_and_two_players_in_one_tank(table, join):
    gail, ada, ben = join(table, "Gail", role="gm"), join(table, "Ada", "slammers"), join(table, "Ben", "slammers")
    hans = table.id_of("Hans Wager")
    take(ada, "Hans Wager")
    take(ben, "Blue Three's driver")
    table.gm.do({"type": "place", "unit": table.id_of("Blue Three"), "position": ON_THE_CREST})
    table.gm.do({"type": "standing_order", "crew": table.id_of("Gladius driver"), "dodge": "never"})
    order = ("Gladius gunner", "Hans Wager", "Blue Three's driver")
    table.gm.do({"type": "roll_initiative", "faces": initiative(*order)})

    token(gail, "Blue Three").click()
    gail.get_by_text("Use real dice").click()
    gail.get_by_label("Real dice").fill("1 1")
    confirm(gail)
    expect(ben.locator("#prompt")).to_contain_text("Your decision.")
    expect(ada.locator("#prompt")).to_contain_text("Waiting")
    expect(ada.locator(".decision")).to_have_count(0)
    expect(ada.locator(".entry.attack")).to_have_count(0)
    button(ben, "Dodge", ".decision").click()
    expect(ada.locator(".entry.attack")).to_contain_text(re.compile(r"misses.*Dodged\s*−1", re.DOTALL))

    choose(gail, "End turn")
    expect(ada.locator("#prompt")).to_contain_text("Your turn: Hans Wager")
    expect(ben.locator("#prompt")).to_contain_text("Hans Wager is acting")
    expect(button(ben, "Attack")).to_have_count(0)
    token(ada, "Gladius").click()
    confirm(ada)
    shot = ben.locator(".entry.attack", has_text="Blue Three fires on Gladius")
    expect(shot.locator("summary p")).to_have_count(2)
    shot.locator("summary").click()
    expect(shot.get_by_text("20 cm powergun to hit")).to_be_visible()

    ada.locator(".more summary").click()
    choose(ada, "Dismount")
    confirm(ada)
    expect(ben.locator(".figure", has_text="Hans Wager")).to_be_visible()

    button(gail, "GM").click()
    button(gail, "Add", "#hand").click()
    gail.get_by_text("Name, number").click()
    gail.get_by_label("Name", exact=True).fill("Blue Four")
    gail.locator("[data-kind]").first.click()
    point_at(gail, 700, 600)
    expect(token(ada, "Blue Four")).to_have_attribute("transform", re.compile(r"\((69|70)\d.*,(59|60)\d"))

    ben.locator("#initiative li", has_text="Hans Wager").click()
    expect(ben.locator("#dialog")).to_contain_text(re.compile("played by Ada.*on foot", re.DOTALL))
    table.gm.do({"type": "play", "crew": hans, "seat": None})
    expect(ben.locator("#dialog h2")).not_to_contain_text("played by Ada")
    ben.keyboard.press("Escape")

    gm_tool(gail, "Everyone roll").locator(".primary").click()
    button(ben, "Roll Recon").click()
    expect(gail.locator("#log")).to_contain_text("Blue Three's driver: Recon")


def test_between_fights_a_player_makes_a_character_who_goes_to_an_encounter_and_back(table, join, server):
    gail, ada = join(table, "Gail", role="gm"), join(table, "Ada", "slammers", viewport={"width": 390, "height": 850})
    ada.goto(server.url + table.campaign.path)
    button(ada, "Between fights").click()
    expect(ada.locator("#link")).to_have_text("Live")
    button(ada, "New character").click()
    ada.get_by_label("Name").fill("Mira <b>Oss")
    button(ada, "Make").click()
    button(ada, "Edit").click()
    ada.get_by_label("DEX").fill("9")
    ada.get_by_label("Skills").fill("Recon-2, Gun Combat 1")
    ada.get_by_label("Credits").fill("1,200")
    ada.get_by_label("Rifle", exact=True).check()
    roster = Chair(table.gm.bot, "/tables/" + ada.url.split("/")[-1])
    roster.do({"type": "save_character", "crew": next(iter(roster.view()["crew"])), "notes": "Added meanwhile"})
    ada.mouse.click(2, 2)
    button(ada, "Save").click()
    expect(ada.locator("article")).to_contain_text(
        re.compile("Mira <b>Oss.*Rifle.*Cr1,200.*Added meanwhile", re.DOTALL)
    )
    button(ada, "Recon 2").click()
    ada.get_by_label("Characteristic").select_option("DEX")
    ada.get_by_label("Difficulty").select_option("Difficult")
    expect(ada.locator(".odds")).to_contain_text("58%")
    button(ada, "Roll").click()
    expect(ada.locator(".entry.task")).to_contain_text("+1 =")
    assert ada.evaluate("document.documentElement.scrollWidth") <= 390

    gm_tool(gail, "Bring from the roster").get_by_label("Mira").check()
    button(gail, "Bring them").click()
    expect(gail.locator(".figure", has_text="Mira <b>Oss")).to_be_visible()
    expect(ada.locator("article")).to_contain_text("away in an encounter")
    gm_tool(gail, "End the encounter").locator(".primary").click()
    choose(gail, "Carry to the roster")
    gail.get_by_label("Blue Three", exact=True).check()
    button(gail, "Carry to the roster", "#dialog").click()
    expect(ada.locator("#log")).to_contain_text("Mira <b>Oss is back")
    expect(ada.locator("article .diagram")).to_contain_text("Front 180/180")

    button(ada, "Repair and refit").click()
    ada.get_by_text("Booster programs").click()
    ada.get_by_label("Expert Gunner").uncheck()
    ada.get_by_label("Expert Drive").check()
    button(ada, "Load").click()
    expect(ada.locator("article:has(.diagram)")).to_contain_text("Intellect, Expert Drive")

    button(ada, "More").click()
    ada.get_by_text("Take a post").click()
    button(ada, "Driver").click()
    expect(ada.locator("article:has(.diagram)")).to_contain_text("Mira <b>Oss · driver")
    button(ada, "Edit", "#dialog").click()
    ada.once("dialog", lambda question: question.accept())
    button(ada, "Remove from the roster").click()
    expect(ada.locator("article")).to_have_count(1)
    expect(ada.locator("article")).to_contain_text("Nobody is aboard")
