"""Taking hits: retreat or stand, then steps and fatigue. Only the stack's own side sees the questions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice
from typing import Literal

from pydantic import Field, StrictInt

from app.rules.audience import REFEREES
from app.rules.command import Command, Id
from app.rules.entries import Chance, Event, Roll, counted
from app.rules.geometry.hexes import Hex
from app.rules.goss.losses import after_retreat, fatigue_room, retreats, share_steps
from app.rules.goss.movement import relocate
from app.rules.goss.sight import look_around
from app.rules.goss.staff import staff
from app.rules.goss.tables import Battle, Battling, d10
from app.rules.goss.unit import Unit, names
from app.rules.goss.victory import Objective, objective_id
from app.rules.goss.works import is_fortified, works_at
from app.rules.missions import aftermath_tags
from app.rules.procedure import Decision
from app.rules.refusals import Refusal

MOST_WAYS = 12


@dataclass(frozen=True, kw_only=True)
class Struck(Decision):
    units: tuple[str, ...]
    hits: int
    missions: tuple[str, ...]

    def stack(self, battle: Battle) -> list[Unit]:
        return [unit for key in self.units if (unit := battle.find(Unit, key))]

    def tell(self, play: Battling, event: Event) -> None:
        event.update({"side": self.side, "places": [self.at, *event.get("places", ())], "follows": list(self.missions)})
        play.tell(event, (self.side, REFEREES), aftermath_tags(self.missions))


def inflict(play: Battling, side: str, at: Hex, units: Sequence[Unit], hits: int, missions: Sequence[str] = ()) -> None:
    """The side is asked even if the hex is empty, or the firer could tell from not having to wait."""
    if not hits:
        return
    what = f"{counted(hits, 'hit')} on {play.terrain.named(at)}"
    chances = []
    if units and hits > 1:
        chances = [
            Chance(label="to pass a proficiency check", chance=1 if is_fortified(play, at) else _rating(units) / 10)
        ]
    play.ask(
        HitsDecision(
            id=play.new_id(),
            side=side,
            question=f"{what}: {names(units)}. Retreat or stand?" if units else f"{what}, where you have nobody.",
            seen_by=(side,),
            chances=tuple(chances),
            at=at,
            units=tuple(unit.id for unit in units),
            hits=hits,
            missions=tuple(missions),
        )
    )


def _rating(units: Sequence[Unit]) -> int:
    return min(unit.counter.proficiency[1] for unit in units)


@dataclass(frozen=True, kw_only=True)
class HitsDecision(Struck):
    kind = "hits"

    def most_fatigue(self, battle: Battle) -> int:
        """Before any step: only in the article's reading."""
        units = self.stack(battle)
        return 0 if battle.rules.options.fatigue or not units else min(self.hits, fatigue_room(battle.rules, units))

    def works_can_take_one(self, battle: Battle) -> bool:
        works = works_at(battle, self.at)
        return bool(self.stack(battle) and works and battle.rules.works[works.level].falls_to)

    def answers(self, battle: Battle, order: str = "advised") -> list["TakeHits"]:
        """The advised one first: hold what matters or costs little, and otherwise give ground."""
        units, most = self.stack(battle), self.most_fatigue(battle)
        stands = [
            TakeHits(type="take_hits", decision=self.id, fatigue=fatigue, works=works)
            for works in ([True, False] if self.works_can_take_one(battle) else [False])
            for fatigue in sorted(
                range(most + 1), key=lambda each: abs(each - _advised_fatigue(units, self.hits, most))
            )
            if fatigue + works <= self.hits
        ]
        ways = retreats(battle, units) if units else []
        leaves = [TakeHits(type="take_hits", decision=self.id, retreat=to) for to in ways]
        precious = is_fortified(battle, self.at) or battle.find(Objective, objective_id(self.at))
        doomed = self.hits - most >= sum(unit.steps for unit in units)
        give_ground = order == "retreat" or (order == "advised" and (doomed or (self.hits > 2 and not precious)))
        return leaves + stands if give_ground else stands + leaves


def _advised_fatigue(units: Sequence[Unit], hits: int, most: int) -> int:
    """Fatigue 2 all but stops a unit, so it is worth it only to save one."""
    return most if hits - 1 >= min((unit.steps for unit in units), default=0) else min(most, 1)


class TakeHits(Command):
    """Answers hits on a stack: retreat to a hex, or with none given, stand."""

    type: Literal["take_hits"]
    decision: Id
    retreat: Id | None = None
    fatigue: StrictInt = Field(default=0, ge=0, description="Standing, under `basic`: hits taken as fatigue first.")
    works: bool = Field(default=False, description="Standing: an entrenchment-3 or a fort takes the first hit.")

    def describe(self, battle: Battle, decision: HitsDecision) -> str:
        units = decision.stack(battle)
        if not units:
            return "Carry on"
        if self.retreat:
            left = after_retreat(battle.rules, decision.hits)
            return (
                f"Retreat to {self.retreat}: {counted(left, 'hit')} left" + ", and an AS" * battle.rules.options.retreat
            )
        left = decision.hits - self.fatigue
        parts = [f"{self.fatigue} as fatigue"] * (self.fatigue > 0) + ["1 on the works"] * self.works
        parts += [f"{left - self.works} on the units"] * (left > self.works)
        spare = 0 if left < 3 else fatigue_room(battle.rules, units) - self.fatigue
        if left - self.works - spare >= sum(unit.steps for unit in units):
            return f"Stand: {', '.join(parts)}, which destroys the stack"
        return f"Stand: {', '.join(parts)}" + ", with a check" * (left > 1 and not is_fortified(battle, decision.at))

    def odds(self, game: Battle) -> None:
        answers = game.decision(HitsDecision, self.decision).answers(game)
        if self.model_copy(update={"faces": []}).as_json() not in [answer.as_json() for answer in answers]:
            raise Refusal("The stack cannot take its hits that way. Choose one of the ways offered.")

    def apply(self, play: Battling) -> None:
        self.odds(play)
        self.carry_out(play, play.answer(HitsDecision, self.decision))

    def carry_out(self, play: Battling, struck: HitsDecision) -> None:
        units = struck.stack(play)
        if not units:
            return
        if self.retreat:
            _fall_back(play, struck, self.retreat, shaken=play.rules.options.retreat)
            hits = after_retreat(play.rules, struck.hits)
            steps = min(hits, len(units))
            fatigue = min(hits - steps, fatigue_room(play.rules, units))
            _ask_losses(play, struck, steps + fatigue, (fatigue, fatigue))
            return
        if self.fatigue:
            _suffer(play, struck, Counter(), self.fatigue)
        hits = struck.hits - self.fatigue
        holds = hits < 2 or is_fortified(play, struck.at) or _check(play, struck)
        if self.works:
            _batter_works(play, struck)
        left, room = hits - self.works, fatigue_room(play.rules, struck.stack(play))
        steps_first = min(hits, 2) - self.works if holds else min(left, len(units))
        _ask_losses(play, struck, left, (0, min(room, left - steps_first)), routed=not holds)


def _check(play: Battling, struck: Struck) -> bool:
    face, rating = d10(play), _rating(struck.stack(play))
    verdict, title = "holds" if face < rating else "breaks", f"Proficiency check at {struck.at}"
    roll = Roll(label="Proficiency", faces=[face], sides=10, total=face, result=f"must be under {rating}")
    text = f"{title}: {face} against {rating}, {verdict}."
    struck.tell(play, Event(kind="check", text=text, title=title, rolls=[roll], verdict=verdict, success=face < rating))
    return face < rating


def _batter_works(play: Battling, struck: Struck) -> None:
    works = works_at(play, struck.at)
    assert works
    level = play.rules.works[works.level]
    if works.steps > 1 or level.falls_to is None:
        play.put(replace(works, steps=works.steps - 1))
        struck.tell(play, Event(kind="note", text=f"{level.name} at {struck.at} loses a step."))
    else:
        lower = play.rules.works[level.falls_to]
        play.put(replace(works, level=level.falls_to, progress=lower.turns or 0))
        struck.tell(play, Event(kind="note", text=f"{level.name} at {struck.at} falls to {lower.name}."))
        look_around(play, struck.at)


def _fall_back(play: Battling, struck: Struck, to: Hex | None, *, shaken: bool) -> None:
    units = struck.stack(play)
    for unit in units if shaken else ():
        play.put(replace(unit, shifts=min(play.rules.fire.most_shifts, unit.shifts + 1)))
    if to and units:
        text = f"{names(units)}: retreat to {to}."
        struck.tell(play, Event(kind="note", text=text, places=[to], paths=[[struck.at, to]]))
        relocate(play, units, to)


def _describe(units: Sequence[Unit], lost: Counter[str], fatigue: int) -> str:
    steps = [
        f"{unit.name} is destroyed"
        if lost[unit.id] == unit.steps
        else f"{unit.name} loses {counted(lost[unit.id], 'step')}"
        for unit in units
        if lost[unit.id]
    ]
    return "; ".join(steps + [f"the stack takes {fatigue} fatigue"] * (fatigue > 0))


def _suffer(play: Battling, struck: Struck, lost: Counter[str], fatigue: int) -> None:
    units, own = struck.stack(play), staff(play, struck.side)
    text = _describe(units, lost, fatigue)
    struck.tell(play, Event(kind="loss", text=f"{text[0].upper()}{text[1:]}."))
    for unit in units:
        tired = min(play.rules.fire.most_fatigue, unit.fatigue + fatigue)
        unit = play.put(replace(unit, steps=unit.steps - lost[unit.id], fatigue=tired, exerted=True))
        if not unit.steps:
            play.remove(unit)
    play.put(replace(own, steps_lost=own.steps_lost + lost.total()))
    play.reveals()
    if any(lost[unit.id] == unit.steps for unit in units):
        look_around(play, *(unit.position for unit in units))


def _ask_losses(play: Battling, struck: Struck, hits: int, fatigue: tuple[int, int], *, routed: bool = False) -> None:
    if not hits:
        return
    question = f"{counted(hits, 'hit')} to take at {struck.at}." + " The stack must retreat." * routed + " Which way?"
    decision = LossesDecision(
        id=play.new_id(),
        side=struck.side,
        question=question,
        seen_by=struck.seen_by,
        at=struck.at,
        units=struck.units,
        missions=struck.missions,
        hits=hits,
        fatigue=fatigue,
        routed=routed,
    )
    only, *others = decision.answers(play)
    if others and hits - fatigue[1] < sum(unit.steps for unit in struck.stack(play)):
        play.ask(decision)
    else:
        only.carry_out(play, decision)


@dataclass(frozen=True, kw_only=True)
class LossesDecision(Struck):
    kind = "losses"

    fatigue: tuple[int, int]
    """The least and the most of the hits that go as fatigue. The rest are steps."""
    routed: bool

    def ways_out(self, battle: Battle) -> list[Hex | None]:
        return [*(retreats(battle, self.stack(battle)) if self.routed else ())] or [None]

    def answers(self, battle: Battle) -> list["TakeLosses"]:
        """One for each different outcome, the advised one first."""
        units, (least, most) = self.stack(battle), self.fatigue
        advised = max(least, _advised_fatigue(units, self.hits, most))
        outcomes: dict[object, tuple[int, list[str]]] = {}
        for fatigue in sorted(range(least, most + 1), key=lambda each: abs(each - advised)):
            groups = (group for size in range(len(units)) for group in combinations([unit.id for unit in units], size))
            for first in islice(groups, 4 * MOST_WAYS):
                lost = share_steps(units, self.hits - fatigue, first)
                outcomes.setdefault((fatigue, frozenset(lost.items())), (fatigue, list(first)))
        return [
            TakeLosses(type="take_losses", decision=self.id, fatigue=fatigue, first=first, retreat=to)
            for fatigue, first in islice(outcomes.values(), MOST_WAYS)
            for to in self.ways_out(battle)
        ]


class TakeLosses(Command):
    """Shares out the hits that are left."""

    type: Literal["take_losses"]
    decision: Id
    fatigue: StrictInt = Field(default=0, ge=0)
    first: list[Id] = Field(
        default=[], max_length=32, description="Who loses steps first, where the rules leave it open."
    )
    retreat: Id | None = Field(default=None, description="After a failed check.")

    def describe(self, battle: Battle, decision: LossesDecision) -> str:
        units = decision.stack(battle)
        text = _describe(units, share_steps(units, decision.hits - self.fatigue, self.first), self.fatigue)
        return text + (f"; retreat to {self.retreat}" if self.retreat else "")

    def odds(self, game: Battle) -> None:
        decision = game.decision(LossesDecision, self.decision)
        least, most = decision.fatigue
        if not least <= self.fatigue <= most:
            raise Refusal(f"From {least} to {most} of these hits can be fatigue.")
        if self.retreat not in (ways := decision.ways_out(game)):
            raise Refusal(
                f"It must retreat to {' or '.join(filter(None, ways))}." if ways[0] else "It does not retreat."
            )

    def apply(self, play: Battling) -> None:
        self.odds(play)
        self.carry_out(play, play.answer(LossesDecision, self.decision))

    def carry_out(self, play: Battling, decision: LossesDecision) -> None:
        _suffer(
            play, decision, share_steps(decision.stack(play), decision.hits - self.fatigue, self.first), self.fatigue
        )
        if decision.routed:
            _fall_back(play, decision, self.retreat, shaken=True)
