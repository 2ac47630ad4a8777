"""What a game gives the editor: its rules data in the rulebook's words, set out on pages and shelves."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from app.rules.codec import adapter
from app.rules.game import Game, Play
from app.rules.house.shapes import Glossary, Rule, Shape, Term, shape_of, tidy
from app.rules.ruleset import Option

OPTIONS = "options"
SHELF_ROOM = 200


@dataclass(frozen=True)
class Page:
    """Rules that are edited together."""

    id: str
    name: str
    fields: str
    """Dotted paths, with spaces between them."""
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Shelf:
    """One kind of thing in the library."""

    id: str
    name: str
    noun: str
    at: str
    """The dotted path of its table."""
    new: Mapping[str, Any]
    """What a new one starts with, besides its type's defaults."""
    shows: tuple[str, ...]
    """The fields that sum one up in a list."""
    holds: Callable[[Mapping[str, Any]], bool] = lambda _: True
    copied: Mapping[str, Any] = field(default_factory=dict)
    """What a copy has in place of the original's."""
    propose: Callable[[Mapping[str, Any], Mapping[str, Any]], dict[str, Any]] | None = None
    """From the book's data and an entry with a `description`, the fields that the description implies."""
    at_table: str = "Those already on the table keep their figures."


def shelved(label: str) -> Term:
    return Term(label, keeps=True, rows=(0, SHELF_ROOM))


def options_words(options: Mapping[str, Option]) -> dict[str, Term]:
    return {key: Term(option.name, hint=option.text, wording=True) for key, option in options.items()}


def basic(options: Mapping[str, Option]) -> dict[str, bool]:
    return {key: "basic" in option.presets for key, option in options.items()}


def in_table(table: str, fields: Iterable[str]) -> str:
    return " ".join(f"{table}.{name}" for name in fields)


def as_data(rules: object) -> dict[str, Any]:
    data: dict[str, Any] = adapter(type(rules)).dump_python(rules, mode="json")
    return data


@dataclass(frozen=True, kw_only=True, eq=False)
class Rulebook:
    id: str
    name: str
    rulesets: tuple[str, ...] = ()
    """Those whose rules data this is."""
    rules: object
    """As shipped, with the basic preset."""
    includes: Mapping[str, "Rulebook"] = field(default_factory=dict)
    """The fields that hold another rulebook's data."""
    refers_to: tuple[str, ...] = ()
    """Other rulebooks whose entries it names."""
    glossary: Glossary
    rule: Rule | None = None
    options: Mapping[str, Option] = field(default_factory=dict)
    settled: tuple[str, ...] = ()
    """Options that shape a table as it is set up, and so cannot be changed at one."""
    tables: tuple[Page, ...]
    shelves: tuple[Shelf, ...] = ()
    reserved: tuple[str, ...] = ()
    """Keys that the GM's palette uses for something else."""
    needs: Callable[[Game[Any, Any], Any], Iterable[str]] = lambda _, __: ()
    """A sentence for each thing on a table that could not be played with those rules."""
    refresh: Callable[[Play[Any, Any]], None] = lambda _: None
    """Once a table has new rules: bring up to date whatever it stores that was worked out from the old ones."""

    @cached_property
    def shape(self) -> Shape:
        return shape_of(type(self.rules), Term(self.name, rule=self.rule), self.glossary)

    @cached_property
    def shipped(self) -> dict[str, Any]:
        return as_data(self.rules)

    @cached_property
    def tidied(self) -> dict[str, Any]:
        return dict(tidy(self.shape, self.shipped))

    @cached_property
    def pages(self) -> dict[str, Page]:
        text = "Where the article and the book differ. One that you change here comes before the preset at new tables."
        options = Page(OPTIONS, "Options", " ".join(f"{OPTIONS}.{key}" for key in self.options), text)
        return {page.id: page for page in (options, *self.tables) if page.fields}

    def parts(self, data: dict[str, Any]) -> Iterator[tuple["Rulebook", dict[str, Any]]]:
        """It and the rulebooks that it includes, each with its share of a table's rules data."""
        yield self, data
        for name, other in self.includes.items():
            yield from other.parts(data[name])
