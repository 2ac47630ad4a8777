"""A workbook on standard input, as JSON on standard output.

It has a process of its own because the reader lays out every cell between a sheet's corners: one stray value in the
far corner of a small file can take gigabytes.
"""

import sys
from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import islice

import orjson
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetVisibleEnum,
)

MEMORY_BYTES = 1024**3
UNREADABLE, LOCKED, VAST = 3, 4, 5


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if not isinstance(value, float):
        return str(value)
    # Four decimals cannot be taken for thousands.
    return str(int(value)) if value.is_integer() else f"{value:.4f}"


def _rows(book: CalamineWorkbook, name: str, most: int, widest: int) -> list[tuple[int, list[str]]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    cells: Iterable[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    filled = ((place, row[:widest]) for place, row in enumerate(cells) if any(cell != "" for cell in row))
    rows = {place: list(map(_text, row)) for place, row in islice(filled, most)}
    # A cell that is merged downwards speaks for each of its rows.
    for (top, column), (bottom, _) in merged:
        for place in range(top + 1, min(bottom, top + most) + 1):
            if top in rows and place in rows and column < len(rows[place]):
                rows[place][column] = rows[top][column]
    return [(place + 1, row) for place, row in rows.items()]


def main(most: int, widest: int) -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
        names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        sheets = {name: _rows(book, name, most, widest) for name in names}
    except CalamineError as error:
        return LOCKED if isinstance(error, PasswordError) else VAST if "Cell limit" in str(error) else UNREADABLE
    sys.stdout.buffer.write(orjson.dumps(sheets))
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
