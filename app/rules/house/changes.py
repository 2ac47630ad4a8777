"""How one set of rules differs from another, in words."""

from collections.abc import Iterator, Mapping
from typing import Any, NotRequired

from typing_extensions import TypedDict

from app.rules.house.nodes import Node, in_words
from app.rules.house.rulebook import OPTIONS, Page, Rulebook, Shelf, as_data
from app.rules.house.shapes import Data, tidy


class Change(TypedDict):
    """With no `before` it is new, and with no `after` it has gone."""

    what: str
    library: bool
    before: NotRequired[str]
    after: NotRequired[str]
    note: NotRequired[str]


def said(change: Change) -> str:
    if "before" in change and "after" in change:
        return f"{change['what']}: {change['before']} → {change['after']}"
    if "after" in change:
        return f"{change['what']}: new, {change['after']}"
    return f"{change['what']}: removed"


def summary(shelf: Shelf, entry: Node) -> str:
    shown = [entry[name] for name in shelf.shows]
    return " · ".join(
        each.phrase if each.shape.kind in ("whole", "number") else each.words for each in shown if each.value
    )


def changes(book: Rulebook, before: object, after: object, names: Data) -> list[Change]:
    """Between two tables' rules data. `names` is for what they refer to in other rulebooks."""
    old, new = (dict(book.parts(as_data(rules))) for rules in (before, after))
    data = {**names, **{each.id: part for each, part in new.items()}}
    found: list[Change] = []
    for each, part in new.items():
        root = Node(each.shape, tidy(each.shape, part), old[each], (each.id,), "", data)
        for page in each.pages.values():
            found += on_page(page, root, [] if each is book else [each.name])
        for shelf in each.shelves:
            found += _on_shelf(shelf, root.at(shelf.at))
    return found


def on_page(page: Page, root: Node, trail: list[str]) -> Iterator[Change]:
    for path in page.fields.split():
        yield from _differences(root.at(path), [*trail, page.name], library=False)


def _on_shelf(shelf: Shelf, table: Node) -> Iterator[Change]:
    for key in table.value | table.base:
        entry = table.at_key(key)
        if entry.edited and shelf.holds(entry.value or entry.base):
            what = in_words(shelf.name, entry.label)
            if entry.value is None:
                yield Change(what=what, library=True, before=summary(shelf, entry.as_based()))
            elif entry.base is None:
                yield Change(what=what, library=True, after=summary(shelf, entry))
            else:
                for change in _differences(entry, [shelf.name], library=True):
                    yield change | {"note": shelf.at_table}


def _differences(node: Node, trail: list[str], *, library: bool) -> Iterator[Change]:
    if not node.edited:
        return
    trail = trail if node.label == trail[-1] else [*trail, node.label]
    change, shape = Change(what=in_words(*trail), library=library), node.shape
    absent = not shape.optional and (node.value is None or node.base is None)
    parts = [] if shape.whole_value or node.value is None or node.base is None else _parts(node)
    if found := [each for part in parts for each in _differences(part, trail, library=library)]:
        yield from found
        return
    if node.base is not None or not absent:
        change["before"] = node.as_based().words
    if node.value is not None or not absent:
        change["after"] = node.words
    yield change


def _parts(node: Node) -> list[Node]:
    """Its own, and those that have gone from it."""
    if node.shape.kind == "keyed":
        return [node.at_key(key) for key in node.value | node.base]
    parts = list(node.children.values())
    if node.shape.kind == "list":
        rows = node.as_based().children.values()
        gone = (row for row in rows if not any(row.base is each.base for each in parts))
        parts += [node.child(row.path[-1], row.shape, None, row.base, row.label) for row in gone]
    return parts


def options_in(book: Rulebook, rules: object, options: Mapping[str, Any]) -> dict[str, bool]:
    """How a table has its ruleset's options set."""
    return next(dict(part[OPTIONS]) for each, part in book.parts(as_data(rules)) if each.options is options)
