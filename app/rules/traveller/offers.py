"""What a seat may do now. Candidates are proposed here, and each command's own check says which are legal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from app.rules.command import Action, Barred, offer
from app.rules.geometry.plane import ahead
from app.rules.procedure import Decision
from app.rules.refusals import Refusal
from app.rules.traveller.actions.attack import Aim, Attack
from app.rules.traveller.actions.base import BoosterAction, CrewAction
from app.rules.traveller.actions.coordination import ChainDecision, Coordinate, NameChain, describe, possible_links
from app.rules.traveller.actions.driving import Evade, Move
from app.rules.traveller.actions.foot import BailOut, ChangeStance, Dismount, Draw, Mount, Reload, TakePost, Walk
from app.rules.traveller.actions.general import Delay, EndTurn, FightFire, FirstAid, Lead, MakeSmoke, Repair
from app.rules.traveller.actions.radio import EstablishComms, JamComms, MaintainComms
from app.rules.traveller.actions.ram import Ram
from app.rules.traveller.actions.reactions import Dodge, DodgeDecision
from app.rules.traveller.actions.sensors import ScanForTrouble, SensorScan, Spot
from app.rules.traveller.care import mendable
from app.rules.traveller.character import runs
from app.rules.traveller.crew import Crew, everyone
from app.rules.traveller.gunnery import Mode, armament
from app.rules.traveller.obvious import DoTheObvious, in_sight, is_legal, weapon_sets
from app.rules.traveller.sight import known_enemies
from app.rules.traveller.tables import Fight
from app.rules.traveller.turns import RollInitiative, turn, up
from app.rules.traveller.units import Stance, Unit, Vehicle

KEYS = {
    "Attack": "a",
    "Aim": "i",
    "Move": "m",
    "Evade": "v",
    "Coordinate": "c",
    "Sensor Scan": "s",
    "Scan for Trouble": "t",
    "Booster: scan": "b",
    "Booster: drive": "d",
    "Fight the fire": "f",
    "Reload": "l",
    "Stance": "n",
    "Draw": "w",
}
"""The groups that have a button of their own. The rest are kept behind one."""
MODES: dict[Mode, str] = {"single": "", "burst": ", burst", "auto": ", full auto"}


@dataclass(frozen=True)
class Candidate:
    group: str
    command: CrewAction
    label: str = ""
    short: str = ""


def offers(fight: Fight) -> Iterator[Action | Barred]:
    now = turn(fight)
    if not now.round:
        begin = offer("Roll Initiative", RollInitiative(type="roll_initiative"), fight.actor.side or fight.sides[0])
        yield begin | {"confirm": fight.actor.umpire, "advised": True, "key": "i"}
    elif fight.all(Decision):
        yield from _reactions(fight)
        yield from _chains(fight)
    elif mine := [crew for crew in up(fight) if runs(fight, crew)]:
        yield from _turn(fight, mine, now.round)


def _turn(fight: Fight, mine: list[Crew], number: int) -> Iterator[Action | Barred]:
    """The obvious comes first for a team. For one character it comes last, and only to a GM."""
    lead, legal = mine[0], [action for crew in mine for action in crew_actions(fight, crew)]
    quick = offer("Do the obvious", DoTheObvious(type="obvious", crew=lead.id, round=number), lead.side)
    quick.update({"unit": lead.unit, "key": "o", "hint": "whole turn", "advised": bool(lead.team)})
    if lead.team:
        yield quick
    if not any(each["group"] == "Attack" for each in legal):
        yield from [Barred("Attack", why) for crew in mine if (why := _why_no_attack(fight, crew))][:1]
    yield from legal
    if fight.actor.umpire and not lead.team:
        yield quick
    end = offer("End turn", EndTurn(type="end_turn", crew=lead.id, round=number), lead.side)
    yield end | {"unit": lead.unit, "advised": True, "key": "e"}


def _why_no_attack(fight: Fight, crew: Crew) -> str | None:
    unit = fight.get(Unit, crew.unit)
    if not crew.significant_left or not (crew.ready if crew.figure else "gunner" in crew.stations):
        return None
    if not armament(crew, unit):
        return f"{unit.name} has no weapon."
    try:
        for enemy in known_enemies(fight, unit)[:1]:
            keys = [crew.ready] if crew.figure and crew.ready else weapon_sets(crew, unit)[0]
            Attack(type="attack", crew=crew.id, target=enemy.id, weapons=keys).check(fight)
    except Refusal as refusal:
        return str(refusal)
    return "No enemy has been found yet. Search for one, or move until one is in sight."


def crew_actions(fight: Fight, crew: Crew) -> Iterator[Action]:
    """All but those that take the whole turn."""
    unit = fight.get(Unit, crew.unit)
    own = _aboard(fight, crew, unit) if isinstance(unit, Vehicle) else _on_foot(fight, crew, unit)
    for each in (*_attacks(fight, crew, unit), *own, *_anywhere(fight, crew)):
        command, who = each.command, f"{crew.name}: " if crew.team else ""
        if not is_legal(fight, command):
            continue
        action = offer(who + (each.label or each.group), command, crew.side, each.group, **command.choices(fight))
        by_booster = isinstance(command, BoosterAction) and command.booster
        action.update(
            {
                "unit": unit.id,
                "confirm": bool(crew.team) or not isinstance(command, Aim | Reload),
                "hint": "free" if by_booster else command.cost,
                "advised": each.group in ("Attack", "Move", "Sensor Scan", "Coordinate", "Fight the fire"),
            }
        )
        action.update({"key": KEYS[each.group]} if each.group in KEYS else {"more": True})
        if isinstance(command, Attack):
            action.update({"target": command.target, "short": who + each.short})
        yield action


def _attacks(fight: Fight, crew: Crew, unit: Unit) -> Iterator[Candidate]:
    if not crew.significant_left or (crew.vehicle and "gunner" not in crew.stations):
        return
    arms = armament(crew, unit)
    sets = [keys for keys in weapon_sets(crew, unit) if crew.vehicle or keys == [crew.ready]]
    for enemy in in_sight(fight, unit):
        for keys in sets:
            for mode, suffix in MODES.items():
                if mode == "single" or (arms[keys[0]].auto and not keys[1:]):
                    short = "Linked" if keys[1:] else arms[keys[0]].name + suffix
                    command = Attack(type="attack", crew=crew.id, target=enemy.id, weapons=keys, mode=mode)
                    yield Candidate("Attack", command, f"{short} at {enemy.name}", short)


def _aboard(fight: Fight, crew: Crew, vehicle: Vehicle) -> Iterator[Candidate]:
    who = crew.id
    if "driver" in crew.stations:
        yield from _drives(fight, crew, vehicle, "Move", booster=False)
    yield Candidate("Fight the fire", FightFire(type="fight_fire", crew=who))
    yield Candidate("Coordinate", Coordinate(type="coordinate", crew=who))
    yield Candidate("Sensor Scan", SensorScan(type="sensor_scan", crew=who))
    yield Candidate("Aim", Aim(type="aim", crew=who))
    yield Candidate("Scan for Trouble", ScanForTrouble(type="scan_for_trouble", crew=who))
    yield Candidate("Evade", Evade(type="evade", crew=who))
    if vehicle.booster_online and not vehicle.booster_acted:
        yield Candidate("Booster: scan", ScanForTrouble(type="scan_for_trouble", crew=who, booster=True))
        yield from _drives(fight, crew, vehicle, "Booster: drive", booster=True)
        yield Candidate("Booster: keep comms", MaintainComms(type="maintain_comms", crew=who, booster=True))
    for enemy in known_enemies(fight, vehicle)[:3] if "driver" in crew.stations else ():
        yield Candidate("Ram", Ram(type="ram", crew=who, target=enemy.id), f"Ram {enemy.name}")
    yield Candidate("Jam comms", JamComms(type="jam", crew=who))
    for part, name in mendable(vehicle).items():
        yield Candidate("Repair", Repair(type="repair", crew=who, part=part), f"Repair the {name}")
    for post in dict.fromkeys(vehicle.design.posts):
        yield Candidate(
            "Change station", TakePost(type="station", crew=who, post=list(post)), f"Be {' and '.join(post)}"
        )
    yield Candidate("Dismount", Dismount(type="dismount", crew=who))
    yield Candidate("Bail out", BailOut(type="bail_out", crew=who))


def _drives(fight: Fight, crew: Crew, vehicle: Vehicle, group: str, *, booster: bool) -> Iterator[Candidate]:
    limit, here, heading, by = fight.rules.turn_limit, vehicle.position, vehicle.heading, " (Booster AI)" * booster
    for label, angle in (("Advance", 0), ("Bear left", -limit / 2), ("Bear right", limit / 2)):
        to = ahead(here, heading + angle, vehicle.reach)
        yield Candidate(group, Move(type="move", crew=crew.id, to=to, booster=booster), label + by)
    for label, angle in (("Turn left", -limit), ("Turn right", limit)):
        pivot = Move(type="move", crew=crew.id, to=here, heading=(heading + angle) % 360, booster=booster)
        yield Candidate(group, pivot, label + by)


def _on_foot(fight: Fight, crew: Crew, figure: Unit) -> Iterator[Candidate]:
    who = crew.id
    for label, angle in (("Advance", 0), ("Fall back", 180)):
        to = ahead(figure.position, figure.heading + angle, fight.rules.foot_move)
        yield Candidate("Move", Walk(type="walk", crew=who, to=to), label)
    yield Candidate("Aim", Aim(type="aim", crew=who))
    yield Candidate("Reload", Reload(type="reload", crew=who))
    for key, weapon in crew.weapons.items():
        yield Candidate("Draw", Draw(type="draw", crew=who, weapon=key), f"Draw the {weapon.name.lower()}")
    for stance in get_args(Stance):
        yield Candidate("Stance", ChangeStance(type="stance", crew=who, stance=stance), stance.capitalize())
    yield Candidate("Coordinate", Coordinate(type="coordinate", crew=who))
    for vehicle in sorted(fight.all(Vehicle), key=lambda each: each.order):
        if vehicle.side == crew.side:
            yield Candidate("Mount", Mount(type="mount", crew=who, unit=vehicle.id), f"Mount {vehicle.name}")


def _anywhere(fight: Fight, crew: Crew) -> Iterator[Candidate]:
    who, known = crew.id, [each for each in everyone(fight) if crew.side in each.seen_by]
    entries = {(each.side, each.team or each.id): each for each in reversed(known) if each.fighting}.values()
    yield Candidate("Recon", Spot(type="spot", crew=who))
    yield Candidate("Smoke", MakeSmoke(type="smoke", crew=who))
    yield Candidate("Keep comms", MaintainComms(type="maintain_comms", crew=who))
    yield Candidate("Establish comms", EstablishComms(type="establish_comms", crew=who))
    for other in known:
        if crew.significant_left and other.side == crew.side and other.wounds:
            yield Candidate("First aid", FirstAid(type="first_aid", crew=who, patient=other.id), f"Treat {other.name}")
    may_delay = who == up(fight)[0].id and not (crew.delayed or crew.significant_spent or crew.minors_spent)
    for other in sorted(entries, key=lambda each: each.rank, reverse=True):
        name = other.team or other.name
        if other.side == crew.side and "Leadership" in crew.skills:
            yield Candidate("Leadership", Lead(type="lead", crew=who, ally=other.id), f"Urge on {name}")
        if may_delay and not other.acted:
            yield Candidate("Delay", Delay(type="delay", crew=who, after=other.id), f"Act after {name}")


def _reactions(fight: Fight) -> Iterator[Action]:
    for asked in fight.decisions(DodgeDecision):
        ways = [
            ("Dodge", True, False),
            *([("Parry", False, True)] if asked.parry else []),
            ("Hold steady", False, False),
        ]
        for label, dodge, parry in ways:
            command = Dodge(type="dodge", decision=asked.id, dodge=dodge, parry=parry)
            action = offer(label, command, asked.side, remember=[False, True])
            yield action | {"unit": fight.get(Crew, asked.crew).unit, "key": label[0].lower()}


def _chains(fight: Fight) -> Iterator[Action]:
    for decision in fight.decisions(ChainDecision):
        links = possible_links(fight, decision.side)
        each = [{"label": describe(fight, [link]), "value": link} for link in links]
        steps = {"min": fight.rules.least_chain, "max": decision.most, "each": each}
        chains = [[links[0]] * (fight.rules.least_chain - 1) + [last] for last in links if last["task"] == "attack"]
        for chain in [*chains, []]:
            command = NameChain(type="name_chain", decision=decision.id, steps=chain)
            yield offer(describe(fight, chain) or "No chain", command, decision.side, "Name the chain", steps=steps)
