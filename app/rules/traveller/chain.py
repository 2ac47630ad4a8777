"""A task chain: each step's Effect gives a DM to the next."""

from dataclasses import dataclass, replace
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.entries import Event, Modifier, modifier, signed
from app.rules.state import Entity
from app.rules.traveller.crew import Crew
from app.rules.traveller.tables import Fight, Fighting

Task = Literal["sensor_scan", "attack"]


class Link(TypedDict):
    crew: str
    task: Task


class ChainView(TypedDict):
    side: str
    steps: list[Link]
    done: int
    lapses: int
    dm: NotRequired[int]


@dataclass(frozen=True, kw_only=True)
class Chain(Entity):
    kind = "chain"
    section = "chains"

    side: str
    steps: tuple[Link, ...]
    lapses: int
    """At the end of this round."""
    done: int = 0
    dm: int | None = None

    def view(self, audience: Audience) -> ChainView | None:
        if not audience.is_on(self.side):
            return None
        view = ChainView(side=self.side, steps=list(self.steps), done=self.done, lapses=self.lapses)
        if self.dm is not None:
            view["dm"] = self.dm
        return view


def chain_at(fight: Fight, crew: Crew, task: Task) -> Chain | None:
    """The chain whose next step this is. A side has one at a time."""
    link = Link(crew=crew.id, task=task)
    return next((chain for chain in fight.all(Chain) if chain.steps[chain.done] == link and crew.comms), None)


def chain_dms(fight: Fight, crew: Crew, task: Task) -> list[Modifier]:
    chain = chain_at(fight, crew, task)
    return [modifier("Task chain", chain.dm)] if chain and chain.dm is not None else []


def pass_on(play: Fighting, crew: Crew, task: Task, effect: int) -> None:
    chain = chain_at(play, crew, task)
    if chain is None:
        return
    if chain.done + 1 == len(chain.steps):
        play.remove(chain)
        return
    dm = play.rules.chain_dm(effect)
    play.put(replace(chain, done=chain.done + 1, dm=dm))
    following = play.get(Crew, chain.steps[chain.done + 1]["crew"])
    text = f"Task chain: {signed(dm)} to {following.name}."
    play.log(Event(kind="note", text=text, side=chain.side), [chain.side])


def lapse_chains(play: Fighting, ending_round: int) -> None:
    for chain in play.all(Chain):
        if chain.lapses <= ending_round:
            play.remove(chain)
            play.log(Event(kind="note", text="The task chain lapses.", side=chain.side), [chain.side])
