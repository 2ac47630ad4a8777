"""From rows to the command that adds them, with all that a preview shows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import Any, NotRequired

from typing_extensions import TypedDict

from app.rules.geometry.plane import Point
from app.rules.hand.adding import problems
from app.rules.hand.commands import AddUnits
from app.rules.hand.dials import LONGEST_NAME
from app.rules.hand.protocol import LAST_TURN, Recruit
from app.rules.importing import Remark, Report
from app.rules.orders import cells
from app.rules.orders.cells import BLANK, folded, quoted
from app.rules.orders.columns import DIAL, HEADINGS_WITHIN, Choice, Row, Vocabulary
from app.rules.refusals import Malformed, Refusal

MOST_UNITS = 10_000
MOST_WORDS = 100
NOUNS = {"kind": "type", "side": "side", "owner": "player"}
ANYONE = "anyone"


class Column(TypedDict):
    number: int
    """From 1. The answer `column.NUMBER` sets its field."""
    heading: str
    field: str
    """Empty if it is left out."""
    examples: list[str]


class Word(TypedDict):
    """A type, side or player that the table does not know by that name. Its `answer` says what it means."""

    answer: str
    field: str
    word: str
    rows: int
    means: str


class Line(TypedDict):
    row: int
    unit: dict[str, Any]
    """As for `add_units`."""
    error: NotRequired[str]


class OrderReport(Report):
    sheets: list[str]
    sheet: str
    heading_row: int
    first_rows: list[int]
    """Those that could be the row of headings."""
    headings: str
    """Sent back as an answer, it voids those about columns should the headings have changed."""
    columns: list[Column]
    fields: list[Choice]
    words: list[Word]
    meanings: dict[str, dict[str, str]]
    """What a word of each field can mean: labels by value."""
    lines: list[Line]
    units: int


class Order:
    """One sheet, as read at one table."""

    def __init__(self, words: Vocabulary, sheets: Mapping[str, Sequence[Row]], answers: Mapping[str, str]) -> None:
        self._words, self._answers = words, answers
        self._unknown: Counter[tuple[str, str]] = Counter()
        self._spelt: dict[str, str] = {}
        self._meanings = words.labels | {"owner": {ANYONE: "Anyone on its side", **words.seats}}
        name = answers.get("sheet") or max(sheets, key=lambda each: self._merit(sheets[each]))
        if name not in sheets:
            raise Malformed(f"There is no sheet called {quoted(name)}. There are: {', '.join(sheets)}.")
        rows, given = sheets[name], answers.get("heading_row")
        top = cells.whole("The row of headings", given, 0, rows[-1][0]) if given else words.heading_row(rows)
        self._headings = next((each for number, each in rows if number == top), ())
        below = [row for row in rows if row[0] > top]
        self.report = OrderReport(
            errors=[],
            notes=[],
            sheets=list(sheets),
            sheet=name,
            heading_row=top,
            first_rows=[number for number, _ in rows[:HEADINGS_WITHIN]],
            headings="",
            columns=[],
            fields=words.fields,
            words=[],
            meanings=self._meanings,
            lines=[],
            units=0,
        )
        self._fields = self._match(below)
        if not self.report["errors"]:
            self._read(below)

    def _merit(self, rows: Sequence[Row]) -> int:
        top = self._words.heading_row(rows)
        return len(self._words.guess(next((each for number, each in rows if number == top), ())))

    def _match(self, rows: Sequence[Row]) -> dict[int, str]:
        labels = {each["value"]: each["label"] for each in self._words.fields}
        self.report["headings"] = "|".join(each[:80] for each in self._headings)
        same = self._answers.get("headings") in (None, self.report["headings"])
        given = {key: field for key, field in self._answers.items() if key.startswith("column.") and same}
        guessed = self._words.by_content(rows, self._words.guess(self._headings))
        fields: dict[int, str] = {}
        for place in range(max((len(each) for each in (self._headings, *(row for _, row in rows))), default=0)):
            heading = "".join(self._headings[place : place + 1])
            filled = (row[place] for _, row in rows if row[place : place + 1] and row[place])
            examples = [cell[:40] for cell, _ in zip(filled, range(3), strict=False)]
            guess = "" if guessed.get(place) in given.values() else guessed.get(place, "")
            field = given.get(f"column.{place + 1}", guess)
            if field and field not in labels:
                raise Malformed(f"A column cannot be {quoted(field)}. It can be: {', '.join(labels)}.")
            if not (heading or examples):
                continue
            self.report["columns"].append(
                Column(number=place + 1, heading=heading[:80], field=field, examples=examples)
            )
            where = f"Column {quoted(heading)}" if heading else f"Column {place + 1}"
            if field in fields.values():
                self.report["errors"].append(Remark(where=where, detail=f"Another column is {labels[field]} too."))
            elif field:
                fields[place] = field
                if field.startswith(DIAL) and (shelf := self._words.any_dial[field.removeprefix(DIAL)].get("heading")):
                    self.report["notes"].append(Remark(where=where, detail=f"Sets {labels[field]} ({shelf})."))
            elif examples:
                self.report["notes"].append(Remark(where=where, detail="Left out."))
        return fields

    def _read(self, rows: Sequence[Row]) -> None:
        report, headings = self.report, [folded(each) for each in self._headings if each]
        width = max((place + 1 for place, each in enumerate(self._headings) if each), default=0)
        for number, row in rows:
            said = {field: row[place] for place, field in self._fields.items() if place < len(row)}
            said = {field: cell for field, cell in said.items() if cell.casefold() not in BLANK}
            filled = [cell for cell in row if cell]
            if len(filled) == len(headings) and list(map(folded, filled)) == headings:
                continue
            if self._fields and (not said or self._is_a_caption(filled, said)):
                report["notes"].append(
                    Remark(where=f"Row {number}", detail=f"Skipped: {quoted(filled[0])} is no unit.")
                )
                continue
            if cells.DATE.fullmatch(name := said.get("name", "")):
                detail = f"The name {quoted(name)} looks like a date. Format that column as text, and type it again."
                report["notes"].append(Remark(where=f"Row {number}", detail=detail))
            line = Line(row=number, unit={})
            faults = self._fill(line["unit"], said)
            if width and len(row) > len(self._headings) and any(row[width:]) and max(self._fields, default=0) < width:
                faults = ["This row has more cells than there are headings. Put quotes round a cell that has a comma."]
            if faults:
                line["error"] = " ".join(faults)
            report["lines"].append(line)
        report["units"] = sum(line["unit"].get("count", 1) for line in report["lines"])
        for (field, word), count in list(self._unknown.items())[:MOST_WORDS]:
            means = self._answered.get((field, word), "")
            report["words"].append(
                Word(answer=f"{field}.{word}", field=field, word=self._spelt[word], rows=count, means=means)
            )
        if not 0 < report["units"] <= MOST_UNITS:
            detail = f"A table holds {MOST_UNITS:,} units at most." if report["units"] else "It lists no units."
            report["errors"].append(Remark(where="The sheet", detail=detail))
        self._gather_errors()

    def _is_a_caption(self, filled: Sequence[str], said: Mapping[str, str]) -> bool:
        """A line of text or a total, between the units or after them."""
        if "kind" not in self._fields.values() or folded(said.get("kind", "")) in self._words.known["kind"]:
            return False
        alone = len(filled) == 1 and len(self._fields) > 2
        return alone or filled[0].startswith("# ") or folded(filled[0]) in ("total", "totals", "subtotal", "grandtotal")

    @cached_property
    def _answered(self) -> dict[tuple[str, str], str]:
        answered = {}
        for key, means in self._answers.items():
            field, _, word = key.partition(".")
            if field in NOUNS and means:
                if means not in self._meanings[field]:
                    raise Malformed(f"{quoted(key)} can be: {', '.join(self._meanings[field])}.")
                answered[field, folded(word)] = means
        return answered

    def _meant(self, field: str, cell: str) -> str:
        word, known = folded(cell), self._words.known[field]
        found = known.get(word) or known.get(word.removesuffix("s")) or known.get(f"{word}s")
        if found and word and (field, word) not in self._answered:
            return found
        self._unknown[field, word] += 1
        self._spelt.setdefault(word, cell[:80])
        if (field, word) in self._answered:
            return self._answered[field, word]
        if not cell:
            raise Malformed(f"It has no {NOUNS[field]}.")
        near = (
            get_close_matches(word[:80], known, 1, 0.85)
            if self._unknown[field, word] == 1 and len(self._unknown) < 20
            else []
        )
        hint = f" Is it {self._words.labels[field][known[near[0]]]}?" if near else ""
        raise Malformed(f"There is no {NOUNS[field]} called {quoted(cell)}.{hint}")

    def _fill(self, unit: dict[str, Any], said: Mapping[str, str]) -> list[str]:
        """Gives every fault of the row, so that one look at the preview is enough."""
        faults, said = [], {"kind": "", "side": ""} | dict(said)
        for field, cell in said.items():
            try:
                if field.startswith(DIAL):
                    unit["changes"] = unit.get("changes", {}) | self._change(unit.get("kind", ""), field, cell)
                elif field in ("x", "y"):
                    unit["position"] = self._on_map(self._crossing(said), "Its place")
                elif value := self._value(field, cell):
                    unit[field] = value
            except Refusal as refusal:
                faults.append(str(refusal))
        return list(dict.fromkeys(faults))

    def _value(self, field: str, cell: str) -> object:
        if field in NOUNS:
            meant = self._meant(field, cell)
            return None if (field, meant) == ("owner", ANYONE) else meant
        if field == "position":
            return self._on_map(self._position(cell), quoted(cell))
        if field == "count":
            return cells.whole("How many", cell, 1, 20)
        if field == "hidden":
            return cells.yes_or_no("Hidden", cell)
        if field == "arrives":
            turn = cell.casefold().removeprefix(self._words.hand.turn_word).strip()
            return cells.whole(f"The {self._words.hand.turn_word} of its arrival", turn, 0, LAST_TURN)
        if len(cell) > LONGEST_NAME or min(cell) < " " or cells.FAILED.fullmatch(cell):
            raise Malformed(f"{quoted(cell)} cannot be a name, which has up to {LONGEST_NAME} plain characters.")
        return cell

    def _on_map(self, place: Point | str, written: str) -> Any:
        """Among a row's other faults, the map's own "That" would not say which cell is meant."""
        try:
            return self._words.game.terrain.spot(place)
        except Malformed as fault:
            raise Malformed(str(fault).replace("That", written, 1)) from None

    def _change(self, kind: str, field: str, cell: str) -> dict[str, Any]:
        key, dials = field.removeprefix(DIAL), self._words.dials.get(kind, self._words.any_dial)
        if key not in dials:
            name, label = self._words.labels["kind"][kind], self._words.any_dial[key]["label"]
            raise Malformed(f"{name} has no {quoted(label)}, so leave that cell empty.")
        return {key: cells.setting(dials[key], cell)}

    @cached_property
    def _places(self) -> dict[str, Point | str]:
        if self._words.hexes:
            return {folded(name): at for at, name in self._words.hexes.names.items()}
        return {folded(label.text): label.position for label in self._words.game.terrain.labels}

    def _position(self, cell: str) -> Point | str:
        terrain, hexes = self._words.game.terrain, self._words.hexes
        if any(map(str.isalpha, cell)) and folded(cell) in self._places:
            return self._places[folded(cell)]
        return cells.hex_label(hexes.grid, cell) if hexes else cells.point(cell, (terrain.width, terrain.height))

    def _crossing(self, said: Mapping[str, str]) -> Point | str:
        terrain, hexes = self._words.game.terrain, self._words.hexes
        if "position" in said or not ("x" in said and "y" in said):
            raise Malformed(f"Give either a {'hex, or a column and a row' if hexes else 'position, or X and Y'}.")
        if hexes:
            return hexes.grid.label(cells.whole("Column", said["x"], 0, 999), cells.whole("Row", said["y"], 0, 999))
        return cells.distance("X", said["x"], terrain.width), cells.distance("Y", said["y"], terrain.height)

    def _gather_errors(self) -> None:
        of_sheet = [each for each in self.report["errors"] if not each["where"].startswith("Row ")]
        lines = (line for line in self.report["lines"] if "error" in line)
        self.report["errors"] = of_sheet + [Remark(where=f"Row {each['row']}", detail=each["error"]) for each in lines]

    def rehearse(self) -> None:
        """Add what only the game's rules can find wrong, such as a hex that the enemy holds."""
        sound = [line for line in self.report["lines"] if "error" not in line and self.report["units"] <= MOST_UNITS]
        recruits = [Recruit.model_validate(line["unit"]) for line in sound]
        for place, sentence in problems(self._words.game, recruits, self._words.seats).items():
            sound[place]["error"] = sentence
        self._gather_errors()

    def command(self) -> AddUnits:
        return AddUnits(type="add_units", units=[Recruit.model_validate(each["unit"]) for each in self.report["lines"]])
