"""What the figure that is up may do."""

from collections.abc import Iterator
from typing import Any

from app.rules.command import Action, Barred, Command, offer
from app.rules.geometry.plane import Point, ahead, bearing
from app.rules.hawkmoon.skirmish.actions.attack import Attack
from app.rules.hawkmoon.skirmish.actions.fire import Fire, cannot_fire
from app.rules.hawkmoon.skirmish.actions.moving import Dismount, Haul, Mount, Move, mountable, team
from app.rules.hawkmoon.skirmish.actions.using import (
    WANTS,
    OpenGate,
    TakeUp,
    Use,
    cannot_use,
    dropped,
    subjects,
    unbarrable,
)
from app.rules.hawkmoon.skirmish.figures import Figure, enemies, nearest_first
from app.rules.hawkmoon.skirmish.gear import Cannon, Gear, at_hand
from app.rules.hawkmoon.skirmish.paths import STEP, way
from app.rules.hawkmoon.skirmish.prospects import around, away, shots, strokes, toward, worth
from app.rules.hawkmoon.skirmish.shots import covers_ground
from app.rules.hawkmoon.skirmish.tables import Fight
from app.rules.hawkmoon.skirmish.turns import move_left
from app.rules.refusals import Refusal

Offers = Iterator[Action | Barred]


def action(figure: Figure, group: str, label: str, command: Command, **more: Any) -> Action:
    made = offer(label, command, figure.side, group)
    return {**made, "unit": figure.id, **more}  # type: ignore[typeddict-item]


def _legal(fight: Fight, command: Command) -> bool:
    try:
        command.check(fight)
    except Refusal:
        return False
    return True


def _threat(fight: Fight, figure: Figure) -> Point:
    foes = [enemy for enemy in enemies(fight, figure) if enemy.fighter]
    return foes[0].position if foes else (fight.terrain.width / 2, fight.terrain.height / 2)


def _moves(fight: Fight, figure: Figure) -> Offers:
    metres, threat, objective = move_left(fight, figure), _threat(fight, figure), fight.terrain.objective
    if metres < STEP:
        return
    goals = {"Toward the enemy": threat, f"Toward the {objective.name}": objective.position}
    goals["Fall back"] = fight.terrain.nearest(away(figure, threat, metres))
    places = {label: found[0] for label, goal in goals.items() if (found := toward(fight, figure, goal))}
    if not places:
        anywhere = (fight.terrain.nearest(ahead(figure.position, heading, metres)) for heading in range(0, 360, 30))
        places = dict(zip(["Step aside"], (to for to in anywhere if way(fight, figure, to).goes), strict=False))
    for label, to in places.items():
        move = Move(type="move", unit=figure.id, to=to)
        yield action(
            figure, "Move", label, move, choices=move.choices(fight), confirm=True, key="m", hint=f"{metres:.0f} m"
        )


def _firing(fight: Fight, figure: Figure, gear: Gear, group: str, **more: Any) -> Offers:
    if why := cannot_fire(fight, figure, gear):
        yield Barred(group, why)
        return
    plain, found = Fire(type="fire", unit=figure.id, device=gear.id), shots(fight, figure, gear)
    more |= {"choices": plain.choices(fight), "confirm": True}
    if gear.device.ammunition:
        more["hint"] = f"{gear.item.ammunition} left"
    for enemy, shot in found:
        command, label = plain.model_copy(update={"target": enemy.id}), f"Fire the {gear.name} at {enemy.name}"
        yield action(figure, group, label, command, target=enemy.id, short=enemy.name, advised=worth(shot) > 0, **more)
    if found:
        return
    if covers_ground(gear.device):
        ahead_of = ahead(figure.position, bearing(figure.position, _threat(fight, figure)), 0.8 * gear.range)
        for to in around(fight, figure.position, ahead_of):
            if _legal(fight, command := plain.model_copy(update={"to": to})):
                yield action(
                    figure, group, f"Fire the {gear.name} at open ground", command, short="Open ground", **more
                )
                return
    yield Barred(group, f"No enemy is in sight within {gear.range:g} m.")


def _using(fight: Fight, figure: Figure, gear: Gear, group: str) -> Offers:
    plain = Use(type="use", unit=figure.id, device=gear.id)
    if why := cannot_use(fight, figure, gear):
        yield Barred(group, why)
    elif gear.device.effect == "fly":
        goal = fight.terrain.objective.position
        to = (
            goal
            if figure.within(gear.range, goal)
            else ahead(figure.position, bearing(figure.position, goal), gear.range)
        )
        label, command = f"Fly toward the {fight.terrain.objective.name}", plain.model_copy(update={"to": to})
        yield action(figure, group, label, command, choices=plain.choices(fight), confirm=True)
    else:
        for subject in subjects(fight, figure, gear):
            command, label = plain.model_copy(update={"target": subject.id}), f"Use the {gear.name} on {subject.name}"
            yield action(figure, group, label, command, target=subject.id, short=subject.name, confirm=True)


def _hauling(fight: Fight, figure: Figure, cannon: Cannon, group: str) -> Offers:
    try:
        metres = team(fight, figure, cannon).metres
    except Refusal as refusal:
        yield Barred(group, str(refusal))
        return
    heading = bearing(cannon.position, _threat(fight, figure))
    for label, aside in {"Toward the enemy": 0, "To the left": -90, "To the right": 90, "Back": 180}.items():
        to = fight.terrain.nearest(ahead(cannon.position, heading + aside, metres))
        if _legal(fight, haul := Haul(type="haul", unit=figure.id, device=cannon.id, to=to)):
            yield action(figure, group, label, haul, choices=haul.choices(fight), confirm=True, hint=f"{metres:g} m")


def _attacks(fight: Fight, figure: Figure) -> Offers:
    found = strokes(fight, figure)
    for key, stroke in found:
        target, command = stroke.target, Attack(type="attack", unit=figure.id, target=stroke.target.id, weapon=key)
        short = stroke.weapon.name + (", charging" if stroke.charge else "")
        yield action(
            figure, "Attack", stroke.title, command, target=target.id, short=short, confirm=True, key="a", advised=True
        )
    if not found:
        yield Barred("Attack", f"No enemy is within reach of {figure.name}.")


def deeds(fight: Fight, figure: Figure) -> Offers:
    yield from _moves(fight, figure)
    gear, seen = at_hand(fight, figure), dict[str, int]()
    weapons = [each for each in gear if each.device.weapon]
    for each in gear:
        seen[each.name] = seen.get(each.name, 0) + 1
        name = each.name if seen[each.name] == 1 else f"{each.name} {seen[each.name]}"
        if each in weapons:
            yield from _firing(fight, figure, each, name, **({"key": "f"} if each is weapons[0] else {}))
        elif each.device.effect in WANTS or each.device.gm_only:
            yield from _using(fight, figure, each, name)
        if isinstance(each, Cannon):
            several = sum(isinstance(other, Cannon) for other in gear) > 1
            yield from _hauling(fight, figure, each, f"Haul the {name}" if several else "Haul")
    yield from _attacks(fight, figure)
    for gate in unbarrable(fight, figure):
        yield action(
            figure,
            f"Open the {gate.name}",
            f"Open the {gate.name}",
            OpenGate(type="open_gate", unit=figure.id, gate=gate.id),
        )
    for each in dropped(fight, figure):
        label = f"Take up the {each.name}"
        yield action(figure, label, label, TakeUp(type="take_up", unit=figure.id, device=each.id))
    if figure.horse:
        yield action(figure, "Dismount", "Dismount", Dismount(type="dismount", unit=figure.id))
    for horse in nearest_first([each for each in fight.all(Figure) if mountable(fight, figure, each)], figure.position)[
        :1
    ]:
        yield action(figure, "Mount", f"Mount {horse.name}", Mount(type="mount", unit=figure.id, horse=horse.id))
