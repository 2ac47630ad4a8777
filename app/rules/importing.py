"""What the roster's `Ruleset` adds in order to take in sheets from elsewhere, and to write them out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from typing_extensions import TypedDict


@dataclass(frozen=True)
class Source:
    name: str
    """The file's, or empty for what was pasted."""
    text: str


class Remark(TypedDict):
    where: str
    """The file, and the line if it has lines."""
    detail: str


class Report(TypedDict):
    """Each game adds its sheets."""

    errors: list[Remark]
    notes: list[Remark]


@dataclass(frozen=True)
class Reading:
    report: Report
    command: dict[str, Any]
    """For the roster's table. It is sent only if there are no errors."""


@runtime_checkable
class Importer(Protocol):
    """Its templates folder has an `import_preview.html` for the report."""

    report_type: type[Any]
    answers: Mapping[str, str]
    """The form's fields besides the files, and what each means."""

    def read(
        self, rules: Any, view: Mapping[str, Any], sources: Sequence[Source], answers: Mapping[str, str]
    ) -> Reading:
        """Changes nothing."""

    def rows(self, view: Mapping[str, Any], seats: Mapping[str, str]) -> Iterable[Sequence[object]]:
        """The roster as a spreadsheet, headings first. `seats` are names by id."""
