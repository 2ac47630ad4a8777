"""What a draft takes, and what it does not."""

from dataclasses import replace
from typing import Any

from app.rules import referee
from app.rules.building.commands import DraftCommand, Undo
from app.rules.building.workshop import Workshop
from app.rules.command import Command
from app.rules.consent import Ask, Claim, Consent, Resign
from app.rules.draft import DRAFT, Draft, drafting
from app.rules.game import Game, Play
from app.rules.hand.commands import Override
from app.rules.lending import Finish, RosterCommand
from app.rules.refusals import Refusal
from app.rules.undo import Rewind, TakeBack

NOT_YET = "This is a draft, on which nothing is played. Start it first."


def admit(game: Game[Any, Any], command: Command, shop: Workshop[Any, Any] | None) -> None:
    if not (shop and drafting(game)):
        if isinstance(command, DraftCommand):
            raise Refusal("That is done on a draft. Copy this table to make one.")
        return
    if isinstance(command, RosterCommand):
        raise Refusal("The roster lends only to a table in play. Choose them as you start this draft.")
    of_play = isinstance(command, Ask | Claim | Consent | Resign | Finish | TakeBack)
    if of_play or not isinstance(command, (DraftCommand, Override, *referee.COMMON, *shop.overrides)):
        raise Refusal(NOT_YET)


def keep_for_undo(play: Play[Any, Any], command: Command, version: int) -> None:
    """`version` is the one that the command found."""
    if not drafting(play):
        return
    if play.finished:
        raise Refusal(NOT_YET)
    if not (command.talk or isinstance(command, Rewind | Undo)):
        play.put(replace(play.get(Draft, DRAFT), before=version))
