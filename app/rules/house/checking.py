"""Whether edited data can be played with, and if not, a sentence at each place."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pydantic import ValidationError

from app.rules.codec import adapter
from app.rules.house.nodes import Node, Path, figure, in_words
from app.rules.house.shapes import Rule
from app.rules.refusals import Malformed

Found = Iterator[tuple[Node, str]]
LONGEST_KEY = 60
LISTED = 20
NOT_SAVED = "Nothing was saved. "


@dataclass(frozen=True)
class Fault:
    path: Path
    where: str
    text: str


class Unplayable(Malformed):
    def __init__(self, faults: Sequence[Fault], gist: str = "") -> None:
        super().__init__(gist or NOT_SAVED + " ".join(f"{each.where}: {each.text}" for each in faults[:3]))
        self.faults = faults


def require_sound(nodes: Sequence[Node], *, alone: bool) -> None:
    """`alone` leaves out whatever reads other values, which may not be sound yet. It must be passed first."""
    found = [fault for node in nodes for fault in _faults(node, alone)]
    if found:
        raise Unplayable([Fault(node.path, in_words(*node.trail), text) for node, text in found[:100]])


def _faults(node: Node, alone: bool) -> list[tuple[Node, str]]:
    shape = node.shape
    if node.value is None:
        return [] if shape.optional else [(node, "Choose one." if shape.term.choices else "Fill this in.")]
    found = [(node, text)] if (text := _CHECKS[shape.kind](node, alone)) else []
    if found and not (isinstance(node.value, dict | list) and len(node.value) <= 2 * shape.term.rows[1]):
        return found
    found += _keys(node, alone) if shape.kind == "keyed" and isinstance(node.value, dict) else ()
    found += [fault for each in node.children.values() if alone or each.shape.related for fault in _faults(each, alone)]
    if not found and shape.term.ladder:
        found += _ladder(node)
    if not (found or alone) and shape.term.rule:
        found += shape.term.rule(node)
    return found


def _figure(node: Node, _: bool) -> str:
    term, value, whole = node.shape.term, node.value, node.shape.kind == "whole"
    limits = f"from {figure(term.least)} to {figure(term.most)}"
    if type(value) not in ((int,) if whole else (int, float)):
        return f"Give a {'whole ' * whole}number {limits}."
    if not term.least <= value <= term.most:
        return f"It must be {limits}."
    return "Give at most three decimal places." if round(value, 3) != value else ""


def _flag(node: Node, _: bool) -> str:
    return "" if isinstance(node.value, bool) else "It is either true or false."


def _unprintable(text: str, allowed: str = "") -> bool:
    return any(unicodedata.category(each) in ("Cc", "Cs") and each not in allowed for each in text)


def _text(node: Node, alone: bool) -> str:
    shape, term, value = node.shape, node.shape.term, node.value
    if not isinstance(value, str):
        return "Give this as text."
    if not value:
        return "" if term.blank and not shape.optional else "Choose one." if term.choices else "Fill this in."
    if len(value) > (longest := LONGEST_KEY if term.choices else term.most):
        return f"It can be {figure(longest)} characters long."
    if _unprintable(value, "\n\t" if longest > LONGEST_KEY else ""):
        return "It cannot hold line breaks or other control characters."
    if term.choices is not None and not (alone and callable(term.choices)) and value not in (node.choices or ()):
        return _no_such(value, list(node.choices or ()))
    if shape.validated:
        try:
            adapter(shape.validated).validate_python(value)
        except ValidationError as error:
            said = error.errors()[0]["msg"].removeprefix("Value error, ").rstrip(".")
            return f"{said[:1].upper()}{said[1:]}."
    return ""


def _no_such(value: str, choices: list[str]) -> str:
    return f"“{value[:LONGEST_KEY]}” does not exist. There are: {', '.join(choices[:LISTED]) or 'none'}."


def _size(node: Node) -> str:
    least, most = node.shape.term.rows
    if least <= len(node.value) <= most:
        return ""
    if least == most:
        return f"It must have {least}."
    return f"It can have at most {most}." if len(node.value) > most else f"It needs at least {least}."


def _list(node: Node, _: bool) -> str:
    shape = node.shape
    if not isinstance(node.value, list):
        return "Give this as a list."
    names = [each.get("name") if isinstance(each, dict) else each for each in node.value if not shape.term.repeats]
    return _size(node) or (_twice(names) if shape.item.kind in ("text", "record") else "")


def _twice(names: Sequence[object]) -> str:
    seen = set()
    for name in (each.strip() for each in names if isinstance(each, str) and each.strip()):
        if name.casefold() in seen:
            return f"“{name[:LONGEST_KEY]}” is there twice."
        seen.add(name.casefold())
    return ""


def _keyed(node: Node, _: bool) -> str:
    if not isinstance(node.value, dict):
        return "Give this as an object."
    return (_size(node) or _twice(list(node.value))) if node.shape.open else ""


def _keys(node: Node, alone: bool) -> Found:
    shape, term = node.shape, node.shape.term
    if shape.open:
        for key in node.value:
            if shape.named and not re.fullmatch(r"[a-z0-9-]{1,50}", key):
                yield node[key], "Its key is made of small letters, digits and hyphens."
            elif not key.strip():
                yield node[key], "Give it a name."
            elif len(key) > LONGEST_KEY or _unprintable(key) or (key != key.strip() and key.strip() not in node.value):
                yield node[key], f"A name is one line of at most {LONGEST_KEY} characters, with no space at its ends."
        for key in (node.base or ()) if term.keeps else ():
            if key not in node.value:
                yield node, f"{node.at_key(key).label} must stay, since the rules or a shipped scenario name it."
    elif not (alone and callable(term.keys)):
        yield from ((node, _no_such(key, list(node.keys))) for key in node.value if key not in node.keys)
        yield from ((node.at_key(key), "Fill this in.") for key in node.keys if term.every and key not in node.value)
        if len(node.value) < term.rows[0]:
            yield node, "Fill in at least one of these."


def _record(node: Node, _: bool) -> str:
    if not isinstance(node.value, dict):
        return "Give this as an object."
    unknown = [name for name in node.value if name not in node.shape.members]
    return _no_such(unknown[0], list(node.shape.members)) if unknown else ""


_CHECKS = {
    "whole": _figure,
    "number": _figure,
    "flag": _flag,
    "text": _text,
    "list": _list,
    "keyed": _keyed,
    "record": _record,
}


def _ladder(table: Node) -> Found:
    ends = [row["up_to"] for row in table.children.values()]
    for above, end in pairwise(ends):
        if above.value is None:
            yield above, "This overlaps the rows below it. Only the last row has no end."
        elif end.value is not None and end.value <= above.value:
            yield end, f"This overlaps the row above, which runs to {above.words}."
    if ends[-1].shape.optional and ends[-1].value is not None:
        yield ends[-1], f"This leaves a gap: no row covers more than {ends[-1].words}. Leave the last row's end empty."


def rising(text: str, *fields: str, equal: bool = False) -> Rule:
    """Each value of a list or table, or each of those fields of a record, is more than the one before."""

    def rule(node: Node) -> Found:
        for before, after in pairwise([node[name] for name in fields] or node.children.values()):
            if after.value < before.value or (after.value == before.value and not equal):
                yield after, text

    return rule
