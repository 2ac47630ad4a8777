"""From one turn to the next in DEX order, from round to round, and to the end of the fight."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules.command import Barred
from app.rules.consent import end
from app.rules.entries import Event
from app.rules.hand.adding import arrive, awaits
from app.rules.hawkmoon.skirmish.actions.base import Deed
from app.rules.hawkmoon.skirmish.actions.parrying import Parrying, settle
from app.rules.hawkmoon.skirmish.field import areas
from app.rules.hawkmoon.skirmish.figures import Figure, nearest_first, on_field
from app.rules.hawkmoon.skirmish.obvious import improvise, rave
from app.rules.hawkmoon.skirmish.offers import deeds
from app.rules.hawkmoon.skirmish.paths import STEP, free_spot, relocate, suffer
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting
from app.rules.hawkmoon.skirmish.turns import Turn, acting, amend, finish_turn, in_dex_order, move_left, orders, turn
from app.rules.table import Side


def lost(fight: Fight, side: str) -> int:
    return sum(each.side == side and each.fighter and not each.able and not each.arrives for each in fight.all(Figure))


def _win(play: Fighting, side: str, why: str) -> None:
    end(play, [side], f"{why} Victory: {play.get(Side, side).name}.")


def _judge(play: Fighting) -> None:
    """If both sides break at once, the defender holds."""
    terms = orders(play)
    for side, other in ((terms.attacker, terms.defender), (terms.defender, terms.attacker)):
        awaited = not terms.strength[side] and awaits(play, side)
        if not (play.finished or awaited) and lost(play, side) >= terms.break_point(side):
            _win(play, other, f"{play.get(Side, side).name} has lost too many, and breaks.")


def _burn_the_helpless(play: Fighting) -> None:
    """The fallen and loose horses have no turn to end, so acid burns them as the round ends."""
    ridden = {each.horse for each in on_field(play)}
    for area in (each for each in areas(play) if each.damage):
        for figure in nearest_first(on_field(play), area.centre):
            if figure.id not in (*turn(play).done, *ridden) and area.holds(figure.position):
                suffer(play, area, figure)


def _end_round(play: Fighting) -> None:
    _burn_the_helpless(play)
    terms, objective, now = orders(play), play.terrain.objective, turn(play).round
    there = [
        each
        for each in on_field(play)
        if each.able and each.fighter and each.within(objective.radius, objective.position)
    ]
    if now and {each.side for each in there} == {terms.attacker}:
        return _win(play, terms.attacker, f"The {objective.name} is taken.")
    if now >= terms.rounds:
        return _win(play, terms.defender, f"The {objective.name} has held for {now} rounds.")
    for area in areas(play):
        if area.until <= now:
            play.remove(area)
            play.log(Event(kind="note", text=f"The {area.name} is gone."))
    play.put(Turn(round=now + 1))
    play.log(Event(kind="round", text=f"Round {now + 1}"))
    arrive(play, now + 1)
    due = sorted(
        (each for each in play.all(Figure) if 0 < each.arrives <= now + 1), key=lambda each: (each.name, each.id)
    )
    for figure in due:
        relocate(play, replace(figure, arrives=0), free_spot(play, figure.position, figure.side))
    if due:
        play.reveals()
        play.log(Event(kind="contact", text=f"Out of hiding: {', '.join(each.name for each in due)}."))
    return None


def close_turn(play: Fighting, figure: Figure) -> None:
    """Acid burns whoever ends a turn in it."""
    for area in areas(play):
        figure = play.get(Figure, figure.id)
        if area.damage and area.id not in turn(play).burned and figure.standing and area.holds(figure.position):
            suffer(play, area, figure)
    done = turn(play).done
    amend(play, up="", burned=(), done=done if figure.id in done else (*done, figure.id))


def _spent(fight: Fight, figure: Figure) -> bool:
    """It has moved, and there is nothing else that it could do."""
    moved = figure.id in turn(fight).moved and move_left(fight, figure) < STEP
    return moved and all(isinstance(each, Barred) for each in deeds(fight.as_side(figure.side), figure))


def _step(play: Fighting) -> bool:
    """Pass one thing that needs no decision. False once there is none."""
    for asked in play.all(Parrying):
        return settle(play, asked)
    now = turn(play)
    figure = play.find(Figure, now.up)
    if figure is None:
        waiting = [each for each in in_dex_order(play) if each.standing and each.id not in now.done]
        amend(play, up=waiting[0].id, burned=()) if waiting and now.round else _end_round(play)
    elif figure.id in now.done or not figure.standing:
        close_turn(play, figure)
    elif figure.madness:
        rave(play, figure)
    elif figure.side == orders(play).unplayed:
        with play.acting_as(play.actor.confined_to(figure.side)):
            improvise(play, figure)
    elif _spent(play, figure):
        finish_turn(play, figure)
    else:
        return False
    return True


def _pass_on(play: Fighting) -> None:
    _judge(play)
    while not play.finished and _step(play):
        _judge(play)


def advance(play: Fighting) -> None:
    _pass_on(play)
    up = None if play.finished else play.get(Figure, turn(play).up)
    order = tuple(each.id for each in in_dex_order(play))
    amend(play, up=up.id if up else "", order=order, move=move_left(play, up) if up else 0)


class DoTheObvious(Deed):
    """Fire or attack if there is a target; otherwise advance, or hold a defended place."""

    type: Literal["obvious"]
    onward: bool = Field(default=False, description="And so for each of the side's figures that follows in this round.")

    def apply(self, play: Fighting) -> None:
        figure, now = acting(play, self.unit), turn(play).round
        side = figure.side
        while True:
            improvise(play, figure)
            _pass_on(play)
            if play.finished or not self.onward or turn(play).round != now:
                return
            figure = play.get(Figure, turn(play).up)
            if figure.side != side or play.all(Parrying):
                return
