"""Characters and vehicles from the campaign's roster, and what the battle has done to them when they go back."""

from collections.abc import Sequence
from dataclasses import replace

from app.rules.crucible.crews import CrewedVehicle, Crewman, crew_of
from app.rules.crucible.detachment import detachments
from app.rules.crucible.missions import Incoming
from app.rules.crucible.posts import crewed_vehicle, leave_post, require_crews, take_post
from app.rules.crucible.tables import Battle, Battling
from app.rules.crucible.transport import free_place
from app.rules.crucible.unit import Unit, card_of, forces, in_order, passengers
from app.rules.entries import Event
from app.rules.lending import Lendable
from app.rules.refusals import Refusal
from app.rules.state import Entity
from app.rules.table import Side
from app.rules.traveller.character import Character
from app.rules.traveller.departed import as_they_left, depart, departures
from app.rules.traveller.machine import Damage, Machine, has_room, vacant_posts

PARTY = "troopers"
"""The card of a team made for characters who have no place."""


def borrow(play: Battling, assets: Sequence[Lendable], side: str) -> None:
    require_crews(play)
    assets = as_they_left(play, assets)
    for machine in (each for each in assets if isinstance(each, Machine)):
        _bring_vehicle(play, machine, side)
    party: str | None = None
    for character in (each for each in assets if isinstance(each, Character)):
        if character.health == "dead":
            raise Refusal(f"{character.name} is dead.")
        if not _bring_to_post(play, character, side):
            party = party or _reinforce(play, play.new_id(), f"{character.name}'s team", PARTY, side, character.npc).id
            take_post(play, character, play.get(Unit, party))
    play.log(Event(kind="note", text=f"From the roster: {', '.join(each.name for each in assets)}.", side=side), [side])


def _reinforce(play: Battling, key: str, name: str, card: str, side: str, hidden: bool) -> Unit:
    """Behind the commander. A side's strength is no secret, since losing two thirds of it ends the battle."""
    beside, known = next(iter(forces(play, side)), None), play.get(Side, side)
    if beside is None:
        raise Refusal(f"{known.name} has no TU on the table for {name} to join. Add one first.")
    play.put(replace(known, strength=(known.strength or 0) + 1))
    play.log(Event(kind="contact", text=f"One more TU joins {known.name}.", side=side))
    unit = Unit(
        id=key,
        name=name,
        side=side,
        seen_by=(side,) if hidden or beside.hidden else play.sides,
        order=max(each.order for each in play.all(Unit) if each.side == side) + 1,
        card=card,
        symbol=play.rules.cards[card].symbol,
        infantry=play.rules.cards[card].infantry,
        detachment=detachments(play, side)[0].id,
        position=free_place(play, side, beside.position, beside.heading),
        heading=beside.heading,
    )
    return play.put(unit)


def _bring_vehicle(play: Battling, machine: Machine, side: str) -> None:
    """In place of the scenario's own TU of the same name and card, with all who are in it; or else as a new one."""
    card = machine.design.card
    if card not in play.rules.cards:
        raise Refusal(f"{machine.name} has no unit card in The Crucible.")
    if machine.condition != "fighting":
        raise Refusal(f"{machine.name} is {machine.condition}.")
    own = (each for each in forces(play, side) if not getattr(each, "lent_to", None))
    twin = next((each for each in own if (each.name, each.card) == (machine.name, card)), None)
    unit = twin or _reinforce(play, machine.id, machine.name, card or "", side, machine.npc)
    lost = tuple(key for key in card_of(play, unit).weapons if machine.harm(key).out)
    play.put(replace(crewed_vehicle(unit, machine), lost=lost, immobilised=not machine.speed))
    if twin:
        for who in crew_of(play, twin):
            play.put(replace(who, unit=machine.id, vehicle=machine.id))
        for team in passengers(play, twin):
            play.put(replace(team, aboard=machine.id))
        for missile in (each for each in play.all(Incoming) if each.target == twin.id):
            play.put(replace(missile, target=machine.id))
        play.remove(twin)


def _bring_to_post(play: Battling, character: Character, side: str) -> bool:
    """In their own vehicle if it is here, or else in their namesake's place. The scenario's own make way."""
    stock = [each for each in play.all(Crewman) if each.side == side and not each.lent_to]
    twin = next((each for each in stock if each.name == character.name), None)
    own = play.find(CrewedVehicle, character.vehicle or "")
    if twin:
        leave_post(play, twin)
        character = replace(character, owner=character.owner or twin.owner)
    key, post = (
        (own.id, character.stations) if own and own.side == side else (twin.unit, twin.stations) if twin else ("", ())
    )
    unit = play.find(Unit, key)
    if unit is None or unit.fate:
        return False
    if isinstance(unit, CrewedVehicle):
        holders = [each for each in crew_of(play, unit) if each.stations == post and not (each.lent_to or each.owner)]
        if post and holders and post not in vacant_posts(play, unit):
            leave_post(play, holders[-1])
        if not has_room(play, unit):
            return False
        post = post if post in vacant_posts(play, unit) else ()
    take_post(play, character, play.get(Unit, key), post)
    return True


def _as_machine(game: Battle, unit: CrewedVehicle) -> Machine:
    """A lost drive or weapon is at the last rung of Traveller's track for it, and a mended one is whole again."""
    machine, systems = Machine(**unit.sheet_fields()), game.rules.traveller.systems
    damage = dict(machine.damage)
    parts = [("Drive", "Drive", "Drive", unit.immobilised)]
    parts += [(key, each.name, "Weapon", key in unit.lost) for key, each in machine.design.weapons.items()]
    for key, name, system, out in parts:
        rungs = systems[system].rungs
        if out:
            damage[key] = Damage(name=name, system=system, hits=len(rungs), rung=rungs[-1])
        elif key in damage and damage[key].hits == len(rungs):
            del damage[key]
    return replace(machine, damage=damage, structure=0 if unit.fate else machine.structure)


def send_off(play: Battling, leaver: Entity) -> None:
    """Before the GM takes it off the table."""
    if isinstance(leaver, CrewedVehicle):
        depart(play, leaver.side, _as_machine(play, leaver))
    elif isinstance(leaver, Crewman):
        depart(play, leaver.side, leaver)


def returns(game: Battle) -> list[tuple[str, Lendable]]:
    vehicles = (each for each in in_order(game.all(Unit)) if isinstance(each, CrewedVehicle))
    people = sorted(game.all(Crewman), key=lambda each: (each.side, each.order))
    return [
        *((each.side, _as_machine(game, each)) for each in vehicles),
        *((each.side, Character(**each.sheet_fields())) for each in people),
        *departures(game),
    ]
