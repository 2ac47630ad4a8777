"""Building a GOSS operation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from app.rules.building.workshop import Brush, Region, Workshop
from app.rules.entries import signed
from app.rules.geometry.hexes import Hex, HexGrid
from app.rules.geometry.hexmap import HexMap
from app.rules.goss.sequence import advance, open_phase
from app.rules.goss.sight import look_everywhere
from app.rules.goss.staff import Staff, staff, staff_id
from app.rules.goss.tables import Battle, Battling, Tables
from app.rules.goss.turn import SETUP, Plan, Turn, Weather, plan, turn
from app.rules.goss.unit import Unit, enemy_of
from app.rules.goss.works import Works, works_id
from app.rules.hand.adding import Arrival
from app.rules.refusals import Refusal
from app.rules.table import Side

TURNS = 6
MOST_TURNS = 999
FAIR = Weather(sky="clear", ground="dry")
_FEATURES = [
    Brush("main-road", "Main road", "path", "Quickest to move along. It bridges what it crosses."),
    Brush("other-road", "Other road", "path", "Quick to move along. It bridges what it crosses."),
    Brush("river", "River", "hexsides", "Bars or slows movement and assault, except at a bridge."),
    Brush("stream", "Stream", "hexsides", "Slows movement and assault."),
    Brush("vantage", "Vantage point", "hexes", "Spotters here see furthest. It blocks sight across it."),
    Brush("fortified", "Fortified area", "hexes", "Counts as a fort for whoever holds it."),
    Brush("name", "Name", "spot", "Names a hex.", words=True),
]


class GossWorkshop(Workshop[Tables, HexMap]):
    ground = HexMap(grid=HexGrid(columns=20, rows=15), terrain={})
    nobody = "no combat unit on the map"

    def blank(self, play: Battling) -> None:
        weather = (FAIR,) * TURNS
        play.put(Plan(turns=TURNS, weather=weather, rolled=False, unobserved_fire=True, step_points=1))
        play.put(Turn(step=SETUP, player=play.sides[0], weather=FAIR))
        for side in play.sides:
            arms = {"air_a_day": 0, "longest_range": 0, "has_guns": False, "has_mechanised": False}
            play.put(Staff(id=staff_id(side), side=side, sources=(), zone=None, **arms))  # type: ignore[arg-type]

    def manned(self, game: Battle) -> set[str]:
        return {side for side in game.sides if any(unit.fights for unit in _units(game, side))}

    def missing(self, game: Battle) -> Iterator[str]:
        yield from super().missing(game)
        for unit in sorted(game.all(Unit), key=lambda unit: unit.name):
            kind = game.terrain.kind(unit.position)
            if bool(game.rules.terrain[kind].move) == (unit.counter.role == "ship"):
                yield f"{unit.name} is in {kind} at {unit.position}, where it cannot be."

    def check(self, game: Battle) -> None:
        if plan(game).turns > MOST_TURNS or not game.rules.terrain.keys() >= {*game.terrain.terrain.values()}:
            raise Refusal("It lasts too long, or its map has terrain that its rules do not.")

    def begin(self, play: Battling) -> None:
        for side in play.sides:
            own = staff(play, side)
            play.put(replace(own, sources=own.sources or _rear_edge(play, side)))
        look_everywhere(play)
        if turn(play).step == SETUP:
            open_phase(play, SETUP)
        advance(play)

    def brushes(self, game: Battle) -> list[Brush]:
        brushes = [
            Brush(kind, kind.capitalize(), "hexes", _effect(game, kind)) for kind in game.rules.terrain
        ] + _FEATURES
        for key in game.rules.works:
            name = key.replace("-", " ").capitalize()
            brushes.append(Brush(f"works:{key}", name, "hexes", "Works, which a side learns of once it sees the hex."))
        for side in game.sides:
            name = game.get(Side, side).name
            brushes += [
                Brush(f"supply:{side}", f"Supply: {name}", "hexes", "With none, it is the map's edge behind the side."),
                Brush(f"zone:{side}", f"Set-up: {name}", "corners", "The side may first rearrange its counters in it."),
            ]
        return brushes

    def regions(self, game: Battle) -> Iterator[Region]:
        grid = game.terrain.grid
        for own in (staff(game, side) for side in game.sides):
            if own.zone:
                first, last = own.zone
                inside = [
                    at
                    for at in grid.axial
                    if first <= at <= last and first[grid.digits :] <= at[grid.digits :] <= last[grid.digits :]
                ]
                yield Region("Set-up", "zone", own.side, inside)
            if own.sources:
                yield Region("Supply", "supply", own.side, own.sources)

    def paint(self, play: Battling, brush: str, points: Sequence[Hex], text: str) -> None:
        what, _, whose = brush.partition(":")
        if what == "works":
            dug = play.rules.works[whose].turns or 0
            for at in points:
                play.put(Works(id=works_id(at), position=at, level=whose, known={}, progress=dug))
            return
        own, grid = staff(play, whose), play.terrain.grid
        if what == "supply":
            play.put(replace(own, sources=tuple(dict.fromkeys((*own.sources, *points)))))
        else:
            columns, rows = sorted(at[: grid.digits] for at in points), sorted(at[grid.digits :] for at in points)
            play.put(replace(own, zone=(columns[0] + rows[0], columns[1] + rows[1])))

    def erase(self, play: Battling, brush: str, touched: Callable[[Hex], bool]) -> None:
        what, _, whose = brush.partition(":")
        if what == "works":
            for works in play.all(Works):
                if works.level == whose and touched(works.position):
                    play.remove(works)
            return
        own = staff(play, whose)
        if what == "supply" and any(map(touched, own.sources)):
            play.put(replace(own, sources=tuple(at for at in own.sources if not touched(at))))
        elif what == "zone" and any(map(touched, own.zone or ())):
            play.put(replace(own, zone=None))

    def refit(self, play: Battling) -> None:
        for side in play.sides:
            for what in ("supply", "zone"):
                self.erase(play, f"{what}:{side}", lambda at: at not in play.terrain.grid.axial)


def _units(game: Battle, side: str) -> list[Unit]:
    return game.filed(Unit, f"side {side}")


def _effect(game: Battle, kind: str) -> str:
    row = game.rules.terrain[kind]
    if not row.move:
        return "Impassable."
    sight = " It blocks sight." if row.blocks else ""
    return f"Costs {row.move[0]:g} on foot and {row.move[1]:g} mechanised. Fire {signed(row.drm)}.{sight}"


def _rear_edge(game: Battle, side: str) -> tuple[Hex, ...]:
    """The edge that lies furthest from the enemy, as seen from the side's own units, or from where they come on."""
    grid = game.terrain.grid

    def number(at: Hex, axis: int) -> int:
        return int(at[grid.digits :] if axis else at[: grid.digits])

    def middle(whose: str, axis: int) -> float:
        entries = [str(each.position) for each in game.all(Arrival) if each.side == whose and each.position]
        return fmean(
            number(at, axis) for at in [unit.position for unit in _units(game, whose)] or entries or grid.axial
        )

    away = [middle(side, axis) - middle(enemy_of(game, side), axis) for axis in (0, 1)]
    axis = int(abs(away[1]) > abs(away[0]))
    edge = number((max if away[axis] > 0 else min)(grid.axial), axis)
    return tuple(at for at in grid.axial if number(at, axis) == edge and game.rules.terrain[game.terrain.kind(at)].move)


WORKSHOP = GossWorkshop()
