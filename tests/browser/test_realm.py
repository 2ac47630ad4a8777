from playwright.sync_api import expect

from tests.support.pages import button, choose, confirm, token


def press(page, words):
    page.locator("#dialog").get_by_role("button", name=words).first.click()


def requisite(page, name):
    return page.locator(".checklist li", has=page.get_by_role("heading", name=name))


def test_from_an_unmet_requisite_through_a_trade_to_a_finished_device(server, join):
    table = server.table("tragic-europe")
    for side in ("granbretan", "muskovia"):
        table.players[side].do({"type": "steward"})
    gerda = join(table, "Gerda", "germania")
    carl = join(table, "Carl", "carpathia", viewport={"width": 390, "height": 850})

    choose(gerda, "Planner")
    press(gerda, "Cold Cannon")
    expect(requisite(gerda, "Resources")).to_contain_text("You hold no deposit for Electronics.")
    expect(button(gerda, "Begin research")).to_be_disabled()
    press(gerda, "Silver of Carpathia")
    gerda.get_by_role("group", name="You give").get_by_label("Gold a quarter").fill("75")
    expect(gerda.locator(".odds")).to_contain_text("Germania gives 75 gold a quarter")
    press(gerda, "Send the offer")
    expect(requisite(gerda, "Resources")).to_contain_text("waiting for Carpathia")

    choose(carl, "Diplomacy (1)")
    carl.get_by_label("Letter").fill("Done, for <b>now</b>.")
    press(carl, "Send the letter")
    expect(carl.locator(".letter")).to_contain_text("Done, for <b>now</b>.")
    press(carl, "Accept")
    expect(carl.locator("#dialog")).to_contain_text("End it")
    carl.keyboard.press("Escape")

    expect(gerda.locator(".go")).to_contain_text("7 of 7 met")
    press(gerda, "Begin research")
    expect(gerda.locator("#right .timeline")).to_contain_text("Cold Cannon researchAugust 5293")
    choose(gerda, "Ready")
    expect(gerda.locator("#card")).to_contain_text("Wait until October 5293")
    confirm(gerda)
    choose(carl, "Ready")
    button(carl, "2 years").click()
    confirm(carl)
    expect(gerda.locator("#clock")).to_have_text("January 5292")

    table.gm.do({"type": "run_calendar", "wait": 21, "faces": [3]})
    expect(gerda.locator("#log")).to_contain_text("The first Cold Cannon is in stock")
    expect(gerda.locator("#left li", has_text="Cold Cannon")).to_contain_text("6 shots")
    expect(carl.locator("#clock")).to_have_text("October 5293")
    assert "Cold Cannon" not in carl.content()
    assert carl.evaluate("document.documentElement.scrollWidth") == 390


def test_a_gm_surveys_a_land_from_its_description_and_a_player_invades_it_by_pointing(server, join):
    table = server.table("tragic-europe")
    gail, boris = join(table, "Gail", role="gm"), join(table, "Boris", "muskovia")
    gail.locator("#holdings-carpathia .name").click()
    press(gail, "Edit this land")
    gail.get_by_label("Paste its description").fill("Poor farms, and hills full of copper.")
    press(gail, "Propose deposits")
    expect(gail.locator(".odds")).to_contain_text("Farmland and Copper.")
    press(gail, "Confirm the deposits")
    expect(boris.locator("#holdings-carpathia .deposit")).to_have_count(2)
    expect(gail.locator("#dialog .row")).to_have_count(2)
    gail.keyboard.press("Escape")

    button(gail, "Place").click()
    token(gail, "Castle Vrana").click()
    gail.locator("#holdings-espaniya .name").click()
    expect(boris.locator("#log")).to_contain_text("The Hermit moves to Espaniya.")

    boris.locator("#holdings-carpathia .name").click()
    boris.locator("#dialog .row", has_text="Copper").get_by_role("button", name="Invade").click()
    expect(boris.locator(".odds")).to_contain_text("84%the attacker wins")
    button(boris, "Invade", "#dialog").click()
    expect(boris.locator("#prompt")).to_contain_text("Waiting for Carpathia.")
    button(gail, "Meet it").click()
    gail.get_by_text("Use real dice").click()
    gail.get_by_label("Real dice").fill("3 3 3 3")
    button(gail, "Defend").click()
    expect(boris.locator("#holdings-carpathia .flag")).to_have_count(1)
    expect(boris.locator("#left li", has_text="Copper")).to_contain_text("Carpathia")
