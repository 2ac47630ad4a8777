"""From what a browser posts to a command."""

import re
from collections.abc import Callable
from typing import Any

from starlette.datastructures import ImmutableMultiDict

from app.api.problems import read_json
from app.rules.refusals import Malformed

_SLASH = re.compile(r"/([A-Za-z]*)(.*)", re.DOTALL)
_WHOLE = re.compile(r"[+-]?([0-9]{1,15}|[0-9]{1,3}([ ,][0-9]{3}){1,4})")


def _whole(text: str) -> int:
    if not (found := _WHOLE.fullmatch(text.strip().replace("−", "-"))):
        raise Malformed(f"“{text[:40]}” is not a whole number.")
    return int(re.sub(r"[ ,]", "", found[0]))


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _levels(text: str) -> dict[str, int]:
    """`Recon 1`, `Recon-1`, `Recon: 1` or, for level 0, `Recon`; on lines, or between commas or semicolons."""
    levels: dict[str, int] = {}
    for each in _lines(re.sub(r"[,;](?![^()\n]{0,40}\))", "\n", text)):
        name = each.rstrip("0123456789")
        level, name = each[len(name) :], name.rstrip(" \t:=/-–—")
        if not name or name.casefold() in map(str.casefold, levels):
            raise Malformed(f"Give each skill once, with its level, like Recon 1. “{each[:40]}” is not that.")
        if len(level) > 1:
            raise Malformed(f"A level is from 0 to 9, so “{each[:40]}” cannot be right.")
        levels[name] = int(level or 0)
    return levels


_TYPED: dict[str, Callable[[str], object]] = {
    "text": str,
    "whole": _whole,
    "maybe": _whole,
    "lines": _lines,
    "levels": _levels,
}


def command_from(form: ImmutableMultiDict[str, Any]) -> dict[str, Any]:
    """`command` is an offered one, and other inputs are named HOW.FIELD or HOW.FIELD.KEY.

    `set` replaces a field with JSON, `list` values make up a list, and the rest read what someone has typed.
    `maybe` is a whole number that may be left blank.
    """
    command = read_json(str(form.get("command", "")))
    if not isinstance(command, dict):
        raise Malformed("That is not a command.")
    for name in form:
        how, _, target = name.partition(".")
        value: object
        if how == "maybe" and not str(form[name]).strip():
            continue
        if how in _TYPED:
            value = _TYPED[how](str(form[name]).replace("\r\n", "\n"))
        elif how in ("list", "set"):
            values = [read_json(str(each)) for each in form.getlist(name) if each]
            if how == "set" and not values:
                continue
            value = values if how == "list" else values[-1]
        else:
            continue
        field, _, key = target.partition(".")
        so_far = command.get(field)
        command[field] = (so_far if isinstance(so_far, dict) else {}) | {key: value} if key else value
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
