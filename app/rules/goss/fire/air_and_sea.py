"""Air and naval missions."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal

from pydantic import Field, StrictInt

from app.rules.command import Id, Odds
from app.rules.entries import Chance, Roll, counted
from app.rules.geometry.hexes import Hex
from app.rules.goss.fire.artillery import battery, gun_choices
from app.rules.goss.fire.barrage import barrage, land_on
from app.rules.goss.fire.missions import FireMission, conclude, roll_volleys
from app.rules.goss.fire.modifiers import ashore
from app.rules.goss.fire.report import Fired
from app.rules.goss.fire.spotting import capacity, check_gun, check_ships
from app.rules.goss.fire.volleys import FACES
from app.rules.goss.staff import staff
from app.rules.goss.tables import Battle, Battling, d10
from app.rules.goss.turn import acting_side, turn
from app.rules.goss.unit import Unit, enemy_of, own_unit, own_units, seen_enemy, stack
from app.rules.refusals import Refusal

ONE_OR_THE_OTHER = "In defensive fire a hex takes air or naval missions, not both."


class AirStrike(FireMission):
    """Real dice go: the error roll, a pick of hex if it drifts, then the volley."""

    phases = ("opportunity", "air", "defensive")

    type: Literal["air_strike"]
    points: StrictInt = Field(ge=1, description="Air points, each worth 2 fire points, in one volley.")

    def check(self, battle: Battle) -> tuple[str, Unit | None]:
        side, spotter = self.declare(battle)
        row, so_far = capacity(battle, spotter), barrage(battle, side, self.target)
        if not (most := most_air(battle, side)):
            raise Refusal("You have no air points that can fly this turn.")
        if self.points > most:
            raise Refusal(f"This mission can have {counted(most, 'air point')} at most.")
        if so_far.air >= row.air:
            raise Refusal(f"At {row.name} capacity a hex takes {counted(row.air, 'air mission')}.")
        if so_far.naval and turn(battle).phase == "defensive":
            raise Refusal(ONE_OR_THE_OTHER)
        return side, spotter

    def choices(self, game: Battle) -> dict[str, Any]:
        return super().choices(game) | {"points": {"min": 1, "max": most_air(game, acting_side(game, *self.phases))}}

    def _error(self, battle: Battle, units: list[Unit]) -> int:
        tables = battle.rules
        flak = min(tables.fire.most_flak, sum(unit.counter.flak for unit in units))
        return (
            tables.terrain[battle.terrain.kind(self.target)].air + tables.skies[turn(battle).weather["sky"]].air + flak
        )

    def odds(self, game: Battle) -> Odds:
        side, spotter = self.check(game)
        table, top = game.rules.fire, seen_enemy(game, self.target, side)
        totals = [die + self._error(game, [top] if top else []) for die in FACES]
        arrives = sum(total < table.air_drifts for total in totals) / len(FACES)
        drifts = sum(table.air_drifts <= total < table.air_aborts for total in totals) / len(FACES)
        what = counted(self.points, "air point")
        odds = self.forecast(game, side, spotter, what, [self.points * table.air_point], arrives)
        odds["chances"] += [Chance(label="on target", chance=arrives), Chance(label="drifts a hex", chance=drifts)]
        return odds

    def apply(self, play: Battling) -> None:
        side, spotter = self.check(play)
        table, own, so_far = play.rules.fire, staff(play, side), barrage(play, side, self.target)
        play.put(replace(own, air=own.air - self.points))
        play.put(replace(so_far, air=so_far.air + 1))
        die = d10(play)
        total = die + self._error(play, stack(play, self.target, enemy_of(play, side)))
        fell_on = self.target if total < table.air_drifts else self._drift(play) if total < table.air_aborts else None
        fired = Fired(
            id=play.new_id(),
            type="Air strike",
            side=side,
            target=self.target,
            fell_on=fell_on,
            spotter=spotter,
            guns=[],
        )
        # Its modifiers are left untold, since they would count the Flak.
        result = "on target" if fell_on == self.target else f"drifts to {fell_on}" if fell_on else "aborts"
        fired.error = Roll(label="Error roll", faces=[die], sides=10, total=die, result=result)
        fired.ammunition = f"{counted(self.points, 'air point')} flown"
        if fell_on:
            roll_volleys(play, fired, [self.points * table.air_point])
        conclude(play, fired)
        # At once in either preset, while the enemy is waiting anyway and so learns nothing from the pause.
        if fell_on and ashore(play, fell_on, side):
            land_on(play, side, fell_on, fired.hits, fired.shifts, (fired.id,))

    def _drift(self, play: Battling) -> Hex:
        around = sorted(play.terrain.grid.neighbours(self.target))
        return around[play.dice.roll(1, len(around))[0] - 1]


def most_air(battle: Battle, side: str) -> int:
    return min(battle.rules.fire.air_points, staff(battle, side).air)


class NavalFire(FireMission):
    """Each ship is a volley of its own, and takes one real die."""

    phases = ("defensive", "artillery")

    type: Literal["naval_fire"]
    ships: list[Id] = Field(max_length=4)

    @property
    def firers(self) -> list[str]:
        return self.ships

    def check(self, battle: Battle) -> tuple[str, Unit | None, list[Unit]]:
        side, spotter = self.declare(battle)
        so_far, ships = barrage(battle, side, self.target), own_units(battle, self.ships, side)
        if so_far.naval:
            raise Refusal("That hex has had its naval mission for this phase.")
        if so_far.air and turn(battle).phase == "defensive":
            raise Refusal(ONE_OR_THE_OTHER)
        if not ships:
            raise Refusal("Choose a ship to fire.")
        for ship in ships:
            if ship.counter.role != "ship":
                raise Refusal(f"{ship.name} is not a ship.")
            check_gun(battle, ship, self.target)
        check_ships(battle, spotter, ships)
        return side, spotter, ships

    def choices(self, game: Battle) -> dict[str, Any]:
        choices, side = super().choices(game), acting_side(game, *self.phases)
        spotter = own_unit(game, self.spotter, side) if self.spotter else None
        ships = battery(game, side, self.target, ships=True)
        return choices | {
            "ships": gun_choices(game, ships, self.ships, self.target, partial(check_ships, game, spotter))
        }

    def odds(self, game: Battle) -> Odds:
        side, spotter, ships = self.check(game)
        strengths = [ship.points for ship in ships]
        return self.forecast(game, side, spotter, counted(len(ships), "ship"), strengths)

    def apply(self, play: Battling) -> None:
        side, spotter, ships = self.check(play)
        target = self.target
        fired = Fired(
            id=play.new_id(), type="Naval fire", side=side, target=target, fell_on=target, spotter=spotter, guns=ships
        )
        roll_volleys(play, fired, [ship.points for ship in ships])
        for ship in ships:
            play.put(replace(ship, fired=ship.points))
        play.put(replace(barrage(play, side, target), naval=True))
        conclude(play, fired)
