"""The shape of a file in scenarios/, and bringing forces into a fight."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from app.rules.entries import Event
from app.rules.geometry.measured import MeasuredMap
from app.rules.geometry.plane import Point, ahead, bearing
from app.rules.lending import Lendable
from app.rules.procedure import Decision
from app.rules.refusals import Refusal
from app.rules.ruleset import Scenario
from app.rules.traveller.chain import Chain
from app.rules.traveller.character import Character, from_pattern
from app.rules.traveller.crew import Crew, aboard, everyone
from app.rules.traveller.departed import as_they_left, depart, departures
from app.rules.traveller.machine import Machine, has_room, new_machine, vacant_posts
from app.rules.traveller.presence import (
    board,
    change_strength,
    enlist,
    field_vehicle,
    stand,
    step_out,
    wake_booster,
)
from app.rules.traveller.sheet_checks import Call
from app.rules.traveller.sight import Light, Lighting
from app.rules.traveller.tables import Anywhere, Fight, Fighting
from app.rules.traveller.turns import ORDERS, Orders, Turn, welcome
from app.rules.traveller.units import Figure, Unit, Vehicle

APART = 14
"""Metres between those who come on together."""


@dataclass(frozen=True, kw_only=True)
class Member:
    kind: str
    """A character in the library."""
    name: str | None = None


@dataclass(frozen=True, kw_only=True)
class Force:
    """A vehicle and its crew, or with no design, people on foot in a line abreast."""

    name: str
    side: str
    design: str | None = None
    position: Point
    heading: float
    spacing: float = 24
    hidden: bool = False
    team: bool = False
    crew: tuple[Member, ...]


@dataclass(frozen=True, kw_only=True)
class Encounter(Scenario):
    rounds: int
    holder: str | None = None
    ambushers: str | None = None
    opening_tactics: bool = True
    break_points: dict[str, int] = field(default_factory=dict)
    light: Light = "day"
    sidearm: str | None = None
    """For anyone who would have no weapon."""
    entries: dict[str, Point]
    """Where each side's newcomers appear."""
    terrain: MeasuredMap
    forces: tuple[Force, ...]


def set_out(play: Fighting, encounter: Encounter) -> None:
    play.put(Turn(rounds=encounter.rounds))
    play.put(Lighting(level=encounter.light))
    play.put(
        Orders(
            holder=encounter.holder,
            ambushers=encounter.ambushers,
            opening_tactics=encounter.opening_tactics,
            entries=encounter.entries,
            break_points=encounter.break_points,
        )
    )
    for force in encounter.forces:
        deploy(play, force, encounter.sidearm, force.name if force.team else None)


def deploy(play: Fighting, force: Force, sidearm: str | None = None, team: str | None = None) -> None:
    tables, side = play.rules, force.side
    vehicle = None
    if force.design:
        machine = new_machine(play.new_id(), force.name, tables.library.vehicles[force.design])
        vehicle = field_vehicle(play, machine, side, force.position, force.heading, hidden=force.hidden)
    for place, member in enumerate(force.crew):
        pattern = tables.library.characters[member.kind]
        stock = vehicle and not {"DEX", "INT", "Sensors"} & set(pattern.published)
        character = from_pattern(
            tables, play.new_id(), pattern, member.name or (f"{force.name} {pattern.name.lower()}" if stock else None)
        )
        character = character.armed(tables, character.weapons or ([sidearm] if sidearm else []))
        crew = enlist(play, character, side, (side,) if force.hidden else play.sides, team)
        if vehicle:
            board(play, crew, vehicle)
        else:
            position = ahead(force.position, force.heading + 90, force.spacing * (place - (len(force.crew) - 1) / 2))
            play.put(replace(stand(play, crew, position, force.heading), infantry=True))
    if vehicle:
        wake_booster(play, vehicle, team)


def entry_for(fight: Fight, side: str, near: Point | None = None) -> tuple[Point, float]:
    """A free place by that one, or else by the side's entry, facing the middle of the map."""
    terrain, entry = fight.terrain, near or fight.get(Orders, ORDERS).entries[side]
    heading, taken = (
        bearing(entry, (terrain.width / 2, terrain.height / 2)),
        [each.position for each in fight.all(Unit)],
    )
    gap = max(APART, terrain.width / (40 if near else 15))
    places = (ahead(entry, heading + 90, gap * ((step + 1) // 2) * (-1) ** step) for step in range(2 * len(taken) + 1))
    free = (at for at in places if terrain.holds(at) and all(math.dist(at, other) > gap * 0.9 for other in taken))
    return next(free, entry), round(heading)


def require_no_pause(fight: Anywhere) -> None:
    if fight.all(Decision):
        raise Refusal("Let the open decision be made first.")


def withdraw(play: Fighting, entity: Unit | Crew) -> None:
    """A unit goes with those in it, and a character with their figure."""
    people = [entity] if isinstance(entity, Crew) else aboard(play, entity) if isinstance(entity, Vehicle) else []
    people += [play.get(Crew, entity.crew)] if isinstance(entity, Figure) else []
    gone = {crew.id for crew in people}
    bodies = [play.get(Figure, crew.figure) for crew in people if crew.figure]
    chains = [chain for chain in play.all(Chain) if any(link["crew"] in gone for link in chain.steps)]
    for each in (*people, *bodies, *chains, *(call for call in play.all(Call) if call.crew in gone)):
        play.remove(each)
    for crew in people:
        depart(play, crew.side, crew)
    if isinstance(entity, Vehicle):
        play.remove(entity)
        depart(play, entity.side, _as_machine(entity))


def _as_machine(vehicle: Vehicle) -> Machine:
    return replace(Machine(**vehicle.sheet_fields()), burning=False)


def borrow(play: Fighting, assets: Sequence[Lendable], side: str) -> None:
    require_no_pause(play)
    assets = as_they_left(play, assets)
    for machine in (each for each in assets if isinstance(each, Machine)):
        _bring_vehicle(play, machine, side)
    for character in (each for each in assets if isinstance(each, Character)):
        _bring_character(play, character, side)
    welcome(play)
    play.log(Event(kind="note", text=f"From the roster: {', '.join(each.name for each in assets)}.", side=side), [side])


def _is_namesake(one: Vehicle | Crew, asset: Lendable, side: str) -> bool:
    """Only the scenario's own are replaced, never another from the roster."""
    return (one.side, one.name, one.lent_to) == (side, asset.name, None)


def _bring_vehicle(play: Fighting, machine: Machine, side: str) -> None:
    """In its namesake's place and with its crew, or else at the side's entry."""
    if machine.condition == "destroyed":
        raise Refusal(f"{machine.name} is a wreck.")
    twin = next((each for each in play.all(Vehicle) if _is_namesake(each, machine, side)), None)
    position, heading = (twin.position, twin.heading) if twin else entry_for(play, side)
    hidden = len(twin.seen_by) == 1 if twin else machine.npc
    vehicle = field_vehicle(play, machine, side, position, heading, hidden=hidden)
    if twin:
        for crew in (each for each in aboard(play, twin) if not each.ai):
            if has_room(play, vehicle):
                fits = not crew.stations or crew.stations in vacant_posts(play, vehicle)
                board(play, crew.on_foot(), vehicle, crew.stations if fits else None)
            else:
                step_out(play, crew)
        withdraw(play, twin)
        play.put(replace(vehicle, order=twin.order))
    elif not hidden:
        change_strength(play, side, 1)
    wake_booster(play, vehicle)


def _bring_character(play: Fighting, character: Character, side: str) -> None:
    """Into their own vehicle if it is here, or their namesake's place, or else on foot."""
    if character.health == "dead":
        raise Refusal(f"{character.name} is dead.")
    twin = next((each for each in everyone(play) if _is_namesake(each, character, side)), None)
    place, post = (play.get(Unit, twin.unit), twin.stations) if twin else (None, ())
    own = play.find(Vehicle, character.vehicle or "")
    if own and own.side == side and own.condition != "destroyed":
        place, post = own, character.stations
    crew = enlist(play, character, side, place.seen_by if place else (side,) if character.npc else play.sides)
    if twin:
        withdraw(play, twin)
        crew = play.put(replace(crew, owner=crew.owner or twin.owner, acted=twin.acted))
    if isinstance(place, Vehicle):
        # The scenario's own gunner or driver gives up the post, rather than ride along.
        holders = [each for each in aboard(play, place) if each.stations == post and not (each.lent_to or each.owner)]
        if post and holders and post not in vacant_posts(play, place):
            withdraw(play, holders[-1])
        if has_room(play, place):
            board(play, crew, place, post if post in vacant_posts(play, place) else ())
        else:
            step_out(play, replace(crew, vehicle=place.id))
        return
    position, heading = (place.position, place.heading) if place else entry_for(play, side)
    play.put(replace(stand(play, crew, position, heading), infantry=True))


def returns(fight: Fight) -> list[tuple[str, Lendable]]:
    vehicles = sorted(fight.all(Vehicle), key=lambda each: (each.side, each.order))
    return [
        *((each.side, _as_machine(each)) for each in vehicles),
        *((crew.side, Character(**crew.sheet_fields())) for crew in everyone(fight) if not crew.ai),
        *departures(fight),
    ]
