"""Editing house rules and the library: without a server, and as a bot does."""

from app.play.house_rules import SHIPPED

__all__ = ["SHIPPED", "add", "edit", "with_entry", "with_page"]


def with_page(house, address, /, from_book=False, **values):
    book, page = address.split("/")
    return house.with_page(book, house.page(book, page), values, from_book=from_book)


def with_entry(house, address, key=None, /, copy=None, from_book=False, **values):
    book, shelf = address.split("/")
    shelf = house.shelf(book, shelf)
    before = house.entry(book, shelf, key).value if key else house.start(book, shelf, copy)
    return house.with_entry(book, shelf, key, before | values, from_book=from_book)


def edit(campaign, page, **value):
    return campaign.gm.call("PATCH", f"{campaign.path}/rules/{page}", {"value": value})


def add(campaign, shelf, copy_of=None, **value):
    return campaign.gm.post(f"{campaign.path}/library/{shelf}", {"copy_of": copy_of, "value": value})
