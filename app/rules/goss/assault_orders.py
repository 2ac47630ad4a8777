"""Marking an assault, making it, entering the book's result instead, and advancing."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import Field, StrictInt

from app.rules.command import Command, Id, Odds
from app.rules.entries import Event, counted
from app.rules.geometry.hexes import Hex
from app.rules.goss.assault import Assault, assault_id, attackers, fight, forecast, is_pending
from app.rules.goss.fire.barrage import barrage
from app.rules.goss.fire.missions import why_not
from app.rules.goss.manoeuvre import FULL, Units
from app.rules.goss.movement import can_cross, has_room, relocate
from app.rules.goss.tables import Battle, Battling
from app.rules.goss.turn import acting_side, require_phase
from app.rules.goss.unit import Unit, enemy_of, in_order, names, own_units, seen_enemy, stack
from app.rules.procedure import Decision
from app.rules.refusals import Refusal


def check_attacker(battle: Battle, unit: Unit, target: Hex) -> None:
    if unit.assaulting:
        raise Refusal(f"{unit.name} is marked to assault {unit.assaulting} already.")
    if not unit.attack:
        raise Refusal(f"{unit.name} {'is at fatigue 2' if unit.counter.attack else 'has no attack factor'}.")
    if unit.dug:
        raise Refusal(f"{unit.name} has spent this turn digging.")
    if unit.mode == "strategic":
        raise Refusal(f"{unit.name} is in Strategic mode.")
    if not can_cross(battle, [unit], target):
        raise Refusal(f"{unit.name} is not next to {target}, or cannot cross into it.")


def neighbours_of(battle: Battle, side: str, target: Hex) -> list[Unit]:
    around = battle.terrain.grid.neighbours(target)
    return in_order(unit for near in around for unit in stack(battle, near, side) if unit.fights)


class MarkAssault(Command):
    """The enemy sees the mark, and may fire on it. A marked assault must be made."""

    type: Literal["mark"]
    target: Id
    units: Units

    def choices(self, game: Battle) -> dict[str, Any]:
        near = neighbours_of(game, acting_side(game, "marking"), game.terrain.grid.spot(self.target))
        each = [
            {"unit": unit.id, "points": unit.attack} | why_not(check_attacker, game, unit, self.target) for unit in near
        ]
        return {"units": each}

    def check(self, battle: Battle) -> list[Unit]:
        units = own_units(battle, self.units)
        require_phase(battle, units[0].side, "marking")
        if not seen_enemy(battle, battle.terrain.grid.spot(self.target), units[0].side):
            raise Refusal(f"You see no enemy at {self.target}.")
        for unit in units:
            check_attacker(battle, unit, self.target)
        return units

    def odds(self, game: Battle) -> Odds:
        return forecast(game, self.target, self.check(game) + attackers(game, self.target), 0)

    def apply(self, play: Battling) -> None:
        units, at = self.check(play), self.target
        side = units[0].side
        for unit in units:
            play.put(replace(unit, assaulting=at))
        origins = tuple(sorted({unit.position for unit in attackers(play, at)}))
        known = play.find(Assault, assault_id(at))
        play.put(Assault(id=assault_id(at), side=side, position=at, origins=origins))
        paths = [[origin, at] for origin in origins]
        text = f"{names(units)}: marked to assault {play.terrain.named(at)}."
        play.log(Event(kind="note", text=text, side=side, places=[at], paths=paths), [side])
        # One more unit from a hex that is marked already is no news to the enemy.
        if not known or known.origins != origins:
            text = f"An assault on {play.terrain.named(at)} is forming."
            play.tell(Event(kind="contact", text=text, side=side, places=[at], paths=paths), (enemy_of(play, side),))


def _marked(battle: Battle, target: str) -> Assault:
    acting_side(battle, "assault")
    assault = battle.find(Assault, assault_id(target))
    if assault is None:
        raise Refusal(f"No assault is marked on {target}.")
    return assault


class MakeAssault(Command):
    """Real dice go: the attacker's d100, then the defender's. Hits are applied when the phase ends."""

    type: Literal["assault"]
    target: Id

    def odds(self, game: Battle) -> Odds:
        assault = _marked(game, self.target)
        if not is_pending(game, assault):
            empty = "The enemy has gone, so there is nothing to roll. You can advance in the next phase."
            raise Refusal("That assault has been rolled." if assault.hits else empty)
        dealt = min(game.rules.fire.most_shifts, barrage(game, assault.side, self.target).shifts_dealt)
        return forecast(game, self.target, attackers(game, self.target), dealt)

    def apply(self, play: Battling) -> None:
        self.odds(play)
        fight(play, _marked(play, self.target))


@dataclass(frozen=True, kw_only=True)
class ResultDecision(Decision):
    kind = "book_result"

    hits: tuple[int, int]


class EnterResult(Command):
    """For those who own the game: its table's result for the same column and dice, in place of the house one.

    The defender is asked to agree.
    """

    type: Literal["enter_result"]
    target: Id
    on_defender: StrictInt = Field(ge=0, le=12)
    on_attacker: StrictInt = Field(ge=0, le=12)

    def choices(self, game: Battle) -> dict[str, Any]:
        return {"on_defender": {"min": 0, "max": 6}, "on_attacker": {"min": 0, "max": 6}}

    def odds(self, game: Battle) -> Odds:
        assault = _marked(game, self.target)
        if assault.hits is None or assault.queried:
            raise Refusal("The book's result can be entered once, after the assault's dice are rolled.")
        title = f"{counted(self.on_defender, 'hit')} on the defender and {self.on_attacker} on the attacker"
        return Odds(
            title=title, modifiers=[], chances=[], notes=["Read it off the book's table. The defender must agree."]
        )

    def apply(self, play: Battling) -> None:
        question = f"The book's result at {self.target} is given as {self.odds(play)['title']}. Is that right?"
        assault = play.put(replace(_marked(play, self.target), queried=True))
        defender, hits = enemy_of(play, assault.side), (self.on_defender, self.on_attacker)
        play.ask(
            ResultDecision(
                id=play.new_id(), side=defender, question=question, seen_by=play.sides, at=self.target, hits=hits
            )
        )


class AgreeResult(Command):
    """Answers a result from the book. If it is not agreed, the house result stands."""

    type: Literal["agree_result"]
    decision: Id
    agree: bool

    def odds(self, game: Battle) -> None:
        game.decision(ResultDecision, self.decision)

    def apply(self, play: Battling) -> None:
        decision = play.answer(ResultDecision, self.decision)
        text = f"The house result at {decision.at} stands."
        if self.agree:
            play.put(replace(play.get(Assault, assault_id(decision.at)), hits=decision.hits))
            dealt, taken = decision.hits
            text = f"The book's result at {decision.at} is agreed: {counted(dealt, 'hit')} dealt, {taken} taken."
        play.log(Event(kind="note", text=text, side=decision.side, places=[decision.at]))


class Advance(Command):
    """Units that were marked to assault a hex may enter it once it is empty."""

    type: Literal["advance"]
    units: Units

    def _plan(self, battle: Battle) -> tuple[list[Unit], Hex]:
        units = own_units(battle, self.units)
        require_phase(battle, units[0].side, "advance")
        to = units[0].assaulting
        if to is None or any(unit.assaulting != to for unit in units):
            raise Refusal("Only units marked to assault one hex can advance together.")
        if seen_enemy(battle, to, units[0].side):
            raise Refusal(f"The enemy still holds {to}.")
        if not has_room(battle, units, to):
            raise Refusal(FULL)
        return units, to

    def choices(self, game: Battle) -> dict[str, Any]:
        to = own_units(game, self.units)[0].assaulting
        return {"units": [unit.id for unit in attackers(game, to)] if to else []}

    def odds(self, game: Battle) -> Odds:
        units, to = self._plan(game)
        return Odds(
            title=f"Advance into {game.terrain.named(to)}",
            modifiers=[],
            chances=[],
            notes=[],
            path=[units[0].position, to],
        )

    def apply(self, play: Battling) -> None:
        units, to = self._plan(play)
        paths, side = [[unit.position, to] for unit in units], units[0].side
        text = f"{names(units)}: advanced into {play.terrain.named(to)}."
        play.log(Event(kind="note", text=text, side=side, places=[to], paths=paths), [side])
        relocate(play, units, to)
