"""How an engagement stands."""

from app.rules.crucible.turn import TURN
from app.rules.standing import Glance, Standing, Wait, counting

PHASES = {"orders": "Orders.", "movement": "Movement.", "shooting": "Fire.", "assault": "Close assaults."}


def standing(seen: Glance) -> Standing:
    turn = seen.at(TURN)
    if "side" not in turn:
        return counting("Turn", turn["number"], turn["turns"], "Either side can roll for the first turn.")
    wait = Wait(turn["side"], done=tuple(turn.get("done", ())))
    return counting("Turn", turn["number"], turn["turns"], PHASES.get(turn.get("phase", ""), ""), wait)
