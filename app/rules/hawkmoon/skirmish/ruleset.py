"""A Hawkmoon skirmish as the spine sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NotRequired

from app.rules.codec import adapter
from app.rules.command import Action, Barred, Command, Focus, Route
from app.rules.data import read_scenarios
from app.rules.geometry.plane import Point
from app.rules.hand.commands import COMMANDS, ENTITIES, HandView
from app.rules.hawkmoon.catalogue import OPTIONS, catalogue
from app.rules.hawkmoon.engagement import SKIRMISH, Engagement, Settlement
from app.rules.hawkmoon.skirmish import invasion, overrides
from app.rules.hawkmoon.skirmish.actions.attack import Attack
from app.rules.hawkmoon.skirmish.actions.fire import Fire
from app.rules.hawkmoon.skirmish.actions.moving import Dismount, EndTurn, Haul, Mount, Move
from app.rules.hawkmoon.skirmish.actions.parrying import MeetBlow, Parrying, SetGuard, answers
from app.rules.hawkmoon.skirmish.actions.using import OpenGate, TakeUp, Use
from app.rules.hawkmoon.skirmish.casualties import losses
from app.rules.hawkmoon.skirmish.field import Area, AreaView, Flash, FlashView, Gate, GateView
from app.rules.hawkmoon.skirmish.figures import Figure, FigureView
from app.rules.hawkmoon.skirmish.gear import Cannon, CannonView, Carried, CarriedView
from app.rules.hawkmoon.skirmish.ground import Ground
from app.rules.hawkmoon.skirmish.hand import SkirmishHand
from app.rules.hawkmoon.skirmish.harm import recover
from app.rules.hawkmoon.skirmish.muster import Encounter, Entries, set_out
from app.rules.hawkmoon.skirmish.offers import action, deeds
from app.rules.hawkmoon.skirmish.pace import standing
from app.rules.hawkmoon.skirmish.rounds import DoTheObvious, advance
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting, Tables, tables_with
from app.rules.hawkmoon.skirmish.turns import Orders, OrdersView, Turn, TurnView, in_dex_order, turn
from app.rules.procedure import DecisionView
from app.rules.ruleset import Option, Scenario
from app.rules.state import Entity

ENCOUNTERS: dict[str, Encounter] = {
    data["id"]: adapter(Encounter).validate_python(data) for data in read_scenarios(__package__)
}


class SkirmishView(HandView):
    units: dict[str, FigureView | CannonView]
    carried: dict[str, CarriedView]
    gates: dict[str, GateView]
    areas: dict[str, AreaView]
    decisions: dict[str, DecisionView]
    orders: OrdersView
    turn: TurnView
    flash: NotRequired[FlashView]


class Skirmish:
    id = SKIRMISH
    name = "Hawkmoon skirmish"
    standing = staticmethod(standing)
    hand = SkirmishHand()
    rules_type = Tables
    terrain_type = Ground
    losses = staticmethod(losses)
    view_type: type[Any] = SkirmishView
    entities: Sequence[type[Entity]] = (
        Figure,
        Cannon,
        Carried,
        Gate,
        Area,
        Flash,
        Turn,
        Orders,
        Entries,
        Parrying,
        invasion.Loan,
        *ENTITIES,
    )
    commands: Sequence[type[Command]] = (
        *(Move, Haul, Mount, Dismount, Attack, Fire, Use, TakeUp, OpenGate, EndTurn, DoTheObvious),
        *(MeetBlow, SetGuard),
        *(overrides.GiveTurn, overrides.GiveDevice, overrides.TakeAway, overrides.Refit, overrides.WorkRelic),
        *COMMANDS,
    )
    options: Mapping[str, Option] = OPTIONS
    scenarios: Sequence[Scenario] = tuple(ENCOUNTERS.values())

    def rules(self, options: Mapping[str, bool]) -> Tables:
        return tables_with(catalogue(options))

    def terrain(self, scenario: str) -> Ground:
        return ENCOUNTERS[scenario].terrain

    def set_up(self, play: Fighting, scenario: str) -> None:
        set_out(play, ENCOUNTERS[scenario])
        advance(play)

    def advance(self, play: Fighting) -> None:
        advance(play)

    def actions(self, game: Fight, focus: Focus) -> Iterator[Action | Barred]:
        now = turn(game)
        figure = game.get(Figure, now.up)
        yield from answers(game)
        if game.all(Parrying) or not game.actor.plays(figure.side):
            return
        yield from deeds(game, figure)
        yield action(figure, "Do the obvious", "Do the obvious", DoTheObvious(type="obvious", unit=figure.id), key="o")
        waiting = [each for each in in_dex_order(game) if each.able and each.id not in (*now.done, figure.id)]
        if run := next((place for place, each in enumerate(waiting) if each.side != figure.side), len(waiting)):
            onward, label = (
                DoTheObvious(type="obvious", unit=figure.id, onward=True),
                f"Do the obvious for the next {run + 1}",
            )
            yield action(figure, f"All {run + 1}", label, onward, key="l", hint="the obvious")
        yield action(figure, "End turn", "End turn", EndTurn(type="end_turn", unit=figure.id, round=now.round), key="e")

    def routes(self, game: Fight, at: str | None) -> Iterable[Route]:
        return ()

    def place(self, play: Fighting, unit: str, position: Point | str) -> None:
        overrides.place(play, unit, position)

    def afterwards(self, play: Fighting) -> None:
        for asked in play.all(Parrying):
            play.resume(asked)
        for figure in sorted(play.all(Figure), key=lambda figure: (figure.name, figure.id)):
            if figure.gassed and figure.condition != "dead":
                recover(play, figure)

    def plan(self, order: Engagement) -> tuple[Scenario, Tables, Ground]:
        rules = replace(order.tables, catalogue=order.catalogue) if order.tables else tables_with(order.catalogue)
        return invasion.scenario_of(order, rules), rules, invasion.field_of(order).terrain

    def muster(self, play: Fighting, order: Engagement) -> None:
        invasion.muster(play, order)
        advance(play)

    def settlement(self, game: Fight) -> Settlement:
        return invasion.settlement(game)
