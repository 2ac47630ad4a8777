"""Talk and the GM's hand: commands that every game takes."""

from itertools import groupby
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from app.rules.audience import ALL, GMS, REFEREES
from app.rules.command import Command, Id, Position
from app.rules.dice.notation import parse
from app.rules.dice.rolling import Die, roll
from app.rules.entries import Event, Roll
from app.rules.game import Game, Play
from app.rules.refusals import Malformed, Refusal, Unknown
from app.rules.table import Side


class Talk(Command):
    talk = True

    to: Id = Field(default=ALL, description="`all`, `side`, `gm`, or the id of one side or seat. GMs read all of them.")

    def send(self, play: Play[Any, Any], event: Event) -> None:
        actor = play.actor
        event["title"] = actor.name
        if actor.side:
            event["side"] = actor.side
        if self.to == ALL:
            play.tell(event, (ALL,))
        else:
            reader, event["to"] = self._addressee(play)
            play.tell(event, (reader, actor.seat, REFEREES))

    def _addressee(self, play: Play[Any, Any]) -> tuple[str, str]:
        to = play.actor.side if self.to == "side" else self.to
        if to is None:
            raise Refusal("You play no side at this table, so name the side or the person to send it to.")
        if to == GMS:
            return GMS, "the GM"
        if side := play.find(Side, to):
            return side.id, side.name
        if to in play.seats:
            return to, play.seats[to]
        raise Unknown("There is no such side or seat at this table.")


class Say(Talk):
    """Chat, or a whisper."""

    type: Literal["say"]
    text: Annotated[str, StringConstraints(min_length=1, max_length=4000)]

    def apply(self, play: Play[Any, Any]) -> None:
        if self.text.isspace():
            raise Malformed("There is nothing in that message.")
        if "\0" in self.text:
            raise Malformed("A message cannot hold a NUL character.")
        self.send(play, Event(kind="say", text=self.text))


class FreeRoll(Talk):
    """Roll dice outside the rules."""

    type: Literal["roll"]
    expression: str = Field(examples=["2d6+1"])

    def odds(self, game: Game[Any, Any]) -> None:
        parse(self.expression)

    def apply(self, play: Play[Any, Any]) -> None:
        expression = parse(self.expression)
        rolled = roll(expression, play.dice)
        label = f"{expression.text} ({expression.comment})" if expression.comment else expression.text
        text = f"{play.actor.name} rolls {label}: {rolled.total}"
        rolls = [_as_roll(label, sides, list(run)) for sides, run in groupby(rolled.dice, lambda die: die.sides)]
        event = Event(kind="roll", text=f"{text}.", rolls=rolls, total=rolled.total)
        if rolled.success is not None:
            verdict = "success" if rolled.success else "failure"
            event.update({"text": f"{text}, a {verdict}.", "success": rolled.success, "verdict": verdict})
        self.send(play, event)


def _as_roll(label: str, sides: int, dice: list[Die]) -> Roll:
    return Roll(
        label=label,
        faces=[die.face for die in dice],
        sides=sides,
        total=sum(die.face for die in dice if die.kept),
        dropped=[place for place, die in enumerate(dice) if not die.kept],
    )


def _a_position(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(value)
    except ValidationError:
        raise ValueError("give [x, y], or on a hex map a hex's label") from None


Spot = Annotated[Position | Id, WrapValidator(_a_position)]


class Place(Command):
    """GM only: put a unit anywhere on the map, whatever the rules say."""

    type: Literal["place"]
    unit: Id
    position: Spot

    def odds(self, game: Game[Any, Any]) -> None:
        game.require_umpire("place a unit")

    def apply(self, play: Play[Any, Any]) -> None:
        self.odds(play)
        play.board.ruleset.place(play, self.unit, self.position)
        play.final = True
