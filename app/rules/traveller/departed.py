"""What the roster lent and the GM has taken off the table: it goes home, or comes back on, as it then was."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from app.rules.game import Game, Play
from app.rules.lending import Lendable
from app.rules.state import Entity
from app.rules.traveller.character import Character
from app.rules.traveller.machine import Machine


@dataclass(frozen=True, kw_only=True)
class Departed(Entity):
    """Something from the roster, as it was when it left the fight."""

    kind = "departed"

    side: str
    machine: Machine | None = None
    character: Character | None = None

    @property
    def asset(self) -> Lendable:
        asset = self.machine or self.character
        assert asset
        return asset


def depart(play: Play[Any, Any], side: str, asset: Machine | Character) -> None:
    if asset.lent_to and isinstance(asset, Machine):
        play.put(Departed(id=play.new_id(), side=side, machine=Machine(**asset.sheet_fields())))
    elif asset.lent_to:
        play.put(Departed(id=play.new_id(), side=side, character=Character(**asset.sheet_fields())))


def as_they_left(play: Play[Any, Any], assets: Sequence[Lendable]) -> list[Lendable]:
    """For bringing them on. Those who have been here before are no longer departed."""
    gone = {each.asset.id: each for each in play.all(Departed)}
    for key in gone.keys() & {each.id for each in assets}:
        play.remove(gone[key])
    return [gone[each.id].asset if each.id in gone else each for each in assets]


def departures(game: Game[Any, Any]) -> list[tuple[str, Lendable]]:
    return [(each.side, each.asset) for each in sorted(game.all(Departed), key=lambda each: each.asset.name)]


def forget_departures(play: Play[Any, Any]) -> None:
    for each in play.all(Departed):
        play.remove(each)
