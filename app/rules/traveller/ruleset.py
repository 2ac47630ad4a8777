"""A Traveller fight as the spine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from app.rules.codec import adapter
from app.rules.command import Action, Barred, Command, Focus, Route
from app.rules.data import read, read_scenarios
from app.rules.entries import Event
from app.rules.geometry.measured import MeasuredMap
from app.rules.geometry.plane import Point
from app.rules.hand.commands import COMMANDS, ENTITIES, HandView
from app.rules.lending import Lendable
from app.rules.procedure import Decision, DecisionView
from app.rules.refusals import Unknown
from app.rules.ruleset import Option, Scenario
from app.rules.state import Entity
from app.rules.traveller.actions.attack import Aim, Attack
from app.rules.traveller.actions.coordination import ChainDecision, Coordinate, NameChain
from app.rules.traveller.actions.driving import Evade, Move
from app.rules.traveller.actions.foot import BailOut, ChangeStance, Dismount, Draw, Mount, Reload, TakePost, Walk
from app.rules.traveller.actions.general import Delay, EndTurn, FightFire, FirstAid, Hasten, Lead, MakeSmoke, Repair
from app.rules.traveller.actions.radio import EstablishComms, JamComms, MaintainComms
from app.rules.traveller.actions.ram import Ram
from app.rules.traveller.actions.reactions import Dodge, DodgeDecision, SetStandingOrder
from app.rules.traveller.actions.sensors import ScanForTrouble, SensorScan, Spot
from app.rules.traveller.casualties import losses
from app.rules.traveller.chain import Chain, ChainView
from app.rules.traveller.comms import Jam, JamView
from app.rules.traveller.crew import Crew, CrewView
from app.rules.traveller.departed import Departed
from app.rules.traveller.hand import TravellerHand
from app.rules.traveller.obvious import DoTheObvious, Improvise
from app.rules.traveller.offers import offers
from app.rules.traveller.overrides import PlayCharacter, SetCover, SetInitiative, SetLight
from app.rules.traveller.pace import standing
from app.rules.traveller.presence import tidy
from app.rules.traveller.scenario import Encounter, borrow, returns, set_out
from app.rules.traveller.sheet_checks import AnswerCall, Call, CallForCheck, CallView, RollSkill
from app.rules.traveller.shot import Shoot
from app.rules.traveller.sight import Lighting, LightView, Smoke, SmokeView
from app.rules.traveller.tables import Fight, Fighting, Tables
from app.rules.traveller.turns import (
    Orders,
    OrdersView,
    RollInitiative,
    Turn,
    TurnView,
    end_turn,
    judge,
    show_turn,
    turn,
    up,
)
from app.rules.traveller.units import Figure, FigureView, Unit, Vehicle, VehicleView

LIBRARY = {name: read(__package__, name) for name in ("weapons", "vehicles", "characters")}
TABLES = read(__package__, "tables") | {"library": LIBRARY}
ENCOUNTERS: dict[str, Encounter] = {
    data["id"]: adapter(Encounter).validate_python(data) for data in reversed(read_scenarios(__package__))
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
    "booster_as_character": Option(
        name="The Booster AI is a character",
        text="It has its own Initiative, a minor and a significant action, and can dodge if it runs Expert Drive.",
        presets=(),
    ),
}


def tables_with(options: Mapping[str, bool]) -> Tables:
    tables: Tables = adapter(Tables).validate_python(TABLES | {"options": options})
    return tables


class TravellerView(HandView):
    units: dict[str, VehicleView | FigureView]
    crew: dict[str, CrewView]
    chains: dict[str, ChainView]
    jams: dict[str, JamView]
    smoke: dict[str, SmokeView]
    calls: dict[str, CallView]
    decisions: dict[str, DecisionView]
    light: LightView
    orders: OrdersView
    turn: TurnView


class Traveller:
    id = "traveller"
    name = "Traveller"
    standing = staticmethod(standing)
    hand = TravellerHand()
    rules_type = Tables
    terrain_type = MeasuredMap
    losses = staticmethod(losses)
    view_type: type[Any] = TravellerView
    entities: Sequence[type[Entity]] = (
        *(Vehicle, Figure, Crew, Turn, Orders, Chain, Jam, Smoke, Lighting, Call, Departed),
        *(ChainDecision, DodgeDecision, Shoot, Improvise, *ENTITIES),
    )
    commands: Sequence[type[Command]] = (
        *(RollInitiative, Hasten, Delay, Lead, EndTurn, DoTheObvious, Coordinate, NameChain),
        *(Move, Evade, Ram, Walk, ChangeStance, Draw, Reload, TakePost, Mount, Dismount, BailOut),
        *(SensorScan, Spot, ScanForTrouble, JamComms, EstablishComms, MaintainComms, MakeSmoke),
        *(Aim, Attack, Dodge, SetStandingOrder, FightFire, Repair, FirstAid, RollSkill, CallForCheck, AnswerCall),
        *(PlayCharacter, SetInitiative, SetLight, SetCover),
        *COMMANDS,
    )
    options: Mapping[str, Option] = OPTIONS
    scenarios: Sequence[Scenario] = tuple(ENCOUNTERS.values())

    def rules(self, options: Mapping[str, bool]) -> Tables:
        return tables_with(options)

    def terrain(self, scenario: str) -> MeasuredMap:
        return ENCOUNTERS[scenario].terrain

    def set_up(self, play: Fighting, scenario: str) -> None:
        set_out(play, ENCOUNTERS[scenario])

    def advance(self, play: Fighting) -> None:
        if not turn(play).round or play.finished:
            return
        tidy(play)
        if not play.all(Decision) and not judge(play) and not any(_has_more_to_do(play, crew) for crew in up(play)):
            end_turn(play)
        show_turn(play)

    def actions(self, game: Fight, focus: Focus) -> Iterable[Action | Barred]:
        return offers(game)

    def routes(self, game: Fight, at: str | None) -> Iterable[Route]:
        return ()

    def place(self, play: Fighting, unit: str, position: Point | str) -> None:
        found = play.find(Unit, unit)
        if found is None:
            raise Unknown("There is no such unit.")
        play.put(replace(found, position=play.terrain.spot(position)))
        play.log(Event(kind="note", text=f"The GM places {found.name}."), found.seen_by)

    def borrow(self, play: Fighting, assets: Sequence[Lendable], side: str) -> None:
        borrow(play, assets, side)
        self.advance(play)

    def returns(self, game: Fight) -> list[tuple[str, Lendable]]:
        return returns(game)


def _has_more_to_do(fight: Fight, crew: Crew) -> bool:
    vehicle = fight.find(Vehicle, crew.unit)
    by_booster = vehicle and vehicle.booster_online and not vehicle.booster_acted
    return bool(
        crew.significant_left or crew.minors_left or (by_booster and not fight.rules.options.booster_as_character)
    )
