"""From what a browser posts to a command."""

import re
from typing import Any

from starlette.datastructures import ImmutableMultiDict

from app.api.problems import read_json
from app.rules.refusals import Malformed

_SLASH = re.compile(r"/([A-Za-z]*)(.*)", re.DOTALL)


def command_from(form: ImmutableMultiDict[str, Any]) -> dict[str, Any]:
    """`command` is an offered one. `set.FIELD` replaces a field of it, and `list.FIELD` values make up a list."""
    command = read_json(str(form.get("command", "")))
    if not isinstance(command, dict):
        raise Malformed("That is not a command.")
    for name in form:
        how, _, target = name.partition(".")
        values = [read_json(str(value)) for value in form.getlist(name) if value] if target else []
        if how == "list":
            command[target] = values
        elif how == "set" and values:
            command[target] = values[-1]
    if faces := str(form.get("faces", "")).replace(",", " ").replace(";", " ").split():
        if not all(re.fullmatch(r"[0-9]{1,4}", face) for face in faces):
            raise Malformed("Give real dice as numbers with spaces between them, like 4 5.")
        command["faces"] = [int(face) for face in faces]
    return command


def chat_command(line: str, to: str) -> dict[str, Any]:
    """A mistyped slash command is refused rather than said aloud: it may have been meant as a whisper."""
    line = line.strip()
    slash = _SLASH.fullmatch(line)
    if slash is None:
        return {"type": "say", "text": line, "to": to}
    word, rest = slash[1].lower(), slash[2].strip()
    if word in ("roll", "r"):
        return {"type": "roll", "expression": rest, "to": to}
    if word in ("gm", "side"):
        return chat_command(rest, word)
    raise Malformed(f"There is no /{word[:20]}. Try /roll 2d6+1, /side or /gm, or choose a person in the list.")
