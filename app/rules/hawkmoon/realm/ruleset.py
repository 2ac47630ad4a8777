"""The realm as the spine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from app.rules.codec import adapter
from app.rules.command import Action, Barred, Command, Focus, Route
from app.rules.data import read, read_scenarios
from app.rules.geometry.plane import Point
from app.rules.hand.commands import COMMANDS, ENTITIES, HandView
from app.rules.hawkmoon.catalogue import OPTIONS, catalogue
from app.rules.hawkmoon.engagement import Settlement
from app.rules.hawkmoon.realm.atlas import Atlas
from app.rules.hawkmoon.realm.books import balance
from app.rules.hawkmoon.realm.casualties import losses
from app.rules.hawkmoon.realm.diplomacy import Accept, CallIn, EndPact, Offer, Repay, Write
from app.rules.hawkmoon.realm.errands import Build, Colonise, Dismiss, Farm, MoveWorkers, Recruit, Sell, Serve, Withdraw
from app.rules.hawkmoon.realm.estate import Design, Estate, Invention, Laboratory, Scientist, Setback, Stocked, Work
from app.rules.hawkmoon.realm.hand import RealmHand
from app.rules.hawkmoon.realm.holdings import change_nation
from app.rules.hawkmoon.realm.invasion import Defend, Invade
from app.rules.hawkmoon.realm.nation import Calendar, Court, Deposit, Nation
from app.rules.hawkmoon.realm.offers import offers
from app.rules.hawkmoon.realm.overrides import (
    AddDevice,
    AddScientist,
    Adjudicate,
    EditNation,
    Give,
    NameFlaws,
    TakeAway,
    place,
)
from app.rules.hawkmoon.realm.pace import standing
from app.rules.hawkmoon.realm.pacts import Favour, Letter, Pact
from app.rules.hawkmoon.realm.projects import Abandon, Begin, Restaff
from app.rules.hawkmoon.realm.scenario import Age, set_out
from app.rules.hawkmoon.realm.seasons import (
    BeginWithout,
    Ready,
    RunCalendar,
    Steward,
    Unready,
    contenders,
    run_if_ready,
    warn_of_conquest,
)
from app.rules.hawkmoon.realm.survey import Survey
from app.rules.hawkmoon.realm.tables import Realm, RealmTables, Ruling
from app.rules.hawkmoon.realm.war import War, meet_unattended, take_result, wars
from app.rules.hawkmoon.skirmish.tables import tables_with
from app.rules.procedure import DecisionView
from app.rules.ruleset import Option, Scenario
from app.rules.state import Entity

TABLES = read(__package__, "tables") | {"nations": read(__package__, "nations")}
AGES: list[Age] = adapter(list[Age]).validate_python(read_scenarios(__package__))


class RealmView(HandView):
    calendar: Calendar
    nations: dict[str, Nation]
    deposits: dict[str, Deposit]
    wars: dict[str, War]
    inventions: dict[str, Invention]
    units: dict[str, Scientist | Court]
    estates: dict[str, Estate]
    laboratories: dict[str, Laboratory]
    designs: dict[str, Design]
    stock: dict[str, Stocked]
    works: dict[str, Work]
    setbacks: dict[str, Setback]
    pacts: dict[str, Pact]
    favours: dict[str, Favour]
    letters: dict[str, Letter]
    decisions: dict[str, DecisionView]


class HawkmoonRealm:
    id = "hawkmoon-realm"
    name = "Hawkmoon: the realm"
    standing = staticmethod(standing)
    hand = RealmHand()
    rules_type = RealmTables
    terrain_type = Atlas
    losses = staticmethod(losses)
    view_type: type[Any] = RealmView
    entities: Sequence[type[Entity]] = (
        *(Calendar, Nation, Court, Deposit, War, Invention, Pact, Favour, Letter),
        *(Estate, Scientist, Laboratory, Design, Stocked, Work, Setback),
        *ENTITIES,
    )
    commands: Sequence[type[Command]] = (
        *(Begin, Restaff, Abandon, Build, Recruit, Colonise, MoveWorkers, Farm, Withdraw, Sell, Dismiss, Serve),
        *(Offer, Accept, EndPact, CallIn, Repay, Write, Invade, Defend, Ready, Unready, Steward, BeginWithout),
        *(RunCalendar, Survey, EditNation, AddDevice, Give, AddScientist, TakeAway, NameFlaws, Adjudicate),
        *COMMANDS,
    )
    options: Mapping[str, Option] = OPTIONS
    scenarios: Sequence[Scenario] = AGES

    def rules(self, options: Mapping[str, bool]) -> RealmTables:
        shared = {"catalogue": catalogue(options), "skirmish": tables_with(catalogue(options))}
        tables: RealmTables = adapter(RealmTables).validate_python(TABLES | shared)
        return tables

    def terrain(self, scenario: str) -> Atlas:
        return _age(scenario).atlas

    def set_up(self, play: Ruling, scenario: str) -> None:
        set_out(play, _age(scenario))
        _balance_all(play)

    def advance(self, play: Ruling) -> None:
        meet_unattended(play)
        _balance_all(play)
        warn_of_conquest(play)
        run_if_ready(play)

    def actions(self, game: Realm, focus: Focus) -> Iterable[Action | Barred]:
        return offers(game, focus)

    def routes(self, game: Realm, at: str | None) -> Iterable[Route]:
        return ()

    def place(self, play: Ruling, unit: str, position: Point | str) -> None:
        place(play, unit, play.terrain.spot(position))
        _balance_all(play)

    def settle(self, play: Ruling, settlement: Settlement) -> None:
        take_result(play, settlement)

    def contenders(self, game: Realm) -> list[str]:
        return [each.key for each in contenders(game)]

    def awaited(self, game: Realm) -> list[str]:
        invaded = {war.defender for war in wars(game) if not war.table}
        return [each.key for each in contenders(game) if not each.ready or each.key in invaded]

    def retire(self, play: Ruling, *sides: str) -> None:
        for side in sides:
            change_nation(play, side, resigned=True, steward=True, ready=False)
        self.advance(play)


def _age(scenario: str) -> Age:
    return next(age for age in AGES if age.id == scenario)


def _balance_all(play: Ruling) -> None:
    for side in play.sides:
        balance(play, side)
