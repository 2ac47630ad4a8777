"""Strip mines, which fire by themselves."""

import math
from dataclasses import dataclass

from app.rules.crucible.chances import Salvo, fire_chances, salvo
from app.rules.crucible.damage import Strike
from app.rules.crucible.sight import Sight
from app.rules.crucible.tables import Battle, Battling
from app.rules.crucible.trials import Trial
from app.rules.crucible.unit import Unit, by_distance, card_of, known_enemies
from app.rules.entries import Shot
from app.rules.procedure import Step


def mine_shot(game: Battle, vehicle: Unit, target: Unit) -> Salvo:
    mines = game.rules.mines
    return salvo(game, mines.weapon, Trial(name="Automatic", needs=mines.roll), vehicle.position, target)


def _prey(game: Battle, vehicle: Unit) -> Unit | None:
    if not card_of(game, vehicle).strip_mines:
        return None
    near = (
        each
        for each in by_distance(known_enemies(game, vehicle.side), vehicle)
        if math.dist(each.position, vehicle.position) <= game.rules.mines.range
        and Sight(game).clear(vehicle.position, each.position)
        and fire_chances(game.rules, [mine_shot(game, vehicle, each)], infantry=each.infantry)["harmed"]
    )
    return next(near, None)


def mines_await(game: Battle, side: str) -> bool:
    """Whether any will fire as that side's movement ends."""
    return any(_prey(game, vehicle) for vehicle in known_enemies(game, side))


@dataclass(frozen=True, kw_only=True)
class StripMines(Step):
    """As the enemy's movement ends, each vehicle's make one shot, at the nearest TU that they could harm."""

    kind = "strip_mines"

    side: str
    """Which has just moved."""

    def run(self, play: Battling) -> None:
        for vehicle in known_enemies(play, self.side):
            if target := _prey(play, vehicle):
                strike = Strike(play)
                strike.fire(target, [mine_shot(play, vehicle, target)])
                event = strike.event("fire", vehicle.side, f"{vehicle.name}'s strip mines fire on {target.name}")
                play.log(event | {"shot": Shot(start=vehicle.position, end=target.position, hit=bool(strike.hits))})
