"""The scene between fights, as the spine sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NotRequired

from app.rules.command import Action, Command, Focus, Route, offer
from app.rules.geometry.plane import Point
from app.rules.lending import Lendable
from app.rules.procedure import DecisionView
from app.rules.refusals import Refusal
from app.rules.ruleset import Option, Scenario, View
from app.rules.state import Entity
from app.rules.table import Side
from app.rules.traveller.character import Character, CharacterView, runs
from app.rules.traveller.imports import reading, spreadsheet
from app.rules.traveller.imports.command import ImportSheets
from app.rules.traveller.machine import Machine, MachineView, occupants
from app.rules.traveller.overrides import PlayCharacter
from app.rules.traveller.ruleset import OPTIONS, tables_with
from app.rules.traveller.scene.chase import CHASE, Chase, ChaseAttack, ChaseTurn, ChaseView, StartChase, settle
from app.rules.traveller.scene.pace import standing
from app.rules.traveller.scene.posts import empty_wrecks, receive
from app.rules.traveller.scene.recovery import Mend, Rest, Treat, Workshop
from app.rules.traveller.scene.sheets import AddVehicle, Assign, LoadPrograms, Retire, SaveCharacter
from app.rules.traveller.sheet_checks import AnswerCall, Call, CallForCheck, CallView, RollSkill
from app.rules.traveller.tables import Anywhere, Doing, Tables

PARTY = "party"
BETWEEN_FIGHTS = Scenario(
    id="between-fights",
    name="Between fights",
    briefing="The campaign's characters and vehicles live here. Make one, roll from their sheet, mend and heal.",
    sides=(Side(id=PARTY, name="The party", order=0),),
)


@dataclass(frozen=True)
class NoMap:
    """The scene's terrain."""


class SceneView(View):
    crew: dict[str, CharacterView]
    vehicles: dict[str, MachineView]
    calls: dict[str, CallView]
    decisions: dict[str, DecisionView]
    chase: NotRequired[ChaseView]


class Scene:
    id = "traveller-scene"
    name = "Traveller, between fights"
    standing = staticmethod(standing)
    rules_type = Tables
    terrain_type = NoMap
    view_type: type[Any] = SceneView
    entities: Sequence[type[Entity]] = (Character, Machine, Call, Chase)
    commands: Sequence[type[Command]] = (
        *(SaveCharacter, AddVehicle, LoadPrograms, Assign, Retire, PlayCharacter, RollSkill, CallForCheck, AnswerCall),
        *(Treat, Mend, Workshop, Rest, StartChase, ChaseTurn, ChaseAttack, ImportSheets),
    )
    options: Mapping[str, Option] = OPTIONS
    scenarios: Sequence[Scenario] = ()
    report_type: type[Any] = reading.SheetsReport
    answers: Mapping[str, str] = reading.ANSWERS
    read = staticmethod(reading.read)
    rows = staticmethod(spreadsheet.rows)

    def rules(self, options: Mapping[str, bool]) -> Tables:
        return tables_with(options)

    def terrain(self, scenario: str) -> NoMap:
        return NoMap()

    def set_up(self, play: Doing, scenario: str) -> None:
        """It begins empty."""

    def advance(self, play: Doing) -> None:
        settle(play)
        empty_wrecks(play)
        for call in play.all(Call):
            if play.get(Character, call.crew).lent_to:
                play.remove(call)

    def receive(self, play: Doing, assets: Sequence[Lendable]) -> None:
        receive(play, assets)

    def actions(self, game: Anywhere, focus: Focus) -> Iterator[Action]:
        for call in sorted(game.all(Call), key=lambda call: call.id):
            who = game.find(Character, call.crew)
            if who and runs(game, who) and who.conscious and not who.away:
                yield offer(f"Roll {call.skill} for {who.name}", AnswerCall(type="answer_call", call=call.id), PARTY)
        if chase := game.find(Chase, CHASE):
            for machine in (game.get(Machine, key) for key in sorted(chase.shots)):
                for gunner in occupants(game, machine):
                    for key, weapon in machine.design.weapons.items():
                        shot = ChaseAttack(type="chase_attack", crew=gunner.id, weapon=key)
                        with suppress(Refusal):
                            hits = shot.odds(game)["chances"][0]["chance"]
                            yield offer(f"{gunner.name}: {weapon.name}", shot, PARTY) | {"hint": f"{hits:.0%} to hit"}
            if game.actor.umpire:
                label = "Next turn of the chase" if chase.turn < chase.turns else "The quarry escapes"
                yield offer(label, ChaseTurn(type="chase_turn"), PARTY) | {"advised": True}

    def routes(self, game: Anywhere, at: str | None) -> Iterable[Route]:
        return ()

    def place(self, play: Doing, unit: str, position: Point | str) -> None:
        raise Refusal("This scene has no map.")
