"""Bringing units on: at once, or as reinforcements that the enemy knows nothing of until their turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.dice.roller import Dice
from app.rules.entries import Event
from app.rules.game import Game, Play
from app.rules.geometry.plane import Point
from app.rules.hand.dials import turned
from app.rules.hand.protocol import Pattern, Recruit, Seats, hand_of
from app.rules.hand.telling import tell_of
from app.rules.refusals import Refusal, Unknown
from app.rules.state import Entity

MOST_WAITING = 10_000


class ArrivalView(TypedDict):
    name: str
    side: str
    turn: int
    when: str
    count: int
    position: NotRequired[Point | str]


@dataclass(frozen=True, kw_only=True)
class Arrival(Entity):
    kind = "arrival"
    section = "arrivals"

    name: str
    side: str
    turn: int
    turn_word: str
    order: int
    count: int
    hidden: bool
    position: Point | str | None
    recruit: str
    """As JSON. The fields above come before it."""

    @property
    def when(self) -> str:
        return f"{self.turn_word} {self.turn}"

    def files(self) -> tuple[str, ...]:
        return (f"awaited {self.side}",)

    def view(self, audience: Audience) -> ArrivalView | None:
        if not audience.is_on(self.side):
            return None
        view = ArrivalView(name=self.name, side=self.side, turn=self.turn, when=self.when, count=self.count)
        if self.position:
            view["position"] = self.position
        return view

    def wanted(self) -> Recruit:
        now = {"name": self.name, "side": self.side, "arrives": self.turn, "count": self.count}
        return Recruit.model_validate_json(self.recruit).model_copy(
            update=now | {"position": self.position, "hidden": self.hidden}
        )


def awaits(game: Game[Any, Any], side: str) -> bool:
    """A side with reinforcements to come is not beaten for having nobody on the map."""
    return bool(game.filed(Arrival, f"awaited {side}"))


def rehearsal(game: Game[Any, Any], seats: Seats) -> Play[Any, Any]:
    ids = count()
    return Play(game.board, game.actor, Dice(lambda _: 0), lambda: f"rehearsal-{next(ids)}", seats)


def _field(play: Play[Any, Any], recruit: Recruit) -> list[str]:
    hand = hand_of(play)
    made = hand.add(play, recruit)
    for key in made if recruit.changes else ():
        entity = play.get(Entity, key)
        hand.edit(play, entity, turned(hand.dials(play, entity, play.seats), recruit.changes)[0])
    return made


def rehearse(play: Play[Any, Any], recruit: Recruit) -> None:
    """Refuse now what could not come on later."""
    _field(rehearsal(play, play.seats), recruit)


class _Muster:
    def __init__(self, play: Play[Any, Any]) -> None:
        self.play, self.hand = play, hand_of(play)
        self.patterns = {each["kind"]: each for each in self.hand.catalogue(play)}
        self.waiting = play.all(Arrival)
        self.order = count(max((each.order + 1 for each in self.waiting), default=0))
        self.made: list[str] = []
        self.held: list[Arrival] = []

    def pattern(self, recruit: Recruit) -> Pattern:
        if recruit.kind not in self.patterns:
            raise Unknown(f"The library has no “{recruit.kind}”. It has: {', '.join(self.patterns) or 'nothing'}.")
        return self.patterns[recruit.kind]

    def take(self, recruit: Recruit) -> None:
        play, pattern, (now, last) = self.play, self.pattern(recruit), self.hand.turns(self.play)
        if recruit.side not in play.sides:
            raise Unknown(f"There is no such side. This table has: {', '.join(play.sides)}.")
        if recruit.owner and not self.hand.has_owners:
            raise Refusal("In this game a player plays a whole side, so a unit has no owner.")
        if recruit.owner and recruit.owner not in play.seats:
            raise Unknown("There is no such seat in this campaign.")
        if "marker" in pattern and (recruit.hidden or recruit.arrives > now):
            raise Refusal(f"{pattern['name']} cannot be hidden or held back. Add it when it is to be known.")
        if recruit.arrives <= now:
            self.made += _field(play, recruit.model_copy(update={"arrives": 0}))
            return
        if recruit.arrives > last:
            raise Refusal(f"The game ends with {self.hand.turn_word} {last}, so that would never arrive.")
        if len(self.waiting) + len(self.held) >= MOST_WAITING:
            raise Refusal(f"A table holds {MOST_WAITING:,} reinforcements at most.")
        rehearse(play, recruit)
        arrival = Arrival(
            id=play.new_id(),
            name=recruit.name or pattern["name"],
            side=recruit.side,
            turn=recruit.arrives,
            turn_word=self.hand.turn_word,
            order=next(self.order),
            count=recruit.count,
            hidden=recruit.hidden,
            position=recruit.position,
            recruit=recruit.model_dump_json(exclude_defaults=True),
        )
        self.held.append(play.put(arrival))

    def tell(self, sentence: str, kind: str) -> None:
        self.hand.tidy(self.play)
        made = [self.play.get(Entity, key) for key in dict.fromkeys(self.made)]
        named = [(piece["name"], each) for each in made if (piece := self.hand.piece(self.play, each))]
        tell_of(self.play, sentence, named, kind)


def problems(game: Game[Any, Any], recruits: Sequence[Recruit], seats: Seats) -> dict[int, str]:
    """Why each that cannot be added cannot, by its place in the list. Changes nothing."""
    muster, found = _Muster(rehearsal(game, seats)), {}
    for place, recruit in enumerate(recruits):
        try:
            muster.take(recruit)
        except Refusal as refusal:
            found[place] = str(refusal)
    return found


def add(play: Play[Any, Any], recruits: Sequence[Recruit]) -> None:
    muster = _Muster(play)
    for place, recruit in enumerate(recruits, 1):
        try:
            muster.take(recruit)
        except Refusal as refusal:
            raise type(refusal)(f"Unit {place}: {refusal}" if recruits[1:] else str(refusal)) from None
    muster.tell("The GM adds {}.", "override")
    held = [(f"{each.name} ({each.when})", each) for each in muster.held]
    tell_of(play, "The GM sends for reinforcements: {}.", held)


def arrive(play: Play[Any, Any], turn: int) -> None:
    """As that turn begins. One that cannot come on must not stop play, so only the GM hears of it."""
    due = [each for each in play.all(Arrival) if each.turn <= turn]
    if not due:
        return
    muster = _Muster(play)
    for arrival in sorted(due, key=lambda each: each.order):
        play.remove(arrival)
        try:
            muster.pattern(recruit := arrival.wanted())
            muster.made += _field(play, recruit)
        except Refusal as refusal:
            text = f"{arrival.name} could not come on as ordered. {refusal}"
            play.log(Event(kind="override", text=text), [])
    muster.tell("Reinforcements: {}.", "contact")
