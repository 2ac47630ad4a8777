from playwright.sync_api import expect

from tests.support.pages import button, point_at, token


def stroke(page, *points):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point, steps=4)
    page.mouse.up()


def test_drawing_pinging_and_measuring_and_then_looking_back(table, join):
    ours = join(table, "Sam", "slammers")
    theirs = join(table, "Nat", "nationals", viewport={"width": 390, "height": 850}, has_touch=True)

    button(ours, "Sketch").click()
    stroke(ours, (500, 300), (560, 250), (620, 330))
    expect(ours.locator(".drawing.private")).to_have_count(1)
    button(ours, "Arrow").click()
    ours.locator("#ink-to").select_option("all")
    button(ours, "Arrow").focus()
    for key in ("ArrowLeft", "Space", "Shift+ArrowUp", "Shift+ArrowUp", "Space"):
        ours.keyboard.press(key)
    expect(theirs.locator(".drawing .barb")).to_have_count(1)
    expect(theirs.locator(".drawing")).to_have_count(1)
    ours.reload()
    expect(ours.locator(".drawing")).to_have_count(2)
    button(ours, "Sketch").click()
    button(ours, "Erase").click()
    ours.mouse.click(560, 252)
    expect(ours.locator(".drawing.private")).to_have_count(0)

    button(theirs, "Ping").tap()
    theirs.locator("#ink-to").select_option("all")
    theirs.locator("#ground").tap(force=True)
    expect(ours.locator(".ping")).to_have_text("Nat")
    button(ours, "Ruler").click()
    ours.locator("#ruler-to").select_option("all")
    point_at(ours, 300, 500)
    point_at(ours, 600, 500)
    expect(theirs.locator(".signal.ruler")).to_have_text("Sam: " + ours.locator("#ruler text").text_content())
    ours.keyboard.press("Escape")
    expect(theirs.locator(".signal.ruler")).to_have_count(0)

    for x in (310, 320):
        [placed, *_] = table.gm.do({"type": "place", "unit": table.id_of("Blue Three"), "position": [x, 900]})
    table.players["nationals"].do({"type": "resign"})
    expect(ours.get_by_role("link", name="Watch the replay")).to_be_visible()
    ours.locator(f"#entry-{placed['id']}").hover()
    ours.get_by_role("link", name="Replay from here").click()
    expect(ours.locator("#counter")).to_have_text("5 / 6")
    expect(token(ours, "Blue Three")).to_have_attribute("transform", "translate(320,900)")
    ours.keyboard.press("ArrowLeft")
    expect(token(ours, "Blue Three")).to_have_attribute("transform", "translate(310,900)")
    ours.get_by_label("Step", exact=True).fill("2")
    expect(ours.locator(".drawing")).to_have_count(2)
    ours.get_by_label("Speed").select_option("8")
    button(ours, "Play").click()
    expect(ours.locator("#caption")).to_contain_text("Game over")
    expect(token(ours, "Gladius")).to_have_count(0)

    ours.get_by_role("link", name="Report").click()
    expect(ours.locator(".verdict h2")).to_have_text("Victory: Task Force Ranson")
    expect(token(ours, "Blue Three").last).to_have_attribute("transform", "translate(320,900)")
    assert ours.pdf().startswith(b"%PDF")
