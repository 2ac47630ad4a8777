"""The syntax of dice notation: text in, lark's parse tree out."""

import unicodedata

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from app.rules.dice.mistakes import Mistake

_GRAMMAR = r"""
start: sum [check] [COMMENT | WORDS]
check: COMPARISON [MINUS] NUMBER

?sum: product | sum (PLUS | MINUS) product
?product: signed | product TIMES signed
?signed: atom | MINUS atom -> negation
?atom: NUMBER -> number
     | DICE (KEEP | EXPLODE)* -> dice
     | "(" sum ")"

// A space never falls inside dice, so that 2 d6, 2D 6 and 4d6 kh3 are not guessed at.
DICE.2: /[0-9]*d([0-9]+|%)|[0-9]+dd(?![hl])|[0-9]+d/i
KEEP.2: /(?<!\s)([kd][hl][0-9]*|k[0-9]+)/i
// 2d6!=7 means "not 7" to most who type it.
EXPLODE.2: /(?<!\s)!(?!=)/
// An x multiplies only when something to multiply by follows; otherwise it may start a word.
TIMES.2: /[*×]|x(?=[-−–\s]*([0-9(]|d[0-9%]))/i

NUMBER: /[0-9]+/
PLUS: "+"
MINUS: /[-−–]/
COMPARISON: /[<>]=?|[=≤≥]/
COMMENT: /#.*/s
WORDS: /(?<=\s)[^\W\d_].*/s

%ignore /\s+/
"""

_PARSER = Lark(_GRAMMAR, parser="lalr", lexer="basic")


def read_syntax(text: str) -> Tree[Token]:
    """`text` must hold more than spaces."""
    for index, character in enumerate(text):
        if unicodedata.category(character) in {"Cc", "Cs"} and not character.isspace():
            raise Mistake(index, "remove the character that cannot be shown")
    try:
        return _PARSER.parse(text)
    except UnexpectedCharacters as error:
        raise Mistake(error.pos_in_stream or 0, _advice_on_character(error.char)) from None
    except UnexpectedToken as error:
        # At the end of the text, lark gives the place of the last token.
        index = error.token.start_pos or 0
        raise Mistake(index, _advice_on_token(error, before=text[:index], text=text)) from None


def _advice_on_character(character: str) -> str:
    if character in "/÷":
        return "a roll can add, subtract and multiply, but not divide"
    if character in ".,":
        return "write whole numbers in digits alone, like 1000, and put # before a comment"
    return "write a roll like 2d6+1, 2d6x10, 4d6kh3, 3d6! or 2d6>=8, and put # before a comment"


def _advice_on_token(error: UnexpectedToken, before: str, text: str) -> str:
    kind = error.token.type
    if kind == "$END":
        before = text
    wants_operand = "NUMBER" in error.expected
    if "LPAR" in error.expected:
        return "finish the roll with dice or a number" if kind == "$END" else "put dice or a number here, like 2d6 or 1"
    if wants_operand or any(sign in before for sign in "<>=≤≥"):
        return "end a check with one whole number, like 2d6+1>=8"
    if kind in {"$END", "COMMENT", "WORDS", "COMPARISON"} and before.count("(") > before.count(")"):
        return "close the open parenthesis with )"
    if kind == "RPAR":
        return "remove this ) or open it with ("
    if kind in {"KEEP", "EXPLODE"}:
        return "put this straight after the dice, like 4d6kh3 or 3d6!"
    return "join the parts of a roll with +, - or x, write dice without spaces, like 2d6, and put # before a comment"
