"""Who is looking, and who is acting."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

# A log entry names its readers by these words, by a side's id or by a seat's id.
ALL = "all"
GMS = "gm"
"""Whispers addressed to the GMs, who get them even while they view the table as one side."""
REFEREES = "referee"
"""Every other secret."""
ONLOOKERS = "onlookers"
"""Those with no side, where each side is told a version of its own."""


@dataclass(frozen=True)
class Audience:
    """Those who share one view. They see what all of `sides` can: the GM has none, spectators have every one."""

    sides: frozenset[str]

    def sees(self, seen_by: Collection[str]) -> bool:
        return self.sides.issubset(seen_by)

    def is_on(self, side: str) -> bool:
        """Whether that side's own secrets are theirs to know."""
        return self.sees((side,))

    @classmethod
    def of(cls, sides: Iterable[str]) -> "Audience":
        return cls(frozenset(sides))


REFEREE = Audience.of(())


@dataclass(frozen=True, kw_only=True)
class Actor:
    """A seat at one table."""

    seat: str
    name: str
    gm: bool
    side: str | None
    audience: Audience
    refereed: bool = True
    """At a table with no referee, a GM is only a player."""

    @property
    def umpire(self) -> bool:
        return self.gm and self.refereed

    def plays(self, side: str) -> bool:
        return side == self.side or self.audience == REFEREE

    def decides(self, side: str, seat: str | None) -> bool:
        """For something of that side's which may be one seat's alone. A referee can stand in for anyone."""
        return self.plays(side) and (self.umpire or seat in (None, self.seat))

    def confined_to(self, side: str) -> "Actor":
        return replace(self, gm=False, side=side, audience=Audience.of([side]))

    @cached_property
    def reads(self) -> frozenset[str]:
        """An entry is theirs to read when it names one of these."""
        readers = (ALL, self.seat, self.side, GMS if self.gm else None)
        beyond = REFEREES if self.audience == REFEREE else None if self.side else ONLOOKERS
        return frozenset(reader for reader in (*readers, beyond) if reader)
