"""The sequence of play: each side's four phases, and what lands at the end of the turn."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field, StrictInt

from app.rules.command import Command
from app.rules.crucible.crews import Crewman
from app.rules.crucible.deeds import Deeds
from app.rules.crucible.leadership import Muster, RollLeadership, RollOrder
from app.rules.crucible.mines import StripMines, mines_await
from app.rules.crucible.missions import Incoming, Land
from app.rules.crucible.sight import Smoke
from app.rules.crucible.tables import Battle, Battling
from app.rules.crucible.turn import PHASES, Phase, Turn, require_turn, turn
from app.rules.crucible.unit import Unit, enemy_of, forces, has_hidden
from app.rules.crucible.victory import judge_losses, judge_turn
from app.rules.entries import Event
from app.rules.hand.adding import arrive
from app.rules.procedure import Step
from app.rules.refusals import Refusal
from app.rules.table import Side


def _can_act(game: Battle, units: list[Unit], seat: str | None) -> bool:
    """That seat, or with none, anyone on the side."""
    now = turn(game)
    side = game.as_side(now.side or "")
    side.actor = replace(side.actor, seat=seat or "", gm=seat is None, refereed=True)
    deeds = Deeds(side, now.side or "", 1)
    return any(next(deeds.of(unit, now.phase), None) for unit in units)


def yet_to_act(game: Battle) -> list[Crewman]:
    """Other players' characters, whose TUs could still do something in this phase."""
    now = turn(game)
    return [
        who
        for who in sorted(game.all(Crewman), key=lambda who: who.order)
        if who.side == now.side and who.owner not in (None, game.actor.seat, *now.done) and who.conscious
        if not (unit := game.get(Unit, who.unit)).fate and _can_act(game, [unit], who.owner)
    ]


@dataclass(frozen=True, kw_only=True)
class Proceed(Step):
    """Past any phase with nothing to do in it."""

    kind = "proceed"

    asked: bool = False
    """The side has just ended a phase. Otherwise, one with hidden TUs is not hurried past the end of its movement or
    of its turn, since the enemy would see both, and learn what the hidden could not do."""

    def run(self, play: Battling) -> None:
        judge_losses(play)
        now = turn(play)
        if play.finished or now.side is None:
            return
        held = not self.asked and now.phase in ("movement", "assault") and has_hidden(play, now.side)
        if not (held or _can_act(play, forces(play, now.side), None)):
            _end_phase(play, now, asked=self.asked)


def _end_phase(play: Battling, now: Turn, *, asked: bool) -> None:
    side, later = now.side or "", list(PHASES)[list(PHASES).index(now.phase) + 1 :]
    if later:
        play.put(replace(now, phase=later[0], done=()))
        if now.phase == "movement" and mines_await(play, side):
            # They show the enemy when movement ended, so the end of the turn must not follow by itself.
            play.push(StripMines(side=side), Proceed())
        else:
            play.push(Proceed(asked=asked))
        return
    play.final = True
    for unit in forces(play, side):
        if now.number in unit.stalled:
            play.put(replace(unit, stalled=tuple(each for each in unit.stalled if each != now.number)))
    if side == now.first:
        play.push(BeginActing(side=enemy_of(play, side)))
        return
    play.put(replace(now, side=None, done=()))
    due = (each for each in play.all(Incoming) if each.lands == now.number)
    landing = sorted(due, key=lambda each: (each.side != now.first, each.order))
    play.push(*(Land(mission=each.id) for each in landing), CloseTurn())


@dataclass(frozen=True, kw_only=True)
class BeginActing(Step):
    kind = "begin_acting"

    side: str | None = None
    """None for whichever goes first."""

    def run(self, play: Battling) -> None:
        now = turn(play)
        side = self.side or now.first or ""
        play.put(replace(now, side=side, phase="orders", done=()))
        play.log(Event(kind="round", text=f"Turn {now.number} · {play.get(Side, side).name}", side=side))
        play.push(Proceed())


@dataclass(frozen=True, kw_only=True)
class CloseTurn(Step):
    kind = "close_turn"

    def run(self, play: Battling) -> None:
        judge_losses(play)
        if not play.finished:
            judge_turn(play)
        if not play.finished:
            _open_turn(play)


def _open_turn(play: Battling) -> None:
    now = turn(play)
    for unit in play.all(Unit):
        if unit.activated:
            play.put(unit.rested())
    for cloud in play.all(Smoke):
        if cloud.until <= now.number:
            play.remove(cloud)
    play.put(replace(now, number=now.number + 1, first=None, side=None))
    play.log(Event(kind="round", text=f"Turn {now.number + 1}"))
    arrive(play, now.number + 1)
    play.push(Muster(), RollOrder(), RollLeadership(), BeginActing())


def acting_side(game: Battle) -> str:
    """The actor's own. A referee acts for whichever side's turn it is."""
    side = turn(game).side or game.sides[0]
    return side if game.actor.plays(side) else game.actor.side or side


class Begin(Command):
    """Roll for the first turn. Each later one begins by itself."""

    type: Literal["begin"]

    def apply(self, play: Battling) -> None:
        if turn(play).number:
            raise Refusal("The battle has begun.")
        _open_turn(play)


class EndPhase(Command):
    """While other players' characters have yet to act, this says that you are done; sent again, it goes on anyway."""

    type: Literal["end_phase"]
    turn: StrictInt = Field(description="With `phase`, so that a stale click ends nothing.")
    phase: Phase

    def apply(self, play: Battling) -> None:
        now = require_turn(play, acting_side(play))
        if (self.turn, self.phase) != (now.number, now.phase):
            raise Refusal("That phase is over.")
        if not play.actor.umpire and play.actor.seat not in now.done and yet_to_act(play):
            play.put(replace(now, done=(*now.done, play.actor.seat)))
        else:
            _end_phase(play, now, asked=True)
