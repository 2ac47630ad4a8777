"""What a seat may do now. Candidates are proposed here, and each command's own check says which are legal."""

from collections.abc import Iterator
from typing import Any

from app.rules.command import Action, Barred, Command, Sector, offer
from app.rules.geometry.plane import ahead
from app.rules.procedure import Decision
from app.rules.refusals import Refusal
from app.rules.traveller.actions.attack import Aim, Attack
from app.rules.traveller.actions.base import BoosterAction, CrewAction
from app.rules.traveller.actions.coordination import ChainDecision, Coordinate, NameChain, describe, possible_links
from app.rules.traveller.actions.dodge import Dodge, DodgeDecision
from app.rules.traveller.actions.driving import Evade, Move
from app.rules.traveller.actions.general import EndTurn, FightFire
from app.rules.traveller.actions.sensors import ScanForTrouble, SensorScan
from app.rules.traveller.crew import Crew
from app.rules.traveller.sight import known_enemies
from app.rules.traveller.tables import Fight
from app.rules.traveller.turns import RollInitiative, current, turn
from app.rules.traveller.vehicle import Vehicle

KEYS = {
    "Roll Initiative": "i",
    "Attack": "a",
    "Aim": "i",
    "Move": "m",
    "Evade": "v",
    "Coordinate": "c",
    "Name the chain": "c",
    "Sensor Scan": "s",
    "Scan for Trouble": "t",
    "Booster: scan": "b",
    "Booster: drive": "d",
    "Fight the fire": "f",
    "Dodge": "d",
    "Hold steady": "h",
    "End turn": "e",
}
Candidate = tuple[str, str, CrewAction, dict[str, Any]]
"""Group, label, command and choices."""


def offers(fight: Fight) -> Iterator[Action | Barred]:
    crew = current(fight)
    if crew is None:
        begin = _action("Roll Initiative", RollInitiative(type="roll_initiative"), fight.actor.side or fight.sides[0])
        yield begin | {"confirm": fight.actor.umpire, "advised": True}
    elif fight.all(Decision):
        yield from _dodges(fight)
        yield from _chains(fight)
    elif fight.actor.plays(crew.side):
        legal = list(crew_actions(fight, crew))
        if "gunner" in crew.stations and crew.significant_left and not any("target" in each for each in legal):
            yield Barred("Attack", _why_no_attack(fight, crew))
        yield from legal
        end = EndTurn(type="end_turn", crew=crew.id, round=turn(fight).round)
        yield _action("End turn", end, crew.side) | {"unit": crew.vehicle, "advised": True}


def _why_no_attack(fight: Fight, crew: Crew) -> str:
    try:
        for _, _, command, _ in _attacks(fight, crew, fight.get(Vehicle, crew.vehicle)):
            command.check(fight)
    except Refusal as refusal:
        return str(refusal)
    return "No enemy has been found yet. Scan for one, or drive until one is in sight."


def _action(label: str, command: Command, side: str, group: str = "", **choices: Any) -> Action:
    return offer(label, command, side, group, **choices) | {"key": KEYS[group or label]}


def crew_actions(fight: Fight, crew: Crew) -> Iterator[Action]:
    """All but ending the turn."""
    vehicle = fight.get(Vehicle, crew.vehicle)
    for group, label, command, choices in _candidates(fight, crew, vehicle):
        try:
            command.check(fight)
        except Refusal:
            continue
        action = _action(label, command, crew.side, group, **choices)
        action.update({"unit": vehicle.id, "confirm": not isinstance(command, Aim)})
        by_booster = isinstance(command, BoosterAction) and command.booster
        action["hint"] = "free" if by_booster else command.cost
        action["advised"] = command.cost == "significant" or (isinstance(command, Move) and not by_booster)
        if isinstance(command, Attack):
            action.update({"target": command.target, "short": _armament(vehicle, command.weapons)})
        yield action


def _candidates(fight: Fight, crew: Crew, vehicle: Vehicle) -> Iterator[Candidate]:
    who = crew.id
    if "gunner" in crew.stations:
        yield from _attacks(fight, crew, vehicle)
    if "driver" in crew.stations:
        yield from _moves(fight, crew, vehicle, "Move", booster=False)
    simple: dict[str, CrewAction] = {
        "Fight the fire": FightFire(type="fight_fire", crew=who),
        "Coordinate": Coordinate(type="coordinate", crew=who),
        "Sensor Scan": SensorScan(type="sensor_scan", crew=who),
        "Aim": Aim(type="aim", crew=who),
        "Scan for Trouble": ScanForTrouble(type="scan_for_trouble", crew=who),
        "Evade": Evade(type="evade", crew=who),
        "Booster: scan": ScanForTrouble(type="scan_for_trouble", crew=who, booster=True),
    }
    for label, command in simple.items():
        yield label, label, command, {}
    if vehicle.booster_online:
        yield from _moves(fight, crew, vehicle, "Booster: drive", booster=True)


def _attacks(fight: Fight, crew: Crew, vehicle: Vehicle) -> Iterator[Candidate]:
    main, *others = weapons = list(vehicle.design.weapons)
    for enemy in known_enemies(fight, vehicle):
        for keys in [[main, other] for other in others] + [[key] for key in weapons]:
            label = f"{_armament(vehicle, keys)} at {enemy.name}"
            yield "Attack", label, Attack(type="attack", crew=crew.id, target=enemy.id, weapons=keys), {}


def _armament(vehicle: Vehicle, weapons: list[str]) -> str:
    return "Linked" if weapons[1:] else vehicle.design.weapons[weapons[0]].name


def _moves(fight: Fight, crew: Crew, vehicle: Vehicle, group: str, *, booster: bool) -> Iterator[Candidate]:
    limit, here, heading = fight.rules.turn_limit, vehicle.position, vehicle.heading
    choices = {
        "to": Sector(centre=here, radius=vehicle.reach, heading=heading, width=2 * limit),
        "heading": {"min": heading - limit, "max": heading + limit},
    }
    by = " (Booster AI)" if booster else ""
    for label, angle in (("Advance", 0), ("Bear left", -limit / 2), ("Bear right", limit / 2)):
        to = ahead(here, heading + angle, vehicle.reach)
        yield group, label + by, Move(type="move", crew=crew.id, to=to, booster=booster), choices
    for label, angle in (("Turn left", -limit), ("Turn right", limit)):
        pivot = Move(type="move", crew=crew.id, to=here, heading=(heading + angle) % 360, booster=booster)
        yield group, label + by, pivot, choices


def _dodges(fight: Fight) -> Iterator[Action]:
    for decision in fight.decisions(DodgeDecision):
        unit = fight.get(Crew, decision.driver).vehicle
        for label, dodge in (("Dodge", True), ("Hold steady", False)):
            command = Dodge(type="dodge", decision=decision.id, dodge=dodge)
            yield _action(label, command, decision.side, remember=[False, True]) | {"unit": unit}


def _chains(fight: Fight) -> Iterator[Action]:
    for decision in fight.decisions(ChainDecision):
        links = possible_links(fight, decision.side)
        each = [{"label": describe(fight, [link]), "value": link} for link in links]
        steps = {"min": fight.rules.least_chain, "max": decision.most, "each": each}
        chains = [[links[0]] * (fight.rules.least_chain - 1) + [last] for last in links if last["task"] == "attack"]
        for chain in [*chains, []]:
            command = NameChain(type="name_chain", decision=decision.id, steps=chain)
            yield _action(describe(fight, chain) or "No chain", command, decision.side, "Name the chain", steps=steps)
