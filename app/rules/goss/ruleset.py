"""GOSS as the spine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from app.rules.codec import adapter
from app.rules.command import Action, Barred, Command, Focus, Route
from app.rules.data import read, read_scenarios
from app.rules.geometry.hexmap import HexMap
from app.rules.geometry.plane import Point
from app.rules.goss.assault import Assault, AssaultView
from app.rules.goss.assault_orders import Advance, AgreeResult, EnterResult, MakeAssault, MarkAssault, ResultDecision
from app.rules.goss.casualties import losses
from app.rules.goss.fire.air_and_sea import AirStrike, NavalFire
from app.rules.goss.fire.artillery import Artillery, DepletionDecision, PickDepleted
from app.rules.goss.fire.barrage import Barrage, BarrageView
from app.rules.goss.hand import GossHand
from app.rules.goss.hits import HitsDecision, LossesDecision, TakeHits, TakeLosses
from app.rules.goss.logistics import AllocateAir, Assign, Deliver, Restock, SetStandingOrders
from app.rules.goss.manoeuvre import Deploy, Dig, Move, SetMode, place
from app.rules.goss.offers import EndPhase, offers
from app.rules.goss.pace import standing
from app.rules.goss.scenario import Operation, set_out
from app.rules.goss.sequence import advance
from app.rules.goss.sight import report_sightings
from app.rules.goss.staff import Formation, FormationView, Staff, StaffView
from app.rules.goss.standing import TakeAllHits
from app.rules.goss.supply import supply_routes
from app.rules.goss.tables import Battle, Battling, Tables
from app.rules.goss.turn import Plan, PlanView, Turn, TurnView
from app.rules.goss.unit import CounterView, Unit
from app.rules.goss.victory import Objective, ObjectiveView
from app.rules.goss.works import Works, WorksView
from app.rules.hand.commands import COMMANDS, ENTITIES, HandView
from app.rules.procedure import DecisionView
from app.rules.refusals import Unknown
from app.rules.ruleset import Option, Scenario
from app.rules.state import Entity

TABLES = read(__package__, "tables") | {"counters": read(__package__, "counters")}
OPERATIONS: list[Operation] = adapter(list[Operation]).validate_python(read_scenarios(__package__))
BOOK = ("book",)
OPTIONS = {
    "retreat": Option(
        name="Retreat pays for the first hit",
        text="A retreat cancels the first hit, halves the rest and adds an AS. Otherwise the first hit is a step.",
        presets=BOOK,
    ),
    "fatigue": Option(
        name="Steps before fatigue",
        text="A standing stack takes fatigue only after the steps that it must lose. Otherwise it may come first.",
        presets=BOOK,
    ),
    "drm_stacking": Option(
        name="Two kinds of cover at most",
        text="Only two of terrain, works and armour count against fire. Otherwise all three add.",
        presets=BOOK,
    ),
    "apply_results": Option(
        name="Apply each mission at once",
        text="Otherwise a side's results on a hex are summed and applied as it ends its fire, with fewer hand-offs.",
        presets=BOOK,
    ),
    "unobserved_fire": Option(
        name="No unobserved fire",
        text="A mission needs a spotter unless the scenario says not. Otherwise a Light mission may go without.",
        presets=BOOK,
    ),
    "open_map": Option(
        name="Open map",
        text="Every stack's top counter is in view, as on cardboard. Otherwise only those within spotting range are.",
        presets=(),
    ),
}


class GossView(HandView):
    units: dict[str, CounterView]
    formations: dict[str, FormationView]
    staffs: dict[str, StaffView]
    works: dict[str, WorksView]
    objectives: dict[str, ObjectiveView]
    barrages: dict[str, BarrageView]
    assaults: dict[str, AssaultView]
    decisions: dict[str, DecisionView]
    plan: PlanView
    turn: TurnView


class Goss:
    id = "goss"
    name = "GOSS"
    standing = staticmethod(standing)
    hand = GossHand()
    standing = staticmethod(standing)
    rules_type = Tables
    terrain_type = HexMap
    losses = staticmethod(losses)
    view_type: type[Any] = GossView
    entities: Sequence[type[Entity]] = (
        *(Unit, Formation, Staff, Works, Objective, Barrage, Assault, Plan, Turn),
        *(HitsDecision, LossesDecision, DepletionDecision, ResultDecision, *ENTITIES),
    )
    commands: Sequence[type[Command]] = (
        *(Deploy, AllocateAir, Assign, Deliver, SetMode, Dig, Move),
        *(Artillery, AirStrike, NavalFire, PickDepleted, TakeHits, TakeLosses, TakeAllHits),
        *(MarkAssault, MakeAssault, EnterResult, AgreeResult, Advance, Restock, SetStandingOrders, EndPhase),
        *COMMANDS,
    )
    options: Mapping[str, Option] = OPTIONS

    def __init__(self, operations: Sequence[Operation] = OPERATIONS) -> None:
        self.scenarios: Sequence[Scenario] = operations
        self._operations = {operation.id: operation for operation in operations}

    def rules(self, options: Mapping[str, bool]) -> Tables:
        tables: Tables = adapter(Tables).validate_python(TABLES | {"options": options})
        return tables

    def terrain(self, scenario: str) -> HexMap:
        return self._operations[scenario].map.drawn

    def set_up(self, play: Battling, scenario: str) -> None:
        set_out(play, self._operations[scenario])

    def advance(self, play: Battling) -> None:
        advance(play)

    def actions(self, game: Battle, focus: Focus) -> Iterable[Action | Barred]:
        return offers(game, focus)

    def routes(self, game: Battle, at: str | None) -> Iterable[Route]:
        return supply_routes(game, at)

    def place(self, play: Battling, unit: str, position: Point | str) -> None:
        found = play.find(Unit, unit)
        if found is None:
            raise Unknown("There is no such unit.")
        place(play, found, play.terrain.grid.spot(position))
        report_sightings(play)
