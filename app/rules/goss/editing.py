"""What a GM can change about a counter or a formation."""

from dataclasses import replace
from typing import get_args

from app.rules.goss.muster import RANKS, formation_for
from app.rules.goss.staff import Formation, formations, staff
from app.rules.goss.tables import Battle, Battling
from app.rules.goss.unit import MODES, Supply, Unit, stack
from app.rules.hand.dials import Dial, Settings, choice, flag, naming, number, picked, under, words
from app.rules.hand.protocol import side_dial
from app.rules.refusals import Refusal

PRINTED = {"attack": 99, "defence": 99, "movement": 99, "barrage": 99, "range": 99}
TRAITS = ("mechanised", "armoured", "engineer", "flak")


def counter_dials(battle: Battle, unit: Unit) -> list[Dial]:
    counter, fire = unit.counter, battle.rules.fire
    return [
        naming(unit.name),
        side_dial(battle, unit.side),
        choice(
            "formation", "Formation", unit.formation, {each.id: each.name for each in formations(battle, unit.side)}
        ),
        nation_dial(battle, unit.nation),
        *under(
            "State",
            number("steps", "Steps", unit.steps, 1, 9),
            number("fatigue", "Fatigue", unit.fatigue, 0, fire.most_fatigue),
            choice("mode", "Mode", unit.mode, {str(key): name for key, name in MODES.items()}),
            choice("supply", "Supply", unit.supply, get_args(Supply)),
            number("shifts", "AS", unit.shifts, 0, fire.most_shifts),
            flag("depleted", "Depleted", unit.depleted),
            flag("moved", "Has moved", unit.moved),
        ),
        *under(
            "Printed figures; strengths are for each step",
            number("full_steps", "Full steps", counter.steps, 1, 9),
            *(number(key, words(key), getattr(counter, key), 0, most) for key, most in PRINTED.items()),
            number("attack_proficiency", "Proficiency, attack", counter.proficiency[0], 0, 9),
            number("defence_proficiency", "Proficiency, defence", counter.proficiency[1], 0, 9),
            *(flag(key, words(key), getattr(counter, key)) for key in TRAITS),
        ),
    ]


def nation_dial(battle: Battle, nation: str, label: str = "Nation") -> Dial:
    known = {nation, *(key for each in battle.rules.fire.capacities for key in each.guns)}
    return choice("nation", label, nation, {each: each for each in sorted(known)})


def edit_counter(play: Battling, was: Unit, changes: Settings) -> Unit:
    full = max(changes.get("full_steps", was.counter.steps), changes.get("steps", 1))
    attack, defence = was.counter.proficiency
    proficiency = changes.get("attack_proficiency", attack), changes.get("defence_proficiency", defence)
    unit = replace(
        was,
        **picked(changes, "name", "formation", "nation", "fatigue", "mode", "supply", "shifts", "depleted", "moved"),
        counter=replace(was.counter, **picked(changes, *PRINTED, *TRAITS), steps=full, proficiency=proficiency),
        steps=changes.get("steps", max(1, full - was.counter.steps + was.steps)),
        assigned=None if "formation" in changes else was.assigned,
    )
    if side := changes.get("side"):
        if len(stack(play, was.position, was.side)) > 1:
            raise Refusal(f"Place {was.name} in a hex of its own before it changes sides.")
        own, formation = staff(play, side), formation_for(play, side).id
        play.put(replace(own, mustered=own.mustered + 1))
        unit = replace(unit, side=side, seen_by=(side,), order=own.mustered, formation=formation)
        unit = replace(unit, assigned=None, assaulting=None, nation=own.nation)
    return play.put(unit)


def formation_dials(battle: Battle, formation: Formation) -> list[Dial]:
    rank, dials = RANKS.index(formation.echelon), [naming(formation.name)]
    higher = {each.id: each.name for each in formations(battle, formation.side) if RANKS.index(each.echelon) < rank}
    if higher:
        dials.append(choice("parent", "Under", formation.parent, higher))
    if formation.echelon != "division":
        dials.append(number("adv", "ADV", formation.adv, int(formation.echelon == "army"), 9))
    if formation.echelon == "army":
        dials += [number(key, words(key), getattr(formation, key), 0, 999) for key in ("ammunition", "fuel", "trucks")]
    return [*dials, flag("mechanised", "It burns fuel", formation.mechanised)]
