"""Putting the GM's own counters on the map, in formations that are made as they are named."""

from dataclasses import replace

from app.rules.geometry.hexes import Hex
from app.rules.goss.movement import has_room
from app.rules.goss.staff import Echelon, Formation, formations, staff
from app.rules.goss.tables import Battle, Battling
from app.rules.goss.unit import Unit, enemy_of, stack
from app.rules.hand.dials import words
from app.rules.hand.protocol import Recruit
from app.rules.refusals import Refusal
from app.rules.table import Side

MOST_UNITS = 10_000
SEARCHED = 8
"""Hexes from where it was sent, within which a unit looks for room."""
RANKS: tuple[Echelon, ...] = ("army", "corps", "division")
STARTING_ADV = 4
STARTING_STOCK = 4


def _echelon(name: str) -> Echelon:
    said = name.casefold()
    if "corps" in said or "korps" in said:
        return "corps"
    return "army" if {"army", "armee", "armée"} & set(said.split()) else "division"


def formation_for(
    play: Battling, side: str, name: str = "", parent: str = "", least: Echelon = "division"
) -> Formation:
    """With no name, the side's last. A new one goes under the last of a higher rank, and there is always an army."""
    known = formations(play, side)
    if found := [each for each in known if not name or each.name.casefold() == name.casefold()]:
        return found[-1]
    name, least = (name, least) if name else (f"{play.get(Side, side).name} army"[-60:], "army")
    echelon, above = min(_echelon(name), least, key=RANKS.index), None
    if echelon != "army":
        if parent and parent.casefold() != name.casefold():
            formation_for(play, side, parent, least=RANKS[RANKS.index(echelon) - 1])
        higher = [each for each in formations(play, side) if RANKS.index(each.echelon) < RANKS.index(echelon)]
        named = [each for each in higher if each.name.casefold() == parent.casefold()]
        above = (named or higher or [_new(play, side, f"{play.get(Side, side).name} army"[-60:], "army", None)])[-1]
    return _new(play, side, name, echelon, above)


def _new(play: Battling, side: str, name: str, echelon: Echelon, above: Formation | None) -> Formation:
    stock = STARTING_STOCK * (echelon == "army")
    formation = Formation(
        id=play.new_id(),
        name=name,
        side=side,
        order=max((each.order + 1 for each in formations(play, side)), default=0),
        echelon=echelon,
        parent=above.id if above else None,
        adv=STARTING_ADV * (echelon != "division"),
        ammunition=stock,
        fuel=stock,
        trucks=stock,
    )
    return play.put(formation)


def _fits(battle: Battle, unit: Unit, at: Hex) -> bool:
    ashore = bool(battle.rules.terrain[battle.terrain.kind(at)].move)
    return ashore != (unit.counter.role == "ship") and not stack(battle, at, enemy_of(battle, unit.side))


def _room_near(battle: Battle, unit: Unit, *, exactly: bool) -> Hex:
    at = unit.position
    if exactly and stack(battle, at, enemy_of(battle, unit.side)):
        raise Refusal(f"The enemy holds {at}.")
    if exactly and not _fits(battle, unit, at):
        raise Refusal(f"{unit.name} cannot be {'ashore' if unit.counter.role == 'ship' else 'at sea'}, at {at}.")
    if exactly:
        return at
    for near in battle.terrain.grid.within(at, SEARCHED):
        if _fits(battle, unit, near) and has_room(battle, [unit], near):
            return near
    raise Refusal(f"There is no room for {unit.name} near {at}. Give it a hex.")


def _home(battle: Battle, side: str) -> Hex:
    """A supply source, or else the middle of the side's edge."""
    own, hexes = staff(battle, side), sorted(battle.terrain.grid.axial)
    half = battle.terrain.grid.rows // 2
    return own.sources[0] if own.sources else hexes[half if side == battle.sides[0] else -1 - half]


def field(play: Battling, recruit: Recruit) -> list[str]:
    """One unit goes just where the GM says. Several, or reinforcements, spread to where there is room."""
    side, counter, made = recruit.side, play.rules.counters[recruit.kind], []
    at = play.terrain.spot(recruit.position) if recruit.position else _home(play, side)
    name = recruit.name or counter.name or words(recruit.kind)
    for number in range(1, recruit.count + 1):
        own = staff(play, side)
        unit = Unit(
            id=play.new_id(),
            name=f"{name} {number}" if recruit.count > 1 else name,
            side=side,
            nation=own.nation,
            order=own.mustered,
            formation="",
            counter=counter,
            position=at,
            steps=counter.steps,
            seen_by=(side,),
        )
        spot = _room_near(play, unit, exactly=bool(recruit.position and recruit.count == 1 and not recruit.arrives))
        unit = replace(unit, position=spot, formation=formation_for(play, side, recruit.group, recruit.parent).id)
        play.put(replace(own, mustered=own.mustered + 1))
        note_arms(play, play.put(replace(unit, ruled="hidden", ruled_at=spot) if recruit.hidden else unit))
        made.append(unit.id)
    return made


def note_arms(play: Battling, unit: Unit) -> None:
    """So that its side's phases stop for it."""
    own, counter = staff(play, unit.side), unit.counter
    reach = max(own.longest_range, counter.range * (counter.role != "ship"))
    guns, engines = own.has_guns or bool(counter.barrage), own.has_mechanised or (counter.mechanised and unit.fights)
    play.put(replace(own, longest_range=reach, has_guns=guns, has_mechanised=engines))
