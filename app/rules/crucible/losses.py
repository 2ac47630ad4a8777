"""Taking a TU out of the battle."""

from dataclasses import replace

from app.rules.crucible.crews import GetOut
from app.rules.crucible.detachment import Detachment, Leader
from app.rules.crucible.tables import Battling, Harm
from app.rules.crucible.unit import Fate, Unit
from app.rules.entries import Result


def lose(play: Battling, unit: Unit, harm: Harm = "destroyed") -> list[Result]:
    fate: Fate = "removed" if unit.infantry else "blown up" if harm == "blows_up" else "wrecked"
    play.put(replace(unit, fate=fate, aboard=None, leads=False, suppressed=False, stalled=()))
    detachment = play.get(Detachment, unit.detachment)
    detachment = play.put(replace(detachment, lost=detachment.lost + 1))
    if unit.crewed:
        play.push(GetOut(unit=unit.id, harm=harm))
    if not unit.leads:
        return []
    replacement = Leader(name="A replacement", leadership=play.rules.replacement)
    play.put(replace(detachment, leader=replacement, drifted_to=None))
    text = f"{detachment.leader.name} is lost, and {detachment.name} is led at LV {replacement.leadership}"
    return [Result(text=text, house=True)]
