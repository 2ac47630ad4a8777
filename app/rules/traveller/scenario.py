"""The shape of a file in scenarios/, and setting one out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from app.rules.geometry.measured import MeasuredMap
from app.rules.geometry.plane import Point
from app.rules.ruleset import Scenario
from app.rules.traveller.crew import Crew, Station
from app.rules.traveller.design import Design
from app.rules.traveller.tables import Fighting
from app.rules.traveller.turns import Turn
from app.rules.traveller.vehicle import Vehicle

AVERAGE = dict.fromkeys(("STR", "DEX", "END", "INT", "EDU", "SOC"), 7)


@dataclass(frozen=True, kw_only=True)
class CrewListing:
    name: str
    stations: tuple[Station, ...]
    characteristics: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int]
    published: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class VehicleListing:
    name: str
    side: str
    design: str
    position: Point
    heading: float
    hidden: bool = False
    crew: tuple[CrewListing, ...]


@dataclass(frozen=True, kw_only=True)
class Encounter(Scenario):
    rounds: int
    holder: str | None = None
    terrain: MeasuredMap
    vehicles: tuple[VehicleListing, ...]


def set_out(play: Fighting, encounter: Encounter, designs: Mapping[str, Design]) -> None:
    play.put(Turn(rounds=encounter.rounds, holder=encounter.holder))
    vehicles: Counter[str] = Counter()
    crews: Counter[str] = Counter()
    for listing in encounter.vehicles:
        design, side = designs[listing.design], listing.side
        vehicle = Vehicle(
            id=play.new_id(),
            name=listing.name,
            side=side,
            order=vehicles[side],
            seen_by=(side,) if listing.hidden else play.sides,
            design=design,
            position=listing.position,
            heading=listing.heading,
            armour=design.armour,
            hull=design.hull,
            structure=design.structure,
            ammunition={key: each.ammunition for key, each in design.weapons.items() if each.ammunition is not None},
        )
        play.put(vehicle)
        vehicles[side] += 1
        for member in listing.crew:
            crew = Crew(
                id=play.new_id(),
                name=member.name,
                side=side,
                seen_by=vehicle.seen_by,
                vehicle=vehicle.id,
                order=crews[side],
                stations=member.stations,
                characteristics=AVERAGE | member.characteristics,
                skills=member.skills,
                published=member.published,
            )
            play.put(crew)
            crews[side] += 1
