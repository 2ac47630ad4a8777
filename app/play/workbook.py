"""A workbook on standard input, as JSON on standard output.

It has a process of its own because the reader lays out every cell between a sheet's corners: one stray value in the
far corner of a small file would take all of the server's memory.
"""

import sys
from io import BytesIO

import orjson
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

MEMORY_BYTES = 1024**3
UNREADABLE, LOCKED = 3, 4


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    # Four decimals cannot be taken for thousands.
    return str(int(value)) if value.is_integer() else f"{value:.4f}"


def _rows(sheet: CalamineSheet, most: int, widest: int) -> list[tuple[int, list[str]]]:
    rows = sheet.to_python(skip_empty_area=False)
    # A cell that is merged downwards speaks for each of its rows.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row) and any(cell != "" for cell in row):
                row[column] = rows[top][column]
    filled = ((number, row[:widest]) for number, row in enumerate(rows, 1) if any(cell != "" for cell in row))
    return [(number, list(map(_text, row))) for (number, row), _ in zip(filled, range(most), strict=False)]


def main(most: int, widest: int) -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
        names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        sheets = {name: _rows(book.get_sheet_by_name(name), most, widest) for name in names}
    except CalamineError as error:
        return LOCKED if isinstance(error, PasswordError) else UNREADABLE
    sys.stdout.buffer.write(orjson.dumps(sheets))
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
