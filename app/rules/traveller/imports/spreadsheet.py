"""The roster as rows under headings, both ways."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from app.rules.importing import Remark
from app.rules.traveller.character import AVERAGE
from app.rules.traveller.imports.draft import NUMBER, CharacterDraft, Found, Words, amount, folded, quoted
from app.rules.traveller.imports.lines import CHARACTERISTICS, KIT_LABELS, add_skills, items, tidy

# No UPP: a spreadsheet would take 786E99 for a number.
COLUMNS = (
    *("Name", "Kind", "Player", "State", *AVERAGE, "Skills", "Weapons", "Armour", "Smoke", "Gear", "Credits", "Notes"),
    *("Design", "Hull", "Structure", "Speed"),
)
HEADING_WITHIN = 20
"""Lines: there may be a title above it."""
_WRITTEN_ONLY = ("kind", "player", "state", "design", "hull", "structure", "speed")


def rows(view: Mapping[str, Any], seats: Mapping[str, str]) -> Iterator[Sequence[object]]:
    yield COLUMNS
    for section, cells in (("crew", _character_cells), ("vehicles", _vehicle_cells)):
        for each in sorted(view[section].values(), key=lambda each: each["name"]):
            row = cells(each) | {"Name": each["name"], "Player": seats.get(each.get("owner", ""), "")}
            yield [row.get(column, "") for column in COLUMNS]


def _listed(weapons: Mapping[str, Any]) -> str:
    return ", ".join(weapon["name"] for weapon in weapons.values())


def _character_cells(crew: Mapping[str, Any]) -> dict[str, object]:
    sheet = crew["sheet"]
    return {name: score["full"] for name, score in sheet["characteristics"].items()} | {
        "Kind": "character",
        "State": crew["health"],
        "Skills": ", ".join(f"{skill}-{level}" for skill, level in sorted(sheet["skills"].items())),
        "Weapons": _listed(sheet["weapons"]),
        "Gear": ", ".join(sheet["gear"]),
        **{column: sheet[column.lower()] for column in ("Armour", "Smoke", "Credits", "Notes")},
    }


def _vehicle_cells(vehicle: Mapping[str, Any]) -> dict[str, object]:
    return {column: vehicle[column.lower()]["now"] for column in ("Hull", "Structure", "Speed")} | {
        "Kind": "vehicle",
        "State": vehicle["condition"],
        "Design": vehicle["design"],
        "Smoke": vehicle["smoke"],
        "Weapons": _listed(vehicle["weapons"]),
        "Armour": ", ".join(f"{facing} {plate['now']}" for facing, plate in vehicle["armour"].items()),
    }


def _key(heading: str) -> str:
    word = " ".join(heading.casefold().split())
    return CHARACTERISTICS.get(word) or {"profile": "upp", "character": "name", "cash": "credits"}.get(
        word, folded(word)
    )


def read_spreadsheet(words: Words, lines: Sequence[str], at: Callable[[int], str]) -> Found | None:
    """None unless there is a row of headings, which also shows what separates the cells. `at` names a line."""
    filled = [place for place, line in enumerate(lines) if any(map(str.isalnum, line))]
    for place in filled[:HEADING_WITHIN]:
        for separator in ",;\t|":
            headings = next(csv.reader([lines[place].strip("\r\n")], delimiter=separator, skipinitialspace=True))
            keys = list(map(_key, headings))
            if "name" in keys and ("upp" in keys or "STR" in keys):
                return _table(words, lines, place, separator, headings, at)
    return None


def _table(
    words: Words, lines: Sequence[str], start: int, separator: str, headings: list[str], at: Callable[[int], str]
) -> Found:
    found, keys = Found(), list(map(_key, headings))
    reader = csv.reader(lines[start + 1 :], delimiter=separator, skipinitialspace=True, strict=True)
    place = start + 1
    try:
        for cells in reader:
            where, place = at(place), start + 1 + reader.line_num
            # The apostrophe is how a cell is kept from being run as a formula.
            cells = [re.sub(r"^'(?=\s*[-=+@])", "", cell).strip() for cell in cells]
            if not any(map(str.isalnum, "".join(cells))) or list(map(_key, cells)) == keys:
                continue
            if dict(zip(keys, map(folded, cells), strict=False)).get("kind") == "vehicle":
                found.notes.append(Remark(where=where, detail="Skipped: a vehicle is not imported from a spreadsheet."))
                continue
            found.drafts.append(draft := CharacterDraft(where, ""))
            for heading, cell in zip(headings, cells, strict=False):
                if cell:
                    _cell(words, draft, heading.strip(), cell)
            if any(cells[len(keys) :]):
                draft.fault("This row has more cells than there are headings. Put quotes round a cell that has a list.")
    except csv.Error:
        found.errors.append(
            Remark(where=at(place), detail="A quotation mark in this row is not closed as it should be.")
        )
    return found


def _cell(words: Words, draft: CharacterDraft, heading: str, cell: str) -> None:
    key, text = _key(heading), tidy(cell)
    if key == "name":
        draft.name = " ".join(cell.split())
    elif key == "upp":
        draft.profile(text, draft.where)
    elif key in AVERAGE:
        draft.score(key, text, draft.where)
    elif key == "skills":
        add_skills(words, draft, tidy(cell.replace("\n", ",")), draft.where)
    elif key in KIT_LABELS:
        for thing in items(tidy(cell.replace("\n", ","))):
            draft.carry(words, thing)
    elif key in ("credits", "smoke"):
        if number := re.fullmatch(rf"(?:cr\.? ?)?([-+]?)({NUMBER})(?: ?cr)?", text, re.I):
            draft.fields[key] = round(amount(number[2])) * (-1 if number[1] == "-" else 1)
        else:
            draft.fault(f"{heading} must be a number, so {quoted(cell)} cannot be right.")
    elif key == "notes":
        draft.prose.append("\n".join(cell.splitlines()))
    elif key not in _WRITTEN_ONLY:
        draft.prose.append(f"{heading.capitalize()} {cell}".strip())
