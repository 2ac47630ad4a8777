"""How an encounter stands."""

from app.rules.standing import Glance, Standing, Wait, counting
from app.rules.traveller.turns import TURN


def standing(seen: Glance) -> Standing:
    turn = seen.at(TURN)
    if "side" not in turn:
        return counting("Round", turn["round"], turn["rounds"], "Either side can roll Initiative.")
    crew = seen.at(turn.get("crew"))
    news = f"{crew.get('team') or crew.get('name', 'Someone unseen')} is acting."
    return counting("Round", turn["round"], turn["rounds"], news, Wait(turn["side"], crew.get("owner")))
