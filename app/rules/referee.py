"""The pure half of the command path: what a command does, what may be done, and with what odds."""

from collections.abc import Mapping
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import Field

from app.rules.building.commands import DRAFTING
from app.rules.codec import adapter
from app.rules.command import EVERYTHING, Action, Barred, Command, Focus, Odds
from app.rules.common import FreeRoll, Place, Say
from app.rules.consent import Ask, Claim, Consent, Request, Resign, consent
from app.rules.draft import Draft, drafting
from app.rules.drawings import AddDrawing, Drawing, EraseDrawings
from app.rules.entries import Event
from app.rules.game import Game, Play
from app.rules.house.command import ApplyRules, Revised
from app.rules.lending import Borrow, Finish, Settle, Settled
from app.rules.offshoots import Origin
from app.rules.procedure import Procedure
from app.rules.refusals import Forbidden, Refusal, Unknown
from app.rules.ruleset import Epilogue, Ruleset, Scenario
from app.rules.state import Entity
from app.rules.table import OUTCOME, Outcome, Pinned, Side
from app.rules.undo import Barrier, LastAction, Rewind, TakeBack, Undone, note_action

COMMON = (
    Say,
    FreeRoll,
    AddDrawing,
    EraseDrawings,
    Place,
    TakeBack,
    Rewind,
    Ask,
    Consent,
    Resign,
    Claim,
    Finish,
    Borrow,
    Settle,
    ApplyRules,
)
SPINE_ENTITIES: tuple[type[Entity], ...] = (
    Side,
    Outcome,
    Pinned,
    Procedure,
    LastAction,
    Undone,
    Request,
    Barrier,
    Settled,
    Origin,
    Draft,
    Drawing,
    Revised,
)
Preset = Literal["basic", "book"]


@cache
def kinds(ruleset: Ruleset[Any, Any]) -> dict[str, type[Entity]]:
    return {each.kind: each for each in (*SPINE_ENTITIES, *ruleset.entities)}


@cache
def command_union(ruleset: Ruleset[Any, Any]) -> Any:
    return Annotated[reduce(or_, (*ruleset.commands, *COMMON, *DRAFTING)), Field(discriminator="type")]


def read_command(ruleset: Ruleset[Any, Any], body: object) -> Command:
    command: Command = adapter(command_union(ruleset)).validate_python(body)
    return command


def choose_options(ruleset: Ruleset[Any, Any], preset: Preset, flipped: Mapping[str, bool]) -> dict[str, bool]:
    if unknown := flipped.keys() - ruleset.options.keys():
        raise Unknown(f"{ruleset.name} has no option {min(unknown)!r}. It has {', '.join(ruleset.options)}.")
    return {key: flipped.get(key, preset in option.presets) for key, option in ruleset.options.items()}


def brief(play: Play[Any, Any], scenario: Scenario) -> None:
    for side in scenario.sides:
        play.put(side)
    play.log(Event(kind="briefing", title=scenario.name, text=scenario.briefing))


def set_up(play: Play[Any, Any], scenario: Scenario) -> None:
    brief(play, scenario)
    play.board.ruleset.set_up(play, scenario.id)


def resolve(play: Play[Any, Any], command: Command, version: int) -> None:
    """Fill `play` with all that the command does as commit `version`, or refuse. A rewind needs history instead."""
    ruleset = play.board.ruleset
    if command.faces and not play.actor.umpire:
        raise Forbidden("Only a GM who referees the table can enter real dice.")
    if isinstance(command, TakeBack):
        command.undo(play, kinds(ruleset))
    elif isinstance(command, Consent):
        consent(play, command)
    elif isinstance(command, COMMON):
        command.apply(play)
    else:
        _require_player(play)
        command.apply(play)
        play.carry_on()
    wind_up(play)
    if not command.talk:
        note_action(play, version)


def wind_up(play: Play[Any, Any]) -> None:
    ruleset: object = play.board.ruleset
    if play.changes.get(OUTCOME) and isinstance(ruleset, Epilogue):
        ruleset.afterwards(play)


def offers(game: Game[Any, Any], focus: Focus) -> list[Action | Barred]:
    if game.finished or drafting(game) or not (game.actor.gm or game.actor.side):
        return []
    return list(game.board.ruleset.actions(game, focus))


def actions(game: Game[Any, Any], focus: Focus = EVERYTHING) -> list[Action]:
    legal = (offer for offer in offers(game, focus) if not isinstance(offer, Barred))
    return [action for action in legal if focus.unit in (None, action.get("unit"))]


def odds(game: Game[Any, Any], command: Command) -> Odds:
    if not isinstance(command, COMMON):
        _require_player(game)
    return command.odds(game) or Odds(title="", modifiers=[], chances=[], notes=[])


def choices(game: Game[Any, Any], command: Command) -> dict[str, Any]:
    if not isinstance(command, COMMON):
        _require_player(game)
    return command.choices(game)


def _require_player(game: Game[Any, Any]) -> None:
    if not (game.actor.gm or game.actor.side):
        raise Forbidden("You play no side at this table.")
    if game.finished:
        raise Refusal("This game is finished.")
