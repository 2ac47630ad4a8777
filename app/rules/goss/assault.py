"""A ground assault: its column, its shifts and its result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.command import Odds, Spread
from app.rules.entries import Chance, Event, Modifier, Result, Roll, counted, modifier, net, nonzero, signed
from app.rules.geometry.hexes import Hex
from app.rules.goss.fire.volleys import spread
from app.rules.goss.hits import inflict
from app.rules.goss.tables import Battle, Battling, Column
from app.rules.goss.turn import turn
from app.rules.goss.unit import Unit, enemy_of, in_order, seen_enemy, stack
from app.rules.goss.works import cover
from app.rules.hand.rulings import ruled, spend
from app.rules.state import Entity


class AssaultView(TypedDict):
    side: str
    position: Hex
    origins: list[Hex]
    on_defender: NotRequired[int]
    on_attacker: NotRequired[int]


@dataclass(frozen=True, kw_only=True)
class Assault(Entity):
    """Both sides see where it comes from, though not who makes it."""

    kind = "assault"
    section = "assaults"

    side: str
    position: Hex
    origins: tuple[Hex, ...]
    hits: tuple[int, int] | None = None
    """On the defender and on the attacker, once it is rolled."""
    queried: bool = False
    """A result from the book has been put to the defender."""

    def view(self, audience: Audience) -> AssaultView:
        view = AssaultView(side=self.side, position=self.position, origins=list(self.origins))
        if self.hits:
            view["on_defender"], view["on_attacker"] = self.hits
        return view


def assault_id(at: Hex) -> str:
    return f"assault-{at}"


def assaults(battle: Battle) -> list[Assault]:
    return sorted(battle.all(Assault), key=lambda each: each.position)


def attackers(battle: Battle, at: Hex) -> list[Unit]:
    around = battle.terrain.grid.neighbours(at)
    return in_order(unit for near in around for unit in battle.filed(Unit, f"at {near}") if unit.assaulting == at)


def drop_lost_attackers(play: Battling) -> None:
    """After defensive fire: those who have retreated, or are at fatigue 2, make no assault."""
    for assault in assaults(play):
        for unit in attackers(play, assault.position):
            if not unit.attack:
                play.put(replace(unit, assaulting=None))
        origins = tuple(sorted({unit.position for unit in attackers(play, assault.position)}))
        if not origins:
            play.remove(assault)
        elif origins != assault.origins:
            play.put(replace(assault, origins=origins))


def is_pending(battle: Battle, assault: Assault) -> bool:
    """Both sides can tell, since each sees the hexes next to its own."""
    defended = stack(battle, assault.position, enemy_of(battle, assault.side))
    return assault.hits is None and bool(defended) and bool(attackers(battle, assault.position))


@dataclass(frozen=True)
class Combat:
    attack: int
    defence: int
    ratio: Column
    shifts: list[Modifier]
    column: Column
    lead: int
    """To the attacker's roll, or if negative, to the defender's."""


def _proficiency(units: Sequence[Unit], which: int) -> int:
    """The best that a fighting unit has."""
    return max(unit.counter.proficiency[which] for unit in [each for each in units if each.fights] or units)


def weigh(battle: Battle, at: Hex, attacking: Sequence[Unit], defending: Sequence[Unit]) -> Combat:
    table, kind, works = battle.rules.assault, battle.terrain.kind(at), cover(battle, at)
    attack, defence = sum(unit.attack for unit in attacking), sum(unit.defence for unit in defending)
    reached = [n for n, column in enumerate(table.columns) if attack * column.defence >= defence * column.attack]
    shifts = nonzero(
        modifier("Prepared Assault", table.prepared * all(unit.mode == "prepared" for unit in attacking)),
        modifier(kind.capitalize(), battle.rules.terrain[kind].assault, house=True),
        modifier(works[1].name, works[1].assault) if works else None,
        modifier("Night", table.night * (turn(battle).time == "Night")),
        modifier("Defender in Strategic mode", table.strategic * any(unit.mode == "strategic" for unit in defending)),
        modifier("AS on the defender", max(unit.shifts for unit in defending)),
        modifier("AS on the attacker", -max(unit.shifts for unit in attacking)),
        *ruled(battle, attacking[0].side, *(unit.id for unit in attacking), on="assault"),
    )
    ratio = max(reached, default=0)
    column = table.columns[max(0, min(len(table.columns) - 1, ratio + net(shifts)))]
    lead = table.proficiency * (_proficiency(attacking, 0) - _proficiency(defending, 1))
    return Combat(attack, defence, table.columns[ratio], shifts, column, lead)


def _hits(figures: Sequence[int], total: int) -> int:
    return sum(total >= figure for figure in figures)


def forecast(battle: Battle, at: Hex, attacking: Sequence[Unit], shifts: int) -> Odds:
    """Against the top counter as printed, with the AS that the attacker knows it has dealt."""
    top = seen_enemy(battle, at, attacking[0].side)
    assert top, "a unit sees the hexes next to it"
    average = replace(top.counter, proficiency=(0, _proficiency(attacking, 0)))
    assumed = replace(top, mode="tactical", fatigue=0, supply="in", shifts=shifts, counter=average)
    combat = weigh(battle, at, attacking, [assumed])
    dealt, taken = (
        spread([[_hits(figures, roll) for roll in range(1, 101)]])
        for figures in (combat.column.on_defender, combat.column.on_attacker)
    )
    return Odds(
        title=f"{combat.attack} against {combat.defence}: {combat.ratio.name}, on column {combat.column.name}",
        modifiers=combat.shifts,
        chances=[
            Chance(label="hits the defender", chance=sum(dealt[1:])),
            Chance(label="hits you", chance=sum(taken[1:])),
        ],
        spreads=[Spread(label="Hits dealt", chances=dealt), Spread(label="Hits taken", chances=taken)],
        notes=[f"These odds assume only {top.name}, fresh and as proficient as you. The results table is a house one."],
    )


def fight(play: Battling, assault: Assault) -> None:
    at = assault.position
    combat = weigh(play, at, attackers(play, at), stack(play, at, enemy_of(play, assault.side)))
    rolls, hits = [], []
    spend(play, combat.shifts)
    for who, figures, lead in (
        ("Attacker", combat.column.on_defender, combat.lead),
        ("Defender", combat.column.on_attacker, -combat.lead),
    ):
        faces, dms = play.dice.roll(1, 100), nonzero(modifier("Proficiency lead", max(0, lead)))
        total = faces[0] + net(dms)
        hits.append(_hits(figures, total))
        rolls.append(
            Roll(label=who, faces=faces, sides=100, modifiers=dms, total=total, result=counted(hits[-1], "hit"))
        )
    play.put(replace(assault, hits=(hits[0], hits[1])))
    title, verdict = f"Assault on {play.terrain.named(at)}", f"{counted(hits[0], 'hit')} dealt, {hits[1]} taken"
    results = [Result(text=f"{combat.attack} against {combat.defence}: {combat.ratio.name}")]
    results += [Result(text=f"{each['name']} {signed(each['value'])}", house="house" in each) for each in combat.shifts]
    results.append(Result(text=f"Column {combat.column.name}", house=True))
    play.log(
        Event(
            kind="assault",
            text=f"{title}, on column {combat.column.name}: {verdict}.",
            title=title,
            side=assault.side,
            rolls=rolls,
            verdict=verdict,
            success=hits[0] > hits[1],
            results=results,
            places=[at],
            paths=[[origin, at] for origin in assault.origins],
        )
    )


def close_assaults(play: Battling) -> None:
    """A marked assault must be made. The attacker's hits fall on its strongest stack."""
    for assault in assaults(play):
        if is_pending(play, assault):
            fight(play, assault)
    for assault in assaults(play):
        at, attacking = assault.position, attackers(play, assault.position)
        for unit in attacking:
            play.put(replace(unit, exerted=True))
        if assault.hits and attacking:
            enemy = enemy_of(play, assault.side)
            origin = max(assault.origins, key=lambda at: sum(unit.attack for unit in attacking if unit.position == at))
            inflict(play, enemy, at, stack(play, at, enemy), assault.hits[0])
            inflict(play, assault.side, origin, stack(play, origin, assault.side), assault.hits[1])
