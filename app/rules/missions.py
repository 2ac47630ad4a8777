"""The fire-mission log, for any game that has one: how its entries are tagged, and what a card is."""

from collections.abc import Iterable

from app.rules.entries import Entry, Event

MISSION = "mission"


class MissionCard(Entry):
    """A mission's entry, with what the reader was later told of its results."""

    aftermath: list[str]


def mission_tags(event: Event, formations: Iterable[str]) -> list[str]:
    places = (f"hex:{at}" for at in event.get("places", ()))
    return [MISSION, f"turn:{event['mission']['turn']}", *places, *(f"formation:{key}" for key in formations)]


def aftermath_tags(missions: Iterable[str]) -> list[str]:
    return [f"after:{mission}" for mission in missions]
