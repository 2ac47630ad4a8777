"""Whom play is waiting for, and what the GM could do in their place."""

from dataclasses import replace
from typing import Any

from app.rules.audience import REFEREE, Actor
from app.rules.command import Action, Focus
from app.rules.draft import drafting
from app.rules.game import Game
from app.rules.hand.protocol import hand_of
from app.rules.referee import actions


def standing_in(actor: Actor, side: str) -> Actor:
    return replace(actor, side=side, audience=REFEREE)


def ways_on(game: Game[Any, Any], side: str) -> list[Action]:
    """The answers to that side's open decisions, the advised one first, or else the ways to end its turn."""
    if game.finished or drafting(game):
        return []
    offered = actions(Game(game.board, standing_in(game.actor, side)), Focus(bar=True))
    own = [each for each in offered if each["side"] == side]
    answers = [each for each in own if "decision" in each["command"]]
    first = [each for each in answers if each["command"]["decision"] == answers[0]["command"]["decision"]]
    hand = hand_of(game)
    passing = [each for each in reversed(own) if each["command"]["type"] in hand.passes]
    return first or hand.ways_on(game, side, passing)
