"""What is one side's secret: its treasury, staff, laboratories, designs, stock and work in hand."""

import builtins
from dataclasses import dataclass, field
from typing import Literal

from app.rules.audience import Audience
from app.rules.entries import Modifier
from app.rules.geometry.plane import Point
from app.rules.hawkmoon.catalogue import Device, Flaw, Science
from app.rules.hawkmoon.realm.nation import Known
from app.rules.hawkmoon.realm.tables import Lore
from app.rules.hawkmoon.stock import Item

Task = Literal["research", "manufacture", "refine", "mass_production", "repair"]
"""Work on a device, which needs the requisites."""
Errand = Literal["laboratory", "recruit", "settlement", "transport"]
"""Work that takes only gold and time."""


@dataclass(frozen=True, kw_only=True)
class Secret(Known):
    side: str
    order: int = 0
    """Among that side's alone."""

    def files(self) -> tuple[str, ...]:
        return (f"{self.kind}:{self.side}",)

    def known_to(self, audience: Audience) -> bool:
        return audience.is_on(self.side)


@dataclass(frozen=True, kw_only=True)
class Books:
    """What follows from the rest of a side's affairs, kept for its view."""

    farm: str = ""
    """The deposit that feeds its people."""
    fed: bool = True
    income: tuple[Modifier, ...] = ()
    """A quarter's, line by line."""
    workers: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By land: those free, and all."""
    uses: dict[str, str] = field(default_factory=dict)
    """By the id of a deposit, laboratory or scientist. Those not here are idle."""
    renown: tuple[Modifier, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Estate(Secret):
    """Its id is `estate-` and its side."""

    kind = "estate"
    section = "estates"

    gold: int
    mutagen: int = 0
    farming: bool = True
    larder: str = ""
    """The deposit that it would rather feed its people from."""
    abroad: dict[str, int] = field(default_factory=dict)
    """Workers sent to conquered and settled lands."""
    halted: bool = False
    """By the ruler, until a service is done."""
    wait: int = 0
    """Months, or 0 for until its next result."""
    books: Books = field(default_factory=Books)


@dataclass(frozen=True, kw_only=True)
class Scientist(Secret):
    kind = "scientist"
    section = "units"

    name: str
    position: Point
    int: builtins.int
    pow: builtins.int
    skills: dict[Science, builtins.int]


@dataclass(frozen=True, kw_only=True)
class Laboratory(Secret):
    kind = "laboratory"
    section = "laboratories"

    title: str
    science: Lore


@dataclass(frozen=True, kw_only=True)
class Design(Secret):
    """Knowing how to make a device."""

    kind = "design"
    section = "designs"

    device: str
    first_cost: int
    percent: int
    mass: bool = False
    flaws: tuple[Flaw, ...] = ()
    discovered: bool = True
    """If not, the nation has always had it."""


@dataclass(frozen=True, kw_only=True)
class Stocked(Secret):
    kind = "stocked"
    section = "stock"

    title: str
    item: Item
    war: str = ""
    """The invasion that it is away at."""


@dataclass(frozen=True, kw_only=True)
class Team:
    """By science, who and what a project ties up. An Ancient deposit stands in for an installation."""

    staff: dict[Lore, str] = field(default_factory=dict)
    laboratories: dict[Lore, str] = field(default_factory=dict)
    deposits: dict[Lore, str] = field(default_factory=dict)

    @property
    def lone(self) -> bool:
        return len(set(self.staff.values())) < len(self.staff)

    def ids(self) -> set[str]:
        return {*self.staff.values(), *self.laboratories.values(), *self.deposits.values()}


@dataclass(frozen=True, kw_only=True)
class Work(Secret):
    kind = "work"
    section = "works"

    title: str
    task: Task | Errand
    subject: str
    """A device, a science or a land."""
    item: str = ""
    """Under repair."""
    count: int = 1
    begun: int
    months: int
    done: int = 0
    cost: int
    owed: int = 0
    """Of its cost, what the treasury could not yet pay."""
    team: Team = field(default_factory=Team)
    stalled: tuple[str, ...] = ()
    """Why, if it is."""


@dataclass(frozen=True, kw_only=True)
class Setback(Secret):
    """A disaster that lasts. Its months count from the end of its quarter, the first that it could cost anything."""

    kind = "setback"
    section = "setbacks"

    text: str
    things: tuple[str, ...]
    """The laboratories or deposits that cannot be used. With none, it is the workers."""
    start: int
    until: int


@dataclass(frozen=True, kw_only=True)
class Invention(Known):
    """A device or creature that the GM has added to the catalogue. They have one id."""

    kind = "invention"
    section = "inventions"

    device: Device
    order: int
    installation: bool
    """Whether researching it abroad takes one."""
