"""Between opponents: asking for consent, resigning, and claiming an abandoned game."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Protocol, runtime_checkable

from pydantic import BaseModel, ConfigDict, Field

from app.rules.audience import Audience
from app.rules.codec import adapter
from app.rules.command import Command, Id
from app.rules.common import Place
from app.rules.entries import Event
from app.rules.game import Game, Play
from app.rules.refusals import Forbidden, Refusal, Unknown
from app.rules.state import Entity
from app.rules.table import RequestView, Side
from app.rules.undo import Rewind

ABANDONED_DAYS = 30


@runtime_checkable
class ManySided(Protocol):
    """What a `Ruleset` adds if its game can go on without one of its sides."""

    def contenders(self, game: Game[Any, Any]) -> list[str]:
        """The sides that are in play, and so have a say."""

    def awaited(self, game: Game[Any, Any]) -> list[str]:
        """Those of them that the game is waiting for."""

    def retire(self, play: Play[Any, Any], *sides: str) -> None: ...


def _opponents(game: Game[Any, Any], side: str) -> list[str]:
    ruleset: object = game.board.ruleset
    sides = ruleset.contenders(game) if isinstance(ruleset, ManySided) else game.sides
    return [other for other in sides if other != side]


class Draw(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    type: Literal["draw"]


Wish = Annotated[Draw | Place | Rewind, Field(discriminator="type")]


@dataclass(frozen=True, kw_only=True)
class Request(Entity):
    """Play goes on while it waits. A side has one at a time."""

    kind = "request"
    section = "requests"

    side: str
    question: str
    wish: str
    """As JSON."""
    agreed: tuple[str, ...] = ()
    """Every other side must."""

    def view(self, audience: Audience) -> RequestView:
        view = RequestView(side=self.side, question=self.question)
        if self.agreed:
            view["agreed"] = list(self.agreed)
        return view

    def wanted(self) -> Draw | Place | Rewind:
        wish: Draw | Place | Rewind = adapter(Wish).validate_json(self.wish)
        return wish


def require_contest(game: Game[Any, Any]) -> None:
    """The table that keeps the roster has no scenarios. It must never finish, since a finished table takes no edits."""
    if not game.board.ruleset.scenarios:
        raise Refusal("There is no encounter going on here.")


def _own_side(game: Game[Any, Any]) -> Side:
    """Nothing reopens a finished game by consent, since a GM may by then have seen everything."""
    require_contest(game)
    if game.actor.side is None:
        raise Forbidden("You play no side at this table.")
    if game.finished:
        raise Refusal("This game is finished.")
    return game.get(Side, game.actor.side)


class Ask(Command):
    """Offer a draw; or, at a table with no referee, ask the other side's consent to a `place` or a `rewind`."""

    talk = True

    type: Literal["ask"]
    wish: Wish

    def apply(self, play: Play[Any, Any]) -> None:
        self.put(play, "")

    def put(self, play: Play[Any, Any], entry: str) -> None:
        """`entry` says where a rewind goes to, in words that every side may read."""
        side = _own_side(play)
        if isinstance(self.wish, Draw):
            question = f"{play.actor.name} offers a draw."
        elif play.actor.refereed:
            raise Refusal("This table has a referee: ask the GM.")
        elif isinstance(self.wish, Rewind):
            question = f"{play.actor.name} asks to rewind the game to {entry}."
        else:
            question = f"{play.actor.name} asks to place {_placing(play, self.wish)}."
        for old in play.all(Request):
            if old.side == side.id:
                play.remove(old)
        play.put(Request(id=play.new_id(), side=side.id, question=question, wish=self.wish.model_dump_json()))
        play.log(Event(kind="undo", text=question, side=side.id))


def _placing(play: Play[Any, Any], place: Place) -> str:
    unit = play.find(Entity, place.unit)
    seen = unit.view(play.actor.audience) if unit and unit.section == "units" else None
    if seen is None:
        raise Unknown("There is no such unit.")
    where = place.position if isinstance(place.position, str) else ", ".join(f"{n:.0f}" for n in place.position)
    play.terrain.spot(place.position)
    return f"{seen['name']} at {where}"


class Consent(Command):
    """Answers the other side's request. Its own side can only withdraw it, with `agree` false."""

    type: Literal["consent"]
    request: Id
    agree: bool

    def granted(self, game: Game[Any, Any]) -> Draw | Place | Rewind | None:
        side, request = _own_side(game), game.find(Request, self.request)
        if request is None:
            raise Refusal("That request is no longer open.")
        if self.agree and request.side == side.id:
            raise Forbidden("That is for the other side to agree to.")
        waiting = set(_opponents(game, request.side)) - {*request.agreed, side.id}
        return request.wanted() if self.agree and not waiting else None


def consent(play: Play[Any, Any], command: Consent) -> None:
    """All but carrying out a rewind, which needs the table's history."""
    wish, request = command.granted(play), play.get(Request, command.request)
    side = _own_side(play).id
    if command.agree and not wish:
        play.put(replace(request, agreed=tuple(sorted({*request.agreed, side}))))
    else:
        play.remove(request)
    answer = "agrees" if command.agree else "withdraws the request" if request.side == side else "declines"
    play.log(Event(kind="undo", text=f"{play.actor.name} {answer}.", side=side))
    play.final = True
    if isinstance(wish, Draw):
        end(play, [], "A draw is agreed.")
    elif isinstance(wish, Place):
        with play.acting_as(replace(play.actor, gm=True, refereed=True)):
            wish.apply(play)


def end(play: Play[Any, Any], winners: list[str], text: str) -> None:
    for request in play.all(Request):
        play.remove(request)
    play.finish(winners[0] if len(winners) == 1 else None, text)


class Resign(Command):
    """Give up the game for your side. If two or more others are left, they play on."""

    type: Literal["resign"]

    def apply(self, play: Play[Any, Any]) -> None:
        side = _own_side(play)
        left, text = _opponents(play, side.id), f"{play.actor.name} resigns for {side.name}."
        ruleset: object = play.board.ruleset
        if len(left) > 1 and isinstance(ruleset, ManySided):
            play.log(Event(kind="note", text=text, side=side.id))
            ruleset.retire(play, side.id)
            play.final = True
        else:
            end(play, left, text)


class Claim(Command):
    """Win a game that has waited 30 days for the other side. Of many sides, put out those that it has waited for."""

    type: Literal["claim"]

    def accused(self, game: Game[Any, Any]) -> list[str]:
        ruleset: object = game.board.ruleset
        return ruleset.awaited(game) if isinstance(ruleset, ManySided) else _opponents(game, _own_side(game).id)

    def settle(self, play: Play[Any, Any], days_still: int, *, own_move: bool) -> None:
        side, accused = _own_side(play), self.accused(play)
        if own_move or side.id in accused:
            raise Refusal("The game is waiting for you.")
        if not accused:
            raise Refusal("The game is not waiting for another side here.")
        if days_still < ABANDONED_DAYS:
            raise Refusal(f"A game can be claimed only after {ABANDONED_DAYS} days with no word from the other side.")
        ruleset: object = play.board.ruleset
        left = [other for other in _opponents(play, "") if other not in accused]
        if isinstance(ruleset, ManySided) and left != [side.id]:
            for other in accused:
                play.log(Event(kind="note", text=f"{play.get(Side, other).name} has abandoned the game.", side=other))
            ruleset.retire(play, *accused)
            play.final = True
        else:
            end(play, [side.id], f"The game is abandoned. Victory: {side.name}.")
