"""The quick chase, for scenes with no map."""

from dataclasses import dataclass, replace
from typing import Literal

from typing_extensions import TypedDict

from app.rules.audience import Audience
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

    def view(self, audience: Audience) -> ChaseView:
        return ChaseView(
            pursuer=self.names[0], quarry=self.names[1], turn=self.turn, turns=self.turns, shots=self.shots
        )


def current(game: Anywhere) -> Chase:
    chase = game.find(Chase, CHASE)
    if chase is None:
        raise Refusal("There is no chase going on.")
    return chase


def manning(game: Anywhere, machine: Machine, station: Station) -> Character | None:
    return next((each for each in occupants(game, machine) if station in each.stations and each.conscious), None)


def _driver(game: Anywhere, key: str) -> Character | None:
    """Of a vehicle that can still run."""
    machine = game.find(Machine, key)
    return manning(game, machine, "driver") if machine and machine.speed and not machine.lent_to else None


def settle(play: Doing) -> None:
    """It ends when either can go no further."""
    chase = play.find(Chase, CHASE)
    if chase and not (_driver(play, chase.pursuer) and _driver(play, chase.quarry)):
        _end(play, chase, caught=not _driver(play, chase.quarry))


def _end(play: Doing, chase: Chase, *, caught: bool) -> None:
    play.remove(chase)
    play.log(Event(kind="outcome", text=f"{chase.names[1]} {'is caught' if caught else 'gets away'}."))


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
        play.put(Chase(pursuer=pursuer.id, quarry=quarry.id, names=names, turns=turns, shots={}))
        play.log(Event(kind="round", text=f"{pursuer.name} chases {quarry.name}"))


class ChaseTurn(Command):
    """GM only: both drivers roll, the pursuer's dice first. After the last turn, the quarry escapes."""

    type: Literal["chase_turn"]

    def apply(self, play: Doing) -> None:
        play.require_umpire("move the chase on")
        chase, table = current(play), play.rules.chase
        if chase.turn == chase.turns:
            _end(play, chase, caught=False)
            return
        machines = [play.get(Machine, key) for key in (chase.pursuer, chase.quarry)]
        rolls = [_drive(play, machine) for machine in machines]
        margin = rolls[0]["total"] - rolls[1]["total"]
        winner, loser = machines if margin >= 0 else reversed(machines)
        shots = {winner.id: look_up(table.margins, abs(margin))} | (
            {loser.id: table.loser} if loser.design.turret else {}
        )
        play.put(replace(chase, turn=chase.turn + 1, shots=shots))
        title = f"Chase, turn {chase.turn + 1}: {winner.name} attacks at {signed(shots[winner.id])}"
        play.log(Event(kind="chase", text=f"{title}.", title=title, rolls=rolls))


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
        *_, other, solution = self.check(game)
        return check_odds(
            game.rules, f"Attack on {other.name}", solution.shared + solution.weapons[self.weapon], {"hits": 0}
        )

    def apply(self, play: Doing) -> None:
        chase, own, other, solution = self.check(play)
        play.put(replace(chase, shots={key: dm for key, dm in chase.shots.items() if key != own.id}))
        play.put(replace(own, ammunition={key: left - (key == self.weapon) for key, left in own.ammunition.items()}))
        event, _ = fire(
            play, "", f"{own.name} fires on {other.name}", Impact(play, other.id, solution.facing), solution, []
        )
        play.log(event)
        # There is no round here for a fire to burn through.
        play.put(replace(play.get(Machine, other.id), burning=False))
