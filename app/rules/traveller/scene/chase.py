"""The quick chase, for scenes with no map."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from typing_extensions import TypedDict

from app.rules.audience import ONLOOKERS, Audience
from app.rules.command import Command, Id, Odds
from app.rules.entries import Event, Roll, modifier, net, nonzero, signed
from app.rules.refusals import Refusal
from app.rules.state import Entity
from app.rules.traveller.character import Character
from app.rules.traveller.checks import check_odds, damage_dm, skill_dms
from app.rules.traveller.damage import Impact
from app.rules.traveller.design import Station
from app.rules.traveller.gunnery import Solution, range_dm
from app.rules.traveller.machine import Machine, occupants
from app.rules.traveller.scene.sheets import home_character, home_machine
from app.rules.traveller.shot import fire
from app.rules.traveller.tables import Anywhere, Doing, look_up

CHASE = "chase"
UNKNOWN = "An unknown vehicle"


class ChaseView(TypedDict):
    pursuer: str
    quarry: str
    turn: int
    turns: int
    shots: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class Chase(Entity):
    kind = "chase"

    id: str = CHASE
    pursuer: str
    quarry: str
    names: tuple[str, str]
    turn: int = 0
    turns: int
    shots: dict[str, int]
    """By vehicle, the DM of the attack that it may still make this turn."""

    hidden: tuple[str, ...] = ()
    """The vehicles whose names and sheets the players are not shown."""

    def name(self, key: str, *, masked: bool) -> str:
        return UNKNOWN if masked and key in self.hidden else self.names[key == self.quarry]

    def view(self, audience: Audience) -> ChaseView | None:
        masked = bool(audience.sides)
        if masked and len(self.hidden) == 2:
            return None
        return ChaseView(
            pursuer=self.name(self.pursuer, masked=masked),
            quarry=self.name(self.quarry, masked=masked),
            turn=self.turn,
            turns=self.turns,
            shots={key: dm for key, dm in self.shots.items() if not (masked and key in self.hidden)},
        )


def _tell(play: Doing, chase: Chase, account: Callable[[bool], Event]) -> None:
    """`account` gives the entry masked, for the players, or whole. They hear nothing of a chase that is all hidden."""
    play.log(account(False), [] if chase.hidden else None)
    if len(chase.hidden) == 1:
        play.tell(account(True), (*play.sides, ONLOOKERS))


def current(game: Anywhere) -> Chase:
    chase = game.find(Chase, CHASE)
    if chase is None:
        raise Refusal("There is no chase going on.")
    return chase


def manning(game: Anywhere, machine: Machine, station: Station) -> Character | None:
    able = (each for each in occupants(game, machine) if each.conscious and not each.away)
    return next((each for each in able if station in each.stations), None)


def _driver(game: Anywhere, key: str) -> Character | None:
    """Of a vehicle that can still run."""
    machine = game.find(Machine, key)
    return manning(game, machine, "driver") if machine and machine.speed and not machine.lent_to else None


def settle(play: Doing) -> None:
    """It ends when either can go no further."""
    chase = play.find(Chase, CHASE)
    if chase is None or (_driver(play, chase.pursuer) and _driver(play, chase.quarry)):
        return
    machines = [play.find(Machine, key) for key in (chase.pursuer, chase.quarry)]
    if all(each and not each.lent_to and not any(one.away for one in occupants(play, each)) for each in machines):
        _end(play, chase, "gets away" if _driver(play, chase.quarry) else "is caught")
    else:
        _end(play, chase, "is chased no further")


def _end(play: Doing, chase: Chase, fate: str) -> None:
    play.remove(chase)
    _tell(play, chase, lambda masked: Event(kind="outcome", text=f"{chase.name(chase.quarry, masked=masked)} {fate}."))


class StartChase(Command):
    """GM only. Each vehicle needs a driver."""

    type: Literal["chase"]
    pursuer: Id
    quarry: Id

    def apply(self, play: Doing) -> None:
        play.require_umpire("start a chase")
        pursuer, quarry = home_machine(play, self.pursuer), home_machine(play, self.quarry)
        if pursuer is quarry or not (_driver(play, pursuer.id) and _driver(play, quarry.id)):
            raise Refusal("A chase takes two vehicles that can move, each with someone posted as its driver.")
        names, turns = (pursuer.name, quarry.name), play.rules.chase.turns
        hidden = tuple(each.id for each in (pursuer, quarry) if each.npc)
        chase = play.put(Chase(pursuer=pursuer.id, quarry=quarry.id, names=names, turns=turns, shots={}, hidden=hidden))

        def account(masked: bool) -> Event:
            text = f"Chase: {chase.name(pursuer.id, masked=masked)} after {chase.name(quarry.id, masked=masked)}"
            return Event(kind="round", text=text)

        _tell(play, chase, account)


class ChaseTurn(Command):
    """GM only: both drivers roll, the pursuer's dice first. After the last turn, the quarry escapes."""

    type: Literal["chase_turn"]

    def apply(self, play: Doing) -> None:
        play.require_umpire("move the chase on")
        chase, table = current(play), play.rules.chase
        if chase.turn == chase.turns:
            _end(play, chase, "gets away")
            return
        machines = [play.get(Machine, key) for key in (chase.pursuer, chase.quarry)]
        rolls = [_drive(play, machine) for machine in machines]
        margin = rolls[0]["total"] - rolls[1]["total"]
        winner, loser = machines if margin >= 0 else reversed(machines)
        shots = {winner.id: look_up(table.margins, abs(margin))} | (
            {loser.id: table.loser} if loser.design.turret else {}
        )
        play.put(replace(chase, turn=chase.turn + 1, shots=shots))

        def account(masked: bool) -> Event:
            name = chase.name(winner.id, masked=masked)
            title = f"Chase, turn {chase.turn + 1}: {name} attacks at {signed(shots[winner.id])}"
            shown = [
                Roll(label=UNKNOWN, faces=[], sides=6, total=roll["total"]) if masked and machine.npc else roll
                for machine, roll in zip(machines, rolls, strict=True)
            ]
            return Event(kind="chase", text=f"{title}.", title=title, rolls=shown)

        _tell(play, chase, account)


def _drive(play: Doing, machine: Machine) -> Roll:
    driver = _driver(play, machine.id)
    assert driver, "the chase has ended otherwise"
    handling = nonzero(
        modifier("Agility", machine.design.agility, house=True), modifier("Control damaged", machine.control)
    )
    faces, dms = play.dice.roll(2), skill_dms(play, driver, ["Drive"], None) + handling
    return Roll(label=machine.name, faces=faces, sides=6, modifiers=dms, total=sum(faces) + net(dms))


class ChaseAttack(Command):
    """A gunner takes the shot that this turn allows. The pursuer strikes the rear, and the quarry the front."""

    type: Literal["chase_attack"]
    crew: Id
    weapon: Id

    def check(self, game: Anywhere) -> tuple[Chase, Machine, Machine, Solution]:
        chase, gunner = current(game), home_character(game, self.crew)
        if gunner.vehicle not in chase.shots or "gunner" not in gunner.stations or not gunner.conscious:
            raise Refusal(f"{gunner.name} has no shot this turn.")
        pursuing = gunner.vehicle == chase.pursuer
        own, other = (game.get(Machine, key) for key in (chase.pursuer, chase.quarry)[:: 1 if pursuing else -1])
        if self.weapon not in own.design.weapons or not own.can_fire(self.weapon):
            raise Refusal(f"{own.name} cannot fire that.")
        weapon = own.design.weapons[self.weapon]
        shared = [
            *skill_dms(game, gunner, [weapon.skill], "DEX"),
            modifier("Position in the chase", chase.shots[own.id]),
        ]
        dms = [range_dm(game.rules, weapon, 0, game.rules.chase.band), *nonzero(damage_dm(own, self.weapon))]
        facing: Literal["front", "rear"] = "rear" if pursuing else "front"
        return (
            chase,
            own,
            other,
            Solution(facing=facing, shared=shared, weapons={self.weapon: dms}, arms={self.weapon: weapon}),
        )

    def odds(self, game: Anywhere) -> Odds:
        chase, _, other, solution = self.check(game)
        title = f"Attack: {chase.name(other.id, masked=bool(game.actor.audience.sides))}"
        return check_odds(game.rules, title, solution.shared + solution.weapons[self.weapon], {"hits": 0})

    def apply(self, play: Doing) -> None:
        chase, own, other, solution = self.check(play)
        play.put(replace(chase, shots={key: dm for key, dm in chase.shots.items() if key != own.id}))
        play.put(replace(own, ammunition={key: left - (key == self.weapon) for key, left in own.ammunition.items()}))
        # Those who are away keep their posts, but are not there to be hit.
        absent = [each for each in occupants(play, other) if each.away]
        for each in absent:
            play.put(each.on_foot())
        impact = Impact(play, other.id, solution.facing)
        event, _ = fire(play, "", f"{own.name} fires on {other.name}", impact, solution, [])
        for each in absent:
            play.put(each)
        # There is no round here for a fire to burn through.
        play.put(replace(play.get(Machine, other.id), burning=False))
        _tell(play, chase, lambda masked: _masked(event, own, other) if masked else event)


def _masked(event: Event, own: Machine, other: Machine) -> Event:
    """The players see their own roll to hit, or the harm that they take."""
    title = f"{UNKNOWN} fires on {other.name}" if own.npc else f"{own.name} fires on {UNKNOWN.lower()}"
    results = event["results"] if own.npc else []
    return Event(
        kind="attack",
        text=f"{title}: {event['verdict']}." + "".join(f" {each['text']}." for each in results),
        title=title,
        verdict=event["verdict"],
        success=event["success"],
        rolls=[] if own.npc else event["rolls"][:1],
        results=results,
    )
