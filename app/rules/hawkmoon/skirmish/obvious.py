"""What a figure does when nobody chooses for it: the obvious thing, or what its madness makes it do."""

import math
from contextlib import suppress

from app.rules.entries import Event
from app.rules.geometry.plane import Point
from app.rules.hawkmoon.skirmish.actions.attack import Attack, stroke
from app.rules.hawkmoon.skirmish.actions.fire import Fire, cannot_fire
from app.rules.hawkmoon.skirmish.actions.moving import Dismount, Haul, Move
from app.rules.hawkmoon.skirmish.actions.using import OpenGate, Use, cannot_use, subjects, unbarrable
from app.rules.hawkmoon.skirmish.field import areas
from app.rules.hawkmoon.skirmish.figures import Figure, enemies, nearest_first
from app.rules.hawkmoon.skirmish.gear import Cannon, all_gear, at_hand, where
from app.rules.hawkmoon.skirmish.ground import crossings
from app.rules.hawkmoon.skirmish.harm import become
from app.rules.hawkmoon.skirmish.paths import barriers, go, way
from app.rules.hawkmoon.skirmish.prospects import around, away, shots, strokes, toward, worth
from app.rules.hawkmoon.skirmish.report import Report
from app.rules.hawkmoon.skirmish.tables import Fighting
from app.rules.hawkmoon.skirmish.turns import finish_turn, move_left, orders, turn
from app.rules.refusals import Refusal

CONSIDERED = 3
"""The nearest enemies that it thinks of attacking."""
HELD = 2.5
"""Times the objective's radius: a defender goes for any enemy who comes this near it."""


def _serves(play: Fighting, figure: Figure) -> Cannon | None:
    """The cannon that it should stay beside."""
    cannons = [gear for gear in at_hand(play, figure) if isinstance(gear, Cannon) and not gear.item.broken]
    loaded = (each for each in cannons if each.item.ammunition or not each.device.ammunition)
    return next(loaded, None) if figure.profile.technician else None


def _act(play: Fighting, figure: Figure) -> bool:
    """Use a device, or attack, if there is anything to do it to."""
    for gear in at_hand(play, figure):
        if gear.device.weapon:
            able = not cannot_fire(play, figure, gear) and (figure.profile.technician or not isinstance(gear, Cannon))
            for enemy, shot in shots(play, figure, gear)[:1] if able else ():
                if worth(shot) > 0:
                    Fire(type="fire", unit=figure.id, device=gear.id, target=enemy.id).apply(play)
                    return True
        elif not cannot_use(play, figure, gear) and (found := subjects(play, figure, gear)):
            Use(type="use", unit=figure.id, device=gear.id, target=found[0].id).apply(play)
            return True
    # A defender does not leave the walls, nor a crew its gun, to charge.
    defends, stays = figure.side == orders(play).defender, _serves(play, figure)
    for key, plan in strokes(play, figure, CONSIDERED):
        if plan.target.fighter and not (
            plan.charge and (stays or (defends and _sallies(play, figure, plan.charge.end)))
        ):
            Attack(type="attack", unit=figure.id, target=plan.target.id, weapon=key).apply(play)
            return True
    for gate in unbarrable(play, figure):
        OpenGate(type="open_gate", unit=figure.id, gate=gate.id).apply(play)
        return True
    return False


def _sallies(play: Fighting, figure: Figure, to: Point) -> bool:
    return bool(crossings(barriers(play, orders(play).attacker), figure.position, to))


def _shelled(play: Fighting, figure: Figure) -> bool:
    """A wall is no shelter from a device, so whoever cannot answer one goes out after it."""
    weapons = (gear for gear in all_gear(play, orders(play).attacker) if gear.device.weapon and not gear.item.broken)
    # Flaws are their owner's secret, so this goes by the catalogue's range.
    return any(figure.within(gear.device.range, where(play, gear)) for gear in weapons)


def _goal(play: Fighting, figure: Figure) -> Point | None:
    objective, foes = play.terrain.objective, [enemy for enemy in enemies(play, figure) if enemy.able and enemy.fighter]
    if figure.side == orders(play).attacker:
        return foes[0].position if foes and figure.within(objective.radius, objective.position) else objective.position
    close = [enemy for enemy in foes if enemy.within(HELD * objective.radius, objective.position)]
    if close:
        return close[0].position
    if foes and _shelled(play, figure):
        return foes[0].position
    near = [enemy for enemy in foes if not _sallies(play, figure, enemy.position)]
    return near[0].position if near and near[0].within(HELD * play.rules.move, figure.position) else None


def _advance(play: Fighting, figure: Figure) -> None:
    cannon, goal = _serves(play, figure), _goal(play, figure)
    if cannon and goal and figure.side == orders(play).attacker and not shots(play, figure, cannon):
        with suppress(Refusal):
            Haul(type="haul", unit=figure.id, device=cannon.id, to=goal).apply(play)
    elif goal and not cannon and (found := toward(play, figure, goal)):
        Move(type="move", unit=figure.id, to=found[0]).apply(play)
    elif goal and figure.horse and _sallies(play, figure, goal):
        Dismount(type="dismount", unit=figure.id).apply(play)


def _still_up(play: Fighting, figure: Figure) -> Figure | None:
    now = play.get(Figure, figure.id)
    return now if now.able and now.id not in turn(play).done else None


def improvise(play: Fighting, figure: Figure) -> None:
    """Get out of any acid; then act, or else advance and act."""
    for area in [area for area in areas(play) if area.damage and area.holds(figure.position)][:1]:
        clear = area.radius - math.dist(area.centre, figure.position) + play.rules.room
        if found := toward(play, figure, play.terrain.nearest(away(figure, area.centre, clear))):
            Move(type="move", unit=figure.id, to=found[0]).apply(play)
    if (now := _still_up(play, figure)) and not _act(play, now):
        _advance(play, now)
        if now := _still_up(play, figure):
            _act(play, now)
    if figure.id not in turn(play).done:
        finish_turn(play, figure)


def _note(play: Fighting, figure: Figure, text: str) -> None:
    play.log(Event(kind="note", text=f"{figure.name}, mad, {text}.", side=figure.side))


def _run_amok(play: Fighting, figure: Figure) -> None:
    others = [each for each in play.all(Figure) if each.standing and each.id not in (figure.id, figure.horse)]
    blades = [key for key in figure.profile.weapons if not play.rules.weapons[key].range]
    for victim in nearest_first(others, figure.position)[:1] if blades else ():
        _note(play, figure, f"goes for {victim.name}")
        try:
            plan = stroke(play, figure, victim, blades[0])
        except Refusal:
            go(play, figure, way(play, figure, victim.position))
        else:
            plan.make(play)


def _bolt(play: Fighting, figure: Figure) -> None:
    foes = enemies(play, figure)
    to = away(figure, foes[0].position if foes else play.terrain.objective.position, move_left(play, figure))
    path = max(
        (way(play, figure, each) for each in around(play, figure.position, to)), key=lambda path: round(path.length)
    )
    escaped = not play.terrain.holds(to)
    _note(play, figure, "runs from the field" if escaped else "runs")
    figure = go(play, figure, way(play, figure, play.terrain.nearest(to)) if escaped else path)
    for key in (figure.id, figure.horse) if escaped and figure.standing else ():
        if key:
            become(play, Report(), play.get(Figure, key), condition="fled")


def rave(play: Fighting, figure: Figure) -> None:
    if figure.madness == "fight":
        _run_amok(play, figure)
    elif figure.madness == "flight":
        _bolt(play, figure)
    finish_turn(play, figure)
