"""Forms made from the rules' own types: how each value is laid out, and reading back what was typed.

An input is named by its field and then its place, such as `hits.3.up_to`. What cannot be read as a number stays as
text, so that the checks can point at it and the form can show it again.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from starlette.datastructures import FormData

from app.rules.house.marks import Mark, mark
from app.rules.house.nodes import Node, dotted, key_for
from app.rules.house.shapes import Shape, empty, tidy

Layout = Literal["input", "parts", "figures", "lines", "ticks", "record", "set", "pairs", "picks", "grid", "cards"]
MOST_COLUMNS = 7
MOST_ROWS = 300
UNNAMED = "+"
"""Begins the key of a row that has not been saved yet."""

_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}([ ,][0-9]{3})+")
_FIGURE = re.compile(r"[+-]?([0-9]{1,12}([.,][0-9]{0,12})?|[.,][0-9]{1,12})")


def layout(shape: Shape) -> Layout:
    if shape.simple or shape.kind == "record":
        return "input" if shape.simple else "record"
    item = shape.item
    if shape.kind == "list" and item.simple:
        if item.kind != "text":
            return "parts" if shape.term.parts else "figures"
        return "lines" if item.term.choices is None else "picks" if shape.term.repeats else "ticks"
    if shape.kind == "keyed" and item.simple:
        return "pairs" if shape.open else "set"
    narrow = all(layout(each) in ("input", "parts", "figures") for each in item.members.values())
    return "grid" if narrow and 0 < len(item.members) <= MOST_COLUMNS else "cards"


def rows(node: Node) -> list[Node]:
    """As the form lists them, which includes the places that are empty."""
    shape = node.shape
    if shape.kind == "keyed" and not shape.open:
        return [node.at_key(key) for key in {**node.keys, **node.value}]
    if layout(shape) == "parts":
        places = enumerate(shape.term.parts)
        return [node.children.get(n) or node.child(n, shape.item, None, None, label) for n, label in places]
    return list(node.children.values())


def filled(record: Node) -> Node:
    """An optional record that is left out still has its inputs, ready for when it is ticked."""
    if record.value is not None:
        return record
    return Node(record.shape, empty(record.shape), record.base, record.path, record.label, record.data, record.parent)


def usual_mark(node: Node) -> Mark | None:
    """That of most of its values, which is shown once for them all."""
    if node.shape.whole_value:
        return mark(node)
    if node.base is None:
        return "edited" if node.value is not None else None
    counts = Counter(found for leaf in node.leaves() if (found := mark(leaf)) not in (None, "edited"))
    return counts.most_common(1)[0][0] if counts else None


def starts_at(table: Node, place: int) -> str:
    """Where a row of a ladder begins."""
    above = table[place - 1]["up_to"] if place else None
    if above is None or not isinstance(above.value, int | float):
        return "" if above else "lowest"
    return (f"{above.value + 1}" if above.shape.kind == "whole" else f"over {above.value:g}").replace("-", "−")


def _figure(text: str) -> float | str | None:
    typed = re.sub(r"[−–]", "-", text.strip())
    if _THOUSANDS.fullmatch(typed):
        typed = re.sub(r"[ ,]", "", typed)
    return float(typed.replace(",", ".")) if _FIGURE.fullmatch(typed) else text.strip() or None


@dataclass(frozen=True)
class Posted:
    """`do` is `save`, or one of the form's own buttons, which says `at` what."""

    form: FormData

    @property
    def do(self) -> str:
        return self._text("do") or "save"

    def _text(self, name: str) -> str:
        value = self.form.get(name, "")
        return value.replace("\r\n", "\n") if isinstance(value, str) else ""

    def values(self, fields: Mapping[str, Node]) -> dict[str, Any]:
        return {name: tidy(node.shape, self._read(node.shape, name)) for name, node in fields.items()}

    def restore(self, draft: Mapping[str, Node], values: dict[str, Any]) -> None:
        """Put back the shipped value of the place that the button was beside."""
        for name, field in draft.items() if self.do == "restore" else ():
            for node in _places(field):
                if dotted(node.path) == self._text("at"):
                    *steps, last = (name, *node.path[len(field.path) :])
                    holder: Any = values
                    for step in steps:
                        holder = holder[step]
                    holder[last] = tidy(node.shape, node.base)

    def _read(self, shape: Shape, name: str) -> Any:
        text, how = self._text(name), layout(shape)
        if shape.kind == "flag":
            return bool(text)
        if shape.kind == "text":
            return text or (None if shape.optional else "")
        if how == "input":
            return _figure(text)
        if how == "record":
            members = {field: self._read(each, f"{name}.{field}") for field, each in shape.members.items()}
            return members if text or not shape.optional else None
        if how == "figures":
            return [_figure(each) for each in re.split(r"[\s,;]+", text) if each]
        if how == "lines":
            return [line for line in text.splitlines() if line.strip()]
        if how == "ticks":
            ticked = [each for each in self.form.getlist(name) if isinstance(each, str)]
            return [*dict.fromkeys([*(each for each in self.form.getlist(f"{name}.was") if each in ticked), *ticked])]
        found = self._rows(shape, name)
        if shape.kind == "keyed":
            return self._keyed(shape, found)
        values = [value for _, value in found]
        while how == "parts" and len(values) > shape.term.rows[0] and values[-1] is None:
            values.pop()
        return values

    def _rows(self, shape: Shape, name: str) -> list[tuple[str, Any]]:
        keys = self.form.getlist(f"{name}.key")[:MOST_ROWS]
        found = [(str(key), self._read(shape.item, f"{name}.{n}")) for n, key in enumerate(keys)]
        table, _, place = self._text("at").rpartition(".")
        if self.do == "add" and self._text("at") == name:
            # The last row of a ladder has no end, so a new one goes above it.
            above = shape.term.ladder and found and found[-1][1]["up_to"] is None
            found.insert(len(found) - bool(above), (UNNAMED * shape.named, empty(shape.item)))
        elif table == name and place in map(str, range(len(found))) and self.do in ("remove", "up"):
            row = found.pop(int(place))
            if self.do == "up":
                found.insert(max(0, int(place) - 1), row)
        return found

    def _keyed(self, shape: Shape, found: list[tuple[str, Any]]) -> dict[str, Any]:
        saving, table = self.do == "save", dict[str, Any]()
        for typed, value in found:
            key = typed.strip()
            if shape.named and key.startswith(UNNAMED) and saving:
                key = key_for(value["name"], [*table, *(each for each, _ in found)])
            unfilled = value in (None, "")
            if unfilled and (saving and not key if shape.open else not shape.term.every):
                continue
            # A name that is typed twice is kept twice, for the checks to refuse.
            while key in table:
                key += " "
            table[key] = value
        return table


def _places(node: Node) -> Iterator[Node]:
    if node.shape.whole_value:
        yield node
    elif node.value is not None:
        for each in node.children.values() if node.shape.kind == "record" else rows(node):
            yield from _places(each)
