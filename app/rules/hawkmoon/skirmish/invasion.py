"""A realm's invasion as a skirmish: its troops become figures, and its devices go back as the fight leaves them."""

import math
from dataclasses import dataclass, replace
from itertools import cycle

from app.rules.codec import adapter
from app.rules.data import read
from app.rules.entries import counted
from app.rules.geometry.plane import Point
from app.rules.hawkmoon.engagement import Engagement, Force, Settlement
from app.rules.hawkmoon.skirmish.figures import Figure
from app.rules.hawkmoon.skirmish.gear import Gear
from app.rules.hawkmoon.skirmish.muster import Battlefield, emplace, enlist, give_horse, issue, lay_out
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting, Tables
from app.rules.hawkmoon.skirmish.turns import orders
from app.rules.hawkmoon.stock import Item
from app.rules.ruleset import Scenario
from app.rules.state import Entity
from app.rules.table import OUTCOME, Outcome, Side

FIELDS: dict[str, Battlefield] = adapter(dict[str, Battlefield]).validate_python(read(__package__, "fields"))
DEPTH = 12
"""Metres from one rank to the next."""
RANKS, BATTERY = (14, 11), (32, 5)
"""Metres apart and how many abreast, so that no one shot catches a whole force."""
CREW = ((0, 4.5), (-5, 0), (5, 0), (-4, 4))
"""Across from the cannon, and behind it."""


@dataclass(frozen=True, kw_only=True)
class Loan(Entity):
    """What the realm sent."""

    kind = "loan"

    id: str = "loan"
    invasion: str
    items: tuple[Item, ...]


def field_of(engagement: Engagement) -> Battlefield:
    return FIELDS["pass" if engagement.mountains else "plain"]


def scenario_of(engagement: Engagement, rules: Tables) -> Scenario:
    attacker, defender, prize = engagement.attacker, engagement.defender, field_of(engagement).terrain.objective.name
    briefing = (
        f"{attacker.name} attacks with {counted(attacker.troops, 'troop')}, and {defender.name} defends with "
        f"{defender.troops}. {attacker.name} has {rules.levy.rounds} rounds to take the {prize}, by being alone "
        "there as a round ends, or to break the defenders. The winner wins the invasion, and every device goes home as "
        "the fight leaves it."
    )
    invader = engagement.orders.get(attacker.side, 1)
    invaded = engagement.orders.get(defender.side, 0 if invader else 1)
    sides = (
        Side(id=defender.side, name=defender.name, order=invaded),
        Side(id=attacker.side, name=attacker.name, order=invader),
    )
    return Scenario(id="invasion", name=engagement.name, briefing=briefing, sides=sides)


def _form_up(play: Fighting, force: Force, front: Point, rearward: int) -> None:
    """Cannons in front, so that they have a clear shot, and the ranks behind."""
    rules, side = play.rules, force.side

    def beside(point: Point, across: float, behind: float) -> Point:
        return play.terrain.nearest((point[0] + across, point[1] + rearward * behind))

    def post(number: int, formation: tuple[int, int], first_rank: int) -> Point:
        spacing, files = formation
        rank, file = divmod(number, files)
        return beside(front, spacing * ((file + 1) // 2) * (-1) ** file, (first_rank + rank) * DEPTH)

    def name(profile: str) -> str:
        return f"{force.name} {rules.profiles[profile].name.lower()}"

    devices = rules.catalogue.devices
    cannons = [item for item in force.items if devices[item.device].kind == "cannon"]
    for number, item in enumerate(cannons):
        cannon = emplace(play, item, side, post(number, BATTERY, 0))
        haulers = ["horse"] if cannon.device.horse else ["technician"] * cannon.device.haulers
        for profile, offset in zip(("gunner", *haulers), cycle(CREW)):
            enlist(play, profile, side, beside(cannon.position, *offset), name(profile))
    guns = math.ceil(len(cannons) / BATTERY[1])
    leader = enlist(play, rules.levy.leader, side, post(0, RANKS, guns), name(rules.levy.leader))
    ranks = enumerate(rules.levy.troop * force.troops, 1)
    men = [enlist(play, kind, side, post(number, RANKS, guns), name(kind), numbered=True) for number, kind in ranks]
    if side == orders(play).attacker:
        leader = give_horse(play, leader)
    # Swordsmen are the first to be given devices, having no bows.
    bearers = cycle([*sorted(men, key=lambda man: len(man.profile.weapons)), leader])
    for item in force.items:
        if item not in cannons:
            issue(play, item, next(bearers))


def muster(play: Fighting, engagement: Engagement) -> None:
    field, attacker, defender = field_of(engagement), engagement.attacker, engagement.defender
    lay_out(play, field, attacker.side, defender.side, play.rules.levy.rounds)
    unplayed = next((force.side for force in (defender, attacker) if force.unplayed), "")
    play.put(replace(orders(play), unplayed=unplayed))
    play.put(Loan(invasion=engagement.invasion, items=(*attacker.items, *defender.items)))
    _form_up(play, attacker, field.attack_from, 1)
    _form_up(play, defender, field.defend_from, -1)


def _as_left(fight: Fight, gear: Gear) -> Item:
    slain = gear.device.kind == "creature" and fight.get(Figure, gear.user).condition == "dead"
    return replace(gear.item, broken=True) if slain else gear.item


def withdraw(play: Fighting, gear: Gear) -> None:
    """One that the GM takes off the field still goes home."""
    if loan := play.find(Loan, "loan"):
        play.put(
            replace(loan, items=tuple(_as_left(play, gear) if item.id == gear.item.id else item for item in loan.items))
        )
    play.remove(gear)


def settlement(fight: Fight) -> Settlement:
    loan, now = fight.get(Loan, "loan"), {gear.item.id: _as_left(fight, gear) for gear in fight.all(Gear)}
    items = tuple(now.get(item.id, item) for item in loan.items)
    return Settlement(invasion=loan.invasion, winner=fight.get(Outcome, OUTCOME).winner, items=items)
