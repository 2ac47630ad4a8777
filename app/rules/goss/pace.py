"""How an operation stands."""

from app.rules.goss.turn import PHASES, PLAN, TURN
from app.rules.standing import Glance, Standing, Wait, counting


def standing(seen: Glance) -> Standing:
    turn = seen.at(TURN)
    news = f"{turn['when']}: {PHASES[turn['phase']].name}." if "phase" in turn else f"{turn['when']}."
    return counting("Turn", turn["number"], len(seen.at(PLAN)["turns"]), news, *map(Wait, turn["waiting"]))
