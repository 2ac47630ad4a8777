"""Coming into a fight, and getting into and out of vehicles."""

from dataclasses import replace

from app.rules.entries import Event, Roll, net, nonzero
from app.rules.geometry.plane import Point, ahead
from app.rules.table import Side
from app.rules.traveller.character import AVERAGE, Character
from app.rules.traveller.checks import characteristic_modifier
from app.rules.traveller.crew import Crew, StandingOrder, aboard, team_of
from app.rules.traveller.design import Post
from app.rules.traveller.machine import Machine, occupants, vacant_posts
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.units import Figure, Unit, Vehicle

ALONGSIDE = 6
"""Metres from a vehicle at which those who leave it stand."""


def next_order(fight: Fight, kind: type[Unit] | type[Crew], side: str) -> int:
    return max((each.order + 1 for each in fight.all(kind) if each.side == side), default=0)


def field_vehicle(
    play: Fighting, machine: Machine, side: str, position: Point, heading: float, *, hidden: bool
) -> Vehicle:
    seen_by, order = (side,) if hidden else play.sides, next_order(play, Unit, side)
    vehicle = Vehicle(
        **machine.sheet_fields(), side=side, order=order, seen_by=seen_by, position=position, heading=heading
    )
    return play.put(vehicle)


def change_strength(play: Fighting, side: str, by: int) -> None:
    """For a vehicle that comes or goes in plain view, so that it is not taken for one of those still hidden."""
    known = play.get(Side, side)
    if known.strength is not None:
        play.put(replace(known, strength=max(0, known.strength + by)))


def enlist(play: Fighting, character: Character, side: str, seen_by: tuple[str, ...], team: str | None = None) -> Crew:
    """The caller puts them aboard or on foot. A team asks nobody about reactions, so that it plays quickly."""
    sheet = character.on_foot().sheet_fields()
    order, ready = next_order(play, Crew, side), next(iter(character.weapons), None)
    dodge: StandingOrder = "never" if team else "ask"
    return play.put(Crew(**sheet, side=side, seen_by=seen_by, order=order, team=team, ready=ready, dodge=dodge))


def wake_booster(play: Fighting, vehicle: Vehicle, team: str | None = None) -> None:
    """Under `booster_as_character`, it joins with its Expert programs for skills."""
    booster = vehicle.design.booster
    if play.rules.options.booster_as_character and booster and booster.intellect:
        skills = dict.fromkeys(booster.experts, play.rules.expert_level)
        mind = Character(
            id=play.new_id(),
            name=f"{vehicle.name}'s Booster AI",
            profile=AVERAGE,
            characteristics=AVERAGE,
            skills=skills,
        )
        crew = enlist(play, mind, vehicle.side, vehicle.seen_by, team)
        play.put(replace(crew, ai=True, vehicle=vehicle.id, stations=("gunner", "driver", "sensors")))


def board(play: Fighting, crew: Crew, vehicle: Vehicle, post: Post | None = None) -> Crew:
    """At that post, or with none given the first that is vacant. Whoever could not hold it becomes a passenger."""
    vacant = vacant_posts(play, vehicle)
    post = next(iter(vacant), ()) if post is None else post
    holders = [each for each in occupants(play, vehicle) if each.stations == post and each.id != crew.id]
    if post and len(holders) >= vehicle.design.posts.count(post):
        displaced = play.get(Crew, min(holders, key=lambda each: each.conscious).id)
        play.put(replace(displaced, stations=crew.stations if crew.vehicle == vehicle.id else (), aim=0))
    if crew.figure:
        play.remove(play.get(Figure, crew.figure))
    return play.put(replace(crew, vehicle=vehicle.id, stations=post, figure=None, seen_by=vehicle.seen_by, aim=0))


def stand(play: Fighting, crew: Crew, position: Point, heading: float) -> Figure:
    order, down = next_order(play, Unit, crew.side), not crew.conscious
    x, y = min(max(position[0], 0), play.terrain.width), min(max(position[1], 0), play.terrain.height)
    figure = Figure(
        id=play.new_id(),
        name=crew.name,
        side=crew.side,
        order=order,
        seen_by=crew.seen_by,
        position=(x, y),
        heading=heading,
        crew=crew.id,
        down=down,
    )
    play.put(replace(crew, vehicle=None, stations=(), figure=figure.id, aim=0))
    return play.put(figure)


def step_out(play: Fighting, crew: Crew) -> Figure:
    vehicle = play.get(Vehicle, crew.unit)
    return stand(
        play, crew, ahead(vehicle.position, vehicle.heading + 110 + 47 * crew.order % 140, ALONGSIDE), vehicle.heading
    )


def tidy(play: Fighting) -> None:
    """Bring into line whatever damage and healing have changed."""
    for vehicle in play.all(Vehicle):
        if not vehicle.speed and (vehicle.moving or vehicle.evasion):
            play.put(replace(vehicle, moving=False, evasion=0))
        for crew in aboard(play, vehicle):
            if crew.ai and crew.offline == vehicle.booster_online:
                play.put(replace(crew, offline=not crew.offline))
            elif not crew.ai and vehicle.condition == "destroyed" and crew.health != "dead":
                play.put(replace(step_out(play, crew), stance="prone"))
    for figure in play.all(Figure):
        if figure.down == play.get(Crew, figure.crew).conscious:
            play.put(replace(figure, down=not figure.down, stance="prone"))


def roll_initiative(play: Fighting, joining: list[Crew], ambushers: str | None = None) -> None:
    """Once for each person or team, told vehicle by vehicle. Ties go to DEX, then to whoever joined first."""
    told: dict[str, list[Roll]] = {}
    for crew in joining:
        crew = play.get(Crew, crew.id)
        if crew.initiative is not None:
            continue
        faces = [] if crew.side == ambushers else play.dice.roll(2)
        dms = nonzero(characteristic_modifier(crew, "DEX"))
        total = (sum(faces) or play.rules.ambush) + net(dms)
        ties = (crew.characteristics["DEX"], -play.sides.index(crew.side), -crew.order, 0)
        for member in team_of(play, crew):
            play.put(replace(member, initiative=total, ties=ties))
        label = (crew.team or crew.name) + ", in ambush" * (not faces)
        told.setdefault(crew.unit, []).append(Roll(label=label, faces=faces, sides=6, modifiers=dms, total=total))
    for key, rolls in told.items():
        unit = play.get(Unit, key)
        title = f"Initiative, {unit.name}" if isinstance(unit, Vehicle) else "Initiative, on foot"
        text = f"{title}: " + ", ".join(f"{roll['label']} {roll['total']}" for roll in rolls) + "."
        play.log(Event(kind="initiative", text=text, title=title, side=unit.side, rolls=rolls), unit.seen_by)
