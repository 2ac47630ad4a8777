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


def point_at(page, x, y):
    """A place on the map, in the map's own measure."""
    ground = page.locator("#ground")
    page.evaluate("scrollTo(0, 0)")
    box = ground.bounding_box()
    scale = box["width"] / float(ground.get_attribute("width"))
    page.mouse.click(box["x"] + x * scale, box["y"] + y * scale)


def chat(page, line):
    page.get_by_label("Chat").fill(line)
    page.get_by_label("Chat").press("Enter")


def point_at_hex(page, at):
    grid = HexGrid(**json.loads(page.locator("#map > svg").get_attribute("data-grid")))
    point_at(page, *grid.centre(at))
