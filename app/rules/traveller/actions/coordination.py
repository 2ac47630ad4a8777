"""Coordinated Action: the commander rolls, then names the steps of a task chain."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from app.rules.command import Command, Id
from app.rules.entries import Event
from app.rules.procedure import Decision
from app.rules.refusals import Refusal
from app.rules.traveller.actions.base import Attempt, CheckAction
from app.rules.traveller.chain import Chain, Link, Task
from app.rules.traveller.checks import Check, skill_dms, with_synonyms
from app.rules.traveller.crew import Crew, everyone
from app.rules.traveller.design import Station
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.turns import turn

TASKS: dict[Task, tuple[Station, str]] = {"sensor_scan": ("sensors", "scans"), "attack": ("gunner", "attacks")}

COMMAND_SKILLS = ("Tactics (military)", "Leadership")


def possible_links(fight: Fight, side: str) -> list[Link]:
    """Scans first, then attacks."""
    able = [crew for crew in everyone(fight) if crew.side == side and crew.fighting and crew.comms and not crew.ai]
    return [
        Link(crew=crew.id, task=task)
        for task, (station, _) in TASKS.items()
        for crew in able
        if station in crew.stations or (task == "attack" and crew.figure and crew.weapons)
    ]


def describe(fight: Fight, links: list[Link]) -> str:
    return ", then ".join(f"{fight.get(Crew, link['crew']).name} {TASKS[link['task']][1]}" for link in links)


@dataclass(frozen=True, kw_only=True)
class ChainDecision(Decision):
    kind = "name_chain"

    most: int


class Coordinate(CheckAction):
    """Significant: Tactics (military) or Leadership with INT. The Effect is the number of steps in a task chain."""

    stations = ("commander",)

    type: Literal["coordinate"]

    def attempt(self, fight: Fight, crew: Crew) -> Attempt:
        if not crew.comms or not any(link["task"] == "attack" for link in possible_links(fight, crew.side)):
            raise Refusal(f"{crew.name} is in contact with nobody who can attack.")
        if crew.figure and with_synonyms(fight.rules, crew.skills).keys().isdisjoint(COMMAND_SKILLS):
            raise Refusal(f"{crew.name} is no commander.")
        notes = ["Each step's Effect aids the next. The chain lasts to the end of next round, and replaces any other."]
        dms = skill_dms(fight, crew, COMMAND_SKILLS, "INT")
        return Attempt("Coordinated Action", f"{crew.name} coordinates", dms, {"sets up a chain": 0}, notes)

    def outcome(self, play: Fighting, crew: Crew, check: Check) -> str:
        if not check.success:
            return "no chain"
        most, question = max(check.effect, play.rules.least_chain), f"What are the steps of {crew.name}'s task chain?"
        play.ask(
            ChainDecision(
                id=play.new_id(), side=crew.side, seat=crew.owner, question=question, seen_by=crew.seen_by, most=most
            )
        )
        return f"a chain of {most} steps"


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
            raise Refusal(
                "Each step must be a scan or an attack by one of your crew who is in contact and able to make it."
            )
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
