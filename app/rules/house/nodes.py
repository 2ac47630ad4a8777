"""One place in the rules data: its value, its words, and what it is compared with."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

from app.rules.house.shapes import Data, Options, Shape, humanised, options_of

Step = str | int
Path = tuple[Step, ...]


def dotted(path: Path) -> str:
    return ".".join(map(str, path))


def in_words(*trail: str) -> str:
    return " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} ".join(trail)


def figure(value: float) -> str:
    return f"{value:,g}".replace("-", "−") if isinstance(value, float) else f"{value:,}".replace("-", "−")


def key_for(name: object, taken: Collection[str]) -> str:
    letters = unicodedata.normalize("NFKD", str(name)).casefold().encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z0-9]+", letters))[:40] or "entry"
    return next(key for key in (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 3))) if key not in taken)


@dataclass(eq=False)
class Node:
    shape: Shape
    value: Any
    base: Any
    """What it is compared with: mostly the shipped value, with its marks. None where there is none."""
    path: Path
    label: str
    data: Data
    parent: "Node | None" = None

    def __getitem__(self, step: Step) -> "Node":
        return self.children[step]

    def at(self, path: str) -> "Node":
        return reduce(Node.__getitem__, path.split("."), self)

    def child(self, step: Step, shape: Shape, value: Any, base: Any, label: str) -> "Node":
        return Node(shape, value, base, (*self.path, step), label, self.data, self)

    @cached_property
    def children(self) -> dict[Step, "Node"]:
        shape, value = self.shape, self.value
        if shape.kind == "record" and isinstance(value, dict):
            base = self.base or {}
            return {
                name: self.child(name, member, value[name], base.get(name), member.term.label)
                for name, member in shape.members.items()
            }
        if shape.kind == "keyed" and isinstance(value, dict):
            return {key: self.at_key(key) for key in value}
        if shape.kind == "list" and isinstance(value, list):
            rows = enumerate(zip(value, self._base_rows(), strict=True))
            return {n: self.child(n, shape.item, row, base, self._row_label(n, row)) for n, (row, base) in rows}
        return {}

    @property
    def fields(self) -> dict[str, "Node"]:
        return {str(name): each for name, each in self.children.items()}

    def at_key(self, key: str) -> "Node":
        value, base = self.value.get(key), (self.base or {}).get(key)
        row = value or base
        name = row.get("name") if self.shape.named and isinstance(row, dict) else None
        label = self.keys.get(key) or name or (humanised(key.strip()) if not self.shape.named else "")
        return self.child(key, self.shape.item, value, base, str(label or self.shape.term.row)[:60])

    def _row_label(self, place: int, row: Any) -> str:
        term = self.shape.term
        name = row.get("name") if isinstance(row, dict) else None
        return term.parts[place] if place < len(term.parts) else str(name or f"{term.row} {place + 1}")[:60]

    def _base_rows(self) -> list[Any]:
        """A row that has only moved is compared with itself, and any other with the one that stood in its place."""
        old, item = dict(enumerate(self.base or ())), self.shape.item
        found: dict[int, Any] = {}
        for n, row in enumerate(self.value if not item.simple else ()):
            same = (key for key in (n, *old) if key in old and not self.child(n, item, row, old[key], "").edited)
            if (key := next(same, None)) is not None:
                found[n] = old.pop(key)
        return [found.get(n, old.get(n)) for n in range(len(self.value))]

    @cached_property
    def keys(self) -> Options:
        """Those that a table may have, unless it is open to any."""
        term = self.shape.term
        if term.keys is not None:
            return options_of(term.keys, self.data)
        return {key: humanised(key) for key in self.base or ()} if term.every else {}

    @cached_property
    def choices(self) -> Options | None:
        return None if self.shape.term.choices is None else options_of(self.shape.term.choices, self.data)

    @cached_property
    def edited(self) -> bool:
        value, base = self.value, self.base
        if self.shape.whole_value or not (isinstance(value, dict | list) and type(value) is type(base)):
            return bool(value != base)
        if self.shape.kind == "list":
            rows = [each.base for each in self.children.values()]
            return rows != base or any(each.edited for each in self.children.values())
        order = list if self.shape.named else set
        moved = self.shape.kind == "keyed" and order(value) != order(base)
        return moved or any(each.edited for each in self.children.values())

    def leaves(self) -> Iterator["Node"]:
        if self.shape.whole_value:
            yield self
        else:
            for each in self.children.values():
                yield from each.leaves()

    def line(self) -> Iterator["Node"]:
        """Itself, then each that it is in."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    @property
    def trail(self) -> list[str]:
        return [each.label for each in self.line() if each.label][::-1]

    def as_based(self) -> "Node":
        return Node(self.shape, self.base, self.base, self.path, self.label, self.data, self.parent)

    @property
    def words(self) -> str:
        """Its value as a GM would say it."""
        shape, value = self.shape, self.value
        if value is None or value in ("", [], {}):
            return shape.term.blank or "none"
        if shape.kind == "flag":
            return "yes" if value else "no"
        if shape.simple:
            said = (self.choices or {}).get(value, value) if isinstance(value, str) else figure(value)
            return f"{said}{' ' * (shape.term.unit not in ('', '%', 'd6'))}{shape.term.unit}"
        shown = [each for each in self.children.values() if shape.kind != "record" or each.value != each.shape.default]
        if shape.kind == "list" and not shape.term.parts:
            return (", " if shape.item.simple else "; ").join(each.words for each in shown)
        return ", ".join(each.label if each.shape.kind == "record" else each.phrase for each in shown) or "none"

    @property
    def phrase(self) -> str:
        return self.label if self.value is True else f"{self.label} {self.words}"
