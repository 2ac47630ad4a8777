from playwright.sync_api import expect


def test_a_gm_edits_a_table_makes_a_vehicle_and_applies_both(table, join):
    gm, player = join(table, "Gail", role="gm"), join(table, "Pat", "slammers")
    gm.goto(table.gm.bot.server.url + table.campaign.path)
    gm.get_by_role("link", name="House rules").click()
    gm.get_by_role("link", name="Checks").click()

    gm.get_by_label("A check succeeds on", exact=True).fill("9")
    gm.get_by_role("button", name="Add to Task chain").click()
    end = gm.get_by_label("Row 6, Up to", exact=False).first
    expect(end).to_be_focused()
    end.fill("4")
    gm.get_by_label("Row 6, DM").fill("2")
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator("td .fault")).to_have_text("This overlaps the row above, which runs to 5.")
    expect(end).to_be_focused()
    gm.get_by_role("button", name="Put A check succeeds on back to 8").click()
    expect(gm.get_by_label("A check succeeds on", exact=True)).to_have_value("8")
    end.fill("8")
    end.press("Enter")
    expect(gm.get_by_role("status")).to_contain_text("Saved")

    gm.get_by_role("link", name="Library").click()
    gm.get_by_role("link", name="Copy Gun truck").click()
    gm.get_by_label("Name", exact=True).fill("War rig")
    gm.get_by_label("Armour, Front").fill("55")
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator(".fresh")).to_contain_text("War rig yours")

    gm.get_by_role("link", name="2 changes").click()
    expect(gm.locator("#pending li")).to_contain_text(["Up to 8, DM 2", "War rig"])
    gm.get_by_role("button", name="Apply to this table").click()
    expect(gm.locator("#log")).to_contain_text("The library changes")
    expect(player.locator("#log")).to_contain_text("applies the campaign's house rules")

    gm.goto(f"{table.gm.bot.server.url}{table.campaign.path}/library/traveller/vehicles/war-rig")
    gm.once("dialog", lambda dialog: dialog.accept())
    gm.get_by_role("button", name="Delete").click()
    expect(gm.get_by_role("link", name="1 change")).to_be_visible()
    assert table.gm.bot.get(f"{table.path}/rules")["library"]["vehicles"]["war-rig"]["armour"]["front"] == 55
