"""What the commands of a figure's turn share."""

from typing import Any

from pydantic import Field

from app.rules.command import Command, Id, Line, Sector
from app.rules.entries import Chance
from app.rules.geometry.plane import Point
from app.rules.hawkmoon.skirmish.checks import Check
from app.rules.hawkmoon.skirmish.figures import Figure
from app.rules.hawkmoon.skirmish.gear import Gear, at_hand
from app.rules.hawkmoon.skirmish.report import Preview
from app.rules.hawkmoon.skirmish.tables import Fight
from app.rules.refusals import Refusal


class Deed(Command):
    # The turns of the mad, and of a side that nobody plays, may follow any.
    slow = True

    unit: Id = Field(description="The figure whose turn it is.")


def held(fight: Fight, figure: Figure, key: str) -> Gear:
    gear = next((gear for gear in at_hand(fight, figure) if gear.id == key), None)
    if gear is None:
        raise Refusal(f"{figure.name} has no such device at hand.")
    return gear


def anywhere_within(centre: Point, radius: float) -> dict[str, Any]:
    return {"to": Sector(centre=centre, radius=radius, heading=0, width=360)}


def preview(title: str, check: Check | None = None, *notes: str, **chances: float) -> Preview:
    return Preview(
        title=title,
        modifiers=check.modifiers if check else [],
        chances=[Chance(label=label.replace("_", " "), chance=chance) for label, chance in chances.items()],
        notes=[note for note in notes if note],
    )


def line(start: Point, end: Point, metres: float) -> Line:
    return Line(start=start, end=end, label=f"{metres:.0f} m")
