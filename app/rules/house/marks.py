"""Published, house or edited: reading the marks in the shipped data, and putting them on edited data.

A record marks its values in one of three ways: `house = true` for all of them, `house_FIELD = true` for one, or a
`house` or `published` list of names.
"""

from collections.abc import Callable
from typing import Any, Literal, get_origin

from app.rules.house.nodes import Node, dotted

Mark = Literal["published", "house", "edited"]
Standing = Literal["shipped", "edited", "yours"]


def standing(entry: Node) -> Standing:
    return "yours" if entry.base is None else "edited" if entry.edited else "shipped"


def _holder(leaf: Node) -> tuple[Node, str] | None:
    """The nearest record that marks it, and the field that it does so in."""
    for node in leaf.line():
        step = leaf.path[len(node.path)] if node is not leaf else None
        for name in (f"house_{step}", "house", "published"):
            if name in node.shape.hidden:
                return node, name
    return None


def _names(holder: Node, leaf: Node) -> list[str]:
    """What a list may call it, from the widest name to the narrowest."""
    steps = leaf.path[len(holder.path) :]
    names = [dotted(steps[: n + 1]) for n in range(len(steps))]
    return [*names, leaf.shape.term.counts_as or str(steps[-1])]


def _lists(holder: Node, field: str) -> bool:
    return get_origin(holder.shape.hidden[field]) is tuple


def mark(leaf: Node) -> Mark | None:
    if leaf.edited:
        return "edited"
    if leaf.shape.term.wording or leaf.base is None:
        return None
    if any(each.shape.term.house for each in leaf.line()):
        return "house"
    if not (found := _holder(leaf)):
        return "published"
    holder, field = found
    if _lists(holder, field) and not leaf.value and leaf.value == leaf.shape.default:
        return None
    marks = holder.base.get(field)
    named = any(name in marks for name in _names(holder, leaf)) if _lists(holder, field) else bool(marks)
    return "published" if named == (field == "published") else "house"


def marked(node: Node, from_book: Callable[[Node], bool]) -> Any:
    """As a table pins it. An edited value is a house value there, unless the GM had it from the book."""
    if not node.edited:
        return node.base
    if node.shape.whole_value or node.value is None:
        return node.value
    values = {step: marked(each, from_book) for step, each in node.children.items()}
    if node.shape.kind != "record":
        return list(values.values()) if node.shape.kind == "list" else values
    base = node.base or {}
    kept = {name: base[name] for name in node.shape.hidden if name in base}
    if "id" in node.shape.hidden:
        kept["id"] = node.path[-1]
    for leaf in node.leaves() if node.shape.hidden else ():
        if leaf.edited and not leaf.shape.term.wording and (found := _holder(leaf)) and found[0] is node:
            kept[found[1]] = _remarked(*found, leaf, kept.get(found[1], ()), from_book(leaf))
    return kept | values


def _remarked(holder: Node, field: str, leaf: Node, marks: Any, published: bool) -> Any:
    if not _lists(holder, field):
        return not published
    names = _names(holder, leaf)
    if published == (field == "published"):
        return list(dict.fromkeys([*marks, *(names[-2:] if published else names[:1])]))
    # One figure from the book does not make a whole house table a published one.
    return [name for name in marks if name not in (names[-2:] if published else names)]
