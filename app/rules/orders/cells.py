"""What one cell says, however it was typed and whatever a spreadsheet has made of it."""

import re
import unicodedata
from collections.abc import Mapping

from app.rules.geometry.hexes import HexGrid
from app.rules.geometry.plane import Point
from app.rules.hand.dials import Dial, Setting
from app.rules.refusals import Malformed

YES = frozenset({"yes", "y", "true", "t", "1", "x", "✓", "✔", "on", "hidden", "wahr", "vrai", "ja", "oui"})
NO = frozenset({"no", "n", "false", "f", "0", "off", "visible", "falsch", "faux", "nein", "non"})
BLANK = frozenset({"", "-", "–", "—", "n/a", "na", "null"})

FAILED = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
"""What a formula that went wrong leaves."""
DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}-[A-Z][a-z]{2}|[A-Z][a-z]{2}-[0-9]{2}")
"""What a spreadsheet makes of a name such as 2/8."""

_NUMBER = r"[-+]?(?:[0-9]{1,9}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})"
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,.' ][0-9]{3})+")
_PAIR = re.compile(r"[(\[]?(.+?)(?: ?[;/] ?|, | )(.+?)[)\]]?|[(\[]?([^,]+),([^,]+?)[)\]]?")


def tidy(cell: str) -> str:
    """An apostrophe, or `="…"`, is how a cell is kept from being run as a formula or read as a number."""
    text = " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").replace("\ufeff", "").split())
    return re.sub(r"""^'(?= ?[-=+@0-9])|^="(.*)"$""", r"\1", text)


def folded(words: str) -> str:
    """The same for any spelling of one name: "The Nationals", "nationals" and "NATIONALS"."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", words.casefold()) if not unicodedata.combining(each))
    return "".join(re.findall(r"[^\W_]+", plain.removeprefix("the "))) or plain


def quoted(cell: str) -> str:
    return f"“{cell[:40]}{'…' * (len(cell) > 40)}”"


def by_any_name(labels: Mapping[str, str]) -> dict[str, str]:
    """Keys by their own spelling and by their labels'. A label that two share names neither."""
    sharing: dict[str, list[str]] = {}
    for key, label in labels.items():
        sharing.setdefault(folded(label), []).append(key)
    return {folded(key): key for key in labels} | {name: keys[0] for name, keys in sharing.items() if not keys[1:]}


def _figures(cell: str) -> str:
    """With plain digits and signs, and no exponent."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-")
    if re.fullmatch(r"-?[0-9](?:[.,][0-9]{1,17})?[eE][-+]0?[0-9]", text):
        return f"{float(text.replace(',', '.')):.4f}".removesuffix(".0000")
    return text


def whole(label: str, cell: str, least: int, most: int) -> int:
    found = re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,]0{0,2})?", _figures(cell))
    if not found or not least <= int(found[1]) <= most:
        raise Malformed(f"{label} must be a whole number from {least} to {most}, not {quoted(cell)}.")
    return int(found[1])


def yes_or_no(label: str, cell: str) -> bool:
    word = re.sub(r"[.,]0+$", "", cell.casefold())
    if word not in YES | NO:
        raise Malformed(f"{label} must be yes or no, not {quoted(cell)}.")
    return word in YES


def setting(dial: Dial, cell: str) -> Setting:
    if "options" in dial:
        if (key := by_any_name(dial["options"]).get(folded(cell))) is None:
            raise Malformed(
                f"{dial['label']} must be one of {', '.join(dial['options'].values())}; not {quoted(cell)}."
            )
        return key
    if "least" in dial:
        return whole(dial["label"], cell, dial["least"], dial["most"])
    return yes_or_no(dial["label"], cell) if isinstance(dial["value"], bool) else cell


def hex_label(grid: HexGrid, cell: str) -> str:
    """A spreadsheet drops the zero from 0304, and may give it decimals or a comma."""
    part, cell = f"([0-9]{{1,{grid.digits}}})", _figures(cell)
    if pair := re.fullmatch(rf"{part}([-.,/: ]|, ){part}", cell):
        if pair[2] in ".," and len(pair[3]) < grid.digits:
            raise Malformed(f"{quoted(cell)} may have lost a zero. Write a hex as {max(grid.axial)} is written.")
        return grid.label(int(pair[1]), int(pair[3]))
    digits = re.sub("[^0-9]", "", cell) if _GROUPED.fullmatch(cell) else re.sub(r"[.,]0*$", "", cell)
    if not re.fullmatch("[0-9]{1,12}", digits):
        raise Malformed(f"{quoted(cell)} is neither a hex, such as {max(grid.axial)}, nor a place on this map.")
    return f"{int(digits):0{2 * grid.digits}}"


def distance(label: str, cell: str, most: float) -> float:
    text = _figures(re.sub(r" ?c?m$", "", cell))
    if _GROUPED.fullmatch(text):
        grouped = int(re.sub("[^0-9]", "", text))
        if not re.fullmatch(_NUMBER, text):
            return grouped
        if grouped <= most:
            raise Malformed(f"{label} {quoted(cell)} could be {grouped} or a fraction. Write it with no separator.")
    if both := re.fullmatch(r"([0-9]{1,3})[,.' ]([0-9]{3}[.,][0-9]{1,2})", text):
        text = both[1] + both[2]
    if not re.fullmatch(_NUMBER, text):
        raise Malformed(f"{label} must be a number, not {quoted(cell)}.")
    return float(text.replace(",", "."))


def point(cell: str, size: Point) -> Point:
    pair = _PAIR.fullmatch(cell) if len(cell) < 60 and re.match(r"[(\[]?[-+.0-9]", cell) else None
    if pair is None:
        raise Malformed(f"{quoted(cell)} is neither a position, such as “120, 45”, nor a place on this map.")
    x, y = filter(None, pair.groups())
    return distance("X", x, size[0]), distance("Y", y, size[1])
