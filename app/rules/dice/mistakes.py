"""A mistake in dice notation, and how a player is pointed to it."""

from app.rules.refusals import Malformed

_QUOTED_CHARACTERS = 20


class Mistake(Exception):
    """Holds an index into the typed text, and advice worded to end a sentence."""

    def __init__(self, index: int, advice: str) -> None:
        super().__init__(index, advice)
        self.index = index
        self.advice = advice

    def refusal(self, text: str) -> Malformed:
        rest = text[self.index :].rstrip() or text[self.index :]
        quoted = "".join(_visible(character) for character in rest[:_QUOTED_CHARACTERS])
        if len(rest) > _QUOTED_CHARACTERS:
            quoted += "…"
        return Malformed(f"At character {self.index + 1}, “{quoted}”: {self.advice}.")


def _visible(character: str) -> str:
    if character.isspace():
        return " "
    return character if character.isprintable() else f"<U+{ord(character):04X}>"
