"""The meaning of one term of dice, such as 2D, d66 or 4d6kh3."""

from lark import Token

from app.rules.dice.expression import D66, Exploding, Keep, Node, Number, Pool, Product
from app.rules.dice.limits import MAX_SIDES
from app.rules.dice.mistakes import Mistake

_IMPLIED_SIDES = {"": 6, "d": 6, "%": 100}


def read_term(dice: Token, modifiers: list[Token]) -> Node:
    count_text, _, sides_text = dice.lower().partition("d")
    count = int(count_text or 1)
    sides = _IMPLIED_SIDES.get(sides_text) or int(sides_text)
    if count < 1:
        raise Mistake(start(dice), "roll at least one die")
    if not 1 <= sides <= MAX_SIDES:
        raise Mistake(start(dice), f"give a die from 1 to {MAX_SIDES:,} faces")

    pool = Pool(count, sides)
    if sides == 66 or sides_text == "d":
        if modifiers:
            raise Mistake(start(modifiers[0]), "remove this, as d66 and DD cannot keep, drop or explode")
        return D66(count) if sides == 66 else Product(pool, Number(10))
    if not modifiers:
        return pool
    if len(modifiers) > 1:
        raise Mistake(start(modifiers[1]), "use only one of keep, drop and explode on the same dice")
    modifier = modifiers[0]
    return _explode(pool, modifier) if modifier.type == "EXPLODE" else _keep(pool, modifier)


def start(token: Token) -> int:
    return token.start_pos or 0


def _explode(pool: Pool, modifier: Token) -> Exploding:
    if pool.sides == 1:
        raise Mistake(start(modifier), "remove the !, as a die with one face would explode for ever")
    return Exploding(pool)


def _keep(pool: Pool, modifier: Token) -> Keep:
    letters = modifier.lower().rstrip("0123456789")
    count = int(modifier[len(letters) :] or 1)
    if letters.startswith("d"):
        if count >= pool.count:
            raise Mistake(start(modifier), f"drop fewer dice than the {pool.count} rolled")
        return Keep(pool, pool.count - count, highest=letters == "dl")
    if not 1 <= count <= pool.count:
        raise Mistake(start(modifier), f"keep at least one die and no more than the {pool.count} rolled")
    return Keep(pool, count, highest=letters != "kl")
