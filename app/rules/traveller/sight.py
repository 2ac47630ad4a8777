"""Who can see whom, and what they have for cover. A unit that has been found stays found."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.entries import Event, Modifier
from app.rules.geometry.plane import Point, distance_to_segment
from app.rules.state import Entity
from app.rules.table import Side
from app.rules.traveller.crew import Crew, people_of
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.units import Figure, Unit, Vehicle

LIGHT = "light"
Light = Literal["day", "dim", "dark"]


class LightView(TypedDict):
    level: Light


@dataclass(frozen=True, kw_only=True)
class Lighting(Entity):
    kind = "lighting"

    id: str = LIGHT
    level: Light

    def view(self, audience: Audience) -> LightView:
        return LightView(level=self.level)


class SmokeView(TypedDict):
    position: Point
    radius: float
    thick: bool


@dataclass(frozen=True, kw_only=True)
class Smoke(Entity):
    kind = "smoke"
    section = "smoke"

    position: Point
    radius: float
    rounds: int
    """Left."""
    thick: bool = True

    def view(self, audience: Audience) -> SmokeView:
        return SmokeView(position=self.position, radius=self.radius, thick=self.thick)


def obstacle(fight: Fight, start: Point, end: Point) -> str | None:
    """What blocks the line of sight, which is the same both ways."""
    terrain, tables = fight.terrain, fight.rules
    if terrain.walled(start, end):
        return "a wall"
    line = terrain.sightline(start, end)
    far = math.dist(start, end) - tables.crest_reach
    if any(tables.crest_reach < along < far for along in line.crests):
        return "a crest"
    if line.building > tables.building_depth * (terrain.inside("building", start) + terrain.inside("building", end)):
        return "a building"
    return "woodland" if line.woods > tables.woods_depth else None


def cover(fight: Fight, unit: Unit) -> int:
    """From 0 for none to 3 for full. Woods give half, a building three quarters, and keeping low a step more."""
    if unit.cover is not None:
        return unit.cover
    level = 2 if fight.terrain.inside("building", unit.position) else int(fight.terrain.inside("woods", unit.position))
    return level + (level > 0 and isinstance(unit, Figure) and unit.stance in ("crouched", "prone"))


def view_dms(fight: Fight, crew: Crew, viewer: Unit, target: Unit) -> list[Modifier]:
    """Cover, light and smoke. Sensors cancel poor light."""
    tables, level, light = fight.rules, cover(fight, target), fight.get(Lighting, LIGHT).level
    dms = [tables.covers[level - 1]] if level else []
    sensors = isinstance(viewer, Vehicle) and not viewer.harm("Sensors").out
    if light != "day" and not sensors and set(tables.night_gear).isdisjoint(crew.gear):
        dms.append(tables.dm(light))
    clouds = [
        cloud.thick
        for cloud in fight.all(Smoke)
        if distance_to_segment(cloud.position, viewer.position, target.position) <= cloud.radius
    ]
    return dms + [tables.dm("thick_smoke" if any(clouds) else "thin_smoke")] * bool(clouds)


def units(fight: Fight) -> list[Unit]:
    return sorted(fight.all(Unit), key=lambda unit: (unit.side, unit.order))


def enemies(fight: Fight, of: Unit) -> list[Unit]:
    """Found or not, nearest first, leaving out wrecks and the fallen."""
    others = (other for other in units(fight) if other.side != of.side and other.worth_shooting)
    return sorted(others, key=lambda other: math.dist(of.position, other.position))


def known_enemies(fight: Fight, of: Unit) -> list[Unit]:
    return [enemy for enemy in enemies(fight, of) if of.side in enemy.seen_by]


def may_have_unfound_enemies(fight: Fight, side: str) -> bool:
    """As far as that side can tell. An empty post in a vehicle that it has found means someone on foot."""
    for other in fight.all(Side):
        if other.id == side:
            continue
        found = [each for each in fight.all(Vehicle) if each.side == other.id and side in each.seen_by]
        people = sum(each.side == other.id and side in each.seen_by and not each.ai for each in fight.all(Crew))
        if (
            other.strength is None
            or len(found) < other.strength
            or people < sum(len(each.design.posts) for each in found)
        ):
            return True
    return False


def reveal(play: Fighting, unit: Unit, side: str) -> None:
    unit = play.get(Unit, unit.id)
    if side not in unit.seen_by:
        seen_by = (*unit.seen_by, side)
        play.put(replace(unit, seen_by=seen_by))
        for crew in people_of(play, unit):
            play.put(replace(crew, seen_by=seen_by))
        play.reveals()


def _lurks(fight: Fight, unit: Unit, watcher: Unit) -> bool:
    still = not (unit.moving if isinstance(unit, Vehicle) else getattr(unit, "ran", 0))
    far = math.dist(unit.position, watcher.position) > fight.rules.lurking_range
    return still and far and (unit.concealed or cover(fight, unit) > 0)


def look_around(play: Fighting) -> None:
    """Reveal each hidden unit that an enemy now has in plain sight."""
    everything = units(play)
    for hidden in everything:
        for watcher in everything:
            if watcher.side in hidden.seen_by or not watcher.active or _lurks(play, hidden, watcher):
                continue
            if obstacle(play, watcher.position, hidden.position) is None:
                reveal(play, hidden, watcher.side)
                hidden = play.get(Unit, hidden.id)
                seen_by = set(watcher.seen_by) & set(hidden.seen_by)
                play.log(
                    Event(kind="contact", text=f"{watcher.name} sights {hidden.name}.", side=watcher.side),
                    sorted(seen_by),
                )
