"""What is on the roster."""

from app.rules.entries import counted
from app.rules.standing import Glance, Standing
from app.rules.traveller.character import Character
from app.rules.traveller.machine import Machine


def standing(seen: Glance) -> Standing:
    kept = ((len(seen.all(Character)), "character"), (len(seen.all(Machine)), "vehicle"))
    return Standing(news=" and ".join(counted(number, noun) for number, noun in kept if number))
