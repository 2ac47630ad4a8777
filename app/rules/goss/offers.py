"""What a seat may do now."""

from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from typing import Literal

from pydantic import StrictInt

from app.rules.command import Action, Barred, Command, Focus, Id, offer
from app.rules.geometry.hexes import Hex
from app.rules.goss.assault import assaults
from app.rules.goss.assault_orders import AgreeResult, ResultDecision
from app.rules.goss.candidates import Candidate, for_staff, for_target, for_units
from app.rules.goss.fire.artillery import DepletionDecision, PickDepleted
from app.rules.goss.fire.barrage import Barrage, barrage_id
from app.rules.goss.fire.missions import why_not
from app.rules.goss.hits import MOST_WAYS, HitsDecision, LossesDecision
from app.rules.goss.logistics import end_phase_for, own_side
from app.rules.goss.manoeuvre import Deploy, Move, note
from app.rules.goss.standing import TakeAllHits
from app.rules.goss.tables import Battle, Battling
from app.rules.goss.turn import PHASES, require_phase, turn
from app.rules.goss.unit import Unit, in_order, names, seen_enemies, stack
from app.rules.procedure import Decision
from app.rules.refusals import Refusal

LISTED = 16
"""Units or targets whose actions are listed unasked. As those are spent, the next take their place."""
KEYS = {"Artillery": "a", "Naval fire": "n", "Air strike": "s", "Mark assault": "m", "Assault": "a", "Advance": "a"}
UNIT_PHASES = ("setup", "command", "mode", "construction", "movement", "exploitation")


class EndPhase(Command):
    """It names the step, so that a late click cannot end a later phase."""

    slow = True

    type: Literal["end_phase"]
    side: Id
    step: StrictInt

    def odds(self, game: Battle) -> None:
        require_phase(game, own_side(game, self.side))
        if self.step != turn(game).step:
            raise Refusal("That phase is over.")

    def apply(self, play: Battling) -> None:
        self.odds(play)
        note(play, self.side, f"End of {PHASES[turn(play).phase].name.lower()}.")
        end_phase_for(play, self.side)


def offers(battle: Battle, focus: Focus) -> Iterator[Action | Barred]:
    if battle.all(Decision):
        yield from _answers(battle)
        return
    now = turn(battle)
    for side in filter(battle.actor.plays, now.acting):
        own = battle.as_side(side)
        if focus.at:
            yield from _at(own, side, battle.terrain.grid.spot(focus.at))
        elif focus.unit:
            unit = battle.find(Unit, focus.unit)
            yield from _of_units(own, [unit], detailed=True) if unit and unit.side == side else ()
        else:
            yield from phase_actions(own, side, 1 if focus.bar else LISTED)
            end = EndPhase(type="end_phase", side=side, step=now.step)
            yield offer(f"End {PHASES[now.phase].name.lower()}", end, side) | {"key": "e", "advised": True}


def phase_actions(battle: Battle, side: str, most: int) -> Iterator[Action]:
    """All but ending the phase. `battle` must be as that side."""
    yield from _legal(battle, side, for_staff(battle, side), detailed=True)
    phase = turn(battle).phase
    if phase in UNIT_PHASES:
        ready = in_order(unit for unit in battle.filed(Unit, f"side {side}") if not (unit.ordered or unit.moved))
        each = (list(_of_units(battle, [unit], detailed=False)) for unit in ready)
    else:
        marked = [assault.position for assault in assaults(battle)]
        seen = [unit.position for unit in seen_enemies(battle, side)]
        # Hexes that have had their fire go last, so that what is next is found without trying them all.
        seen.sort(key=lambda at: battle.find(Barrage, barrage_id(side, at)) is not None)
        if phase == "assault":
            # Those still to be rolled come first, and the bar keeps room for the book's result of one that has been.
            marked, most = (
                [each.position for each in sorted(assaults(battle), key=lambda each: each.hits is not None)],
                LISTED,
            )
        targets = marked if phase in ("assault", "advance") else sorted(seen, key=lambda at: at not in marked)
        each = (list(_legal(battle, side, for_target(battle, side, at), at=at, detailed=False)) for at in targets)
    for actions in islice(filter(None, each), most):
        yield from actions


def _legal(
    battle: Battle, side: str, candidates: Iterable[Candidate], *, at: Hex = "", detailed: bool
) -> Iterator[Action]:
    for candidate in candidates:
        if not why_not(candidate.command.check, battle):
            yield _action(battle, side, candidate, at, detailed=detailed)


def _action(battle: Battle, side: str, candidate: Candidate, at: Hex, *, detailed: bool) -> Action:
    action = offer(candidate.label, candidate.command, side, candidate.group)
    action["confirm"] = not candidate.short
    action["advised"] = candidate.group in KEYS
    if detailed:
        action["choices"] = candidate.command.choices(battle)
    if isinstance(candidate.command, Move | Deploy):
        action["asks"] = "to"
    if at:
        action["at"] = at
    if candidate.short:
        action["short"] = candidate.short
    if candidate.group in KEYS:
        action["key"] = KEYS[candidate.group]
    return action


def _of_units(battle: Battle, units: list[Unit], *, detailed: bool) -> Iterator[Action]:
    """Only the first carries `choices`, since the rest would repeat them."""
    legal = (each for each in for_units(battle, units) if not why_not(each.command.check, battle))
    for number, candidate in enumerate(legal):
        action = _action(battle, units[0].side, candidate, units[0].position, detailed=detailed and not number)
        yield action | {"unit": units[0].id} if len(units) == 1 else action


def _at(battle: Battle, side: str, at: Hex) -> Iterator[Action | Barred]:
    """What a stack can do, together and then each alone; or what can be done to any other hex."""
    if turn(battle).phase in UNIT_PHASES:
        alone = {unit.id: list(_of_units(battle, [unit], detailed=False)) for unit in stack(battle, at, side)}
        able = [battle.get(Unit, key) for key, actions in alone.items() if actions]
        yield from _of_units(battle, able, detailed=False) if able[1:] else ()
        yield from (action for actions in alone.values() for action in actions)
    elif depleted := [gun for gun in stack(battle, at, side) if gun.depleted]:
        if turn(battle).phase == "administration":
            yield from _legal(battle, side, for_staff(battle, side, depleted), at=at, detailed=True)
    elif not stack(battle, at, side):
        for candidate in for_target(battle, side, at):
            refusal = why_not(candidate.command.check, battle)
            if refusal:
                yield Barred(candidate.group, refusal["why"], candidate.command.as_json())
            else:
                yield _action(battle, side, candidate, at, detailed=True)


def _answers(battle: Battle) -> Iterator[Action]:
    for side in battle.sides:
        if battle.actor.plays(side) and len([each for each in battle.all(HitsDecision) if each.side == side]) > 1:
            yield offer("Take all hits as advised", TakeAllHits(type="take_all_hits", side=side), side) | {"key": "t"}
    for hits in battle.decisions(HitsDecision):
        for answer in hits.answers(battle):
            yield offer(answer.describe(battle, hits), answer, hits.side, "Take hits") | {
                "at": answer.retreat or hits.at
            }
    for losses in battle.decisions(LossesDecision):
        for way in losses.answers(battle):
            yield offer(way.describe(battle, losses), way, losses.side, "Take losses") | {
                "at": way.retreat or losses.at
            }
    for check in battle.decisions(DepletionDecision):
        advised = check.advised(battle)
        others = (list(group) for group in combinations(check.guns, check.count) if set(group) != set(advised))
        for keys in (advised, *islice(others, MOST_WAYS)):
            label = f"Deplete {names(battle.get(Unit, key) for key in keys)}"
            command = PickDepleted(type="deplete", decision=check.id, guns=keys)
            yield offer(label, command, check.side, "Deplete", guns={"count": check.count, "each": list(check.guns)})
    for result in battle.decisions(ResultDecision):
        for label, agree in (("Agree", True), ("Keep the house result", False)):
            yield offer(
                label, AgreeResult(type="agree_result", decision=result.id, agree=agree), result.side, "Book result"
            )
