"""What a GM can change about a TU or a detachment."""

from dataclasses import replace
from typing import get_args

from app.rules.crucible.crews import crew_of
from app.rules.crucible.detachment import Detachment, detachments
from app.rules.crucible.losses import lose
from app.rules.crucible.muster import count_in, detachment_for, next_order, show
from app.rules.crucible.tables import Battle, Battling, Talent
from app.rules.crucible.transport import step_out
from app.rules.crucible.unit import Unit, card_of, forces, passengers
from app.rules.hand.dials import Dial, Settings, choice, flag, naming, number, picked, under
from app.rules.hand.protocol import Seats, owner_dial, side_dial
from app.rules.refusals import Refusal


def tu_dials(game: Battle, unit: Unit, seats: Seats) -> list[Dial]:
    if unit.fate:
        return [naming(unit.name), flag("destroyed", "Destroyed", value=True)]
    owners = {each.owner for each in crew_of(game, unit)}
    carriers = {
        each.id: each.name
        for each in forces(game, unit.side)
        if each.id == unit.aboard or len(passengers(game, each)) < card_of(game, each).carries
    }
    riding = choice("aboard", "Rides in", unit.aboard, carriers, "Nothing")
    return [
        naming(unit.name),
        side_dial(game, unit.side),
        choice(
            "detachment", "Detachment", unit.detachment, {each.id: each.name for each in detachments(game, unit.side)}
        ),
        number("heading", "Heading, °", round(unit.heading) % 360, 0, 359),
        *([owner_dial(seats, owners.pop() if len(owners) == 1 else None)] if owners else []),
        *([riding] if unit.infantry else []),
        flag("leads", "The leader is in it", unit.leads),
        *under(
            "State",
            flag("suppressed", "Suppressed", unit.suppressed)
            if unit.infantry
            else flag("immobilised", "Immobilised", unit.immobilised),
            *([flag("stalled", "Stalled", value=True)] if unit.stalled else []),
            *([flag("acted", "Has acted this turn", value=True)] if unit.activated else []),
            *(
                flag(f"lost.{key}", f"{each.name} lost", key in unit.lost)
                for key, each in card_of(game, unit).weapons.items()
            ),
            flag("destroyed", "Destroyed", value=False),
        ),
    ]


def edit_tu(play: Battling, was: Unit, changes: Settings) -> None:
    unit = replace(
        was.rested() if "acted" in changes else was,
        **picked(changes, "name", "detachment", "heading", "suppressed", "immobilised"),
        leads=changes.get("leads", was.leads and "detachment" not in changes),
        lost=tuple(key for key in card_of(play, was).weapons if changes.get(f"lost.{key}", key in was.lost)),
        stalled=() if "stalled" in changes else was.stalled,
    )
    for other in forces(play, unit.side) if unit.leads else ():
        if other.leads and other.detachment == unit.detachment:
            play.put(replace(other, leads=False))
    play.put(unit)
    for who in crew_of(play, unit) if "owner" in changes else ():
        play.put(replace(who, owner=changes["owner"] or None))
    if changes.get("aboard"):
        carrier = play.get(Unit, changes["aboard"])
        show(play, replace(unit, aboard=carrier.id, position=carrier.position), carrier.seen_by)
    elif "aboard" in changes:
        step_out(play, unit)
    if "side" in changes:
        _change_sides(play, play.get(Unit, unit.id), changes["side"])
    if "destroyed" in changes:
        _set_fate(play, play.get(Unit, unit.id))


def _change_sides(play: Battling, unit: Unit, side: str) -> None:
    if unit.aboard or unit.crewed or passengers(play, unit):
        raise Refusal(f"{unit.name} can change sides only by itself, with no characters, passengers or carrier.")
    count_in(play, unit.side, -1)
    count_in(play, side, 1)
    turned = replace(
        unit, side=side, detachment=detachment_for(play, side).id, order=next_order(play, side), leads=False
    )
    show(play, turned, (side,) if unit.hidden else unit.seen_by)


def _set_fate(play: Battling, unit: Unit) -> None:
    if unit.fate:
        detachment = play.get(Detachment, unit.detachment)
        play.put(replace(detachment, lost=max(0, detachment.lost - 1)))
        play.put(replace(unit, fate=None))
    elif passengers(play, unit) or unit.hidden:
        raise Refusal(f"Reveal {unit.name}, and let any passengers out, before it is destroyed.")
    else:
        lose(play, unit)


def detachment_dials(detachment: Detachment) -> list[Dial]:
    leader = detachment.leader
    return [
        naming(detachment.name),
        number("left", "Left to spend", detachment.left, 0, 99),
        *under(
            "Leader",
            naming(leader.name, "leader", "Leader"),
            number("leadership", "Leadership Value", leader.leadership, 0, 20),
            *(flag(f"talent.{each}", each, each in leader.talents) for each in get_args(Talent)),
            flag("drifts", "Drifts off", leader.drifts),
        ),
    ]


def edit_detachment(play: Battling, was: Detachment, changes: Settings) -> None:
    talents = tuple(each for each in get_args(Talent) if changes.get(f"talent.{each}", each in was.leader.talents))
    name = changes.get("leader", was.leader.name)
    leader = replace(was.leader, **picked(changes, "leadership", "drifts"), name=name, talents=talents)
    play.put(replace(was, **picked(changes, "name", "left"), leader=leader, pool=max(was.pool, changes.get("left", 0))))
