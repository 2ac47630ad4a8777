"""One device that exists: what a realm keeps in stock, and a skirmish uses."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from app.rules.dice.roller import Dice
from app.rules.entries import Roll, counted
from app.rules.hawkmoon.catalogue import Catalogue, Device, Flaw


@dataclass(frozen=True, kw_only=True)
class Item:
    id: str
    device: str
    flaws: tuple[Flaw, ...] = ()
    ammunition: int = 0
    shots: int = 0
    """Fired since it was made or repaired."""
    broken: bool = False
    cracked: bool = False
    """Its eyewear."""

    def faults(self, device: Device) -> tuple[Flaw, ...]:
        return (*device.drawbacks, *self.flaws)

    def capacity(self, device: Device) -> int:
        return math.ceil(device.ammunition * math.prod(flaw.ammunition for flaw in self.faults(device)))

    def range(self, device: Device) -> float:
        return device.range * math.prod(flaw.range for flaw in self.faults(device))

    def needs_repair(self, device: Device) -> bool:
        return self.broken or self.cracked or bool(device.splash and self.shots)

    def repaired(self) -> Self:
        return replace(self, broken=False, cracked=False, shots=0)

    def reloaded(self, device: Device) -> Self:
        return replace(self, ammunition=self.capacity(device))

    def changes_since(self, before: "Item") -> list[str]:
        """In words."""
        spent = before.ammunition - self.ammunition
        told = {
            f"{counted(spent, 'shot')} spent, {self.ammunition} left": spent > 0,
            "broken": self.broken and not before.broken,
            "mended": before.broken and not self.broken,
            "its eyewear cracked": self.cracked and not before.cracked,
        }
        return [text for text, happened in told.items() if happened]


def new_item(key: str, device: Device, flaws: Sequence[Flaw] = ()) -> Item:
    """Fully loaded."""
    return Item(id=key, device=device.id, flaws=tuple(flaws)).reloaded(device)


def fitting_flaws(catalogue: Catalogue, device: Device) -> list[Flaw]:
    """Those of the table that would make this device worse."""

    def fits(flaw: Flaw) -> bool:
        if any(flaw.name == drawback.name for drawback in device.drawbacks):
            return False
        needs = (
            (flaw.range != 1, device.range > 0),
            (flaw.ammunition != 1, device.ammunition > 1),
            (flaw.reload > 0, device.ammunition != 1),
            (flaw.backlash > 0, device.weapon and bool(device.damage)),
            (flaw.engulfs, device.weapon),
        )
        return all(met for needed, met in needs if needed)

    return [flaw for flaw in catalogue.flaws if fits(flaw)]


def roll_flaws(catalogue: Catalogue, device: Device, dice: Dice, count: int) -> tuple[tuple[Flaw, ...], list[Roll]]:
    """That many different flaws, each on a die with a side for every one that is left."""
    left, flaws, rolls = fitting_flaws(catalogue, device), [], []
    for _ in range(min(count, len(left))):
        sides = len(left)
        [face] = dice.roll(1, sides)
        flaws.append(left.pop(face - 1))
        rolls.append(Roll(label="Flaw", faces=[face], sides=sides, total=face, result=flaws[-1].name))
    return tuple(flaws), rolls
