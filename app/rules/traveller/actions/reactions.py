"""Dodging and parrying: asked for in the attacker's turn, before the dice, unless a standing order answers."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field

from app.rules.command import Command, Id
from app.rules.entries import Chance, Event, Modifier, modifier
from app.rules.procedure import Decision
from app.rules.refusals import Refusal
from app.rules.traveller.actions.base import note
from app.rules.traveller.actions.general import shift_initiative
from app.rules.traveller.checks import chance, skill_level
from app.rules.traveller.crew import Crew, StandingOrder, own_crew, people_of
from app.rules.traveller.gunnery import Solution
from app.rules.traveller.sight import cover
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.units import Unit, Vehicle

ORDERS: dict[StandingOrder, str] = {
    "ask": "will ask before reacting",
    "always": "will always react",
    "never": "will never react",
}


@dataclass(frozen=True, kw_only=True)
class DodgeDecision(Decision):
    kind = "dodge"

    crew: str
    dodge: Modifier
    parry: Modifier | None


def reactor(fight: Fight, target: Unit) -> Crew | None:
    """Someone on foot; or a vehicle's driver, or failing that a Booster AI with Expert Drive."""
    able = [crew for crew in people_of(fight, target) if crew.fighting and not crew.stalled]
    if not isinstance(target, Vehicle):
        return next(iter(able), None)
    drivers = [
        crew for crew in able if "driver" in crew.stations and target.speed and (not crew.ai or "Drive" in crew.skills)
    ]
    # The AI has nothing better to do with its Initiative than the driver has, so it goes first where it can.
    return max(drivers, key=lambda crew: crew.ai, default=None)


def offer_reaction(play: Fighting, attacker: Unit, target: Unit, solution: Solution) -> None:
    crew = reactor(play, target)
    if crew is None or crew.dodge == "never":
        return
    tables, melee = play.rules, solution.arms[solution.main].reach == "melee" and crew.figure is not None
    dodge = tables.dm("dodge_in_cover" if cover(play, target) else "dodge")
    level = skill_level(tables, crew.skills, "Melee")
    parry = modifier("Parried", -level) if melee and level > 0 else None
    if crew.dodge == "always":
        _react(play, crew, parry if parry and parry["value"] < dodge["value"] else dodge)
        return
    dms, ways = solution.shared + solution.weapons[solution.main], {"dodge": dodge, "parry": parry}
    chances = [Chance(label=f"hit if you {way}", chance=chance(tables, [*dms, dm])) for way, dm in ways.items() if dm]
    who = "the driver" if isinstance(target, Vehicle) else crew.name
    asked = DodgeDecision(
        id=play.new_id(),
        side=target.side,
        seat=crew.owner,
        question=f"{attacker.name} is attacking {target.name}. Does {who} {'dodge or parry' if parry else 'dodge'}?",
        seen_by=tuple(side for side in target.seen_by if side in attacker.seen_by),
        chances=(*chances, Chance(label="hit if you hold steady", chance=chance(tables, dms))),
        crew=crew.id,
        dodge=dodge,
        parry=parry,
    )
    play.ask(asked)
    play.log(Event(kind="note", text=f"{attacker.name} takes on {target.name}.", side=attacker.side), asked.seen_by)


def _react(play: Fighting, crew: Crew, dm: Modifier) -> None:
    """The cost lasts to the end of their next turn, and stacks."""
    play.put(replace(crew, reactions=crew.reactions + 1, aim=0))
    shift_initiative(play, crew, -play.rules.reaction_initiative)
    play.put(replace(play.get(Unit, crew.unit), reaction=dm))
    note(play, crew, f"{crew.name} {'parries' if dm['name'] == 'Parried' else 'dodges'}.")


class Dodge(Command):
    """Answers an attack. A reaction costs 2 Initiative and −1 DM for a round."""

    type: Literal["dodge"]
    decision: Id
    dodge: bool
    parry: bool = Field(default=False, description="Against a melee attack: parry instead, for minus the Melee skill.")
    remember: bool = Field(default=False, description="Make reacting, or not, their standing order.")

    def odds(self, game: Fight) -> None:
        if self.parry and game.decision(DodgeDecision, self.decision).parry is None:
            raise Refusal("This attack cannot be parried.")
        game.decision(DodgeDecision, self.decision)

    def apply(self, play: Fighting) -> None:
        self.odds(play)
        asked = play.answer(DodgeDecision, self.decision)
        crew, dm = play.get(Crew, asked.crew), asked.parry if self.parry else asked.dodge if self.dodge else None
        if self.remember:
            crew = play.put(replace(crew, dodge="always" if dm else "never"))
        if dm:
            _react(play, crew, dm)


class SetStandingOrder(Command):
    """At any time: whether a character reacts always, never, or asks."""

    type: Literal["standing_order"]
    crew: Id
    dodge: StandingOrder

    def odds(self, game: Fight) -> None:
        own_crew(game, self.crew)

    def apply(self, play: Fighting) -> None:
        crew = play.put(replace(own_crew(play, self.crew), dodge=self.dodge))
        play.log(Event(kind="note", text=f"{crew.name} {ORDERS[self.dodge]}.", side=crew.side), [crew.side])
