"""How a skirmish stands."""

from app.rules.hawkmoon.skirmish.turns import Orders, Turn
from app.rules.standing import Glance, Standing, Wait, counting


def standing(seen: Glance) -> Standing:
    turn, rounds = seen.at(Turn.id), seen.at(Orders.id)["rounds"]
    if up := seen.at(turn.get("up")):
        return counting("Round", turn["round"], rounds, f"{up['name']} is acting.", Wait(up["side"]))
    return counting("Round", turn["round"], rounds)
