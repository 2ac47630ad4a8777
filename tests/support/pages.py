"""Pointing at the table page."""

import json

from playwright.sync_api import expect

from app.rules.geometry.hexes import HexGrid


def button(page, name, within="body"):
    return page.locator(within).get_by_role("button", name=name, exact=True)


def choose(page, name):
    button(page, name, "#controls").click()


def confirm(page):
    page.locator("#confirm").click()
    expect(page.locator("#card-form")).to_have_count(0)


def token(page, name):
    return page.locator("[data-piece]", has_text=name)


def _on_screen(page, x, y):
    ground = page.locator("#ground")
    page.evaluate("scrollTo(0, 0)")
    box = ground.bounding_box()
    scale = box["width"] / float(ground.get_attribute("width"))
    return box["x"] + x * scale, box["y"] + y * scale


def point_at(page, x, y):
    """A place on the map, in the map's own measure."""
    page.mouse.click(*_on_screen(page, x, y))


def chat(page, line):
    page.get_by_label("Chat").fill(line)
    page.get_by_label("Chat").press("Enter")


def point_at_hex(page, at):
    grid = HexGrid(**json.loads(page.locator("#map > svg").get_attribute("data-grid")))
    point_at(page, *grid.centre(at))


def real_dice(page, faces):
    page.get_by_text("Use real dice").click()
    page.get_by_label("Real dice").fill(" ".join(map(str, faces)))


def pick(page, name):
    """A model, whose card then opens."""
    token(page, name).locator(".handle").click()
    expect(page.locator("#card h2")).to_contain_text(name)


def drag(page, name, x, y):
    token(page, name).locator(".handle").hover()
    page.mouse.down()
    page.mouse.move(*_on_screen(page, x, y), steps=5)
    page.mouse.up()
