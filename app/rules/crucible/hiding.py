"""Hidden TUs, and what brings them to light. Once seen, a TU stays on the table."""

import math
from collections.abc import Iterable
from dataclasses import replace

from app.rules.crucible.crews import crew_of
from app.rules.crucible.sight import Sight
from app.rules.crucible.tables import Battle, Battling
from app.rules.crucible.unit import Unit, card_of, enemies, passengers
from app.rules.entries import Event
from app.rules.geometry.plane import Point, distance_to_segment, towards

GLIMPSE = 5
"""A move is looked for every so many cm."""


def reveal(play: Battling, unit: Unit, why: str) -> Unit:
    """With all who are in it."""
    if unit.hidden:
        for each in (unit, *passengers(play, unit)):
            play.put(replace(each, seen_by=play.sides))
            for who in crew_of(play, each):
                play.put(replace(who, seen_by=play.sides))
        text = f"{unit.name} ({card_of(play, unit).name}) is revealed: {why}."
        play.log(Event(kind="contact", text=text, side=unit.side))
        play.reveals()
    return play.get(Unit, unit.id)


def watched(game: Battle, start: Point, end: Point, watchers: Iterable[Unit]) -> bool:
    """Whether any of them would see a TU go that way."""
    sight, steps = Sight(game), math.ceil(math.dist(start, end) / GLIMPSE)
    places = [towards(start, end, GLIMPSE * step) for step in range(steps, -1, -1)]
    return any(
        distance_to_segment(each.position, start, end) <= game.rules.spotting
        or any(sight.clear(each.position, place) for place in places)
        for each in watchers
    )


def after_moving(play: Battling, unit: Unit, start: Point) -> Unit:
    others = enemies(play, unit.side)
    if unit.hidden or any(each.hidden for each in others):
        play.reveals()
    if unit.hidden and watched(play, start, unit.position, others):
        unit = reveal(play, unit, "it moved in the enemy's sight")
    for each in others:
        # A move stops at just this distance, and its end is rounded.
        if each.hidden and math.dist(each.position, unit.position) <= play.rules.spotting + 0.1:
            reveal(play, each, f"{unit.name} came close")
    return unit
