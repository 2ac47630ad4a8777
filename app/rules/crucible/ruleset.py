"""The Crucible as the spine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from app.rules.codec import adapter
from app.rules.command import Action, Barred, Command, Focus, Route
from app.rules.crucible.artillery import Battery, BatteryView, CallFire, FireMortar
from app.rules.crucible.assault import Assault
from app.rules.crucible.casualties import losses
from app.rules.crucible.choices import Bail, ExitDecision, LoseWeapon, OfferExit, PickWeapon, WeaponDecision
from app.rules.crucible.crews import CrewAnswer, CrewCall, CrewCheck, CrewedVehicle, Crewman, CrewmanView, GetOut
from app.rules.crucible.detachment import Detachment, DetachmentView
from app.rules.crucible.hand import CrucibleHand
from app.rules.crucible.leadership import CompareOrder, DiceDecision, Muster, PickDice, RollLeadership, RollOrder
from app.rules.crucible.mines import StripMines
from app.rules.crucible.missions import Incoming, IncomingView, Land
from app.rules.crucible.movement import Move, put_at
from app.rules.crucible.offers import offers
from app.rules.crucible.orders import AirDefence, Mend, Rally
from app.rules.crucible.pace import standing
from app.rules.crucible.posts import TakePost
from app.rules.crucible.roster import borrow, returns
from app.rules.crucible.scenario import Engagement, set_out
from app.rules.crucible.sequence import Begin, BeginActing, CloseTurn, EndPhase, Proceed
from app.rules.crucible.shooting import Fire
from app.rules.crucible.sight import Smoke, SmokeView
from app.rules.crucible.tables import Battle, Battling, Rules
from app.rules.crucible.transport import Dismount, Mount
from app.rules.crucible.turn import Turn, TurnView, turn
from app.rules.crucible.unit import TUView, Unit
from app.rules.crucible.victory import Objective, ObjectiveView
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
from app.rules.traveller.departed import Departed
from app.rules.traveller.overrides import PlayCharacter
from app.rules.traveller.ruleset import OPTIONS as TRAVELLER_OPTIONS
from app.rules.traveller.ruleset import tables_with
from app.rules.traveller.sheet_checks import Call, CallView

TABLES = read(__package__, "tables") | read(__package__, "cards")
MAPS = read(__package__, "maps")
ENGAGEMENTS: dict[str, Engagement] = {
    data["id"]: adapter(Engagement).validate_python(data | {"terrain": MAPS[data["terrain"]]})
    for data in read_scenarios(__package__)
}
OPTIONS = {
    "leadership_orders": Option(
        name="Leadership buys orders",
        text="A leader's roll, less losses, is points for moves, aimed fire and the rest, and ordinary fire is free. "
        "Otherwise it is how many TUs may act, each with one move and its fire.",
        presets=("book",),
    ),
    "overkill": Option(
        name="Overkill",
        text="The margin by which an attack beats a vehicle's defence is added to the damage roll.",
        presets=("basic", "book"),
    ),
    "crews": Option(
        name="Traveller crews",
        text="A TU with characters in it uses their checks in place of its Quality Roll, and always gets to act.",
        presets=("basic", "book"),
    ),
}


class CrucibleView(HandView):
    units: dict[str, TUView]
    detachments: dict[str, DetachmentView]
    batteries: dict[str, BatteryView]
    missions: dict[str, IncomingView]
    objectives: dict[str, ObjectiveView]
    smoke: dict[str, SmokeView]
    crew: dict[str, CrewmanView]
    calls: dict[str, CallView]
    decisions: dict[str, DecisionView]
    turn: TurnView


class Crucible:
    id = "crucible"
    name = "The Crucible"
    standing = staticmethod(standing)
    hand = CrucibleHand()
    rules_type = Rules
    terrain_type = MeasuredMap
    losses = staticmethod(losses)
    view_type: type[Any] = CrucibleView
    entities: Sequence[type[Entity]] = (
        *(Unit, CrewedVehicle, Crewman, Call, Departed, Detachment, Battery, Incoming, Smoke, Objective, Turn),
        *(DiceDecision, WeaponDecision, ExitDecision),
        *(Muster, RollOrder, CompareOrder, RollLeadership, BeginActing, Proceed, StripMines, Land, CloseTurn),
        *(LoseWeapon, OfferExit, GetOut),
        *ENTITIES,
    )
    commands: Sequence[type[Command]] = (
        *(Begin, PickDice, EndPhase, Rally, AirDefence, Mend, CallFire, Move, Mount, Dismount),
        *(Fire, FireMortar, Assault, PickWeapon, Bail),
        *(PlayCharacter, TakePost, CrewCheck, CrewCall, CrewAnswer),
        *COMMANDS,
    )
    options: Mapping[str, Option] = OPTIONS
    scenarios: Sequence[Scenario] = tuple(ENGAGEMENTS.values())

    def rules(self, options: Mapping[str, bool]) -> Rules:
        traveller = tables_with(dict.fromkeys(TRAVELLER_OPTIONS, False))
        rules: Rules = adapter(Rules).validate_python(TABLES | {"options": options, "traveller": traveller})
        return rules

    def terrain(self, scenario: str) -> MeasuredMap:
        return ENGAGEMENTS[scenario].terrain

    def set_up(self, play: Battling, scenario: str) -> None:
        set_out(play, ENGAGEMENTS[scenario])

    def advance(self, play: Battling) -> None:
        if turn(play).number and not (play.finished or play.all(Decision)):
            play.push(Proceed())

    def actions(self, game: Battle, focus: Focus) -> Iterable[Action | Barred]:
        return offers(game, focus)

    def routes(self, game: Battle, at: str | None) -> Iterable[Route]:
        return ()

    def place(self, play: Battling, unit: str, position: Point | str) -> None:
        found = play.find(Unit, unit)
        if found is None:
            raise Unknown("There is no such unit.")
        put_at(play, replace(found, aboard=None) if found.aboard else found, play.terrain.spot(position))
        play.log(Event(kind="note", text=f"The GM places {found.name}."), found.seen_by)

    def borrow(self, play: Battling, assets: Sequence[Lendable], side: str) -> None:
        borrow(play, assets, side)

    def returns(self, game: Battle) -> list[tuple[str, Lendable]]:
        return returns(game)
