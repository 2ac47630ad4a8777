"""The least that is an XLSX file."""

from xml.sax.saxutils import escape

from tests.support.keeping import zipped

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"


def cell(at, value):
    if isinstance(value, str):
        return f'<c r="{at}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else ""
    return f'<c r="{at}"><v>{value}</v></c>'


def _links(kind, targets):
    each = "".join(f'<Relationship Id="r{n}" Type="{LINKS}/{kind}" Target="{to}"/>' for n, to in enumerate(targets, 1))
    return f'<Relationships xmlns="{PACKAGE}/relationships">{each}</Relationships>'


def xlsx(sheets, last_row="", merged=None):
    """Rows by sheet. The last two are XML and a range for every sheet."""
    names = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in enumerate(sheets, 1))
    files = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types"/>',
        "_rels/.rels": _links("officeDocument", ["xl/workbook.xml"]),
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _links("worksheet", [f"worksheets/sheet{n + 1}.xml" for n in range(len(sheets))]),
    }
    merges = f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>' if merged else ""
    for n, rows in enumerate(sheets.values(), 1):
        lines = "".join(
            f'<row r="{r}">{"".join(cell(f"{chr(65 + c)}{r}", value) for c, value in enumerate(row))}</row>'
            for r, row in enumerate(rows, 1)
        )
        body = f"<sheetData>{lines}{last_row}</sheetData>{merges}"
        files[f"xl/worksheets/sheet{n}.xml"] = f'<worksheet xmlns="{MAIN}">{body}</worksheet>'
    return zipped(files)
