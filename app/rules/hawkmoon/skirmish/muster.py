"""Putting figures and devices on the field, for a scenario, an invasion or the GM."""

from dataclasses import dataclass, replace

from app.rules.geometry.plane import Point, bearing
from app.rules.hawkmoon.skirmish.field import Gate
from app.rules.hawkmoon.skirmish.figures import Figure
from app.rules.hawkmoon.skirmish.gear import Cannon, Carried, Gear
from app.rules.hawkmoon.skirmish.ground import Ground
from app.rules.hawkmoon.skirmish.paths import free_spot
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting
from app.rules.hawkmoon.skirmish.turns import Orders, Turn, count_in
from app.rules.hawkmoon.stock import Item, new_item
from app.rules.ruleset import Scenario
from app.rules.state import Entity


@dataclass(frozen=True, kw_only=True)
class Party:
    profile: str
    side: str
    name: str = ""
    positions: tuple[Point, ...]
    mounted: bool = False
    arrives: int = 0
    carries: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.arrives and (self.mounted or self.carries):
            raise ValueError("those who lie in wait can have no horse or device, which would give them away")


@dataclass(frozen=True, kw_only=True)
class Emplacement:
    device: str
    side: str
    position: Point


@dataclass(frozen=True, kw_only=True)
class Gateway:
    name: str
    ends: tuple[Point, Point]


@dataclass(frozen=True, kw_only=True)
class Battlefield:
    terrain: Ground
    gates: tuple[Gateway, ...] = ()
    """The defender's."""
    attack_from: Point
    defend_from: Point


@dataclass(frozen=True, kw_only=True)
class Encounter(Scenario, Battlefield):
    rounds: int
    attacker: str
    defender: str
    parties: tuple[Party, ...]
    cannons: tuple[Emplacement, ...]


@dataclass(frozen=True, kw_only=True)
class Entries(Entity):
    """Where each side's newcomers appear."""

    kind = "entries"

    id: str = "entries"
    places: dict[str, Point]


def lay_out(play: Fighting, field: Battlefield, attacker: str, defender: str, rounds: int) -> None:
    strength, name, share = {attacker: 0, defender: 0}, field.terrain.objective.name, play.rules.break_point
    play.put(
        Orders(rounds=rounds, attacker=attacker, defender=defender, objective=name, share=share, strength=strength)
    )
    play.put(Turn())
    play.put(Entries(places={attacker: field.attack_from, defender: field.defend_from}))
    for gate in field.gates:
        play.put(Gate(id=play.new_id(), name=gate.name, side=defender, ends=gate.ends))


def _unused(taken: set[str], name: str, *, numbered: bool) -> str:
    names = (f"{name} {number}" if numbered or number > 1 else name for number in range(1, len(taken) + 2))
    return next(each for each in names if each not in taken)


def enlist(
    play: Fighting, profile: str, side: str, near: Point, name: str = "", *, numbered: bool = False, arrives: int = 0
) -> Figure:
    kind = play.rules.profiles[profile]
    taken = {each.name for each in play.all(Figure) if arrives or not each.arrives}
    full, position = play.rules.hit_points(kind), free_spot(play, near, side)
    name = _unused(taken, name or kind.name, numbered=numbered)
    figure = Figure(
        id=play.new_id(),
        name=name,
        side=side,
        position=position,
        profile=kind,
        hit_points=full,
        full=full,
        arrives=arrives,
    )
    count_in(play, side, figure.fighter)
    return play.put(figure)


def give_horse(play: Fighting, rider: Figure) -> Figure:
    horse = enlist(play, "horse", rider.side, rider.position, f"{rider.name}’s horse")
    play.put(replace(horse, position=rider.position))
    return play.put(replace(rider, horse=horse.id))


def _facing(fight: Fight, side: str, position: Point) -> float:
    enemy = next(place for other, place in fight.get(Entries, "entries").places.items() if other != side)
    return round(bearing(position, enemy))


def emplace(play: Fighting, item: Item, side: str, near: Point) -> Cannon:
    device, position = play.rules.catalogue.devices[item.device], free_spot(play, near, side)
    heading = _facing(play, side, position)
    cannon = Cannon(
        id=play.new_id(), name=device.name, side=side, device=device, item=item, position=position, heading=heading
    )
    return play.put(cannon)


def issue(play: Fighting, item: Item, figure: Figure) -> Gear:
    """A cannon is set down beside the figure, and a creature takes the field there."""
    device = play.rules.catalogue.devices[item.device]
    if device.kind == "cannon":
        return emplace(play, item, figure.side, figure.position)
    if device.kind == "creature":
        figure = enlist(play, device.profile, figure.side, figure.position, device.name)
    return play.put(
        Carried(id=play.new_id(), name=device.name, side=figure.side, device=device, item=item, user=figure.id)
    )


def set_out(play: Fighting, encounter: Encounter) -> None:
    devices = play.rules.catalogue.devices
    lay_out(play, encounter, encounter.attacker, encounter.defender, encounter.rounds)
    for cannon in encounter.cannons:
        emplace(play, new_item(play.new_id(), devices[cannon.device]), cannon.side, cannon.position)
    for party in encounter.parties:
        for position in party.positions:
            several = len(party.positions) > 1
            figure = enlist(
                play, party.profile, party.side, position, party.name, numbered=several, arrives=party.arrives
            )
            figure = give_horse(play, figure) if party.mounted else figure
            for device in party.carries:
                issue(play, new_item(play.new_id(), devices[device]), figure)
