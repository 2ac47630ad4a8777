"""The choices that a damage result gives each player."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field

from app.rules.command import Command, Id
from app.rules.crucible.tables import Battle, Battling
from app.rules.crucible.transport import step_out
from app.rules.crucible.unit import Unit, card_of, names, passengers, weapons_of
from app.rules.entries import Event
from app.rules.procedure import Decision, Step
from app.rules.refusals import Refusal


@dataclass(frozen=True, kw_only=True)
class WeaponDecision(Decision):
    kind = "weapon"

    unit: str


@dataclass(frozen=True, kw_only=True)
class LoseWeapon(Step):
    kind = "lose_weapon"

    unit: str
    picker: str

    def run(self, play: Battling) -> None:
        unit = play.get(Unit, self.unit)
        weapons = [] if unit.fate else list(weapons_of(play, unit))
        if len(weapons) == 1:
            _lose_weapon(play, unit, weapons[0])
        elif weapons:
            question = f"Which weapon does {unit.name} lose?"
            play.ask(
                WeaponDecision(id=play.new_id(), side=self.picker, question=question, seen_by=play.sides, unit=unit.id)
            )


def _lose_weapon(play: Battling, unit: Unit, key: str) -> None:
    play.put(replace(unit, lost=(*unit.lost, key)))
    text = f"{unit.name} loses its {card_of(play, unit).weapons[key].name.lower()}."
    play.log(Event(kind="loss", text=text, side=unit.side))


class PickWeapon(Command):
    """Answers a damage result of 3 or 4."""

    type: Literal["pick_weapon"]
    decision: Id
    weapon: Id

    def check(self, game: Battle) -> Unit:
        unit = game.get(Unit, game.decision(WeaponDecision, self.decision).unit)
        if self.weapon not in weapons_of(game, unit):
            raise Refusal(f"{unit.name} has: {', '.join(weapons_of(game, unit))}.")
        return unit

    def apply(self, play: Battling) -> None:
        unit = self.check(play)
        play.answer(WeaponDecision, self.decision)
        _lose_weapon(play, unit, self.weapon)
        play.final = True


@dataclass(frozen=True, kw_only=True)
class ExitDecision(Decision):
    kind = "exit"

    unit: str


@dataclass(frozen=True, kw_only=True)
class OfferExit(Step):
    kind = "offer_exit"

    unit: str

    def run(self, play: Battling) -> None:
        carrier = play.get(Unit, self.unit)
        if riders := passengers(play, carrier):
            question = f"{carrier.name} is damaged. Will {names(riders)} get out?"
            play.ask(
                ExitDecision(id=play.new_id(), side=carrier.side, question=question, seen_by=play.sides, unit=self.unit)
            )


class Bail(Command):
    """Whether a damaged carrier's passengers get out. It costs nothing."""

    type: Literal["bail"]
    decision: Id
    out: bool = Field(description="False to stay aboard.")

    def apply(self, play: Battling) -> None:
        carrier = play.get(Unit, play.answer(ExitDecision, self.decision).unit)
        riders = passengers(play, carrier)
        for each in riders if self.out else ():
            step_out(play, each)
        text = f"{names(riders)}: {'out of' if self.out else 'staying in'} {carrier.name}."
        play.log(Event(kind="note", text=text, side=carrier.side))
        play.final = True
