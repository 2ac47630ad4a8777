"""Pauses, shown with a throw-away game in which both sides bid at once."""

from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

import pytest

from app.rules import referee
from app.rules.codec import decode, encode
from app.rules.command import Command
from app.rules.entries import Event
from app.rules.procedure import Decision, Procedure, Step
from app.rules.refusals import Forbidden, Malformed, Refusal
from app.rules.ruleset import Scenario
from app.rules.table import Side
from tests.support.sandbox import Sandbox, player


@dataclass(frozen=True, kw_only=True)
class Bid(Decision):
    kind = "bid"


@dataclass(frozen=True, kw_only=True)
class Throw(Step):
    kind = "throw"
    label: str

    def run(self, play):
        play.log(Event(kind="note", text=f"{self.label} {play.dice.roll(1)[0]}"))


@dataclass(frozen=True, kw_only=True)
class AskBoth(Step):
    kind = "ask_both"

    def run(self, play):
        for side in play.sides:
            play.ask(Bid(id=f"bid-{side}", side=side, question="Bid?", seen_by=(side,)))
        play.push(Throw(label="inner"))


class Begin(Command):
    type: Literal["begin"]

    def apply(self, play):
        play.push(Throw(label="first"), AskBoth(), Throw(label="last"))


class Answer(Command):
    type: Literal["answer"]
    decision: str

    def apply(self, play):
        play.answer(Bid, self.decision)


class Auction:
    id = "auction"
    entities = (Bid, Throw, AskBoth)
    commands = (Begin, Answer)
    options = MappingProxyType({})
    rules = terrain = set_up = advance = staticmethod(lambda *_: None)


@pytest.fixture
def game():
    sides = tuple(Side(id=name, name=name, order=order) for order, name in enumerate(("red", "blue")))
    return Sandbox(Auction(), Scenario(id="auction", name="Auction", briefing="", sides=sides))


def texts(entries):
    return [entry["text"] for entry in entries]


def test_steps_wait_for_every_decision_and_keep_the_gms_faces(game):
    assert texts(game.do("begin", faces=[1, 2, 3])) == ["first 1"]
    assert list(game.view(player("red"))["decisions"]) == ["bid-red"]
    state = game.board.state
    state.apply(decode(referee.kinds(game.board.ruleset), encode(state.entities)))

    assert game.do("answer", player("blue"), decision="bid-blue") == []
    assert texts(game.do("answer", player("red"), decision="bid-red")) == ["inner 2", "last 3"]
    assert not [*state.all(Procedure), *state.all(Step), *state.all(Decision)]


def test_a_stale_answer_and_anothers_hidden_decision_are_refused_alike(game):
    game.do("begin")
    game.do("answer", player("blue"), decision="bid-blue")
    for decision in ("bid-blue", "bid-red", "never-was"):
        with pytest.raises(Refusal, match=r"^That decision is no longer open\.$"):
            game.do("answer", player("blue"), decision=decision)


def test_real_dice_are_the_gms_alone_and_must_fit(game):
    with pytest.raises(Forbidden):
        game.do("begin", player("red"), faces=[6])
    with pytest.raises(Malformed, match="shows 7"):
        game.do("begin", faces=[7])


def test_a_kept_face_that_does_not_fit_is_dropped_rather_than_refusing_the_answer(game):
    game.do("begin", faces=[1, 7, 3])
    game.do("answer", player("blue"), decision="bid-blue")
    assert len(game.do("answer", player("red"), decision="bid-red")) == 2
