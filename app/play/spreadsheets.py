"""Reading spreadsheets as people save them, and writing CSV that is safe to open in one. This blocks."""

import csv
import io
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import orjson
from charset_normalizer import from_bytes
from clevercsv import Detector

from app.play import workbook
from app.play.limits import SHEET_COLUMNS, SHEET_ROWS, TooLarge
from app.rules.orders.cells import tidy
from app.rules.orders.columns import HEADINGS_WITHIN, Row
from app.rules.refusals import Malformed

# What editors and spreadsheets save as. With fewer to choose from, a few short lines are enough to tell by.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How XLSX and ODS begin, and XLS."""
WORKBOOK_SECONDS = 30
ADVICE = "Save it as CSV or XLSX."
MOST_READ = SHEET_ROWS + HEADINGS_WITHIN + 1


def decoded(name: str, content: bytes, advice: str) -> str:
    likeliest = [each for each in from_bytes(content, cp_isolation=ENCODINGS, threshold=1) if "\0" not in str(each)]
    if not likeliest:
        raise Malformed(f"{name} is not text. {advice}")
    # What is valid UTF-8 is UTF-8, however odd its words look.
    return str(min(likeliest, key=lambda each: "utf_8" not in each.could_be_from_charset))


def read_sheets(name: str, content: bytes) -> dict[str, list[Row]]:
    """By name, the sheets that hold anything, and of them the rows that do."""
    found = _workbook(name, content) if content.startswith(WORKBOOKS) else {"": _csv(decoded(name, content, ADVICE))}
    sheets: dict[str, list[Row]] = {}
    for title, rows in found.items():
        tidied = ((number, list(map(tidy, cells[:SHEET_COLUMNS]))) for number, cells in rows if any(cells))
        if filled := list(islice((row for row in tidied if any(map(str.isalnum, "".join(row[1])))), MOST_READ)):
            sheets[title] = [*filled]
        if len(filled) == MOST_READ:
            raise TooLarge(f"{name} has more than {SHEET_ROWS:,} rows, which is the limit.")
    if not sheets:
        raise Malformed(f"{name} is empty.")
    return sheets


def _csv(text: str) -> Iterator[Row]:
    sample = [line for line in text[:100_000].splitlines() if any(map(str.isalnum, line))][: 2 * HEADINGS_WITHIN]
    dialect = Detector().detect("\n".join(sample)[:8000], delimiters=",;\t|")
    separator = (dialect and dialect.delimiter) or ","
    # Strictness finds a quotation mark that would swallow the rows after it, and must not trip over padding.
    padded = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text)
    rows = csv.reader(io.StringIO(padded, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(rows, 1):
            yield number, cells
    except csv.Error:
        raise Malformed(f"Row {number + 1}: a quotation mark is not closed as it should be.") from None


def _workbook(name: str, content: bytes) -> dict[str, Iterable[Row]]:
    command = [sys.executable, "-P", workbook.__file__, str(MOST_READ), str(SHEET_COLUMNS)]
    vast = TooLarge(f"{name} spreads over too many cells. Copy the list to a new file, or save it as CSV.")
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=WORKBOOK_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise vast from None
    if done.returncode == workbook.LOCKED:
        raise Malformed(f"{name} has a password. Save a copy without one.")
    if done.returncode == workbook.UNREADABLE:
        raise Malformed(f"{name} is damaged, or is no spreadsheet. {ADVICE}")
    if done.returncode:
        raise vast
    sheets: dict[str, Iterable[Row]] = orjson.loads(done.stdout)
    return sheets


def safe_csv(rows: Iterable[Sequence[object]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(map(_as_text, row) for row in rows)
    # The byte-order mark is how Excel knows UTF-8.
    return out.getvalue().encode("utf-8-sig")


def _as_text(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
