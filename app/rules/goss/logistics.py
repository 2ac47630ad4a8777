"""The staff's work: air allocation, assets, trucks, fuel, restocking and rest."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field, StrictInt

from app.rules.command import Command, Id, Odds
from app.rules.entries import Event, Roll, counted
from app.rules.goss.manoeuvre import Units, note, plain_odds
from app.rules.goss.staff import (
    DefensiveFire,
    Exploiting,
    Formation,
    TakingHits,
    adv_of,
    army_of,
    chain,
    formations,
    staff,
)
from app.rules.goss.tables import Battle, Battling, d10
from app.rules.goss.turn import require_phase, turn
from app.rules.goss.unit import Unit, in_order, names, own_unit, own_units
from app.rules.refusals import Refusal, Unknown


def own_side(battle: Battle, side: str) -> str:
    if side not in battle.sides:
        raise Unknown(f"There is no such side. This table has: {', '.join(battle.sides)}.")
    battle.require_side(side)
    return side


def _own_formation(battle: Battle, key: str) -> Formation:
    formation = battle.find(Formation, key)
    if formation is None or not battle.actor.plays(formation.side):
        raise Unknown("There is no such formation.")
    return formation


def end_phase_for(play: Battling, side: str) -> None:
    now = turn(play)
    play.put(replace(now, acting=tuple(other for other in now.acting if other != side)))
    play.reveals()


class AllocateAir(Command):
    """Each morning, before the weather is known: split the day's air points between AM and PM. This ends the phase."""

    type: Literal["allocate_air"]
    side: Id
    am: StrictInt = Field(ge=0)

    def choices(self, game: Battle) -> dict[str, Any]:
        return {"am": {"min": 0, "max": staff(game, own_side(game, self.side)).air_a_day}}

    def odds(self, game: Battle) -> Odds:
        require_phase(game, own_side(game, self.side), "allocation")
        points = staff(game, self.side).air_a_day
        if self.am > points:
            raise Refusal(f"You have {counted(points, 'air point')} a day.")
        weather = "Half fly in partial overcast, a quarter in overcast, and none in a storm."
        return plain_odds(f"{self.am} for the morning, {points - self.am} for the afternoon", weather)

    def apply(self, play: Battling) -> None:
        title, own = self.odds(play)["title"], staff(play, self.side)
        play.put(replace(own, air=self.am, air_for_pm=own.air_a_day - self.am))
        note(play, self.side, f"Air points: {title}.")
        end_phase_for(play, self.side)


class Assign(Command):
    """In the command phase: put a corps or army asset under another formation, or back under its own."""

    type: Literal["assign"]
    unit: Id
    formation: Id

    def odds(self, game: Battle) -> None:
        unit, formation = own_unit(game, self.unit), _own_formation(game, self.formation)
        require_phase(game, unit.side, "command")
        if game.get(Formation, unit.formation).echelon == "division" or unit.counter.role in ("headquarters", "ship"):
            raise Refusal(f"{unit.name} is not an asset that can be assigned.")
        if formation.side != unit.side or formation.id == unit.command:
            raise Refusal(f"{unit.name} cannot be assigned to {formation.name}.")

    def apply(self, play: Battling) -> None:
        self.odds(play)
        unit = play.get(Unit, self.unit)
        play.put(replace(unit, assigned=None if self.formation == unit.formation else self.formation, ordered=True))
        note(play, unit.side, f"{unit.name} is now under {play.get(Formation, self.formation).name}.", unit.position)


class Deliver(Command):
    """Each morning: how many of an army's truck points carry ammunition. The rest carry fuel."""

    type: Literal["deliver"]
    army: Id
    ammunition: StrictInt = Field(ge=0)

    def choices(self, game: Battle) -> dict[str, Any]:
        return {"ammunition": {"min": 0, "max": _own_formation(game, self.army).trucks}}

    def odds(self, game: Battle) -> Odds:
        army = _own_formation(game, self.army)
        require_phase(game, army.side, "command")
        if army.delivered or not army.trucks:
            raise Refusal(f"{army.name} has no trucks left to send today.")
        if self.ammunition > army.trucks:
            raise Refusal(f"{army.name} has {counted(army.trucks, 'truck point')}.")
        after = _stocked(game, army, self.ammunition)
        need = game.rules.supply.fuel_a_day * len(_burners(game, army))
        stocks = f"AmP {army.ammunition} → {after.ammunition}. Fuel {army.fuel} → {after.fuel}, and {need} burns today."
        return plain_odds(
            f"{army.name}: {self.ammunition} for ammunition, {army.trucks - self.ammunition} for fuel", stocks
        )

    def apply(self, play: Battling) -> None:
        self.odds(play)
        _deliver(play, play.get(Formation, self.army), self.ammunition)


def _stocked(battle: Battle, army: Formation, for_ammunition: int) -> Formation:
    table = battle.rules.supply
    shells, fuel = (
        table.delivery[min(each, len(table.delivery) - 1)] for each in (for_ammunition, army.trucks - for_ammunition)
    )
    ammunition, fuel = min(table.stock, army.ammunition + shells), min(table.stock, army.fuel + fuel)
    return replace(army, ammunition=ammunition, fuel=fuel, delivered=True)


def _deliver(play: Battling, army: Formation, for_ammunition: int) -> None:
    army = play.put(_stocked(play, army, for_ammunition))
    note(play, army.side, f"{army.name}'s trucks come in: it has {army.ammunition} AmP and {army.fuel} fuel.")


def _burners(battle: Battle, army: Formation) -> list[Formation]:
    return [
        each for each in formations(battle, army.side) if each.mechanised and chain(battle, each.id)[-1].id == army.id
    ]


def close_logistics(play: Battling, side: str) -> None:
    """Trucks that were given no orders split evenly. Then each mechanised formation burns its fuel, or runs dry."""
    dry, burn = set(), play.rules.supply.fuel_a_day
    for army in (each for each in formations(play, side) if each.echelon == "army"):
        if army.trucks and not army.delivered:
            _deliver(play, army, army.trucks // 2)
        fuel = play.get(Formation, army.id).fuel
        for formation in _burners(play, army):
            if fuel >= burn:
                fuel -= burn
            else:
                dry.add(formation.id)
                note(play, side, f"{formation.name} has no fuel, and moves at half today.")
        play.put(replace(play.get(Formation, army.id), fuel=fuel, delivered=False))
    for unit in play.filed(Unit, f"side {side}"):
        if unit.dry != (unit.formation in dry):
            play.put(replace(unit, dry=not unit.dry))


def restockable(battle: Battle, side: str) -> list[Unit]:
    return in_order(gun for gun in battle.filed(Unit, f"guns {side}") if gun.depleted and gun.supply != "out")


class Restock(Command):
    """In administration: 1 AmP restocks up to three depleted guns of one army."""

    type: Literal["restock"]
    units: Units

    def choices(self, game: Battle) -> dict[str, Any]:
        return {"units": [gun.id for gun in restockable(game, own_units(game, self.units)[0].side)]}

    def odds(self, game: Battle) -> Odds:
        guns = own_units(game, self.units)
        require_phase(game, guns[0].side, "administration")
        army, most = army_of(game, guns[0]), game.rules.fire.restocks
        if len(guns) > most:
            raise Refusal(f"1 AmP restocks no more than {most} units.")
        if not army.ammunition:
            raise Refusal(f"{army.name} has no AmP left.")
        for gun in guns:
            if not gun.depleted or gun.supply == "out" or army_of(game, gun) != army:
                raise Refusal(f"{gun.name} is not a depleted gun that {army.name} can reach.")
        luck = f"One left depleted recovers on a d10 of {adv_of(game, guns[0])} or less."
        return plain_odds(
            f"Restock {counted(len(guns), 'gun')}", f"AmP {army.ammunition} → {army.ammunition - 1}.", luck
        )

    def apply(self, play: Battling) -> None:
        self.odds(play)
        guns = own_units(play, self.units)
        army = army_of(play, guns[0])
        play.put(replace(army, ammunition=army.ammunition - 1))
        for gun in guns:
            play.put(replace(gun, depleted=False))
        note(play, army.side, f"1 AmP restocks {names(guns)}.", *(gun.position for gun in guns))


def close_administration(play: Battling, side: str) -> None:
    """Each gun still depleted recovers on its ADV or less, and each unit that has rested sheds a fatigue."""
    rolls = []
    for gun in restockable(play, side):
        face, adv = d10(play), adv_of(play, gun)
        play.put(replace(gun, depleted=face > adv))
        result = "recovers" if face <= adv else "stays depleted"
        rolls.append(Roll(label=f"{gun.name} {result}", faces=[face], sides=10, total=face, result=f"ADV {adv}"))
    if rolls:
        text = "Ammunition: " + "; ".join(f"{roll['label']} ({roll['total']})" for roll in rolls) + "."
        play.log(Event(kind="recovery", text=text, title="Ammunition", side=side, rolls=rolls), [side])
    for unit in play.filed(Unit, f"side {side}"):
        if unit.exerted or unit.fatigue:
            play.put(replace(unit, exerted=False, fatigue=unit.fatigue - (not unit.exerted)))


class SetStandingOrders(Command):
    """At any time: what to do without being asked. Orders left out stay as they are."""

    type: Literal["standing_orders"]
    side: Id
    defensive_fire: DefensiveFire | None = Field(
        default=None, description="`attackers` fires the best artillery mission at each stack marked to assault."
    )
    exploitation: Exploiting | None = None
    hits: TakingHits | None = None

    def apply(self, play: Battling) -> None:
        own = staff(play, own_side(play, self.side))
        play.put(
            replace(
                own,
                defensive_fire=self.defensive_fire or own.defensive_fire,
                exploitation=self.exploitation or own.exploitation,
                hits=self.hits or own.hits,
            )
        )
        note(play, self.side, "Standing orders are changed.")
