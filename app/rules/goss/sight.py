"""Fog of war: a side sees the top counter of each enemy stack within spotting range of its own units."""

from collections.abc import Iterable
from dataclasses import replace

from app.rules.entries import Event, counted
from app.rules.geometry.hexes import Hex
from app.rules.goss.tables import Battle, Battling
from app.rules.goss.turn import SETUP, turn
from app.rules.goss.unit import Unit, enemy_of, stack
from app.rules.goss.works import Works, works_at

LISTED = 6


def furthest_sight(battle: Battle) -> int:
    now, tables = turn(battle), battle.rules
    if now.time == "Night":
        return tables.sight.night
    return tables.skies[now.weather["sky"]].spots or tables.sight.vantage


def can_see(battle: Battle, start: Hex, end: Hex) -> bool:
    terrain, tables = battle.terrain, battle.rules
    distance = terrain.grid.distance(start, end)
    if distance <= 1:
        return True
    reach = tables.sight.vantage if start in terrain.vantage else tables.terrain[terrain.kind(start)].spots
    if distance > reach or distance > furthest_sight(battle):
        return False
    # A line along a hexside is blocked only if the hexes on both sides block.
    return any(
        not any(at in terrain.vantage or tables.terrain[terrain.kind(at)].blocks for at in line)
        for line in (terrain.grid.between(start, end, lean) for lean in (1, -1))
    )


def _observed(battle: Battle, at: Hex, side: str, reach: int) -> bool:
    if turn(battle).step == SETUP:
        return bool(stack(battle, at, side))
    return battle.rules.options.open_map or any(
        stack(battle, near, side) and can_see(battle, near, at) for near in battle.terrain.grid.within(at, reach)
    )


def _still_ruled(play: Battling, unit: Unit, enemy: str) -> Unit:
    if unit.ruled is None:
        return unit
    watched = unit.ruled == "hidden" and turn(play).step != SETUP
    found = watched and any(stack(play, at, enemy) for at in play.terrain.grid.within(unit.position, 1))
    return play.put(replace(unit, ruled=None, ruled_at=None)) if found or unit.position != unit.ruled_at else unit


def _in_view(battle: Battle, units: list[Unit], enemy: str, reach: int) -> bool:
    rulings = {unit.ruled for unit in units}
    return "shown" in rulings or (rulings != {"hidden"} and _observed(battle, units[0].position, enemy, reach))


def look_at(play: Battling, hexes: Iterable[Hex]) -> None:
    """Bring up to date the order of the stacks there, and who sees them and the works."""
    reach = furthest_sight(play)
    for at in hexes:
        for side in play.sides if play.filed(Unit, f"at {at}") else ():
            enemy = enemy_of(play, side)
            units = [_still_ruled(play, unit, enemy) for unit in stack(play, at, side)]
            for depth, unit in enumerate(units):
                seen_by = (side, enemy) if depth == 0 and _in_view(play, units, enemy, reach) else (side,)
                if (unit.depth, unit.seen_by) != (depth, seen_by):
                    play.put(replace(unit, depth=depth, seen_by=seen_by))
        if works := works_at(play, at):
            news = [side for side in play.sides if works.known.get(side) != works.level]
            if seen := {side: works.level for side in news if _observed(play, at, side, reach)}:
                play.put(replace(works, known=works.known | seen))


def look_around(play: Battling, *hexes: Hex) -> None:
    """After a unit has come to or gone from those hexes."""
    reach = furthest_sight(play)
    look_at(play, sorted({near for at in hexes for near in play.terrain.grid.within(at, reach)}))


def look_everywhere(play: Battling) -> None:
    look_at(play, sorted({unit.position for unit in play.all(Unit)} | {works.position for works in play.all(Works)}))


def report_sightings(play: Battling) -> None:
    """Tell each side what it has seen change in this command. A loss looks just like a unit slipping away."""
    old = play.board.state.entities
    pairs = [(old.get(key), new) for key, new in play.changes.items() if isinstance(new or old[key], Unit)]
    for side in play.sides:
        news: list[tuple[Hex, str, list[Hex]]] = []
        for before, after in pairs:
            was, now = (
                each if isinstance(each, Unit) and each.side != side and side in each.seen_by else None
                for each in (before, after)
            )
            if was and now and was.position != now.position:
                news.append((now.position, f"{now.name} moves to {now.position}", [was.position, now.position]))
            elif was and now and was.steps != now.steps:
                news.append((now.position, f"{now.name} is down to {counted(now.steps, 'step')}", []))
            elif now and not was:
                news.append((now.position, f"{now.name} is seen at {now.position}", []))
            elif was and not now:
                news.append((was.position, f"{was.name} is no longer seen at {was.position}", []))
        if news:
            news.sort()
            more = f"; and {len(news) - LISTED} more" if len(news) > LISTED else ""
            text = "; ".join(words for _, words, _ in news[:LISTED]) + more + "."
            places, paths = sorted({at for at, _, _ in news}), [path for _, _, path in news if path]
            play.tell(Event(kind="contact", text=text, side=enemy_of(play, side), places=places, paths=paths), (side,))
