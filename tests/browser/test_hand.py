from playwright.sync_api import expect

from tests.support.pages import button, choose, point_at_hex, token

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def tab(page, name):
    button(page, name, "#hand .tabs").click()
    expect(button(page, name, "#hand .tabs")).to_have_attribute("aria-pressed", "true")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, start, end):
    """By a finger, which Playwright itself can only tap with."""
    session = page.context.new_cdp_session(page)
    for step in range(9):
        x, y = (one + (other - one) * step / 8 for one, other in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_gm_adds_edits_hides_and_modifies_and_each_side_learns_its_share(server, join):
    table = server.table("first-fire-mission")
    ally, axis, gail = join(table, "Ally", "allied"), join(table, "Axel", "axis"), join(table, "Gail", role="gm")
    button(gail, "GM").click()
    gail.get_by_label("Reason").fill("Registered <guns>")
    button(gail, "Add the modifier").click()
    choose(ally, "Artillery")
    expect(ally.locator("#card")).to_contain_text("GM: Registered <guns>")
    ally.locator("#confirm").click()
    expect(ally.locator(".notices")).to_have_count(0)
    expect(gail.locator("#log .mission")).to_have_count(1)
    # The dice may leave a decision open, and no unit can be added while one is.
    while table.gm.view()["decisions"]:
        table.gm.do(next(each["command"] for each in table.gm.actions() if "decision" in each["command"]))
    expect(gail.locator(".decision")).to_have_count(0)

    tab(gail, "Add")
    gail.get_by_label("The Axis").check()
    gail.get_by_label("Arrives").select_option(label="Arrives turn 2")
    gail.locator('[data-kind="panzer"]').click()
    point_at_hex(gail, "0903")
    expect(axis.locator("#arrivals")).to_contain_text("Panzer company")
    gail.keyboard.press("Escape")

    point_at_hex(gail, "0606")
    button(gail, "Reveal").click()
    expect(token(ally, "II Gren")).to_have_count(1)
    gail.get_by_label("Name", exact=True).fill("Garrison")
    gail.get_by_label("Fatigue").fill("1")
    button(gail, "Save").click()
    expect(axis.locator("#log")).to_contain_text("Fatigue 0 → 1")
    expect(token(ally, "Garrison")).to_have_count(1)
    button(gail, "Hide").click()
    expect(token(ally, "Garrison")).to_have_count(0)
    assert not any(secret in ally.content() for secret in ("Panzer company", "Fatigue 0"))

    tab(gail, "Play")
    gail.locator("#hand .roster button").first.click()
    expect(gail.locator("#log")).to_contain_text("The GM acts for")


def test_a_finger_drags_a_unit_from_the_palette_and_then_across_the_map(server, join):
    table = server.table("kawana-duel")
    gail = join(table, "Gail", role="gm", **PHONE)
    button(gail, "GM").tap()
    tab(gail, "Add")
    x, y = middle(gail.locator("#ground"))
    swipe(gail, middle(gail.locator('[data-kind="combat-car"]')), (x, y))
    car = token(gail, "M9 combat car").locator(".handle")
    expect(car).to_have_count(1)
    swipe(gail, middle(car), (x + 80, y))
    expect(gail.locator("#log")).to_contain_text("The GM places M9 combat car")
    assert abs(middle(car)[0] - x - 80) < 3
    assert gail.evaluate("document.documentElement.scrollWidth") == 390
