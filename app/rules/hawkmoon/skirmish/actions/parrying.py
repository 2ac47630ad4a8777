"""Dodge or parry? A side is asked only where the safer of the two now leaves its figure worse off against a shot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field, StrictBool

from app.rules.command import Action, Command, Id, offer
from app.rules.entries import Event
from app.rules.hawkmoon.skirmish.checks import Check, defences, torn
from app.rules.hawkmoon.skirmish.figures import Figure
from app.rules.hawkmoon.skirmish.harm import Blow
from app.rules.hawkmoon.skirmish.report import Report
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting
from app.rules.hawkmoon.skirmish.turns import Guard, orders, turn
from app.rules.procedure import Decision
from app.rules.refusals import Unknown
from app.rules.table import Side

TOLD: dict[Guard, str] = {
    "ask": "will be asked whether to Dodge or parry",
    "dodge": "will Dodge a blade when that is the safer",
    "parry": "will parry a blade, and keep the Dodge for a shot",
}


@dataclass(frozen=True, kw_only=True)
class Parrying(Decision):
    kind = "parrying"

    unit: str
    blow: Blow
    critical: bool


def must_ask(fight: Fight, figure: Figure) -> bool:
    terms = orders(fight)
    return terms.guard(figure.side) == "ask" and figure.side != terms.unplayed and torn(fight, figure)


def ask(play: Fighting, attacker: Figure, figure: Figure, blow: Blow, *, critical: bool) -> None:
    hit = "lands a critical on" if critical else "hits"
    question = f"{attacker.name} {hit} {figure.name}. Dodge or parry?"
    play.ask(
        Parrying(
            id=play.new_id(),
            side=figure.side,
            question=question,
            seen_by=play.sides,
            unit=figure.id,
            blow=blow,
            critical=critical,
        )
    )


def _meet(play: Fighting, asked: Parrying, figure: Figure, save: Check | None) -> None:
    report = Report()
    escaped = asked.blow.strike(play, report, figure, save, critical=asked.critical)
    report.tell(play, figure, f"{figure.name} meets the blow", "safe" if escaped else "struck", success=escaped)


def settle(play: Fighting, asked: Parrying) -> bool:
    """Answer it without its side, if a standing order or the GM has left nothing to ask."""
    figure = play.find(Figure, asked.unit)
    if figure and must_ask(play, figure) and play.find(Figure, turn(play).up) and turn(play).up in turn(play).done:
        return False
    play.resume(asked)
    if figure and figure.present:
        _meet(play, asked, figure, asked.blow.save(play, figure))
    return True


def _order(play: Fighting, side: Side, guard: Guard) -> None:
    play.put(replace(orders(play), guards=orders(play).guards | {side.id: guard}))
    play.log(Event(kind="note", text=f"{side.name} {TOLD[guard]}.", side=side.id))


class MeetBlow(Command):
    """Dodge or parry a blade that has hit."""

    slow = True

    type: Literal["meet_blow"]
    decision: Id
    guard: Literal["dodge", "parry"]
    always: StrictBool = Field(default=False, description="And make that the side's standing order.")

    def apply(self, play: Fighting) -> None:
        asked = play.answer(Parrying, self.decision)
        figure = play.get(Figure, asked.unit)
        ways = {way.name.lower(): way for way in defences(play, figure, parry=True)}
        _meet(play, asked, figure, ways.get(self.guard))
        if self.always:
            _order(play, play.get(Side, asked.side), self.guard)


class SetGuard(Command):
    """At any time: what a side's figures do where they would be asked whether to Dodge or parry."""

    type: Literal["standing_order"]
    side: Id
    guard: Guard

    def apply(self, play: Fighting) -> None:
        if (side := play.find(Side, self.side)) is None:
            raise Unknown("There is no such side.")
        play.require_side(side.id)
        _order(play, side, self.guard)


def answers(fight: Fight) -> Iterator[Action]:
    for asked in fight.decisions(Parrying):
        ways = defences(fight, fight.get(Figure, asked.unit), parry=True)
        for always in (False, True):
            for way in ways:
                guard: Literal["dodge", "parry"] = "parry" if way.name == "Parry" else "dodge"
                command = MeetBlow(type="meet_blow", decision=asked.id, guard=guard, always=always)
                action = offer(f"Always {guard}" if always else way.name, command, asked.side, "Meet the blow")
                yield {**action, "unit": asked.unit, "hint": f"{way.skill}%", "advised": way is ways[0] and not always}
