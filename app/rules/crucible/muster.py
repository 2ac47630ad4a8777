"""Putting the GM's own TUs on the table, and taking them off."""

from dataclasses import replace

from app.rules.crucible.crews import crew_of
from app.rules.crucible.detachment import Detachment, Leader, detachments
from app.rules.crucible.missions import Incoming
from app.rules.crucible.posts import take_post
from app.rules.crucible.roster import send_off
from app.rules.crucible.tables import Battle, Battling
from app.rules.crucible.transport import free_place
from app.rules.crucible.unit import Unit, forces, passengers
from app.rules.geometry.plane import Point, bearing
from app.rules.hand.protocol import Recruit, unused
from app.rules.refusals import Refusal
from app.rules.table import Side
from app.rules.traveller.character import from_pattern
from app.rules.traveller.overrides import stock_crew
from app.rules.traveller.scenario import Member
from app.rules.traveller.sheet_checks import Call

MOST_TUS = 300
ON_FOOT = "trooper"


def count_in(play: Battling, side: str, units: int) -> None:
    known = play.get(Side, side)
    play.put(replace(known, strength=(known.strength or 0) + units))


def detachment_for(play: Battling, side: str, name: str = "") -> Detachment:
    """With no name, the side's last."""
    known = detachments(play, side)
    if found := [each for each in known if not name or each.name.casefold() == name.casefold()]:
        return found[-1]
    name = name or "First detachment"
    leader = Leader(name=f"{name}'s leader", leadership=play.rules.replacement)
    order = max((each.order + 1 for each in known), default=0)
    return play.put(Detachment(id=play.new_id(), name=name, side=side, order=order, leader=leader))


def next_order(game: Battle, side: str) -> int:
    return max((each.order + 1 for each in game.all(Unit) if each.side == side), default=0)


def _crew(game: Battle, recruit: Recruit, name: str) -> list[Member]:
    """A player plays characters, so a TU with an owner gets some."""
    library = game.rules.traveller.library
    design = next((each for each in library.vehicles.values() if each.card == recruit.kind), None)
    if not recruit.owner:
        return []
    if not game.rules.options.crews or not (design or game.rules.cards[recruit.kind].infantry):
        raise Refusal(f"{name} has no posts for characters at this table, so it cannot have a player of its own.")
    return stock_crew(design, name) if design else [Member(kind=ON_FOOT, name=f"{name} leader")]


def _home(game: Battle, side: str) -> Point:
    """Beside what the enemy sees of it, or else at its own edge."""
    edge = game.terrain.width * (0.1 if side == game.sides[0] else 0.9), game.terrain.height / 2
    return next((each.position for each in forces(game, side) if not each.hidden), edge)


def field(play: Battling, recruit: Recruit) -> list[str]:
    side, card, terrain, made = recruit.side, play.rules.cards[recruit.kind], play.terrain, []
    if len(play.all(Unit)) + recruit.count > MOST_TUS:
        raise Refusal(f"A battle holds {MOST_TUS} TUs at most.")
    near = terrain.spot(recruit.position) if recruit.position else _home(play, side)
    heading = round(bearing(near, (terrain.width / 2, terrain.height / 2)))
    for place in range(recruit.count):
        taken = (each.name for each in play.all(Unit) if each.side == side and (recruit.hidden or not each.hidden))
        name = unused(taken, recruit.name or card.name, numbered=recruit.count > 1)
        crew, exactly = _crew(play, recruit, name), recruit.position and not (place or recruit.arrives)
        unit = Unit(
            id=play.new_id(),
            name=name,
            side=side,
            seen_by=(side,) if recruit.hidden else play.sides,
            order=next_order(play, side),
            card=recruit.kind,
            symbol=card.symbol,
            infantry=card.infantry,
            detachment=detachment_for(play, side, recruit.group).id,
            position=near if exactly else free_place(play, side, near, heading),
            heading=heading,
        )
        made.append(play.put(unit).id)
        count_in(play, side, 1)
        for member in crew:
            tables = play.rules.traveller
            who = from_pattern(tables, play.new_id(), tables.library.characters[member.kind], member.name)
            take_post(play, replace(who, owner=recruit.owner), play.get(Unit, unit.id))
    return made


def _shake_off_missiles(play: Battling, unit: Unit) -> None:
    for missile in play.all(Incoming):
        if missile.target == unit.id:
            play.remove(missile)


def show(play: Battling, unit: Unit, seen_by: tuple[str, ...]) -> None:
    """With all who are in it."""
    for each in (unit, *passengers(play, unit)):
        if play.put(replace(each, seen_by=seen_by)).hidden:
            _shake_off_missiles(play, each)
        for who in crew_of(play, each):
            play.put(replace(who, seen_by=seen_by))


def take_off(play: Battling, unit: Unit) -> None:
    """A wreck stays among its side's losses."""
    for each in (*passengers(play, unit), unit):
        crew = crew_of(play, each)
        calls = [call for call in play.all(Call) if any(call.crew == who.id for who in crew)]
        for gone in (*calls, *crew, each):
            send_off(play, gone)
            play.remove(gone)
        _shake_off_missiles(play, each)
        count_in(play, each.side, -(not each.fate))


def find_leaders(play: Battling) -> None:
    """A detachment that has lost nobody has its leader in one of its TUs."""
    for side in play.sides:
        standing = forces(play, side)
        for detachment in detachments(play, side):
            own = [each for each in standing if each.detachment == detachment.id]
            if own and not (detachment.lost or any(each.leads for each in own)):
                play.put(replace(own[0], leads=True))
