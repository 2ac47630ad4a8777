"""Everything that a seat may do now."""

from collections.abc import Iterator

from app.rules.command import Action, Barred, Focus, offer
from app.rules.crucible.choices import Bail, ExitDecision, PickWeapon, WeaponDecision
from app.rules.crucible.deeds import Deeds
from app.rules.crucible.leadership import DiceDecision, PickDice, worked_out
from app.rules.crucible.sequence import Begin, EndPhase, acting_side, yet_to_act
from app.rules.crucible.tables import Battle
from app.rules.crucible.turn import PHASES, turn
from app.rules.crucible.unit import Unit, weapons_of
from app.rules.procedure import Decision

LISTED = 3
"""Targets for each TU, the nearest, unless one TU is asked about."""


def offers(game: Battle, focus: Focus) -> Iterator[Action | Barred]:
    now, side = turn(game), acting_side(game)
    if game.all(Decision):
        yield from _answers(game)
    elif not now.number:
        begin = offer("Roll for the first turn", Begin(type="begin"), side)
        yield begin | {"advised": True, "confirm": game.actor.umpire}
    elif now.side == side:
        deeds = Deeds(game, side, None if focus.unit else 1 if focus.bar else LISTED)
        found = [action for unit in deeds.own if focus.unit in (None, unit.id) for action in deeds.of(unit, now.phase)]
        yield from found
        if not found and (unit := game.find(Unit, focus.unit or "")) in deeds.own and unit:
            yield Barred("", deeds.why_idle(unit, now.phase))
        yield _end_phase(game, side) | {"advised": not found or now.phase == "orders", "key": "e"}


def _end_phase(game: Battle, side: str) -> Action:
    now, waiting = turn(game), [] if game.actor.umpire else yet_to_act(game)
    label = "End turn" if now.phase == "assault" else f"End {PHASES[now.phase]}"
    if waiting:
        label = f"Go on without {waiting[0].name}" if game.actor.seat in now.done else "I am done"
    return offer(label, EndPhase(type="end_phase", turn=now.number, phase=now.phase), side)


def _answers(game: Battle) -> Iterator[Action]:
    """The best of each first."""
    for rolled in game.decisions(DiceDecision):
        for place, keep in enumerate(rolled.picks()):
            roll, pick = worked_out(game, rolled, keep), PickDice(type="pick_dice", decision=rolled.id, keep=list(keep))
            label = f"Keep {' and '.join(str(rolled.faces[each]) for each in keep)}, for {roll['result']}"
            yield offer(label, pick, rolled.side, "Pick dice", roll=roll) | {"advised": not place}
    for lost in game.decisions(WeaponDecision):
        unit = game.get(Unit, lost.unit)
        # Weapons are listed main gun first, and its owner would rather keep that.
        weapons = list(weapons_of(game, unit).items())[:: -1 if lost.side == unit.side else 1]
        for place, (key, weapon) in enumerate(weapons):
            choice = PickWeapon(type="pick_weapon", decision=lost.id, weapon=key)
            yield offer(weapon.name, choice, lost.side, "Pick a weapon") | {"advised": not place}
    for hit in game.decisions(ExitDecision):
        for label, out in (("Get out", True), ("Stay aboard", False)):
            yield offer(label, Bail(type="bail", decision=hit.id, out=out), hit.side, "Passengers") | {"advised": out}
