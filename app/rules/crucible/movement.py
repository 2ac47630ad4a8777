"""A move is a straight line, for one TU or for a group that keeps its formation."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import Field, StrictFloat

from app.rules.command import Command, Course, Id, Odds, Position, Ring, Sector
from app.rules.crucible.crews import able_crew, anothers, driver
from app.rules.crucible.detachment import cost_of, pay, unaffordable
from app.rules.crucible.hiding import after_moving, watched
from app.rules.crucible.sight import Sight
from app.rules.crucible.tables import Battle, Battling, Going
from app.rules.crucible.trials import Trial, trial
from app.rules.crucible.turn import acting, pinned, refuse
from app.rules.crucible.unit import Unit, by_distance, card_of, enemies, forces, known_enemies, names, passengers
from app.rules.entries import Chance, Event
from app.rules.geometry.measured import Kind
from app.rules.geometry.plane import Point, bearing, first_within, rounded, towards
from app.rules.refusals import Refusal

GROUND: dict[Kind, str] = {
    "woods": "the woods",
    "building": "a building",
    "river": "the river",
    "crest": "the crest",
    "wall": "a wall",
}
MARGIN = 0.05
"""In cm: more than rounding can add to a distance."""


@dataclass(frozen=True, kw_only=True)
class Way:
    unit: Unit
    end: Point
    heading: float
    allowance: int
    short: str | None
    """Why it ends short of where it was sent."""
    difficult: tuple[float, Kind] | None
    """The first difficult ground, and how far along it is."""
    order: int
    """In which a group moves."""

    @property
    def length(self) -> float:
        return math.dist(self.unit.position, self.end)


def cannot_move(game: Battle, unit: Unit) -> str | None:
    most = len(game.rules.costs.moves) if game.rules.options.leadership_orders else 1
    if unit.immobilised:
        return f"{unit.name} is immobilised."
    if unit.moves >= most:
        return f"{unit.name} has {'moved' if most == 1 else 'made all its moves'} this turn."
    return pinned(game, unit) or not_the_driver(game, unit)


def not_the_driver(game: Battle, unit: Unit) -> str | None:
    return anothers(game, unit, [*able_crew(game, unit)] if unit.infantry else [driver(game, unit)])


def _ground(game: Battle, unit: Unit, going: Going) -> list[Kind]:
    walls: dict[Kind, Going] = {"wall": "impassable"}
    return [kind for kind, each in (walls | game.rules.going[card_of(game, unit).drive]).items() if each == going]


def _first(game: Battle, unit: Unit, end: Point, going: Going) -> tuple[float, Kind] | None:
    """A TU that the GM has put on impassable ground may leave it."""
    met = ((game.terrain.meets_off_road(kind, unit.position, end), kind) for kind in _ground(game, unit, going))
    return min(((at, kind) for at, kind in met if at or (at == 0 and going == "difficult")), default=None)


def allowance(game: Battle, unit: Unit, goal: Point) -> int:
    """A band more, where the longer move would be on easy ground."""
    card = card_of(game, unit)
    usual, longer = game.rules.allowance(card), game.rules.allowance(card, easy=True)
    end = towards(unit.position, goal, longer)
    length = math.dist(unit.position, end)
    if length <= usual:
        return usual
    easy = sum(game.terrain.depth(kind, unit.position, end) for kind in _ground(game, unit, "easy"))
    return longer if easy >= game.rules.easy_share * length else usual


def _limits(game: Battle, unit: Unit, goal: Point, others: list[Unit]) -> tuple[float, str | None]:
    """How far it can go that way. It passes through friends and wrecks, and stops on none."""
    start, spacing = unit.position, game.rules.spacing
    length, short = math.dist(start, goal), None
    if barrier := _first(game, unit, goal, "impassable"):
        length, short = barrier[0] - MARGIN, f"{unit.name} cannot cross {GROUND[barrier[1]]}."
    met = [(first_within(start, goal, each.position, spacing), each) for each in others]
    for at, other in sorted(((at, each) for at, each in met if at is not None), key=lambda pair: -pair[0]):
        gap, end = math.dist(start, other.position), towards(start, goal, max(0, length))
        closing = math.dist(towards(start, goal, MARGIN), other.position) < gap
        bars = other.side != unit.side and not other.fate and closing
        if at < length and (bars or math.dist(end, other.position) < min(gap, spacing - MARGIN)):
            length, short = at, f"{other.name} is in the way of {unit.name}."
    return max(0, length), short


def plan(game: Battle, group: list[Unit], to: Point, heading: float | None) -> list[Way]:
    """From what the side knows. The first goes to `to`, the rest the same way, and all at the pace of the slowest."""
    lead, terrain = group[0], game.terrain
    step = to[0] - lead.position[0], to[1] - lead.position[1]
    goals = {unit.id: (unit.position[0] + step[0], unit.position[1] + step[1]) for unit in group}
    allowances = {unit.id: allowance(game, unit, goals[unit.id]) for unit in group}
    slowest = min(group, key=lambda unit: allowances[unit.id])
    pace, length = allowances[slowest.id], math.hypot(*step)
    too_far = f"{slowest.name} can move {pace} cm that way, not {length:.1f}." if length > pace + MARGIN else None
    standing, ways = _standing(game, lead.side), dict[str, Way]()
    # The foremost go first, to make room for those behind.
    for unit in sorted(group, key=lambda each: -each.position[0] * step[0] - each.position[1] * step[1]):
        wanted = towards(unit.position, goals[unit.id], pace)
        goal = terrain.nearest(wanted)
        others = [each for each in standing.values() if each.id != unit.id]
        reach, short = _limits(game, unit, goal, others) if goal != unit.position else (0, None)
        end = rounded(towards(unit.position, goal, reach)) if reach else unit.position
        # At a glancing angle, rounding can put the end just inside what stopped it.
        while short and _first(game, unit, end, "impassable"):
            end = rounded(towards(unit.position, goal, reach := reach - 0.5)) if reach > 0.5 else unit.position
        standing[unit.id] = replace(unit, position=end)
        facing = heading if heading is not None else bearing(unit.position, to if unit is lead else goals[unit.id])
        ways[unit.id] = Way(
            unit=unit,
            end=end,
            heading=round(facing if length or heading is not None else unit.heading, 1) % 360,
            allowance=pace,
            short=short or too_far or (f"{unit.name} would leave the table." if goal != wanted else None),
            difficult=_first(game, unit, end, "difficult") if end != unit.position else None,
            order=len(ways),
        )
    return [ways[unit.id] for unit in group]


def _standing(game: Battle, side: str) -> dict[str, Unit]:
    """What that side knows to take up room."""
    known = (each for each in game.all(Unit) if side in each.seen_by)
    return {each.id: each for each in known if each.on_table or each.fate == "wrecked"}


def _driving(game: Battle, unit: Unit) -> Trial:
    return trial(game, unit, driver(game, unit), "Drive", [])


def put_at(play: Battling, unit: Unit, position: Point) -> Unit:
    for each in passengers(play, unit):
        play.put(replace(each, position=position))
    return play.put(replace(unit, position=position))


def _make_room(play: Battling, unit: Unit, start: Point) -> Unit:
    """If it, or one ahead of it, has stopped short, it may stand on another. It then backs off the way that it came."""
    others = [each for each in _standing(play, unit.side).values() if each.id != unit.id]
    if all(math.dist(unit.position, each.position) > play.rules.spacing - 2 * MARGIN for each in others):
        return unit
    reach, _ = _limits(play, replace(unit, position=start), unit.position, others)
    return put_at(play, unit, rounded(towards(start, unit.position, reach)))


def _go(play: Battling, way: Way, hidden: list[Unit]) -> tuple[Unit, float]:
    """It stops at difficult ground that it fails on, and as soon as it finds one of the hidden enemies."""
    unit, start, length, rolls = pay(play, way.unit, "move"), way.unit.position, way.length, None
    found = (first_within(start, way.end, each.position, play.rules.spotting) for each in hidden)
    length = min([length, *(at for at in found if at is not None)])
    if way.difficult and way.difficult[0] <= length:
        [through], rolls = _driving(play, unit).roll(play, f"Into {GROUND[way.difficult[1]]}")
        length = length if through else max(0, way.difficult[0] - MARGIN)
    end = way.end if length == way.length else rounded(towards(start, way.end, length))
    unit = after_moving(play, put_at(play, replace(unit, heading=way.heading, moves=unit.moves + 1), end), start)
    unit = _make_room(play, unit, start) if length else unit
    if rolls and way.difficult:
        title = f"{unit.name} {'gets through' if rolls[0]['success'] else 'is held up by'} {GROUND[way.difficult[1]]}"
        play.log(Event(kind="going", text=f"{title}.", title=title, side=unit.side, rolls=rolls), unit.seen_by)
    return unit, math.dist(start, unit.position)


class Move(Command):
    """In a straight line. With no `to`, it turns on the spot, which is a move too."""

    type: Literal["move"]
    unit: Id
    to: Position | None = None
    heading: StrictFloat | None = Field(default=None, ge=-360, le=720, description="Unset, the way that it goes.")
    group: list[Id] = Field(default=[], max_length=60, description="Others that go the same way and distance.")
    clip: bool = Field(default=False, description="Go as far that way as is allowed, rather than be refused.")

    def _group(self, game: Battle) -> list[Unit]:
        return [acting(game, key, "movement") for key in dict.fromkeys([self.unit, *self.group])]

    def check(self, game: Battle) -> list[Way]:
        group = self._group(game)
        for unit in group:
            refuse(cannot_move(game, unit))
        refuse(unaffordable(game, group, "move"))
        if self.to is None and self.heading is None:
            raise Refusal("Choose where it goes, or which way it turns.")
        to = self.to or group[0].position
        ways = plan(game, group, game.terrain.nearest(to) if self.clip else game.terrain.spot(to), self.heading)
        for way in () if self.clip else ways:
            refuse(way.short)
        return ways

    def choices(self, game: Battle) -> dict[str, Any]:
        unit = self._group(game)[0]
        others = (each for each in by_distance(forces(game, unit.side), unit) if each.id != unit.id)
        return move_choices(game, unit) | {
            "group": [each.id for each in others if not (cannot_move(game, each) or unaffordable(game, [each], "move"))]
        }

    def odds(self, game: Battle) -> Odds:
        ways = self.check(game)
        lead, group = ways[0], [way.unit for way in ways]
        deed = f"{lead.length:.0f} of {lead.allowance} cm" if lead.length else "turning on the spot"
        odds = Odds(title=f"{_who(group)}: {deed}", modifiers=[], chances=[], notes=[])
        odds["cost"] = cost_of(game, group, "move")
        odds["rings"] = [Ring(centre=lead.unit.position, radius=lead.allowance, label="")]
        odds["courses"] = [
            Course(unit=way.unit.id, start=way.unit.position, end=way.end, heading=way.heading, label=deed)
            for way in ways
        ]
        if lead.allowance > game.rules.allowance(card_of(game, lead.unit)):
            odds["notes"].append("Easy ground adds a band.")
        for way in ways:
            unit = way.unit
            if way.difficult:
                test = _driving(game, unit)
                label = f"{unit.name} gets through {GROUND[way.difficult[1]]}"
                odds["chances"].append(Chance(label=label, chance=test.chance(game.rules)))
                odds["modifiers"] += test.modifiers if len(ways) == 1 else ()
            if way.short and way.length < way.allowance - MARGIN:
                odds["notes"].append(way.short)
            if unit.hidden and watched(game, unit.position, way.end, known_enemies(game, unit.side)):
                odds["notes"].append(f"{unit.name} would be seen.")
        odds["notes"].append(_outlook(game, lead))
        return odds

    def apply(self, play: Battling) -> None:
        ways = self.check(play)
        # A group moves all at once, so each stops for an enemy that another has just found.
        lurking = [each for each in enemies(play, ways[0].unit.side) if each.hidden]
        gone = {way.order: _go(play, way, lurking) for way in sorted(ways, key=lambda way: way.order)}
        moved = [gone[way.order] for way in ways]
        for hidden in (False, True):
            if told := [(unit, length) for unit, length in moved if unit.hidden == hidden]:
                furthest, side, plural = max(length for _, length in told), told[0][0].side, len(told) > 1
                verb, how = ("move", f"{furthest:.0f} cm") if furthest else ("turn", "on the spot")
                deed = f"{verb}{'s' * (not plural)} {how}"
                text = f"{names(unit for unit, _ in told)} {deed}{', unseen' * hidden}."
                play.log(Event(kind="note", text=text, side=side), [side] if hidden else None)


def move_choices(game: Battle, unit: Unit) -> dict[str, Any]:
    """`to` is as far as it could go on easy ground."""
    radius = game.rules.allowance(card_of(game, unit), easy=True)
    return {"to": Sector(centre=unit.position, radius=radius, heading=0, width=360), "heading": {"min": 0, "max": 359}}


def _outlook(game: Battle, way: Way) -> str:
    sight, known = Sight(game), by_distance(known_enemies(game, way.unit.side), replace(way.unit, position=way.end))
    seen = [each for each in known if sight.clear(way.end, each.position)]
    return f"In sight from there: {_who(seen, 4) if seen else 'no known enemy'}."


def _who(units: list[Unit], most: int = 2) -> str:
    if len(units) <= most:
        return names(units)
    return f"{', '.join(each.name for each in units[: most - 1])} and {len(units) - most + 1} others"
