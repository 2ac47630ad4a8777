"""Orders to units on the map: set up, change mode, dig and move."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from app.rules.command import Command, Id, Odds
from app.rules.entries import Event, counted
from app.rules.geometry.hexes import Hex
from app.rules.goss.movement import Reach, can_step, has_room, reach, relocate, walk
from app.rules.goss.sight import look_around, look_at
from app.rules.goss.staff import staff
from app.rules.goss.tables import Battle, Battling, Level
from app.rules.goss.turn import require_phase, turn
from app.rules.goss.unit import MODES, Mode, Unit, names, own_unit, own_units, stack
from app.rules.goss.works import Works, works_at, works_id
from app.rules.refusals import Refusal

Units = Annotated[list[Id], Field(min_length=1, max_length=32)]
FULL = "That would overstack the hex: it holds two battalions and a company."


def note(play: Battling, side: str, text: str, *places: Hex) -> None:
    play.log(Event(kind="note", text=text, side=side, places=list(places)), [side])


def plain_odds(title: str, *notes: str) -> Odds:
    return Odds(title=title, modifiers=[], chances=[], notes=list(notes))


def _land_units(battle: Battle, keys: list[str], *phases: str) -> list[Unit]:
    units = own_units(battle, keys)
    require_phase(battle, units[0].side, *phases)
    if ships := [unit for unit in units if unit.counter.role == "ship"]:
        raise Refusal(f"{ships[0].name} lies at anchor.")
    return units


def _stack_choice(battle: Battle, units: list[Unit]) -> list[str]:
    return [unit.id for unit in stack(battle, units[0].position, units[0].side) if not unit.moved]


class Deploy(Command):
    """During set-up, as often as you like: put units anywhere in their side's zone."""

    type: Literal["deploy"]
    units: Units
    to: Id

    def _zone(self, battle: Battle, units: list[Unit]) -> list[Hex]:
        grid, corners = battle.terrain.grid, staff(battle, units[0].side).zone
        assert corners, "only a side with a zone has a set-up phase"
        (west, north), (east, south) = ((at[: grid.digits], at[grid.digits :]) for at in corners)
        inside = (at for at in grid.axial if west <= at[: grid.digits] <= east and north <= at[grid.digits :] <= south)
        return [at for at in inside if battle.rules.terrain[battle.terrain.kind(at)].move]

    def choices(self, game: Battle) -> dict[str, Any]:
        units = _land_units(game, self.units, "setup")
        room: dict[Hex, object] = {at: {} for at in self._zone(game, units) if has_room(game, units, at)}
        return {"units": _stack_choice(game, units), "to": room}

    def odds(self, game: Battle) -> Odds:
        units = _land_units(game, self.units, "setup")
        if game.terrain.grid.spot(self.to) not in self._zone(game, units):
            raise Refusal("That is outside your set-up zone.")
        if not has_room(game, units, self.to):
            raise Refusal(FULL)
        return plain_odds(f"Set up at {game.terrain.named(self.to)}") | {"path": [units[0].position, self.to]}

    def apply(self, play: Battling) -> None:
        self.odds(play)
        units = own_units(play, self.units)
        for unit in units:
            play.put(replace(unit, position=self.to, ordered=True))
        look_at(play, {self.to, *(unit.position for unit in units)})
        note(play, units[0].side, f"{names(units)}: set up at {play.terrain.named(self.to)}.", self.to)


class SetMode(Command):
    """A mode lasts until it is changed."""

    type: Literal["mode"]
    units: Units
    mode: Mode

    def odds(self, game: Battle) -> None:
        for unit in _land_units(game, self.units, "mode"):
            if unit.supply == "out":
                raise Refusal(f"{unit.name} is out of supply, and must stay in Tactical mode.")
            if self.mode == "exploitation" and not (unit.counter.mechanised and unit.fights):
                raise Refusal(f"Only mechanised fighting units can exploit, and {unit.name} is not one.")
            if self.mode == "prepared" and not unit.fights:
                raise Refusal(f"{unit.name} cannot assault.")

    def apply(self, play: Battling) -> None:
        self.odds(play)
        units = own_units(play, self.units)
        for unit in units:
            play.put(replace(unit, mode=self.mode, ordered=True))
        note(play, units[0].side, f"{names(units)}: {MODES[self.mode]} mode.", units[0].position)


class Dig(Command):
    """The unit stays still this turn, and its hex gains a turn of work."""

    type: Literal["dig"]
    unit: Id

    def _plan(self, battle: Battle) -> tuple[Unit, Works | None, str, Level]:
        unit = own_unit(battle, self.unit)
        require_phase(battle, unit.side, "construction")
        if not unit.fights or unit.mode != "tactical":
            raise Refusal("Only a fighting unit in Tactical mode can dig.")
        works = works_at(battle, unit.position)
        if works and works.dug_on == turn(battle).step:
            raise Refusal("That hex has been worked on this turn.")
        done = works.progress if works else 0
        ahead = [(key, level) for key, level in battle.rules.works.items() if (level.turns or 0) > done]
        if not ahead or (works and works.level == "fort") or unit.position in battle.terrain.fortified:
            raise Refusal("Digging can make that hex no stronger.")
        key, level = ahead[0]
        if level.engineers and not unit.counter.engineer:
            raise Refusal(f"Only engineers can go on to {level.name}.")
        return unit, works, key, level

    def odds(self, game: Battle) -> Odds:
        unit, works, _, level = self._plan(game)
        left = (level.turns or 0) - (works.progress if works else 0)
        return plain_odds(f"Dig: {level.name}", f"{counted(left, 'turn')} of work. {unit.name} cannot move this turn.")

    def apply(self, play: Battling) -> None:
        unit, works, key, level = self._plan(play)
        works = works or Works(id=works_id(unit.position), position=unit.position, level=key, known={})
        left = (level.turns or 0) - works.progress - 1
        play.put(
            replace(works, level=works.level if left else key, progress=works.progress + 1, dug_on=turn(play).step)
        )
        play.put(replace(unit, moved=True, dug=True, exerted=True))
        look_at(play, [unit.position])
        state = f"{counted(left, 'more turn')} to {level.name}" if left else level.name
        note(play, unit.side, f"{unit.name} digs at {unit.position}: {state}.", unit.position)


class Move(Command):
    """Once a phase, by the cheapest way. Meeting an enemy that was not seen stops it."""

    type: Literal["march"]
    units: Units = Field(description="All in one hex.")
    to: Id

    def _movers(self, battle: Battle) -> list[Unit]:
        units = _land_units(battle, self.units, "movement", "exploitation")
        for unit in units:
            if unit.moved:
                raise Refusal(f"{unit.name} has moved or dug this turn.")
            if unit.position != units[0].position:
                raise Refusal("Units that move together must start in one hex.")
            if turn(battle).phase == "exploitation" and unit.mode != "exploitation":
                raise Refusal(f"{unit.name} is not in Exploitation mode.")
        return units

    def choices(self, game: Battle) -> dict[str, Any]:
        units = self._movers(game)
        found = reach(game, units)
        to = {
            at: {"cost": cost, "path": found.path(at)} for at, cost in found.costs.items() if has_room(game, units, at)
        }
        return {"units": _stack_choice(game, units), "to": to}

    def _plan(self, battle: Battle) -> tuple[list[Unit], Reach]:
        units = self._movers(battle)
        found = reach(battle, units, until=battle.terrain.grid.spot(self.to))
        if self.to not in found.costs:
            raise Refusal(f"{names(units)} cannot reach {self.to} this phase.")
        if not has_room(battle, units, self.to):
            raise Refusal(FULL)
        return units, found

    def check(self, game: Battle) -> object:
        """One hex is always allowed, so that needs no search."""
        return can_step(game, self._movers(game), self.to) or self._plan(game)

    def odds(self, game: Battle) -> Odds:
        _, found = self._plan(game)
        cost = f"{found.costs[self.to]:g} of {found.allowance} movement points."
        cost += " One hex is always allowed." if found.costs[self.to] > found.allowance else ""
        return plain_odds(f"Move to {game.terrain.named(self.to)}", cost) | {"path": found.path(self.to)}

    def apply(self, play: Battling) -> None:
        units, found = self._plan(play)
        side = units[0].side
        path = walk(play, side, found.path(self.to))
        went = "moved to" if path[-1] == self.to else "stopped by the enemy at"
        text = f"{names(units)}: {went} {play.terrain.named(path[-1])}."
        play.log(Event(kind="note", text=text, side=side, places=[path[-1]], paths=[path]), [side])
        relocate(play, units, path[-1])


def place(play: Battling, unit: Unit, to: Hex) -> None:
    play.put(replace(unit, position=to, assaulting=unit.assaulting if to == unit.position else None))
    look_around(play, unit.position, to)
    note(play, unit.side, f"The GM places {unit.name} at {to}.", to)
