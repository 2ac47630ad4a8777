"""Tells a comment in plain words from more of the roll, written in a way that the grammar does not know.

A needless refusal costs the player one #; a wrong guess rolls the wrong dice. So any doubt refuses.
"""

import re

from app.rules.dice.mistakes import Mistake

_DOUBTFUL = re.compile(
    r"""
    # A first word that would go on with the roll. A hyphen makes it another word, as in x-ray.
    ^(?: x | dd? | k | [kd][hl] | dm | adv | dis | keep | drop | reroll | explod(?:es?|ing)
       | half | halved | doubled? | twice ) \b (?!-\w)
    # Anywhere, a word that changes a roll.
    | \b(?: plus | minus | times | divided | highest | lowest | (?:dis)?advantage | boon | bane
          | one | two | three | four | five | six | less | best | worst )\b
    # Anywhere, a sign of arithmetic. A dash inside a word is a hyphen.
    | [+*×÷<>=≤≥] | \bd% | (?<!\w)[-−–] | [-−–](?!\w)
    """,
    re.IGNORECASE | re.VERBOSE,
)


def read_plain_comment(words: str, index: int) -> str:
    """The comment made by `words`, which start at `index` of the typed text."""
    unmarked = words.partition("#")[0]
    if _DOUBTFUL.search(unmarked) or any(_is_digit_or_fraction(character) for character in unmarked):
        raise Mistake(
            index, "if this is part of the roll, write it like 2d6+1, 2d6x10 or 4d6kh3; if a comment, put # before it"
        )
    return words.strip()


def _is_digit_or_fraction(character: str) -> bool:
    # Many ordinary Chinese and Japanese words hold a letter that is also a numeral.
    return character.isnumeric() and not character.isalpha()
