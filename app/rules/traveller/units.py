"""What stands on the map in a fight: vehicles, and people on foot."""

from dataclasses import dataclass
from typing import Literal, NotRequired

from app.rules.audience import Audience
from app.rules.entries import Modifier
from app.rules.geometry.plane import Point
from app.rules.ruleset import UnitView
from app.rules.state import Entity, Projection
from app.rules.traveller.machine import Machine, MachineView

Stance = Literal["standing", "crouched", "prone", "upstairs"]
METRES_A_ROUND = 5 / 3
"""At 1 km/h, in six seconds."""


class PieceView(UnitView):
    order: int
    heading: float
    hidden: bool
    cover: NotRequired[int]


class VehicleView(PieceView, MachineView):
    moving: bool
    evasion: int
    scan: NotRequired[int]


class FigureView(PieceView):
    crew: str
    infantry: bool
    stance: Stance
    down: bool


@dataclass(frozen=True, kw_only=True)
class Unit(Entity):
    section = "units"

    name: str
    side: str
    order: int
    """Among its own side's, and shown to the enemy as 0, since a gap in it would count the hidden."""
    seen_by: tuple[str, ...]
    position: Point
    heading: float
    cover: int | None = None
    """The GM's ruling, from 0 for none to 3 for full, in place of what the terrain gives. It lasts until it moves."""
    concealed: bool = False
    """The GM has hidden it, so it can lie low even with no cover."""
    reaction: Modifier | None = None
    """Against the attack now being resolved."""

    @property
    def active(self) -> bool:
        raise NotImplementedError

    @property
    def worth_shooting(self) -> bool:
        return self.active

    def piece(self, audience: Audience) -> PieceView:
        view = PieceView(
            name=self.name,
            side=self.side,
            position=self.position,
            order=self.order if audience.is_on(self.side) else 0,
            heading=self.heading,
            hidden=len(self.seen_by) == 1,
        )
        if self.cover is not None:
            view["cover"] = self.cover
        return view


@dataclass(frozen=True, kw_only=True)
class Vehicle(Unit, Machine):
    kind = "vehicle"
    section = "units"

    moving: bool = False
    evasion: int = 0
    scan: int | None = None
    """What Scan for Trouble adds to its next attack."""
    # These last for the round.
    moved: bool = False
    booster_acted: bool = False
    fired: tuple[str, ...] = ()

    @property
    def active(self) -> bool:
        return self.condition == "fighting"

    @property
    def worth_shooting(self) -> bool:
        return self.condition != "destroyed"

    @property
    def reach(self) -> float:
        return round(self.speed * METRES_A_ROUND, 1)

    def view(self, audience: Audience) -> Projection | None:
        if not audience.sees(self.seen_by):
            return None
        own = audience.is_on(self.side)
        sheet = self.sheet(own=own)
        if "booster" in sheet and self.booster_online and self.booster_acted:
            sheet["booster"]["state"] = "acted"
        scan = {"scan": self.scan} if own and self.scan is not None else {}
        return {**self.piece(audience), **sheet, "moving": self.moving, "evasion": self.evasion, **scan}


@dataclass(frozen=True, kw_only=True)
class Figure(Unit):
    kind = "figure"

    crew: str
    infantry: bool = False
    """They began the fight on foot."""
    stance: Stance = "standing"
    down: bool = False
    ran: float = 0
    """Metres, in their latest turn."""

    @property
    def active(self) -> bool:
        return not self.down

    def view(self, audience: Audience) -> Projection | None:
        if not audience.sees(self.seen_by):
            return None
        return {
            **self.piece(audience),
            "crew": self.crew,
            "infantry": self.infantry,
            "stance": self.stance,
            "down": self.down,
        }
