import re

from playwright.sync_api import expect

from tests.support.crucible import EXAMPLE
from tests.support.pages import button, choose, confirm, drag, pick, point_at, real_dice, token

OPENING = {"type": "begin", "faces": [5, 6, 2, 1, 6, 1, 4, 3, 3]}
"""Junebug stays sharp, and has a pick to make for order and another for leadership."""


def phase(page, words):
    expect(page.locator("#prompt")).to_contain_text(words)


def keep_the_best(page):
    for question in ("Tactical Genius", "Command Material"):
        expect(page.locator(".decision")).to_contain_text(question)
        expect(page.locator(".decision input").first).to_be_checked()
        button(page, "Confirm").click()


def skip_to(table, side, phase):
    while [table.gm.view()["turn"].get(key) for key in ("side", "phase")] != [side, phase]:
        table.gm.do(table.gm.actions()[-1]["command"])


def test_a_full_turn_in_two_browsers(server, join):
    table = server.table("rolling-hot")
    ada, ben = join(table, "Ada", "slammers"), join(table, "Ben", "nationals")
    table.gm.do({"type": "begin", "faces": [5, 6, 2, 1, 6, 1, 4]})
    phase(ben, "Waiting for Task Force Ranson")
    keep_the_best(ada)
    expect(ada.locator(".detachment").first).to_contain_text("18 of 18 activations")

    pick(ada, "Sky 1")
    expect(ada.locator("#card")).to_contain_text("6 shots at rounds")
    confirm(ada)
    expect(token(ada, "Sky 1").locator(".marker")).to_have_text("A")
    choose(ada, "End orders")

    phase(ada, "Your movement")
    pick(ada, "Blue One")
    button(ada, "Jeep 2", "#card").click()
    expect(ada.locator("#card")).to_contain_text("Blue One and Jeep 2")
    drag(ada, "Blue One", 94, 110)
    expect(ada.locator("#preview")).to_contain_text(re.compile(r"12 of 20 cm · 2 activations · (0|1|359|360)°"))
    confirm(ada)
    expect(token(ben, "Jeep 2")).to_have_attribute("transform", re.compile(r"\(10[12].*,1(19|20)"))
    expect(ada.locator(".detachment").first).to_contain_text("16 of 18")
    choose(ada, "End movement")

    phase(ada, "Your fire")
    pick(ada, "Blue One")
    expect(ada.locator(".targets li", has_text="Fox 8")).to_contain_text(
        re.compile(r"88 cm · Long · front\s*Fire\s*41%")
    )
    button(ada, "Fire on Fox 8").click()
    for page in (ada, ben):
        expect(page.locator(".entry.fire")).to_contain_text(re.compile("5a.*88 cm.*5b.*Tribarrel.*5b", re.DOTALL))
    while table.gm.view()["decisions"]:
        table.gm.do(table.gm.actions()[0]["command"])
    pick(ada, "Tube 1")
    point_at(ada, 120, 40)
    expect(ada.locator("#card")).to_contain_text("2 rounds on 120, 40")
    button(ada, "Smoke", "#card").click()
    expect(ada.locator("#card")).to_contain_text("Smoke on 120, 40")
    expect(token(ben, "Tube 1")).to_have_count(0)
    confirm(ada)
    expect(token(ben, "Tube 1")).to_be_visible()
    expect(ben.locator(".incoming")).to_have_count(0)
    choose(ada, "End shooting")

    phase(ben, "Your orders")
    phase(ada, "Waiting for The Nationals")
    choose(ben, "Call fire")
    confirm(ben)
    expect(ben.locator(".incoming")).to_contain_text("Corps artillery, next turn")
    # A blast may have left some to rally.
    skip_to(table, "nationals", "movement")
    phase(ben, "Your movement")
    choose(ben, "End movement")
    choose(ben, "End shooting")

    for page in (ada, ben):
        expect(page.locator("#clock")).to_have_text("Turn 2 of 8")
        expect(page.locator("#map .smoke")).to_have_count(1)
        button(page, "Fire missions").click()
        expect(page.locator("#missions")).to_contain_text(
            re.compile("Mortar fire on 120, 40.*A smoke screen", re.DOTALL)
        )


def test_the_gm_plays_the_articles_example_with_real_dice(server, join):
    table = server.table("kawana-crucible")
    gail = join(table, "Gail", role="gm")
    choose(gail, "Roll for the first turn")
    real_dice(gail, OPENING["faces"])
    confirm(gail)
    keep_the_best(gail)
    choose(gail, "End movement")
    phase(gail, "fire")
    pick(gail, "Blue Three")
    button(gail, "Tribarrel", "#card").click()
    expect(gail.locator(".chances")).to_contain_text(re.compile(r"67%.*48%\s*destroyed.*39%", re.DOTALL))
    button(gail, "Tribarrel", "#card").click()
    expect(gail.locator("#card")).to_contain_text("3 × Tribarrel")
    real_dice(gail, EXAMPLE)
    confirm(gail)
    expect(gail.locator(".entry.fire")).to_contain_text(re.compile("5c.*Overkill 4.*5d.*7, blows up", re.DOTALL))
    button(gail, "Unit cards and tables").click()
    gail.locator("#dialog").get_by_text("The Nationals").click()
    expect(gail.locator(".deck section", has_text="Gladius")).to_contain_text(re.compile(r"Front\s*9\s*Side\s*7\*"))


def test_a_player_runs_a_character_on_a_phone(server, join):
    table = server.table("kawana-hybrid")
    ada = join(table, "Ada", "slammers", viewport={"width": 390, "height": 850}, has_touch=True)
    expect(ada.locator("#crews")).to_contain_text(re.compile("June.*driver.*Sensor.*driver.*Hans", re.DOTALL))
    button(ada, "Play", ".crewman:has-text('Hans Wager')").tap()
    table.gm.do(OPENING)
    keep_the_best(ada)
    choose(ada, "End orders")
    choose(ada, "End movement")
    phase(ada, "Your fire")
    token(ada, "Blue Three").locator(".handle").tap()
    token(ada, "Gladius").locator(".handle").tap()
    expect(ada.locator("#card")).to_contain_text(
        re.compile(r"At Gladius.*Hans Wager, 6\+.*Booster AI\s*\+2", re.DOTALL)
    )
    confirm(ada)
    expect(ada.locator(".entry.fire")).to_contain_text("20 cm powergun: Hans Wager")
    assert ada.evaluate("document.documentElement.scrollWidth") <= 390
    table.gm.do({"type": "finish"})
    expect(ada.locator(".phases [aria-current], .crewman button:not(.quiet)")).to_have_count(0)


def test_turning_on_the_spot_split_fire_and_markers_that_keep_up(server, join):
    table = server.table("rolling-hot", preset="book")
    ada, ben = join(table, "Ada", "slammers"), join(table, "Ben", "nationals")
    table.gm.do({"type": "begin", "faces": [5, 6, 2, 1, 6, 1, 4]})
    keep_the_best(ada)
    table.gm.do(next(each["command"] for each in table.gm.actions() if each["group"] == "Call fire"))
    skip_to(table, "slammers", "movement")
    phase(ada, "Your movement")
    drag(ada, "Blue Two", 60.4, 120)
    expect(ada.locator("#preview")).to_contain_text(re.compile(r"turning on the spot · 1 point · (8|9)\d°"))
    pick(ada, "Blue One")
    button(ada, "Turn on the spot").click()
    expect(ada.locator("#card")).to_contain_text("Blue One: turning on the spot")
    choose(ada, "End movement")

    phase(ada, "Your fire")
    table.gm.do({"type": "place", "unit": table.id_of("Fox 5"), "position": [110, 122]})
    pick(ada, "Blue One")
    button(ada, "20 cm powergun", "#card").click()
    expect(ada.locator("#card .guns").first).not_to_contain_text("powergun")
    button(ada, "Fire on Fox 8").click()
    expect(ada.locator("#card-form")).to_have_count(0)
    while table.gm.view()["decisions"]:
        table.gm.do(table.gm.actions()[0]["command"])
    table.gm.do({"type": "fire_mortar", "unit": table.id_of("Tube 1"), "to": [20, 140], "smoke": True})
    expect(ada.locator(".score section").first).to_contain_text("9 hidden")

    skip_to(table, "nationals", "shooting")
    table.gm.do({"type": "fire", "unit": table.id_of("Dart 1"), "target": table.id_of("Sky 1")})
    table.gm.do({"type": "place", "unit": table.id_of("Sky 1"), "position": [40, 140]})
    expect(ben.locator(".incoming")).to_have_attribute("transform", re.compile(r"\(40\S*,140"))
    expect(ada.locator(".incoming", has_text="Firebase")).to_contain_text("next turn")
    choose(ben, "End shooting")
    expect(ada.locator(".incoming")).to_have_text(["Firebase Purple"])
