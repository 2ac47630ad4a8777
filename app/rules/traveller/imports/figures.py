"""A vehicle's file often leaves out its Hull and armour. They are asked for, rather than making a wreck."""

import re
from collections.abc import Mapping
from typing import NotRequired

from typing_extensions import TypedDict

from app.rules.traveller.imports.command import FACINGS
from app.rules.traveller.imports.draft import VehicleDraft, quoted
from app.rules.traveller.tables import Tables

FIGURES = {
    "hull": "Hull",
    "structure": "Structure",
    "front": "Front",
    "sides": "Sides",
    "rear": "Rear",
    "top": "Top",
    "speed": "Speed",
}
SAME_AS = {"structure": "hull", "sides": "front", "rear": "sides", "top": "rear"}
OPEN_RULES_ARMOUR = 40


class Figure(TypedDict):
    label: str
    value: NotRequired[int]
    """Absent while it is still to be answered."""


def settle(tables: Tables, draft: VehicleDraft, number: int, answers: Mapping[str, str]) -> dict[str, Figure]:
    """A figure is the answer for this vehicle, or else the file's, the answer for all, or a design's `like` it."""

    def answer(*keys: str) -> str:
        return next((text for key in keys if (text := answers.get(key, "").strip())), "")

    likeness: dict[str, int] = {}
    if like := answer(f"{number}.like", "like"):
        if design := tables.library.vehicles.get(like):
            likeness = {figure: design.armour[facing] for facing, figure in FACINGS.items()}
            likeness |= {"hull": design.hull, "structure": design.structure, "speed": design.speed}
        else:
            draft.fault(f"The library's designs are: {', '.join(tables.library.vehicles)}.")
    known: dict[str, int] = {}
    for figure, label in FIGURES.items():
        keys = [figure, "armour"] if figure in FACINGS.values() else [figure]
        typed = answer(*(f"{number}.{key}" for key in keys)) or ("" if figure in draft.given else answer(*keys))
        value = draft.given.get(figure, likeness.get(figure, known.get(SAME_AS.get(figure, ""))))
        if re.fullmatch("[0-9]{1,4}", typed):
            value = int(typed)
        elif typed:
            draft.fault(f"{label} must be a whole number, so {quoted(typed)} cannot be right.")
        if value is not None:
            known[figure] = value
    wanted = {"hull": "Hull", "front": "armour", "speed": "speed"}
    if missing := [word for figure, word in wanted.items() if figure not in known]:
        draft.fault(
            f"The file gives no {' or '.join(missing)}. "
            f"Fill in {' and '.join(word.lower() for word in missing)}, or choose a design that it is like."
        )
    draft.fields |= known | {"given": [figure for figure, value in draft.given.items() if known[figure] == value]}
    tanks = min(each.armour["front"] for each in tables.library.vehicles.values() if each.symbol == "tank")
    draft.note(
        f"Armour in the open rules stops at {OPEN_RULES_ARMOUR}, against {tanks} and more on a tank here. "
        "The file's figures, its guns' too, are not scaled."
    )
    return {
        key: Figure(label=label, value=known[key]) if key in known else Figure(label=label)
        for key, label in FIGURES.items()
    }
