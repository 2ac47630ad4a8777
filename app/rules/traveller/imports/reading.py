"""From the files that a GM brings to a report on them, and the command that would put them on the roster."""

import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypeVar

from pydantic import ValidationError

from app.rules.importing import Reading, Remark, Report, Source
from app.rules.traveller.character import AVERAGE, weapon_view
from app.rules.traveller.imports.command import (
    NOTES_LENGTH,
    CharacterSheet,
    ImportSheets,
    VehicleSheet,
    no_room,
)
from app.rules.traveller.imports.draft import CharacterDraft, Draft, Found, VehicleDraft, Words, upp
from app.rules.traveller.imports.figures import FIGURES, Figure, settle
from app.rules.traveller.imports.spreadsheet import read_spreadsheet
from app.rules.traveller.imports.twodsix import read_twodsix
from app.rules.traveller.imports.typed import EXAMPLE, read_typed
from app.rules.traveller.tables import Tables

MOST_LINES = 20_000
LONGEST_LINE = 10_000
MOST_TEXT = 1_000_000
ANSWERS = {
    "npc": "`true` hides them from the players.",
    "like": "For a vehicle's missing figures: the id of a design in the rules' library.",
    "armour": "For a vehicle whose file gives none: on every facing.",
    **{
        figure: f"For a vehicle whose file gives none. `1.{figure}` sets the first's, whatever it gives."
        for figure in FIGURES
    },
}
_JSON = re.compile(r'\A\s*[\[{][\s\[]*[]{}]|\{\s*"\w+"\s*:|\A\s*\{')
_FENCE = re.compile(r"^```\w*", re.M)
"""A chat program's, round pasted code."""

S = TypeVar("S", CharacterSheet, VehicleSheet)


class Row(Report):
    name: str
    where: str
    weapons: NotRequired[list[str]]


class CharacterRow(Row):
    """Past `skills`, only if it has no errors."""

    skills: dict[str, int]
    upp: NotRequired[str]
    armour: NotRequired[str]
    gear: NotRequired[list[str]]
    credits: NotRequired[int]
    about: NotRequired[str]


class VehicleRow(Row):
    figures: dict[str, Figure]
    crew: int
    passengers: int


class SheetsReport(Report):
    """`errors` has every row's as well as those that belong to none."""

    characters: list[CharacterRow]
    vehicles: list[VehicleRow]


def _found(words: Words, source: Source) -> Found:
    where = source.name or "What was pasted"

    def at(place: int) -> str:
        return f"{source.name}, line {place + 1}" if source.name else f"Line {place + 1}"

    def refused(place: str, detail: str) -> Found:
        return Found(errors=[Remark(where=place, detail=detail)])

    if _JSON.search(source.text):
        found = read_twodsix(words, _FENCE.sub("", source.text), where, at)
    elif len(source.text) > MOST_TEXT:
        return refused(where, f"Text can have {MOST_TEXT:,} characters at most.")
    elif source.text.startswith("{\\rtf"):
        return refused(where, "This is rich text. Save it as plain text, or paste it.")
    else:
        lines = list(io.StringIO(unicodedata.normalize("NFC", source.text), newline=None))
        if len(lines) > MOST_LINES:
            return refused(where, f"Text can have {MOST_LINES:,} lines at most.")
        if long := [place for place, line in enumerate(lines) if len(line) > LONGEST_LINE]:
            return refused(at(long[0]), f"A line can have {LONGEST_LINE:,} characters at most.")
        found = read_spreadsheet(words, lines, at) or read_typed(words, ((at(n), line) for n, line in enumerate(lines)))
    return found if found.drafts or found.errors else refused(where, f"There is no character in this. {EXAMPLE}")


def _checked(shape: type[S], draft: Draft, **fields: object) -> S | None:
    if not draft.name:
        draft.fault("It has no name.")
    try:
        return None if draft.errors else shape.model_validate({"name": draft.name, **draft.fields, **fields})
    except ValidationError as error:
        # A weapon is first tried as the id of one of the library's.
        for each in [each for each in error.errors() if each["type"] != "string_type"][:3] or error.errors()[:1]:
            place = " ".join(str(part) for part in each["loc"] if part not in ("WeaponSheet", "[key]"))
            unprintable = each["type"] == "string_pattern_mismatch"
            draft.fault(f"{place[:80].capitalize()}: {'it holds a control character' if unprintable else each['msg']}.")
        return None


def _character(tables: Tables, draft: CharacterDraft) -> tuple[CharacterRow, CharacterSheet | None]:
    row = CharacterRow(name=draft.name, where=draft.where, errors=draft.errors, notes=draft.notes, skills=draft.skills)
    if missing := [name for name in AVERAGE if name not in draft.scores]:
        draft.fault(f"It has no {', '.join(missing)}.")
    if len(prose := "\n".join(draft.prose)) > NOTES_LENGTH:
        draft.note(f"Only the first {NOTES_LENGTH:,} characters of the notes are kept.")
    lists = {"skills": draft.skills, "weapons": draft.weapons, "gear": draft.gear}
    if sheet := _checked(CharacterSheet, draft, characteristics=draft.scores, notes=prose[:NOTES_LENGTH], **lists):
        made = sheet.made(tables, "")
        row["upp"], row["armour"], row["gear"] = upp(made.profile), made.armour, sheet.gear
        row["credits"], row["about"] = made.credits, made.notes
        row["weapons"] = [f"{each.name} {weapon_view(each)['damage']}" for each in made.weapons.values()]
        if made.wounds:
            draft.note(f"They come with {made.wounds} points of wounds.")
    return row, sheet


def _vehicle(
    tables: Tables, draft: VehicleDraft, number: int, answers: Mapping[str, str]
) -> tuple[VehicleRow, VehicleSheet | None]:
    figures = settle(tables, draft, number, answers)
    aboard: dict[str, Any] = {key: draft.fields[key] for key in ("crew", "passengers")}
    row = VehicleRow(
        name=draft.name,
        where=draft.where,
        errors=draft.errors,
        notes=draft.notes,
        figures=figures,
        crew=aboard["crew"],
        passengers=aboard["passengers"],
    )
    if sheet := _checked(VehicleSheet, draft):
        row["weapons"] = [f"{each.name} {each.damage}" for each in sheet.made(tables, "").design.weapons.values()]
    return row, sheet


def read(tables: Tables, view: Mapping[str, Any], sources: Sequence[Source], answers: Mapping[str, str]) -> Reading:
    words, report = Words(tables), SheetsReport(errors=[], notes=[], characters=[], vehicles=[])
    there = [each["name"].casefold() for section in ("crew", "vehicles") for each in view[section].values()]
    drafts: list[Draft] = []
    for source in sources:
        found = _found(words, source)
        drafts += found.drafts
        report["errors"] += found.errors
        report["notes"] += found.notes
        if full := no_room(len(there), len(drafts)):
            report["errors"].append(Remark(where=source.name or "What was pasted", detail=full))
            return Reading(report, {})
    npc = answers.get("npc", "").strip().lower()
    if npc not in ("", "true", "false"):
        report["errors"].append(Remark(where="npc", detail="Give true or false."))
    command = ImportSheets(type="import_sheets", npc=npc == "true")
    for draft in drafts:
        if draft.name.casefold() in there:
            draft.note(f"The roster has a {draft.name} already. This adds another.")
        if isinstance(draft, CharacterDraft):
            row, character = _character(tables, draft)
            report["characters"].append(row)
            command.characters.extend([character] if character else [])
        elif isinstance(draft, VehicleDraft):
            listed, vehicle = _vehicle(tables, draft, len(report["vehicles"]) + 1, answers)
            report["vehicles"].append(listed)
            command.vehicles.extend([vehicle] if vehicle else [])
        report["errors"] += draft.errors
    return Reading(report, command.as_json())
