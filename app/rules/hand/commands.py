"""The overrides that every game takes. A game lists `COMMANDS` and `ENTITIES` with its own."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from app.rules.audience import Audience
from app.rules.codec import plain
from app.rules.command import Command, Id
from app.rules.common import Spot
from app.rules.entries import Event, signed
from app.rules.game import Game, Play
from app.rules.hand.adding import Arrival, ArrivalView, add
from app.rules.hand.dials import turned, within
from app.rules.hand.pieces import change, dials_of, move, pick, terms_of
from app.rules.hand.protocol import Changes, Name, Piece, Recruit, hand_of
from app.rules.hand.rulings import FILE, Ruling, RulingView, lift_from
from app.rules.hand.telling import sees, tell_each, tell_of
from app.rules.hand.waiting import standing_in, ways_on
from app.rules.procedure import Decision
from app.rules.referee import read_command
from app.rules.refusals import Malformed, Refusal, Unknown
from app.rules.ruleset import View
from app.rules.state import Entity
from app.rules.table import Side

MOST_RULINGS = 50


class Override(Command):
    deed: ClassVar[str]
    waits: ClassVar[bool] = True
    """For any open decision, in a game that `keeps_still`."""

    def odds(self, game: Game[Any, Any]) -> None:
        game.require_umpire(self.deed)
        if self.waits and hand_of(game).keeps_still and game.all(Decision):
            raise Refusal("Let the open decision be made first.")

    def apply(self, play: Play[Any, Any]) -> None:
        self.odds(play)
        self.overrule(play)
        play.final = True

    def overrule(self, play: Play[Any, Any]) -> None:
        raise NotImplementedError


def _side(game: Game[Any, Any], key: str | None) -> Side:
    if side := game.find(Side, key or ""):
        return side
    raise Unknown(f"There is no such side. This table has: {', '.join(game.sides)}.")


class AddUnits(Override):
    """GM only: add units from the table's library, all or none. The enemy knows nothing of those yet to arrive."""

    deed, slow = "add units", True

    type: Literal["add_units"]
    units: list[Recruit] = Field(min_length=1, max_length=10_000)

    def overrule(self, play: Play[Any, Any]) -> None:
        add(play, self.units)


class RemoveUnit(Override):
    """GM only: take something off the table, with those in it. It does not count as a loss."""

    deed = "remove units"

    type: Literal["remove_unit"]
    unit: Id

    def overrule(self, play: Play[Any, Any]) -> None:
        (entity, piece), hand = pick(play, self.unit), hand_of(play)
        if "fixed" in piece:
            raise Refusal(f"{piece['name']} cannot be removed.")
        play.remove(entity) if isinstance(entity, Arrival) else hand.remove(play, entity)
        lift_from(play, entity.id)
        hand.tidy(play)
        tell_of(play, "The GM removes {}.", [(piece["name"], entity)])


class HideUnit(Override):
    """GM only: take a unit out of the enemy's sight, until it gives itself away or is found."""

    deed = "hide units"

    type: Literal["hide_unit"]
    unit: Id

    def overrule(self, play: Play[Any, Any]) -> None:
        entity, piece = _conceal(play, self.unit, hidden=True)
        tell_of(play, "The GM hides {}.", [(piece["name"], entity)])


class RevealUnit(Override):
    """GM only: show a unit to the enemy."""

    deed = "reveal units"

    type: Literal["reveal_unit"]
    unit: Id

    def overrule(self, play: Play[Any, Any]) -> None:
        _, piece = _conceal(play, self.unit, hidden=False)
        tell_of(play, "The GM reveals {}.", [(piece["name"], play.get(Entity, self.unit))])


def _conceal(play: Play[Any, Any], key: str, *, hidden: bool) -> tuple[Entity, Piece]:
    (entity, piece), hand = pick(play, key), hand_of(play)
    if "hidden" not in piece:
        raise Refusal(f"{piece['name']} is not something that can be hidden or revealed.")
    hand.conceal(play, entity, hidden=hidden)
    hand.tidy(play)
    return entity, piece


class EditUnit(Override):
    """GM only: set any of a unit's `dials`. Only its own side is told the figures."""

    deed = "edit units"

    type: Literal["edit_unit"]
    unit: Id
    changes: Changes = Field(default={})
    position: Spot | None = Field(
        default=None, description="For a reinforcement or an objective. A unit takes `place`."
    )

    def overrule(self, play: Play[Any, Any]) -> None:
        before, piece = pick(play, self.unit)
        changes, told = turned(dials_of(play, before, play.seats), self.changes)
        if changes:
            change(play, before, changes)
        if self.position is not None:
            move(play, play.get(Entity, before.id), play.terrain.spot(self.position))
            told = "; ".join(filter(None, (told, "it is moved")))
        if "side" in changes:
            lift_from(play, before.id)
        hand_of(play).tidy(play)

        def version(audience: Audience) -> str:
            if not (told and sees(audience, before)):
                return ""
            own = not piece["side"] or audience.is_on(piece["side"])
            return f"The GM changes {piece['name']}{f': {told}' if own else ''}."

        tell_each(play, version)


class SetTerms(Override):
    """GM only: set any of the hand's `terms`: the sides' names, the length of the game, and how it is won."""

    deed = "change the terms"

    type: Literal["set_terms"]
    changes: Changes = Field(default={})

    def overrule(self, play: Play[Any, Any]) -> None:
        changes, told = turned(terms_of(play), self.changes)
        for side, name in within(changes, "name").items():
            play.put(replace(play.get(Side, side), name=name))
        if len({side.name.casefold() for side in play.all(Side)}) < len(play.sides):
            raise Refusal("Give each side a name of its own.")
        hand_of(play).set_terms(play, changes)
        latest = max(play.all(Arrival), key=lambda each: (each.turn, each.order), default=None)
        if latest and latest.turn > hand_of(play).turns(play)[1]:
            raise Refusal(f"{latest.name} comes on in {latest.when}, so would never arrive. Bring it forward first.")
        if told:
            play.log(Event(kind="override", text=f"The GM changes the terms: {told}."))


class AddModifier(Override):
    """GM only: a modifier on the rolls of a side, or of one unit. Whoever sees such a roll sees the reason."""

    deed, waits = "add a modifier", False

    type: Literal["add_modifier"]
    side: Id | None = None
    unit: Id | None = None
    value: StrictInt
    reason: Annotated[Name, StringConstraints(min_length=1)]
    once: StrictBool = Field(default=True, description="For the next roll alone. Otherwise it lasts until lifted.")
    on: Id | None = Field(default=None, description="One of the hand's `rolls`.")

    def overrule(self, play: Play[Any, Any]) -> None:
        hand, about = hand_of(play), pick(play, self.unit) if self.unit else None
        on = next(iter(hand.rolls)) if self.on is None else self.on
        if about and "rolls" not in about[1]:
            raise Refusal(f"{about[1]['name']} makes no rolls.")
        if on not in hand.rolls:
            raise Unknown(f"A modifier can be on: {', '.join(each or '“”' for each in hand.rolls)}.")
        if not 0 < abs(self.value) <= hand.most_modifier:
            raise Malformed(f"A modifier is from −{hand.most_modifier} to +{hand.most_modifier}, and not 0.")
        if len(play.filed(Ruling, FILE)) >= MOST_RULINGS:
            raise Refusal(f"A table holds {MOST_RULINGS} modifiers at most. Lift one first.")
        side = _side(play, about[1]["side"] if about else self.side)
        name, fields = about[1]["name"] if about else side.name, self.model_dump(include={"value", "reason", "once"})
        ruling = play.put(Ruling(id=play.new_id(), side=side.id, unit=self.unit or None, name=name, on=on, **fields))
        lasts = f"on {hand.rolls[on].lower()}, {'for the next roll' if self.once else 'until lifted'}"
        sentence = f"The GM gives {{}} {signed(self.value)} {lasts}: {self.reason.rstrip('.')}."
        tell_of(play, sentence, [(name, about[0] if about else ruling)])


class LiftModifier(Override):
    """GM only."""

    deed, waits = "lift a modifier", False

    type: Literal["lift_modifier"]
    modifier: Id = Field(description="A key of the view's `rulings`.")

    def overrule(self, play: Play[Any, Any]) -> None:
        ruling = play.find(Ruling, self.modifier)
        if ruling is None:
            raise Refusal("That modifier has been used or lifted already.")
        play.remove(ruling)
        sentence = f"The GM lifts the {signed(ruling.value)} on {{}}: {ruling.reason.rstrip('.')}."
        tell_of(play, sentence, [(ruling.name, ruling)])


class StandIn(Override):
    """GM only: for an absent player, answer the open decision or end the turn. Only their side is told who did."""

    deed, waits, slow = "act for an absent player", False, True

    type: Literal["stand_in"]
    side: Id
    command: dict[str, Any] | None = Field(default=None, description="One from the hand's `waiting`; else the first.")

    def overrule(self, play: Play[Any, Any]) -> None:
        side = _side(play, self.side)
        ways = ways_on(play, side.id)
        if not ways:
            raise Refusal(f"Play is not waiting for {side.name}.")
        way = next((each for each in ways if self.command in (None, plain(each["command"]))), None)
        if way is None:
            raise Refusal(f"That is no longer what {side.name} has to decide.")
        play.log(Event(kind="override", text=f"The GM acts for {side.name}: {way['label']}."), [side.id])
        with play.acting_as(standing_in(play.actor, side.id)):
            read_command(play.board.ruleset, way["command"]).apply(play)


class HandView(View):
    arrivals: dict[str, ArrivalView]
    rulings: dict[str, RulingView]


COMMANDS: tuple[type[Command], ...] = (
    *(AddUnits, RemoveUnit, HideUnit, RevealUnit, EditUnit),
    *(SetTerms, AddModifier, LiftModifier, StandIn),
)
ENTITIES: tuple[type[Entity], ...] = (Arrival, Ruling)
