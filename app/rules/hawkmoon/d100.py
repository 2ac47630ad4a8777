"""The percentile roll: at or under the skill."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from app.rules.dice.roller import Dice
from app.rules.entries import Modifier, Roll, net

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
        counts = Counter(self.grade(skill, face) for face in FACES)
        return {grade: counts[grade] / len(FACES) for grade in GRADES}

    def passes(self, skill: int) -> float:
        chances = self.chances(skill)
        return chances["critical"] + chances["success"]

    def roll(self, dice: Dice, label: str, skill: int, modifiers: Sequence[Modifier] = ()) -> Rolled:
        """Modifiers change the skill, not the die, so the label tells of them."""
        [face] = dice.roll(1, len(FACES))
        needed = skill + net(modifiers)
        grade = self.grade(needed, face)
        roll = Roll(label=f"{label} {max(0, needed)}%", faces=[face], sides=len(FACES), total=face, result=grade)
        return Rolled(grade, roll)
