"""Rolls an expression, from left to right."""

from dataclasses import dataclass

from app.rules.dice.expression import D66, Exploding, Expression, Keep, Negation, Node, Number, Pool, Product, Sum
from app.rules.dice.limits import MAX_DICE, dice_count
from app.rules.dice.roller import Dice
from app.rules.refusals import Malformed


@dataclass(frozen=True)
class Die:
    face: int
    sides: int
    kept: bool


@dataclass(frozen=True)
class Rolled:
    total: int
    success: bool | None
    """None when the expression has no comparison."""
    dice: tuple[Die, ...]
    """In the order rolled."""


def roll(expression: Expression, dice: Dice) -> Rolled:
    """Raises `Malformed` when explosions pass the limit on dice, or a real face does not fit its die."""
    throw = _Throw(dice, spare=MAX_DICE - dice_count(expression.root))
    total = throw.total(expression.root)
    success = None if expression.check is None else expression.check.passes(total)
    return Rolled(total, success, tuple(throw.shown))


class _Throw:
    def __init__(self, dice: Dice, spare: int) -> None:
        self._dice = dice
        self._spare = spare
        """How many more dice explosions may add."""
        self.shown: list[Die] = []

    def total(self, node: Node) -> int:
        match node:
            case Number(value):
                return value
            case Pool(count, sides):
                return sum(self._faces(count, sides))
            case Keep():
                return self._keep(node)
            case Exploding(pool):
                return self._explode(pool)
            case D66(count):
                faces = self._faces(2 * count, 6)
                return 10 * sum(faces[::2]) + sum(faces[1::2])
            case Negation(operand):
                return -self.total(operand)
            case Sum(left, right):
                return self.total(left) + self.total(right)
            case Product(left, right):
                return self.total(left) * self.total(right)

    def _faces(self, count: int, sides: int) -> list[int]:
        faces = self._dice.roll(count, sides)
        self.shown += [Die(face, sides, kept=True) for face in faces]
        return faces

    def _keep(self, keep: Keep) -> int:
        faces = self._dice.roll(keep.pool.count, keep.pool.sides)
        # The sort is stable: of equal faces, the earlier is kept.
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=keep.highest)
        kept = set(ranked[: keep.count])
        self.shown += [Die(face, keep.pool.sides, index in kept) for index, face in enumerate(faces)]
        return sum(faces[index] for index in kept)

    def _explode(self, pool: Pool) -> int:
        """Goes a handful at a time, as with real dice: the whole pool, then one die for each top face."""
        total, count = 0, pool.count
        while count:
            faces = self._faces(count, pool.sides)
            total += sum(faces)
            count = faces.count(pool.sides)
            self._spare -= count
            if self._spare < 0:
                raise Malformed(f"The explosions went past {MAX_DICE:,} dice in all, so roll fewer dice.")
        return total
