"""Who rides in what, on the roster. The hidden ride only in hidden vehicles, so that a taken post gives nobody away."""

from collections.abc import Sequence
from dataclasses import replace

from app.rules.lending import Lendable
from app.rules.traveller.character import Character
from app.rules.traveller.design import Post
from app.rules.traveller.machine import Machine, has_room, occupants
from app.rules.traveller.tables import Anywhere, Doing


def why_not(game: Anywhere, character: Character, machine: Machine, post: Post) -> str | None:
    """Unlike in a fight, the wounded and those who are away keep their posts."""
    if machine.npc != character.npc:
        hidden, shown = (machine, character) if machine.npc else (character, machine)
        return f"{hidden.name} is hidden from the players, and {shown.name} is not."
    if machine.condition == "destroyed":
        return f"{machine.name} is a wreck."
    holders = sum(each.stations == post for each in occupants(game, machine))
    if not has_room(game, machine) or (post and holders >= machine.design.posts.count(post)):
        return f"{machine.name} has no such place free."
    return None


def empty(play: Doing, machine: Machine) -> None:
    for each in occupants(play, machine):
        play.put(each.on_foot())


def empty_wrecks(play: Doing) -> None:
    for machine in play.all(Machine):
        if machine.condition == "destroyed":
            empty(play, machine)


def receive(play: Doing, assets: Sequence[Lendable]) -> None:
    """Those who have a post on the roster go back to it. The rest stay where they ended the fight, if they can."""
    unposted = []
    for asset in assets:
        home = play.find(Character, asset.id)
        if not isinstance(asset, Character):
            play.put(asset)
        elif home and home.vehicle:
            play.put(replace(asset, vehicle=home.vehicle, stations=home.stations))
        else:
            play.put(asset.on_foot())
            unposted.append(asset)
    for character in sorted(unposted, key=lambda each: not each.stations):
        if machine := play.find(Machine, character.vehicle or ""):
            places = [post for post in (character.stations, ()) if not why_not(play, character, machine, post)]
            if places:
                play.put(replace(character, stations=places[0]))
