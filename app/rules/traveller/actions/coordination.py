"""Coordinated Action: the commander rolls, then names the steps of a task chain."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from app.rules.command import Command, Id, Odds
from app.rules.entries import Event, Modifier
from app.rules.procedure import Decision
from app.rules.refusals import Refusal
from app.rules.traveller.actions.base import CrewAction
from app.rules.traveller.chain import Chain, Link, Task
from app.rules.traveller.checks import Check, check_odds, skill_dms
from app.rules.traveller.crew import Crew, Station, everyone
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.turns import turn

TASKS: dict[Task, tuple[Station, str]] = {"sensor_scan": ("sensors", "scans"), "attack": ("gunner", "attacks")}


def possible_links(fight: Fight, side: str) -> list[Link]:
    """Scans first, then attacks."""
    able = [crew for crew in everyone(fight) if crew.side == side and crew.fighting]
    return [
        Link(crew=crew.id, task=task)
        for task, (station, _) in TASKS.items()
        for crew in able
        if station in crew.stations
    ]


def describe(fight: Fight, links: list[Link]) -> str:
    return ", then ".join(f"{fight.get(Crew, link['crew']).name} {TASKS[link['task']][1]}" for link in links)


@dataclass(frozen=True, kw_only=True)
class ChainDecision(Decision):
    kind = "name_chain"

    most: int


class Coordinate(CrewAction):
    """Significant: Tactics (military) or Leadership with INT. The Effect is the number of steps in a task chain."""

    cost = "significant"
    station = "commander"

    type: Literal["coordinate"]

    def _dms(self, fight: Fight, crew: Crew) -> list[Modifier]:
        return skill_dms(fight, crew, ["Tactics (military)", "Leadership"], "INT")

    def odds(self, game: Fight) -> Odds:
        crew, _ = self.check(game)
        notes = ["Each step's Effect aids the next. The chain lasts to the end of next round, and replaces any other."]
        return check_odds(game.rules, "Coordinated Action", self._dms(game, crew), {"sets up a chain": 0}, notes)

    def apply(self, play: Fighting) -> None:
        crew, _ = self.check(play)
        check = Check.rolled(play, "Coordinated Action", self._dms(play, crew))
        self.spend(play, crew)
        most = max(check.effect, play.rules.least_chain)
        verdict = f"a chain of {most} steps" if check.success else "no chain"
        play.log(check.event(crew.side, f"{crew.name} coordinates", verdict), crew.seen_by)
        if check.success:
            question = f"What are the steps of {crew.name}'s task chain?"
            play.ask(
                ChainDecision(id=play.new_id(), side=crew.side, question=question, seen_by=crew.seen_by, most=most)
            )


class NameChain(Command):
    """Answers a Coordinated Action."""

    type: Literal["name_chain"]
    decision: Id
    steps: list[Link] = Field(max_length=32, description="In the order that they must be done; none for no chain.")

    def check(self, fight: Fight) -> ChainDecision:
        decision = fight.decision(ChainDecision, self.decision)
        least = fight.rules.least_chain
        if self.steps and not least <= len(self.steps) <= decision.most:
            span = f"{least} to {decision.most}" if decision.most > least else least
            raise Refusal(f"This chain has {span} steps.")
        possible = possible_links(fight, decision.side)
        if any(link not in possible for link in self.steps):
            raise Refusal("Each step must be a scan or an attack by one of your crew who is at that station.")
        return decision

    def odds(self, game: Fight) -> None:
        self.check(game)

    def apply(self, play: Fighting) -> None:
        side = self.check(play).side
        play.answer(ChainDecision, self.decision)
        if self.steps:
            for old in play.all(Chain):
                if old.side == side:
                    play.remove(old)
            play.put(Chain(id=play.new_id(), side=side, steps=tuple(self.steps), lapses=turn(play).round + 1))
        text = f"Task chain: {describe(play, self.steps)}." if self.steps else "No task chain is named."
        play.log(Event(kind="note", text=text, side=side), [side])
