import re

import pytest
from playwright.sync_api import expect

from tests.support.kawana import EXAMPLE_ORDER, ON_THE_CREST, initiative, linked
from tests.support.pages import button, choose, confirm, point_at, real_dice, token


def up(page, name):
    expect(page.locator("#prompt")).to_contain_text(f"Your turn: {name}")


def test_from_the_hosts_link_to_an_attack_that_both_browsers_see(server, new_page):
    ada, ben = new_page(), new_page()
    ada.goto(server.host_link())
    button(ada, "Sign in").click()
    ada.get_by_label("Campaign name").fill("Rolling Hot")
    button(ada, "Create campaign").click()
    button(ada, "The Kawana duel").click()
    button(ada, "Set up this table").click()
    button(ada, "Play this side", "#roster-slammers").click()
    button(ada, "Invite a player", "#roster-nationals").click()
    button(ada, "For this computer only").click()
    ben.goto(ada.locator("#made-link").input_value())
    ben.get_by_label("Your name").fill("Ben")
    button(ben, "Join").click()
    ada.keyboard.press("Escape")
    button(ada, "To the table").click()
    expect(ada.locator("#headcount")).to_have_text("2 at the table")
    expect(token(ben, "Gladius (hidden)")).to_be_visible()
    expect(token(ada, "Gladius")).to_have_count(0)

    choose(ada, "Roll Initiative")
    real_dice(ada, initiative(*EXAMPLE_ORDER))
    confirm(ada)
    expect(ben.locator("#prompt")).to_contain_text("June Ranson is acting")
    choose(ada, "Coordinate")
    real_dice(ada, [4, 5])
    confirm(ada)
    button(ada, "Give the order").click()
    choose(ada, "End turn")
    up(ada, "Sensor tech")
    choose(ada, "Sensor Scan")
    real_dice(ada, [2, 4])
    confirm(ada)
    choose(ada, "End turn")

    up(ada, "Blue Three's driver")
    ada.keyboard.press("m")
    expect(ada.locator("#card")).to_contain_text("Move 100 m")
    point_at(ada, *ON_THE_CREST)
    expect(ada.locator("#card")).to_contain_text(re.compile(r"Move 8\d m.*Gladius would be in sight", re.DOTALL))
    confirm(ada)
    expect(token(ben, "Blue Three")).to_have_attribute("transform", re.compile(r"\(5[23]\d.*,(89|90)\d"))
    choose(ada, "End turn")
    up(ada, "Hans Wager")
    choose(ada, "Aim")
    expect(ada.locator("#initiative")).to_contain_text("aim +1")
    token(ada, "Gladius").click()
    expect(ada.locator("#card")).to_contain_text(
        re.compile(r"Task chain\s*\+1.*Firing on the move\s*−1.*83%", re.DOTALL)
    )
    real_dice(ada, linked(8, 12, 97))
    confirm(ada)

    expect(ada.locator("#prompt")).to_contain_text("Waiting for The Nationals")
    choose(ben, "Hold steady")
    for page in (ada, ben):
        expect(page.locator(".entry.attack summary")).to_contain_text(re.compile("both hit.*140 → 96", re.DOTALL))
        front = page.locator(".sheet", has_text="TR64A").locator(".track", has_text="Front")
        expect(front).to_contain_text("96/140")
        expect(front.locator("rect")).to_have_attribute("width", "68.6%")


@pytest.mark.parametrize("width", [1440, 390])
def test_two_players_fight_to_the_end_by_the_first_button_offered(table, join, width):
    table.gm.do({"type": "place", "unit": table.id_of("Blue Three"), "position": ON_THE_CREST})
    for name in ("Gladius driver", "Blue Three's driver"):
        table.gm.do({"type": "standing_order", "crew": table.id_of(name), "dodge": "never"})
    screen = {"width": width, "height": 850}
    pages = {side: join(table, side, side, viewport=screen) for side in table.players}
    while actions := table.gm.actions():
        page, groups = pages[actions[0]["side"]], [action["group"] for action in actions]
        wanted = next(group for group in ("Roll Initiative", "Attack", "End turn") if group in groups)
        expect(page.locator(f"#entry-{table.players[actions[0]['side']].log(limit=1)[0]['id']}")).to_be_attached()
        with page.expect_response("**/commands*") as answer:
            choose(page, wanted)
            if wanted == "Attack":
                confirm(page)
        assert answer.value.status == 204
    winner = table.gm.view()["outcome"]["winner"]
    for side, page in pages.items():
        expect(page.locator("#prompt")).to_contain_text("You win." if side == winner else "Game over.")
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_button_that_cannot_be_used_says_why(table, join):
    page = join(table, "Ada", "slammers")
    table.gm.do({"type": "roll_initiative", "faces": initiative("Hans Wager")})
    button(page, "Attack").click(force=True)
    expect(page.locator("#notice")).to_contain_text("No enemy has been found")
