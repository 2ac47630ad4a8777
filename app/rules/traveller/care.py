"""First aid and repairs, in a fight or between fights."""

from dataclasses import replace

from app.rules.entries import Modifier
from app.rules.refusals import Refusal
from app.rules.traveller.character import Character
from app.rules.traveller.checks import skill_dms
from app.rules.traveller.machine import Damage, Machine
from app.rules.traveller.tables import Anywhere, Doing

HULL = "Hull"


def first_aid_dms(game: Anywhere, medic: Character, patient: Character) -> list[Modifier]:
    if patient.health in ("unhurt", "dead"):
        raise Refusal(f"{patient.name} is {patient.health}.")
    if patient.treated:
        raise Refusal(f"{patient.name} has had first aid for these wounds.")
    return skill_dms(game, medic, ["Medic"], "EDU")


def give_first_aid(play: Doing, key: str, effect: int) -> str:
    patient = play.get(Character, key)
    healed = play.put(replace(patient.healed(play.rules.first_aid * max(0, effect)), treated=True))
    return f"heals {patient.wounds - healed.wounds}" if healed.wounds != patient.wounds else "does no good"


def mendable(machine: Machine) -> dict[str, str]:
    """Parts and their names. Armour and Structure need a workshop."""
    if machine.condition == "destroyed":
        return {}
    hull = {HULL: HULL} if machine.hull < machine.design.hull else {}
    return {part: damage.name for part, damage in machine.damage.items()} | hull


def repair_dms(game: Anywhere, mechanic: Character, machine: Machine, part: str) -> list[Modifier]:
    if part not in mendable(machine):
        raise Refusal(f"{machine.name} has no such damage that a mechanic can mend.")
    return skill_dms(game, mechanic, ["Mechanic"], None)


def mend(play: Doing, key: str, part: str, effect: int) -> str:
    """One system hit, or one Hull."""
    machine = play.get(Machine, key)
    if effect < 0:
        return "not mended"
    if part == HULL:
        return f"Hull {play.put(replace(machine, hull=machine.hull + 1)).hull}"
    damage, rest = machine.damage[part], {other: each for other, each in machine.damage.items() if other != part}
    if damage.hits > 1:
        rung = play.rules.systems[damage.system].rungs[damage.hits - 2]
        rest[part] = Damage(name=damage.name, system=damage.system, hits=damage.hits - 1, rung=rung)
    play.put(replace(machine, damage=rest))
    return "one hit mended"
