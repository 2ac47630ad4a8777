"""Dice as the tables write them: "10D6", "1D8+1", "1D6-1"."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from app.rules.dice import sums
from app.rules.dice.expression import Negation, Number, Pool, Sum
from app.rules.dice.notation import parse
from app.rules.dice.roller import Dice
from app.rules.entries import Roll, modifier
from app.rules.refusals import Malformed

MOST = 1_000
"""The highest that the dice may show, which keeps exact odds quick."""


@dataclass(frozen=True)
class _Terms:
    pool: Pool
    bonus: int


@lru_cache(maxsize=256)
def _terms(text: str) -> _Terms:
    try:
        root = parse(text).root
    except Malformed as refusal:
        raise ValueError(str(refusal)) from None
    match root:
        case Pool() as pool:
            terms = _Terms(pool, 0)
        case Sum(Pool() as pool, Number(bonus)):
            terms = _Terms(pool, bonus)
        case Sum(Pool() as pool, Negation(Number(bonus))):
            terms = _Terms(pool, -bonus)
        case _:
            raise ValueError("write dice like 5D6 or 1D8+1")
    if pool.count * pool.sides + abs(terms.bonus) > MOST:
        raise ValueError(f"the dice may total at most {MOST:,}")
    return terms


def _checked(text: str) -> str:
    if text:
        _terms(text)
    return text


Throw = Annotated[str, AfterValidator(_checked)]
"""Empty where there is nothing to roll."""


def throw(dice: Dice, label: str, text: str, *, house: bool = False) -> Roll:
    """Its total is never under 0."""
    terms = _terms(text)
    faces = dice.roll(terms.pool.count, terms.pool.sides)
    roll = Roll(label=label, faces=faces, sides=terms.pool.sides, total=max(0, sum(faces) + terms.bonus))
    if terms.bonus:
        roll["modifiers"] = [modifier(text, terms.bonus, house=house)]
    return roll


def totals(text: str) -> dict[int, float]:
    """The chance of each total that `throw` gives."""
    if not text:
        return {0: 1.0}
    terms, found = _terms(text), dict[int, float]()
    for total, chance in sums.chances(terms.pool.count, terms.pool.sides).items():
        total = max(0, total + terms.bonus)
        found[total] = found.get(total, 0) + chance
    return found
