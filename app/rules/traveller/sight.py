"""Who can see whom. A vehicle that has been found stays found."""

import math
from dataclasses import replace

from app.rules.entries import Event
from app.rules.geometry.plane import Point
from app.rules.table import Side
from app.rules.traveller.crew import aboard
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.vehicle import Vehicle


def obstacle(fight: Fight, start: Point, end: Point) -> str | None:
    """What blocks the line of sight, which is the same both ways."""
    terrain, tables = fight.terrain, fight.rules
    far = math.dist(start, end) - tables.crest_reach
    if any(tables.crest_reach < along < far for along in terrain.crossings("crest", start, end)):
        return "a crest"
    if terrain.depth("building", start, end) > 0:
        return "a building"
    if terrain.depth("woods", start, end) > tables.woods_depth:
        return "woodland"
    return None


def vehicles(fight: Fight) -> list[Vehicle]:
    return sorted(fight.all(Vehicle), key=lambda vehicle: (vehicle.side, vehicle.order))


def enemies(fight: Fight, of: Vehicle) -> list[Vehicle]:
    """Found or not, nearest first, leaving out wrecks."""
    others = (other for other in vehicles(fight) if other.side != of.side and other.condition != "destroyed")
    return sorted(others, key=lambda other: math.dist(of.position, other.position))


def known_enemies(fight: Fight, of: Vehicle) -> list[Vehicle]:
    return [enemy for enemy in enemies(fight, of) if of.side in enemy.seen_by]


def may_have_unfound_enemies(fight: Fight, side: str) -> bool:
    """As far as that side can tell."""
    found = [vehicle.side for vehicle in fight.all(Vehicle) if side in vehicle.seen_by]
    return any(other.id != side and found.count(other.id) != other.strength for other in fight.all(Side))


def reveal(play: Fighting, vehicle: Vehicle, side: str) -> None:
    seen_by = (*vehicle.seen_by, side)
    play.put(replace(vehicle, seen_by=seen_by))
    for crew in aboard(play, vehicle):
        play.put(replace(crew, seen_by=seen_by))
    play.reveals()


def look_around(play: Fighting) -> None:
    """Reveal each hidden vehicle that an enemy now has in sight."""
    everything = vehicles(play)
    for hidden in everything:
        for watcher in everything:
            if watcher.side in hidden.seen_by or watcher.condition != "fighting":
                continue
            if obstacle(play, watcher.position, hidden.position) is None:
                reveal(play, hidden, watcher.side)
                hidden = play.get(Vehicle, hidden.id)
                seen_by = set(watcher.seen_by) & set(hidden.seen_by) or {watcher.side}
                text = f"{watcher.name} sights {hidden.name}."
                play.log(Event(kind="contact", text=text, side=watcher.side), sorted(seen_by))
