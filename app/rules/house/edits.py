"""A campaign's house rules and library: the shipped data, and what its GMs have put in place of parts of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from typing_extensions import TypedDict

from app.rules.codec import adapter
from app.rules.house.checking import Fault, Unplayable, require_sound
from app.rules.house.marks import marked
from app.rules.house.nodes import Node, dotted, key_for
from app.rules.house.rulebook import OPTIONS, SHELF_ROOM, Page, Rulebook, Shelf, as_data
from app.rules.house.shapes import empty, tidy
from app.rules.refusals import Refusal, Unknown
from app.rules.ruleset import Ruleset


class Edit(TypedDict):
    value: Any
    from_book: bool
    """The GM owns the book and typed its figures, so they are not house values."""


Edits = Mapping[str, Edit]
"""By the dotted path of a page's field or a shelf's entry, which begins with the rulebook's id."""


def _with(data: Mapping[str, Any], steps: Sequence[str], value: Any) -> dict[str, Any]:
    return {**data, steps[0]: _with(data[steps[0]], steps[1:], value) if steps[1:] else value}


@dataclass(frozen=True, eq=False)
class HouseRules:
    books: Mapping[str, Rulebook]
    edits: Edits = field(default_factory=dict)
    _built: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def data(self) -> dict[str, Any]:
        data = {key: book.tidied for key, book in self.books.items()}
        for path, edit in self.edits.items():
            data = _with(data, path.split("."), edit["value"])
        return data

    @cached_property
    def roots(self) -> dict[str, Node]:
        return {
            key: Node(book.shape, self.data[key], book.shipped, (key,), book.name, self.data)
            for key, book in self.books.items()
        }

    # Finding

    def book(self, key: str) -> Rulebook:
        if key not in self.books:
            raise Unknown(f"There is no such rulebook. There are: {', '.join(self.books)}.")
        return self.books[key]

    def book_of(self, ruleset: Ruleset[Any, Any]) -> Rulebook:
        return next(book for book in self.books.values() if ruleset.id in book.rulesets)

    def page(self, book: str, key: str) -> Page:
        pages = self.book(book).pages
        if key not in pages:
            raise Unknown(f"There is no such page. There are: {', '.join(pages)}.")
        return pages[key]

    def shelf(self, book: str, key: str) -> Shelf:
        shelves = {each.id: each for each in self.book(book).shelves}
        if key not in shelves:
            raise Unknown(f"There is no such shelf. There are: {', '.join(shelves) or 'none'}.")
        return shelves[key]

    def node(self, book: str, path: str) -> Node:
        return self.roots[book].at(path)

    def fields(self, book: str, page: Page) -> dict[str, Node]:
        """By their own names, which differ within a page."""
        return {path.rpartition(".")[2]: self.node(book, path) for path in page.fields.split()}

    def is_edited(self, book: str, page: Page) -> bool:
        return any(f"{book}.{path}" in self.edits for path in page.fields.split())

    def entries(self, book: str, shelf: Shelf) -> dict[str, Node]:
        return {str(key): each for key, each in self.node(book, shelf.at).children.items() if shelf.holds(each.value)}

    def entry(self, book: str, shelf: Shelf, key: str) -> Node:
        table = self.node(book, shelf.at)
        if key not in table.value:
            raise Unknown(f"The library has no such {shelf.noun}.")
        return table[key]

    def from_book(self, node: Node) -> bool:
        edits = (self.edits.get(dotted(each.path)) for each in node.line())
        return any(edit and edit["from_book"] for edit in edits)

    def start(self, book: str, shelf: Shelf, copy: str | None = None) -> dict[str, Any]:
        """What a new entry holds before anything is typed."""
        if copy is None:
            return dict(empty(self.node(book, shelf.at).shape.item) | shelf.new)
        original = self.entry(book, shelf, copy).value
        return {**original, **shelf.copied, "name": f"{original['name'][:50]} (copy)"}

    def draft(self, book: str, shelf: Shelf, key: str | None, value: Mapping[str, Any]) -> Node:
        """An entry as it would be, not yet checked. With no key, a new one."""
        table = self.node(book, shelf.at)
        # The palette lists several shelves together, so a key is on one of them only.
        taken = {*self.books[book].reserved}.union(
            *(self.node(book, each.at).value for each in self.books[book].shelves)
        )
        old = table.at_key(key_for(value.get("name"), taken)) if key is None else self.entry(book, shelf, key)
        return instead(old, dict(value))

    # Changing

    def with_page(self, book: str, page: Page, values: Mapping[str, Any], *, from_book: bool = False) -> Self:
        """Fields that are not given stay as they are."""
        fields = self.fields(book, page)
        if unknown := values.keys() - fields.keys():
            text = f"“{min(unknown)[:60]}” does not exist. There are: {', '.join(fields)}."
            raise Unplayable([Fault((book,), page.name, text)])
        return self._with([instead(fields[name], value) for name, value in values.items()], from_book)

    def with_entry(
        self, book: str, shelf: Shelf, key: str | None, value: Mapping[str, Any], *, from_book: bool = False
    ) -> tuple[Self, str]:
        table = self.node(book, shelf.at)
        new = self.draft(book, shelf, key, value)
        require_sound([new], alone=True)
        for other in table.children.values():
            if other.path != new.path and other.label.casefold() == new.value["name"].casefold():
                raise Unplayable([Fault(new["name"].path, "Name", f"The library has a {other.label} already.")])
        if key is None and len(table.value) >= SHELF_ROOM:
            raise Refusal(f"A shelf holds {SHELF_ROOM}. Delete one to make room.")
        return self._with([new], from_book), str(new.path[-1])

    def restored(self, nodes: Sequence[Node]) -> Self:
        """Those as shipped; or gone, if they are the GM's own."""
        paths = {dotted(node.path) for node in nodes}
        try:
            return self._as({path: edit for path, edit in self.edits.items() if path not in paths})
        except Unplayable as refusal:
            places = "; ".join(each.where for each in refusal.faults[:3])
            raise Unplayable(refusal.faults, f"Something else depends on that. First change {places}.") from None

    def without(self, entry: Node) -> Self:
        if entry.base is not None and not entry.edited:
            raise Refusal(f"{entry.label} is shipped, and scenarios may use it. It can be edited, but not deleted.")
        return self.restored([entry])

    def _with(self, nodes: Sequence[Node], from_book: bool) -> Self:
        require_sound(nodes, alone=True)
        edits = dict(self.edits)
        for node in nodes:
            if node.edited:
                edits[dotted(node.path)] = Edit(value=node.value, from_book=from_book)
            else:
                edits.pop(dotted(node.path), None)
        return self._as(edits)

    def _as(self, edits: Edits) -> Self:
        """With these in place of its own, each of which is sound by itself."""
        after = type(self)(self.books, edits)
        changed = {path.partition(".")[0] for path in {*edits, *self.edits} if edits.get(path) != self.edits.get(path)}
        affected = [key for key, book in self.books.items() if changed & {key, *book.refers_to}]
        require_sound([after.roots[key] for key in affected], alone=False)
        return after

    def with_all(self, edits: Edits) -> Self:
        """Edits from elsewhere, which must be as sound as any made here."""
        places = {dotted(node.path): node for node in self._editable(edits)}
        if unknown := edits.keys() - places.keys():
            raise Unknown(f"The rules have no {min(unknown)[:80]}.")
        nodes = {path: instead(places[path], edit["value"]) for path, edit in edits.items()}
        require_sound(list(nodes.values()), alone=True)
        after = self._as({path: edits[path] | {"value": nodes[path].value} for path in nodes})
        # Here, not before, the shelves have their new keys and sizes.
        require_sound(list(after.roots.values()), alone=True)
        return after

    def _editable(self, edits: Edits) -> Iterator[Node]:
        for key, book in self.books.items():
            for page in book.pages.values():
                yield from self.fields(key, page).values()
            for shelf in book.shelves:
                named = (path.rpartition(".") for path in edits)
                table = self.node(key, shelf.at)
                yield from (table.at_key(entry) for at, _, entry in named if at == dotted(table.path))

    # For a table

    def require_within_limits(self, ruleset: Ruleset[Any, Any], rules: object) -> None:
        """For rules that come whole from a file."""
        parts = self.book_of(ruleset).parts(as_data(rules))
        require_sound([instead(self.roots[book.id], data) for book, data in parts], alone=True)

    def options(self, ruleset: Ruleset[Any, Any]) -> dict[str, bool]:
        """Those that the campaign has set."""
        books = [book for book in self.books.values() if book.options is ruleset.options]
        flags = [each for book in books for each in self.roots[book.id][OPTIONS].children.values()]
        return {str(each.path[-1]): each.value for each in flags if each.edited}

    def rules(self, ruleset: Ruleset[Any, Any], options: Mapping[str, bool]) -> Any:
        def built(book: Rulebook) -> dict[str, Any]:
            data = dict(marked(self.roots[book.id], self.from_book))
            if book.options:
                data[OPTIONS] = options if book.options is ruleset.options else book.shipped[OPTIONS]
            return data | {name: built(other) for name, other in book.includes.items()}

        key = (ruleset.id, frozenset(options.items()))
        if key not in self._built:
            self._built[key] = adapter(ruleset.rules_type).validate_python(built(self.book_of(ruleset)))
        return self._built[key]


def instead(node: Node, value: Any) -> Node:
    """The same place with another value, which may be anything."""
    value = tidy(node.shape, value)
    name = value.get("name") if node.parent and node.parent.shape.named and isinstance(value, dict) else None
    return Node(node.shape, value, node.base, node.path, str(name or node.label)[:60], node.data, node.parent)
