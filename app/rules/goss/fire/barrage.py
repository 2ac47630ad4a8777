"""What has fallen on a hex in this phase, and what is still to be applied."""

from dataclasses import dataclass, replace

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.geometry.hexes import Hex
from app.rules.goss.fire.modifiers import ashore
from app.rules.goss.hits import inflict
from app.rules.goss.tables import Battle, Battling
from app.rules.goss.unit import enemy_of
from app.rules.state import Entity


class BarrageView(TypedDict):
    side: str
    position: Hex
    hits: int
    shifts: int


@dataclass(frozen=True, kw_only=True)
class Barrage(Entity):
    kind = "barrage"
    section = "barrages"

    side: str
    """The firer's."""
    position: Hex
    artillery: bool = False
    naval: bool = False
    air: int = 0
    hits: int = 0
    shifts: int = 0
    missions: tuple[str, ...] = ()
    shifts_dealt: int = 0
    """Those that have been applied."""

    def view(self, audience: Audience) -> BarrageView:
        return BarrageView(side=self.side, position=self.position, hits=self.hits, shifts=self.shifts)


def barrage_id(side: str, at: Hex) -> str:
    return f"barrage-{side}-{at}"


def barrage(battle: Battle, side: str, at: Hex) -> Barrage:
    key = barrage_id(side, at)
    return battle.find(Barrage, key) or Barrage(id=key, side=side, position=at)


def apply_results(play: Battling, firer: str) -> None:
    """Every stack's decision opens at once, so that its player can answer them at one sitting."""
    landed = sorted((each for each in play.all(Barrage) if each.side == firer and each.missions), key=lambda b: b.id)
    for each in landed:
        play.put(replace(each, hits=0, shifts=0, missions=(), shifts_dealt=each.shifts_dealt + each.shifts))
        land_on(play, enemy_of(play, firer), each.position, each.hits, each.shifts, each.missions)


def land_on(play: Battling, side: str, at: Hex, hits: int, shifts: int, missions: tuple[str, ...]) -> None:
    units = ashore(play, at, side)
    for unit in units if shifts else ():
        play.put(replace(unit, shifts=min(play.rules.fire.most_shifts, unit.shifts + shifts)))
    inflict(play, side, at, units, hits, missions)
