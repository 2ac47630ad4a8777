"""The percentile roll: at or under the skill."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

from app.rules.dice.roller import Dice
from app.rules.entries import Roll

Grade = Literal["critical", "success", "failure", "fumble"]
GRADES: tuple[Grade, ...] = get_args(Grade)
FACES = range(1, 101)


@dataclass(frozen=True)
class Rolled:
    grade: Grade
    roll: Roll
    """For the log."""

    @property
    def passed(self) -> bool:
        return self.grade in ("critical", "success")


@dataclass(frozen=True, kw_only=True)
class D100:
    critical_divisor: int
    fumble: int
    unskilled_below: int
    unskilled_fumble: int

    def grade(self, skill: int, face: int) -> Grade:
        if face >= (self.unskilled_fumble if skill < self.unskilled_below else self.fumble):
            return "fumble"
        if face > skill:
            return "failure"
        return "critical" if face <= max(1, skill // self.critical_divisor) else "success"

    def chances(self, skill: int) -> dict[Grade, float]:
        return dict(_chances(self, skill))

    def passes(self, skill: int) -> float:
        chances = self.chances(skill)
        return chances["critical"] + chances["success"]

    def roll(self, dice: Dice, label: str, skill: int) -> Rolled:
        [face] = dice.roll(1, len(FACES))
        grade = self.grade(skill, face)
        roll = Roll(label=label, faces=[face], sides=len(FACES), total=face, under=max(0, skill), result=grade)
        return Rolled(grade, roll)


@lru_cache(maxsize=1024)
def _chances(d100: D100, skill: int) -> dict[Grade, float]:
    counts = Counter(d100.grade(skill, face) for face in FACES)
    return {grade: counts[grade] / len(FACES) for grade in GRADES}
