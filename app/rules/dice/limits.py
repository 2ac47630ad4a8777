"""How large a roll may be, and how large one is."""

from app.rules.dice.expression import D66, Exploding, Keep, Negation, Node, Number, Pool, Product, Sum

MAX_CHARACTERS = 200
"""Also holds a tree to 100 levels, so that walking one recursively is safe."""
MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_TOTAL = 2**53
"""Past this, a browser reading JSON rounds whole numbers."""


def dice_count(node: Node) -> int:
    """How many dice are rolled, before any explode."""
    match node:
        case Number():
            return 0
        case Pool(count):
            return count
        case Keep(pool) | Exploding(pool):
            return pool.count
        case D66(count):
            return 2 * count
        case Negation(operand):
            return dice_count(operand)
        case Sum(left, right) | Product(left, right):
            return dice_count(left) + dice_count(right)


def bounds(node: Node) -> tuple[int, int]:
    """The lowest and highest totals. An exploding pool is taken to use every die that a roll may have."""
    match node:
        case Number(value):
            return value, value
        case Pool(count, sides) | Keep(Pool(sides=sides), count):
            return count, count * sides
        case Exploding(pool):
            return pool.count, MAX_DICE * pool.sides
        case D66(count):
            return 11 * count, 66 * count
        case Negation(operand):
            low, high = bounds(operand)
            return -high, -low
        case Sum(left, right):
            (left_low, left_high), (right_low, right_high) = bounds(left), bounds(right)
            return left_low + right_low, left_high + right_high
        case Product(left, right):
            lefts, rights = bounds(left), bounds(right)
            corners = [a * b for a in lefts for b in rights]
            return min(corners), max(corners)
