"""Traveller as the spine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from app.rules.codec import adapter
from app.rules.command import Action, Barred, Command, Focus, Route
from app.rules.data import read, read_scenarios
from app.rules.entries import Event
from app.rules.geometry.measured import MeasuredMap
from app.rules.geometry.plane import Point
from app.rules.procedure import Decision, DecisionView
from app.rules.refusals import Unknown
from app.rules.ruleset import Option, Scenario, View
from app.rules.state import Entity
from app.rules.traveller.actions.attack import Aim, Attack
from app.rules.traveller.actions.coordination import ChainDecision, Coordinate, NameChain
from app.rules.traveller.actions.dodge import Dodge, DodgeDecision, SetStandingOrder
from app.rules.traveller.actions.driving import Evade, Move
from app.rules.traveller.actions.general import EndTurn, FightFire
from app.rules.traveller.actions.sensors import ScanForTrouble, SensorScan
from app.rules.traveller.chain import Chain, ChainView
from app.rules.traveller.crew import Crew, CrewView
from app.rules.traveller.design import Design
from app.rules.traveller.offers import crew_actions, offers
from app.rules.traveller.scenario import Encounter, set_out
from app.rules.traveller.shot import Shoot
from app.rules.traveller.tables import Fight, Fighting, Tables
from app.rules.traveller.turns import RollInitiative, Turn, TurnView, current, end_turn, judge, turn
from app.rules.traveller.vehicle import Vehicle, VehicleView

TABLES = read(__package__, "tables")
DESIGNS: dict[str, Design] = adapter(dict[str, Design]).validate_python(read(__package__, "vehicles"))
ENCOUNTERS: dict[str, Encounter] = {
    data["id"]: adapter(Encounter).validate_python(data) for data in read_scenarios(__package__)
}
OPTIONS = {
    "effect_adds_damage": Option(
        name="Effect adds to damage",
        text="A vehicle weapon does extra damage equal to the margin by which it hit.",
        presets=("book",),
    ),
    "strip_after_linked_attack": Option(
        name="Strip armour after a linked attack",
        text="Both weapons meet the full armour. Otherwise the secondary strips some before the main gun lands.",
        presets=("book",),
    ),
}


class TravellerView(View):
    units: dict[str, VehicleView]
    crew: dict[str, CrewView]
    chains: dict[str, ChainView]
    decisions: dict[str, DecisionView]
    turn: TurnView


class Traveller:
    id = "traveller"
    name = "Traveller"
    rules_type = Tables
    terrain_type = MeasuredMap
    view_type: type[Any] = TravellerView
    entities: Sequence[type[Entity]] = (Vehicle, Crew, Turn, Chain, ChainDecision, DodgeDecision, Shoot)
    commands: Sequence[type[Command]] = (
        RollInitiative,
        Move,
        Evade,
        Coordinate,
        NameChain,
        SensorScan,
        ScanForTrouble,
        Aim,
        Attack,
        Dodge,
        SetStandingOrder,
        FightFire,
        EndTurn,
    )
    options: Mapping[str, Option] = OPTIONS
    scenarios: Sequence[Scenario] = tuple(ENCOUNTERS.values())

    def rules(self, options: Mapping[str, bool]) -> Tables:
        tables: Tables = adapter(Tables).validate_python(TABLES | {"options": options})
        return tables

    def terrain(self, scenario: str) -> MeasuredMap:
        return ENCOUNTERS[scenario].terrain

    def set_up(self, play: Fighting, scenario: str) -> None:
        set_out(play, ENCOUNTERS[scenario], DESIGNS)

    def advance(self, play: Fighting) -> None:
        crew = current(play)
        if crew is None:
            return
        if turn(play).seen_by != crew.seen_by:
            play.put(replace(turn(play), seen_by=crew.seen_by))
        if play.all(Decision) or judge(play):
            return
        spent = crew.significant_spent or crew.minors_spent
        if spent and not any(crew_actions(play.as_side(crew.side), crew)):
            end_turn(play, crew)

    def actions(self, game: Fight, focus: Focus) -> Iterable[Action | Barred]:
        return offers(game)

    def routes(self, game: Fight, at: str | None) -> Iterable[Route]:
        return ()

    def place(self, play: Fighting, unit: str, position: Point | str) -> None:
        vehicle = play.find(Vehicle, unit)
        if vehicle is None:
            raise Unknown("There is no such unit.")
        play.put(replace(vehicle, position=play.terrain.spot(position)))
        play.log(Event(kind="note", text=f"The GM places {vehicle.name}."), vehicle.seen_by)
