"""The start of a turn: who drifts off, who goes first, and what each detachment has to spend."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

from pydantic import Field, StrictInt

from app.rules.command import Command, Id
from app.rules.crucible.crews import Crewman, able_crew, talents_of
from app.rules.crucible.detachment import Detachment, detachments, in_words
from app.rules.crucible.tables import Battle, Battling, Talent
from app.rules.crucible.turn import turn
from app.rules.crucible.unit import forces
from app.rules.entries import Event, Roll, modifier, net, nonzero
from app.rules.procedure import Decision, Step
from app.rules.refusals import Refusal
from app.rules.table import Side

Purpose = Literal["order", "leadership"]
KEPT: dict[Purpose, int] = {"order": 1, "leadership": 2}
EXTRA_DIE: dict[Purpose, Talent] = {"order": "Tactical Genius", "leadership": "Command Material"}


@dataclass(frozen=True, kw_only=True)
class DiceDecision(Decision):
    kind = "dice"

    detachment: str
    purpose: Purpose
    faces: tuple[int, ...]

    def picks(self) -> list[tuple[int, ...]]:
        """Places in `faces`, the best first; one for each total."""
        ways = combinations(range(len(self.faces)), KEPT[self.purpose])
        totals = {sum(self.faces[place] for place in way): way for way in ways}
        return [totals[total] for total in sorted(totals, reverse=True)]


def leading(game: Battle, detachment: Detachment) -> Crewman | None:
    """The character in the leader's TU who has the leader's name, or else holds the commander's post."""
    led = (unit for unit in forces(game, detachment.side) if unit.leads and unit.detachment == detachment.id)
    crew = [who for unit in led for who in able_crew(game, unit)]
    named = (who for who in crew if who.name == detachment.leader.name)
    return next(named, None) or next((who for who in crew if "commander" in who.stations), None)


def _in_being(game: Battle) -> list[Detachment]:
    manned = {unit.detachment for side in game.sides for unit in forces(game, side)}
    return [each for side in game.sides for each in detachments(game, side) if each.id in manned]


def _roll(play: Battling, detachment: Detachment, purpose: Purpose) -> DiceDecision:
    skilled = EXTRA_DIE[purpose] in detachment.leader.talents
    who, keep = leading(play, detachment), "which die" if KEPT[purpose] == 1 else "which two dice"
    return DiceDecision(
        id="",
        side=detachment.side,
        seat=who.owner if who else None,
        question=f"{EXTRA_DIE[purpose]}: {keep} does {detachment.leader.name} keep for {purpose}?",
        seen_by=play.sides,
        detachment=detachment.id,
        purpose=purpose,
        faces=tuple(play.dice.roll(KEPT[purpose] + skilled)),
    )


def worked_out(game: Battle, rolled: DiceDecision, keep: tuple[int, ...]) -> Roll:
    detachment = game.get(Detachment, rolled.detachment)
    counted = rolled.purpose == "leadership" and game.rules.options.leadership_orders
    name = "Leadership Value" + ", drifting" * (detachment.drifted_to is not None)
    modifiers = [
        modifier(name, detachment.leadership, house=detachment.leader.house),
        *nonzero(modifier("TUs lost", -detachment.lost * counted)),
    ]
    total = max(0, sum(rolled.faces[place] for place in keep) + net(modifiers))
    return Roll(
        label=detachment.leader.name if rolled.purpose == "order" else detachment.name,
        faces=list(rolled.faces),
        sides=6,
        modifiers=modifiers,
        dropped=[place for place in range(len(rolled.faces)) if place not in keep],
        total=total,
        result=str(total) if rolled.purpose == "order" else in_words(game, total) if total else "none",
        step="",
    )


def _settle(play: Battling, kept: list[tuple[DiceDecision, tuple[int, ...]]]) -> None:
    rolls = [worked_out(play, rolled, keep) for rolled, keep in kept]
    for (rolled, _), roll in zip(kept, rolls, strict=True):
        if rolled.purpose == "order":
            play.put(replace(turn(play), totals=turn(play).totals | {rolled.side: roll["total"]}))
        else:
            play.put(replace(play.get(Detachment, rolled.detachment), pool=roll["total"], left=roll["total"]))
    if kept:
        title = kept[0][0].purpose.title()
        text = f"{title}: " + "; ".join(f"{roll['label']} {roll['result']}" for roll in rolls) + "."
        play.log(Event(kind="leadership", text=text, title=title, rolls=rolls))


def _roll_all(play: Battling, rollers: list[Detachment], purpose: Purpose) -> None:
    """Those with no pick to make are told first, so that one who has knows what to beat."""
    rolled = [_roll(play, each, purpose) for each in rollers]
    _settle(play, [(each, each.picks()[0]) for each in rolled if len(each.picks()) == 1])
    for each in rolled:
        if len(each.picks()) > 1:
            beat = "".join(f" The enemy has {total}." for total in turn(play).totals.values() if purpose == "order")
            play.ask(replace(each, id=play.new_id(), question=each.question + beat))


@dataclass(frozen=True, kw_only=True)
class Muster(Step):
    kind = "muster"

    def run(self, play: Battling) -> None:
        for detachment in play.all(Detachment):
            who, leader = leading(play, detachment), detachment.leader
            if who:
                talents = tuple(each for each in talents_of(play, who) if each in EXTRA_DIE.values())
                leader = replace(leader, talents=talents)
            play.put(replace(detachment, leader=leader, drifted_to=None, pool=0, left=0))
        for detachment in (each for each in _in_being(play) if each.leader.drifts):
            [face], drift = play.dice.roll(1), play.rules.drift
            drifts = face <= drift.up_to
            play.put(replace(detachment, drifted_to=drift.leadership if drifts else None))
            result = f"drifts off, LV {drift.leadership}" if drifts else "stays sharp"
            roll = Roll(label=f"Drifts on 1–{drift.up_to}", faces=[face], sides=6, total=face, result=result, step="")
            name, rolls = detachment.leader.name, [roll | {"success": not drifts}]
            play.log(Event(kind="leadership", text=f"{name} {result}.", title=name, side=detachment.side, rolls=rolls))


@dataclass(frozen=True, kw_only=True)
class RollOrder(Step):
    kind = "roll_order"

    def run(self, play: Battling) -> None:
        play.put(replace(turn(play), totals={}))
        play.push(CompareOrder())
        _roll_all(play, [detachments(play, side)[0] for side in play.sides], "order")


@dataclass(frozen=True, kw_only=True)
class CompareOrder(Step):
    kind = "compare_order"

    def run(self, play: Battling) -> None:
        now = turn(play)
        if len(set(now.totals.values())) == 1:
            play.log(Event(kind="note", text="A tie: they roll again."))
            play.push(RollOrder())
            return
        first = max(now.totals, key=now.totals.__getitem__)
        play.put(replace(now, first=first))
        play.log(Event(kind="note", text=f"First to act: {play.get(Side, first).name}.", side=first))


@dataclass(frozen=True, kw_only=True)
class RollLeadership(Step):
    kind = "roll_leadership"

    def run(self, play: Battling) -> None:
        _roll_all(play, _in_being(play), "leadership")


class PickDice(Command):
    """Answers for a leader with Tactical Genius or Command Material."""

    type: Literal["pick_dice"]
    decision: Id
    keep: list[StrictInt] = Field(max_length=3, description="Places among the dice rolled, from 0.")

    def check(self, game: Battle) -> DiceDecision:
        rolled = game.decision(DiceDecision, self.decision)
        if len(self.keep) != KEPT[rolled.purpose] or len(set(self.keep) & set(range(len(rolled.faces)))) != len(
            self.keep
        ):
            raise Refusal(f"Keep {KEPT[rolled.purpose]} of the {len(rolled.faces)} dice, each by its place from 0.")
        return rolled

    def apply(self, play: Battling) -> None:
        _settle(play, [(play.resume(self.check(play)), tuple(self.keep))])
        play.final = True
