"""Putting characters into TUs."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules.command import Command, Id
from app.rules.crucible.crews import CrewedVehicle, Crewman, crew_of
from app.rules.crucible.tables import Battle, Battling
from app.rules.crucible.unit import Unit, seen_unit
from app.rules.entries import Event
from app.rules.procedure import Decision
from app.rules.refusals import Refusal
from app.rules.traveller.character import Character, seen_character
from app.rules.traveller.design import Post, Station
from app.rules.traveller.machine import Machine, has_room, new_machine, vacant_posts


def require_crews(game: Battle) -> None:
    if not game.rules.options.crews:
        raise Refusal("This table was set up without Traveller crews.")
    if game.all(Decision):
        raise Refusal("Let the open decision be made first.")


def crewed_vehicle(unit: Unit, machine: Machine) -> CrewedVehicle:
    return CrewedVehicle(**unit.unit_fields() | machine.sheet_fields())


def _with_posts(play: Battling, unit: Unit) -> CrewedVehicle:
    if isinstance(unit, CrewedVehicle):
        return unit
    design = next((each for each in play.rules.traveller.library.vehicles.values() if each.card == unit.card), None)
    if design is None:
        raise Refusal(f"{unit.name} is not in Traveller's library, so it has no posts for characters.")
    return play.put(crewed_vehicle(unit, new_machine(unit.id, unit.name, design)))


def take_post(play: Battling, character: Character, unit: Unit, post: Post | None = None) -> Crewman:
    """With no post given, the first that is vacant, or else as a passenger."""
    vehicle, stations = None, tuple[Station, ...]()
    if not unit.infantry:
        unit = _with_posts(play, unit)
        vacant = vacant_posts(play, unit)
        vehicle, stations = unit.id, next(iter(vacant), ()) if post is None else post
        if not has_room(play, unit) or (stations and stations not in vacant):
            raise Refusal(f"{unit.name} has no such place free.")
    order = max((each.order + 1 for each in play.all(Crewman) if each.side == unit.side), default=0)
    sheet = replace(character, vehicle=vehicle, stations=stations).sheet_fields()
    who = play.put(Crewman(**sheet, side=unit.side, seen_by=unit.seen_by, unit=unit.id, order=order))
    count_crew(play, unit.id)
    return who


def count_crew(play: Battling, key: str) -> None:
    unit = play.get(Unit, key)
    play.put(replace(unit, crewed=bool(crew_of(play, unit))))


def leave_post(play: Battling, who: Crewman) -> None:
    play.remove(who)
    count_crew(play, who.unit)


class TakePost(Command):
    """GM only: move a character to any TU of their side."""

    type: Literal["post"]
    crew: Id
    unit: Id
    post: list[Station] | None = Field(default=None, max_length=4, description="Unset, the first that is vacant.")

    def apply(self, play: Battling) -> None:
        play.require_umpire("move a character to another TU")
        require_crews(play)
        who, unit = play.get(Crewman, seen_character(play, self.crew).id), seen_unit(play, self.unit)
        if unit.side != who.side or unit.fate:
            raise Refusal(f"{unit.name} is not fighting on {who.name}'s side.")
        leave_post(play, who)
        who = take_post(play, who, play.get(Unit, unit.id), None if self.post is None else tuple(self.post))
        text = f"{who.name} joins {unit.name}" + (f" as {' and '.join(who.stations)}" if who.stations else "")
        play.log(Event(kind="note", text=f"{text}.", side=who.side), unit.seen_by)
        play.final = True
