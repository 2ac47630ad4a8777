"""What a rules type looks like as JSON, with the rulebook's words and limits for each of its fields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, MISSING, dataclass, field, fields, is_dataclass, replace
from functools import cached_property
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from app.rules.codec import plain

if TYPE_CHECKING:
    from app.rules.house.nodes import Node

Data = Mapping[str, Any]
"""Every rulebook's data, by its id."""
Options = Mapping[str, str]
"""Labels by value."""
Choices = Options | Sequence[str] | Callable[[Data], Options]
Rule = Callable[["Node"], Iterable[tuple["Node", str]]]
"""Gives what is wrong and where. It is asked only once everything in the node is sound by itself."""
Kind = Literal["whole", "number", "flag", "text", "list", "keyed", "record"]

REQUIRED = object()
_KINDS: dict[object, Kind] = {int: "whole", float: "number", bool: "flag", str: "text"}


@dataclass(frozen=True)
class Term:
    """The words for one field. In a list or table, the limits and choices are those of each value."""

    label: str
    least: float = 0
    most: float = 60
    """For text, its length."""
    unit: str = ""
    _: KW_ONLY
    hint: str = ""
    house: bool = False
    """No source gave it, though the data has no mark of its own for that."""
    counts_as: str = ""
    """Its name in a `published` list."""
    wording: bool = False
    """A name or description, which is neither a published nor a house value."""
    blank: str = ""
    """What leaving it empty means. Text with none must be filled in."""
    choices: Choices | None = None
    suggests: Choices | None = None
    rows: tuple[int, int] = (0, 40)
    row: str = "Row"
    parts: tuple[str, ...] = ()
    """The labels of a short list's places."""
    repeats: bool = False
    """A list of choices is in order, and may have one twice."""
    keys: Choices | None = None
    every: bool = False
    """Each of `keys` has a value. With no `keys`, they are the shipped ones."""
    keeps: bool = False
    """More may be added, but the shipped ones stay, since rules or scenarios name them."""
    ladder: bool = False
    """Each row runs from the one above `up_to` its own figure."""
    omits: tuple[str, ...] = ()
    """Fields of a record that mean nothing here."""
    only: tuple[str, ...] = ()
    """Another field of its record, then the values of that for which a form shows this one."""
    each: "Term | None" = None
    rule: Rule | None = None


Glossary = Mapping[type, Mapping[str, Term]]
"""By type and field, in the order of the form. A field that it leaves out is not edited."""


@dataclass(frozen=True, kw_only=True)
class Shape:
    kind: Kind
    term: Term
    optional: bool = False
    default: Any = REQUIRED
    validated: object = None
    """An annotated type that has a check of its own."""
    items: tuple["Shape", ...] = ()
    """The one shape of a list's or table's values."""
    members: Mapping[str, "Shape"] = field(default_factory=dict)
    hidden: Mapping[str, Any] = field(default_factory=dict)
    """A record's other fields, with their types."""

    @property
    def item(self) -> "Shape":
        return self.items[0]

    @cached_property
    def related(self) -> bool:
        """Whether it is sound may depend on other values."""
        own = self.term.rule or callable(self.term.choices) or callable(self.term.keys)
        return bool(own) or any(each.related for each in (*self.items, *self.members.values()))

    @property
    def simple(self) -> bool:
        return self.kind not in ("list", "keyed", "record")

    @property
    def whole_value(self) -> bool:
        """It is marked and compared as one thing."""
        return self.simple or (self.kind == "list" and self.item.simple)

    @property
    def named(self) -> bool:
        """A table whose keys are made from its rows' names."""
        return self.kind == "keyed" and self.open and "name" in self.item.members

    @property
    def open(self) -> bool:
        return self.term.keys is None and not self.term.every


def shape_of(annotation: Any, term: Term, glossary: Glossary) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is NotRequired:
        return shape_of(arguments[0], term, glossary)
    if origin is Annotated:
        return replace(shape_of(arguments[0], term, glossary), validated=annotation)
    if origin in (Union, UnionType):
        [some] = [each for each in arguments if each is not NoneType]
        return replace(shape_of(some, term, glossary), optional=True)
    if origin is Literal:
        return Shape(kind="text", term=replace(term, choices=term.choices or arguments))
    if origin in (tuple, dict):
        return _collection(origin is dict, arguments, term, glossary)
    if annotation in _KINDS:
        return Shape(kind=_KINDS[annotation], term=term)
    hints, defaults = get_type_hints(annotation, include_extras=True), _defaults(annotation)
    members = {
        name: replace(shape_of(hints[name], words, glossary), default=defaults.get(name, REQUIRED))
        for name, words in glossary[annotation].items()
        if name not in term.omits
    }
    hidden = {name: hint for name, hint in hints.items() if name not in members}
    return Shape(kind="record", term=term, members=members, hidden=hidden)


def _collection(keyed: bool, arguments: tuple[Any, ...], term: Term, glossary: Glossary) -> Shape:
    inner = term.each or replace(term, keys=None, every=False, keeps=False, ladder=False, rule=None, blank="")
    item = shape_of(arguments[1] if keyed else arguments[0], inner, glossary)
    if keyed and get_origin(arguments[0]) is Literal:
        term = replace(term, keys=term.keys or get_args(arguments[0]))
    if not keyed and arguments[-1] is not ...:
        term = replace(term, rows=(len(arguments), len(arguments)))
    return Shape(kind="keyed" if keyed else "list", term=term, items=(item,))


def _defaults(record: Any) -> dict[str, Any]:
    found = fields(record) if is_dataclass(record) else ()
    given = {each.name: each.default if each.default_factory is MISSING else each.default_factory() for each in found}
    return {name: plain(value) for name, value in given.items() if value is not MISSING}


def tidy(shape: Shape, value: Any) -> Any:
    """With defaults filled in and marks left out. What is malformed stays so, for the checks to find."""
    if shape.kind == "record" and isinstance(value, dict):
        known = {
            name: tidy(member, value.get(name, None if member.default is REQUIRED else member.default))
            for name, member in shape.members.items()
        }
        return known | {name: each for name, each in value.items() if name not in known and name not in shape.hidden}
    if shape.kind == "keyed" and isinstance(value, dict):
        return {key: tidy(shape.item, each) for key, each in value.items()}
    if shape.kind == "list" and isinstance(value, list):
        return [tidy(shape.item, each) for each in value]
    if shape.kind in ("whole", "number") and isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    return value.strip() if isinstance(value, str) else value


def empty(shape: Shape) -> Any:
    """What a new row of a form holds."""
    if shape.kind == "record":
        return {name: empty(each) if each.default is REQUIRED else each.default for name, each in shape.members.items()}
    return {"keyed": {}, "list": [], "flag": False, "text": ""}.get(shape.kind)


def humanised(key: str) -> str:
    return key[:1].upper() + key[1:].replace("_", " ")


def options_of(choices: Choices, data: Data) -> Options:
    if callable(choices):
        return choices(data)
    return choices if isinstance(choices, Mapping) else {each: humanised(each) for each in choices}


def of(path: str, *also: str) -> Callable[[Data], Options]:
    """The choices that another table or list holds, such as `traveller.armours`."""

    def choices(data: Data) -> Options:
        found: Any = data
        for step in path.split("."):
            found = found[step]
        if isinstance(found, list):
            found = {each["name"] if isinstance(each, dict) else each: None for each in found}
        named = {key: each.get("name") if isinstance(each, dict) else None for key, each in found.items()}
        return {key: key for key in also} | {key: name or humanised(key) for key, name in named.items()}

    return choices


NAME = Term("Name", wording=True)
