from playwright.sync_api import expect

from tests.support.pages import button, choose, confirm, point_at, token
from tests.support.skirmish import FAILS, HIT, defence, invasion, named


def up(page, name):
    expect(page.locator("#prompt")).to_contain_text(f"Your turn: {name}.")


def test_a_round_at_the_castle_by_pointing(server, join):
    table = server.table("castle-defence")
    castle, bandits = (
        join(table, "Cass", "castle"),
        join(table, "Bo", "bandits", viewport={"width": 390, "height": 850}),
    )
    gm = join(table, "Gail", role="gm")
    expect(token(bandits, "Cutthroat")).to_have_count(4)
    expect(token(castle, "Cutthroat")).to_have_count(0)

    choose(castle, "End turn")
    up(bandits, "Red Bogdan")
    point_at(bandits, 78, 138)
    expect(bandits.locator("#preview .reach")).to_be_visible()
    point_at(bandits, 85, 104)
    expect(bandits.locator("#card h2")).to_have_text("Red Bogdan rides 35 m")
    confirm(bandits)
    for name in ("Red Bogdan", "Poacher 1", "Poacher 2"):
        up(bandits, name)
        choose(bandits, "End turn")
    up(castle, "Archer")
    point_at(castle, 85, 104)
    expect(castle.locator("#card h2")).to_have_text("Archer shoots at Red Bogdan")
    choose(castle, "End turn")

    up(castle, "Doctor Voss")
    choose(castle, "Flame Cannon")
    expect(castle.locator("#preview .blast")).to_be_visible()
    expect(castle.locator(".risks tr", has_text="horse")).to_contain_text("Dodge: 15%")
    point_at(castle, 110, 90)
    expect(castle.locator("#card")).to_contain_text("Nobody is there")
    choose(gm, "Flame Cannon")
    gm.get_by_text("Use real dice").click()
    gm.get_by_label("Real dice").fill(" ".join(map(str, [HIT, FAILS, *[4] * 10, 1, FAILS])))
    confirm(gm)
    expect(bandits.locator("#log")).to_contain_text("Red Bogdan takes 40 and dies")
    expect(castle.locator(".device", has_text="Flame Cannon")).to_contain_text("19/20")
    expect(castle.locator("#card-form")).to_have_count(0)

    choose(bandits, "All 6")
    button(gm, "GM").click()
    button(gm, "More", "#hand").click()
    gm.get_by_text("Give a device").click()
    gm.get_by_label("Device", exact=True).select_option(label="Sonic Cannon")
    gm.get_by_label("To", exact=True).select_option(label="Guard")
    gm.get_by_label("Dazzling").check()
    button(gm, "Give it").click()
    choose(castle, "Sonic Cannon")
    expect(castle.locator("#card")).to_contain_text("Dazzling")
    for name in ("Guard", "Lancer", "Apprentice"):
        up(castle, name)
        choose(castle, "End turn")
    expect(bandits.locator("#clock")).to_have_text("Round 2 of 10")

    castellan = named(table.gm.view(), "Castellan")
    table.gm.do({"type": "give", "device": "slow-armor", "unit": castellan})
    expect(castle.locator(".acting .tags")).to_contain_text("Slow Armor")
    thief = {"kind": "bandit", "side": "bandits", "name": "Thief", "position": [85, 43]}
    table.gm.do({"type": "add_units", "units": [thief]})
    thief = named(table.gm.view(), "Thief")
    table.gm.do({"type": "attack", "unit": castellan, "target": thief, "weapon": "sword", "faces": [HIT]})
    expect(castle.locator("#prompt")).to_contain_text("Dodge or parry?")
    choose(bandits, "Always parry")
    expect(button(bandits, "Parry", "#guard-bandits")).to_have_attribute("aria-pressed", "true")
    assert bandits.evaluate("document.documentElement.scrollWidth") == 390


def test_from_the_realm_to_its_skirmish_and_back(server, join):
    realm = server.table("tragic-europe")
    page, germania, carpathia = join(realm, "Gerda", "germania"), realm.players["germania"], realm.players["carpathia"]
    germania.do(invasion(germania.view()))
    carpathia.do(defence(carpathia.view()))
    page.get_by_role("link", name="Go to the skirmish").click()
    expect(token(page, "Germania gunner")).to_be_visible()
    page.locator("#headcount").click()
    page.on("dialog", lambda dialog: dialog.accept())
    button(page, "Resign").click()
    page.get_by_role("link", name="Back to").click()
    expect(page.locator("#log")).to_contain_text("Carpathia wins the skirmish")
