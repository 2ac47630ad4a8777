"""The shape of a file in scenarios/, and setting one out."""

from dataclasses import dataclass, field
from itertools import count

from app.rules.geometry.hexes import Hex
from app.rules.geometry.sketch import Sketch
from app.rules.goss.sequence import advance, open_phase, settle_weather
from app.rules.goss.sight import look_everywhere
from app.rules.goss.staff import Echelon, Formation, Staff, staff_id
from app.rules.goss.tables import Battling
from app.rules.goss.turn import SEQUENCE, SETUP, Plan, Turn, Weather
from app.rules.goss.unit import Mode, Unit
from app.rules.goss.victory import Objective, objective_id
from app.rules.goss.works import Works, works_id
from app.rules.ruleset import Scenario


@dataclass(frozen=True, kw_only=True)
class FormationListing:
    name: str
    echelon: Echelon = "division"
    parent: str | None = None
    """By name, listed earlier."""
    nation: str | None = None
    mechanised: bool = False
    adv: int = 0
    ammunition: int = 0
    fuel: int = 0
    trucks: int = 0
    units: tuple[tuple[str, str, Hex] | tuple[str, str, Hex, Mode], ...]
    """Name, counter, hex, and any mode but Tactical."""


@dataclass(frozen=True, kw_only=True)
class Force:
    nation: str
    sources: tuple[Hex, ...]
    zone: tuple[Hex, Hex] | None = None
    air: int = 0
    formations: tuple[FormationListing, ...]


@dataclass(frozen=True, kw_only=True)
class WorksListing:
    level: str
    hexes: tuple[Hex, ...]
    steps: int = 1
    known_to: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ObjectiveListing:
    at: Hex
    points: int
    side: str | None = None


@dataclass(frozen=True, kw_only=True)
class Operation(Scenario):
    turns: int
    begins_with: str = "setup"
    """Or a phase of the first side's first player turn."""
    weather: tuple[Weather, ...]
    weather_rolled: bool = False
    unobserved_fire: bool = False
    step_points: int = 1
    tips: dict[str, str] = field(default_factory=dict)
    map: Sketch
    objectives: tuple[ObjectiveListing, ...]
    works: tuple[WorksListing, ...] = ()
    forces: dict[str, Force]


def set_out(play: Battling, operation: Operation) -> None:
    play.put(
        Plan(
            turns=operation.turns,
            weather=operation.weather,
            rolled=operation.weather_rolled,
            unobserved_fire=operation.unobserved_fire,
            step_points=operation.step_points,
            tips=operation.tips,
        )
    )
    for each in operation.objectives:
        name = play.terrain.names.get(each.at, each.at)
        play.put(Objective(id=objective_id(each.at), name=name, position=each.at, points=each.points, side=each.side))
    for listing in operation.works:
        dug, known = play.rules.works[listing.level].turns or 0, dict.fromkeys(listing.known_to, listing.level)
        for at in listing.hexes:
            play.put(
                Works(id=works_id(at), position=at, level=listing.level, known=known, steps=listing.steps, progress=dug)
            )
    for side, force in operation.forces.items():
        _muster(play, side, force)

    step = SETUP if operation.begins_with == "setup" else SEQUENCE.index((operation.begins_with, 0))
    play.put(Turn(step=step, player=play.sides[0], weather=operation.weather[0]))
    if step > SEQUENCE.index(("weather", 0)):
        settle_weather(play)
    look_everywhere(play)
    open_phase(play, step)
    advance(play)


def _muster(play: Battling, side: str, force: Force) -> None:
    ids = {listing.name: play.new_id() for listing in force.formations}
    order, units = count(), []
    for number, listing in enumerate(force.formations):
        play.put(
            Formation(
                id=ids[listing.name],
                name=listing.name,
                side=side,
                order=number,
                echelon=listing.echelon,
                parent=ids[listing.parent] if listing.parent else None,
                mechanised=listing.mechanised,
                adv=listing.adv,
                ammunition=listing.ammunition,
                fuel=listing.fuel,
                trucks=listing.trucks,
            )
        )
        for entry in listing.units:
            counter = play.rules.counters[entry[1]]
            unit = Unit(
                id=play.new_id(),
                name=entry[0],
                side=side,
                nation=listing.nation or force.nation,
                order=next(order),
                formation=ids[listing.name],
                counter=counter,
                position=play.terrain.grid.spot(entry[2]),
                steps=counter.steps,
                seen_by=(side,),
                mode=entry[3] if len(entry) == 4 else "tactical",
            )
            units.append(play.put(unit))
    play.put(
        Staff(
            id=staff_id(side),
            side=side,
            nation=force.nation,
            mustered=len(units),
            sources=force.sources,
            zone=force.zone,
            air_a_day=force.air,
            air=force.air // 2,
            air_for_pm=force.air - force.air // 2,
            longest_range=max((unit.counter.range for unit in units if unit.counter.role != "ship"), default=0),
            has_guns=any(unit.counter.barrage for unit in units),
            has_mechanised=any(unit.counter.mechanised and unit.fights for unit in units),
        )
    )
