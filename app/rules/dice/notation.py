"""Reads dice as people type them. Text is understood whole or refused, never half-read."""

from typing import cast

from lark import Token, Tree

from app.rules.dice.comments import read_plain_comment
from app.rules.dice.expression import Check, Comparison, Expression, Negation, Node, Number, Product, Sum
from app.rules.dice.grammar import read_syntax
from app.rules.dice.limits import MAX_CHARACTERS, MAX_DICE, MAX_TOTAL, bounds, dice_count
from app.rules.dice.mistakes import Mistake
from app.rules.dice.terms import read_term, start
from app.rules.refusals import Malformed


def parse(text: str) -> Expression:
    """Raises `Malformed`, naming the place, for what is not understood or is past a limit."""
    if not text.strip():
        raise Malformed("Say which dice to roll, like 2d6+1.")
    try:
        return _expression(text)
    except Mistake as mistake:
        raise mistake.refusal(text) from None


def _expression(text: str) -> Expression:
    if len(text) > MAX_CHARACTERS:
        raise Mistake(MAX_CHARACTERS, f"shorten the roll and its comment to {MAX_CHARACTERS} characters")
    body, check, tail = cast(tuple[Tree[Token], Tree[Token] | None, Token | None], read_syntax(text).children)
    root = _node(body)
    return Expression(
        root=root,
        check=None if check is None else _check(check),
        text=(text if tail is None else text[: start(tail)]).strip(),
        comment="" if tail is None else _comment(tail, root),
    )


def _node(tree: Tree[Token]) -> Node:
    tokens = [child for child in tree.children if isinstance(child, Token)]
    operands = [_node(child) for child in tree.children if isinstance(child, Tree)]
    node: Node
    match tree.data:
        case "number":
            node = Number(int(tokens[0]))
        case "dice":
            node = read_term(tokens[0], tokens[1:])
        case "negation":
            node = Negation(*operands)
        case "product":
            node = Product(*operands)
        case _:
            left, right = operands
            node = Sum(left, right if tokens[0].type == "PLUS" else Negation(right))
    _hold_to_limits(node, tokens[0])
    return node


def _hold_to_limits(node: Node, place: Token) -> None:
    if dice_count(node) > MAX_DICE:
        raise Mistake(start(place), f"roll at most {MAX_DICE:,} dice in all")
    low, high = bounds(node)
    if low < -MAX_TOTAL or high > MAX_TOTAL:
        raise Mistake(start(place), f"use smaller numbers, as none may pass ±{MAX_TOTAL:,}")


def _check(tree: Tree[Token]) -> Check:
    sign, minus, digits = cast(tuple[Token, Token | None, Token], tree.children)
    target = int(digits) if minus is None else -int(digits)
    _hold_to_limits(Number(target), digits)
    return Check(cast(Comparison, str(sign).replace("≥", ">=").replace("≤", "<=")), target)


def _comment(tail: Token, root: Node) -> str:
    if tail.type == "COMMENT":
        return tail[1:].strip()
    if dice_count(root) == 0:
        # "3 dice" does not mean the number 3.
        raise Mistake(start(tail), "write dice like 3d6, and put # before a comment")
    return read_plain_comment(tail, start(tail))
