"""What could be done in each phase. Each command's own check says which of these are legal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from app.rules.command import Command
from app.rules.geometry.hexes import Hex
from app.rules.goss.assault import Assault, assault_id, attackers
from app.rules.goss.assault_orders import Advance, EnterResult, MakeAssault, MarkAssault, check_attacker, neighbours_of
from app.rules.goss.fire.air_and_sea import AirStrike, NavalFire, most_air
from app.rules.goss.fire.artillery import Artillery, battery, best_guns
from app.rules.goss.fire.missions import why_not
from app.rules.goss.fire.spotting import check_group, check_ships, check_spotter, watchers
from app.rules.goss.logistics import AllocateAir, Assign, Deliver, Restock, restockable
from app.rules.goss.manoeuvre import Deploy, Dig, Move, SetMode
from app.rules.goss.movement import can_step, has_room
from app.rules.goss.staff import Formation, army_of, formations, staff
from app.rules.goss.tables import Battle
from app.rules.goss.turn import turn
from app.rules.goss.unit import MODES, Unit, names


@dataclass(frozen=True)
class Candidate:
    group: str
    label: str
    command: Command
    short: str = ""
    """Its label beside its unit. One that has this is sent with no card first."""


def for_units(battle: Battle, units: list[Unit]) -> Iterator[Candidate]:
    """For one unit, or for several of one stack together."""
    first, keys, who, phase = units[0], [unit.id for unit in units], names(units), turn(battle).phase
    if phase == "setup":
        yield Candidate("Set up", f"Set up {who} where it stands", Deploy(type="deploy", units=keys, to=first.position))
    elif phase == "mode":
        for mode, name in MODES.items():
            if any(unit.mode != mode for unit in units):
                yield Candidate("Mode", f"{who}: {name} mode", SetMode(type="mode", units=keys, mode=mode), name)
    elif phase in ("movement", "exploitation"):
        for to in battle.terrain.grid.neighbours(first.position):
            if can_step(battle, units, to):
                yield Candidate("Move", f"Move {who} to {to}", Move(type="march", units=keys, to=to))
    elif phase == "construction" and len(units) == 1:
        yield Candidate("Dig", f"{who} digs", Dig(type="dig", unit=first.id))
    elif phase == "command" and len(units) == 1 and battle.get(Formation, first.formation).echelon != "division":
        for formation in formations(battle, first.side):
            if formation.echelon == "division" or formation.id == first.formation:
                command = Assign(type="assign", unit=first.id, formation=formation.id)
                yield Candidate("Assign", f"Assign {who} to {formation.name}", command, f"To {formation.name}")


def for_target(battle: Battle, side: str, at: Hex) -> Iterator[Candidate]:
    phase, place = turn(battle).phase, battle.terrain.named(at)
    if phase == "marking":
        near = neighbours_of(battle, side, at)
        keys = [unit.id for unit in near if not why_not(check_attacker, battle, unit, at)] or [
            unit.id for unit in near if not unit.assaulting
        ][:1]
        if keys:
            yield Candidate(
                "Mark assault", f"Mark an assault on {place}", MarkAssault(type="mark", target=at, units=keys)
            )
    elif phase == "assault" and (assault := battle.find(Assault, assault_id(at))):
        if assault.hits is None:
            yield Candidate("Assault", f"Assault {place}", MakeAssault(type="assault", target=at))
        else:
            same = EnterResult(type="enter_result", target=at, on_defender=assault.hits[0], on_attacker=assault.hits[1])
            yield Candidate("Book result", f"Enter the book's result at {place}", same)
    elif phase == "advance":
        group: list[Unit] = []
        for unit in attackers(battle, at):
            group += [unit] * has_room(battle, [*group, unit], at)
        if group:
            yield Candidate("Advance", f"Advance into {place}", Advance(type="advance", units=[u.id for u in group]))
    else:
        yield from missions(battle, side, at)


def missions(battle: Battle, side: str, at: Hex) -> Iterator[Candidate]:
    """Each kind with the spotter that brings the most to bear."""
    phase, place = turn(battle).phase, battle.terrain.named(at)
    if phase not in (*Artillery.phases, *AirStrike.phases):
        return
    able = [unit for unit in watchers(battle, side, at) if not why_not(check_spotter, battle, unit, at)]
    spotters: list[Unit | None] = [*able[:3]] or [None]
    if phase in Artillery.phases and (guns := battery(battle, side, at, ships=False)):
        spotter, keys = _heaviest(battle, guns, spotters, at, check_group)
        yield Candidate(
            "Artillery", f"Artillery on {place}", Artillery(type="fire", target=at, spotter=spotter, guns=keys)
        )
    if phase in NavalFire.phases and (ships := battery(battle, side, at, ships=True)):
        spotter, keys = _heaviest(battle, ships, spotters, at, check_ships)
        command = NavalFire(type="naval_fire", target=at, spotter=spotter, ships=keys)
        yield Candidate("Naval fire", f"Naval fire on {place}", command)
    if phase in AirStrike.phases and (points := most_air(battle, side)):
        strike = AirStrike(type="air_strike", target=at, spotter=able[0].id if able else None, points=points)
        yield Candidate("Air strike", f"Air strike on {place}", strike)


def _heaviest(
    battle: Battle,
    guns: list[Unit],
    spotters: Iterable[Unit | None],
    at: Hex,
    check: Callable[[Battle, Unit | None, list[Unit]], None],
) -> tuple[str | None, list[str]]:
    groups = [
        (spotter.id if spotter else None, best_guns(battle, guns, spotter, at, partial(check, battle, spotter)))
        for spotter in spotters
    ]
    return max(groups, key=lambda group: sum(battle.get(Unit, key).points for key in group[1]))


def for_staff(battle: Battle, side: str, first: Sequence[Unit] = ()) -> Iterator[Candidate]:
    """`first` are guns to restock before any others."""
    phase = turn(battle).phase
    if phase == "allocation":
        half = AllocateAir(type="allocate_air", side=side, am=staff(battle, side).air_a_day // 2)
        yield Candidate("Allocate air", "Allocate air points", half)
    elif phase == "command":
        for army in formations(battle, side):
            if army.trucks:
                even = Deliver(type="deliver", army=army.id, ammunition=army.trucks // 2)
                yield Candidate("Send trucks", f"Send {army.name}'s trucks", even)
    elif phase == "administration":
        by_army: dict[str, list[Unit]] = {}
        for gun in sorted(restockable(battle, side), key=lambda gun: gun not in first):
            by_army.setdefault(army_of(battle, gun).id, []).append(gun)
        for guns in by_army.values():
            some = guns[: battle.rules.fire.restocks]
            yield Candidate(
                "Restock", f"Restock {names(some)}", Restock(type="restock", units=[gun.id for gun in some])
            )
