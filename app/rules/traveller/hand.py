"""The GM's hand in a Traveller fight."""

from dataclasses import replace

from app.rules.geometry.measured import MeasuredMap
from app.rules.hand.dials import Dial, Settings, flag, number, picked, within
from app.rules.hand.protocol import Hand, Pattern, Piece, Recruit, Seats, side_dial, side_names, unused
from app.rules.refusals import Refusal
from app.rules.state import Entity
from app.rules.traveller.crew import Crew, people_of
from app.rules.traveller.editing import edit_character, edit_unit, sheet_dials, unit_dials
from app.rules.traveller.overrides import stock_crew
from app.rules.traveller.presence import change_strength, tidy
from app.rules.traveller.scenario import Force, Member, deploy, entry_for, withdraw
from app.rules.traveller.sight import reveal
from app.rules.traveller.tables import Fight, Fighting, Tables
from app.rules.traveller.turns import ORDERS, Orders, show_turn, turn, welcome
from app.rules.traveller.units import Unit, Vehicle

MOST_COMBATANTS = 300


class TravellerHand(Hand[Tables, MeasuredMap]):
    turn_word = "round"
    has_owners = True
    passes = frozenset({"end_turn", "obvious"})

    def catalogue(self, game: Fight) -> list[Pattern]:
        library = game.rules.library
        vehicles = [
            Pattern(kind=key, name=each.name, shelf="Vehicles", note=f"Armour {each.armour['front']}, Hull {each.hull}")
            for key, each in library.vehicles.items()
        ]
        return vehicles + [
            Pattern(kind=key, name=each.name, shelf="On foot", note=_arms(game, each.weapons))
            for key, each in library.characters.items()
            if key not in library.vehicles
        ]

    def turns(self, game: Fight) -> tuple[int, int]:
        return turn(game).round, turn(game).rounds

    def add(self, play: Fighting, recruit: Recruit) -> list[str]:
        library, side = play.rules.library, recruit.side
        design = library.vehicles.get(recruit.kind)
        if len(play.all(Crew)) + recruit.count * (len(design.posts) if design else 1) > MOST_COMBATANTS:
            raise Refusal(f"A fight holds {MOST_COMBATANTS} combatants at most.")
        near = play.terrain.spot(recruit.position) if recruit.position else None
        before = {each.id for each in play.all(Unit)}
        for place in range(recruit.count if design else 1):
            wanted = recruit.name or (design or library.characters[recruit.kind]).name
            taken = [each.name for each in play.all(Unit) if _clashes(each, recruit)]
            for _ in range(1 if design else recruit.count):
                taken.append(unused(taken, wanted, numbered=recruit.count > 1))
            name = taken[-1] if design or recruit.count == 1 else wanted
            crew = (
                stock_crew(design, name)
                if design
                else [Member(kind=recruit.kind, name=each) for each in taken[-recruit.count :]]
            )
            position, heading = entry_for(play, side, near)
            force = Force(
                name=name,
                side=side,
                design=recruit.kind if design else None,
                position=near if near and not place else position,
                heading=heading,
                spacing=8,
                hidden=recruit.hidden,
                crew=tuple(crew),
            )
            deploy(play, force, team=None if recruit.owner else _team_name(play, recruit, name))
        made = sorted((each for each in play.all(Unit) if each.id not in before), key=lambda each: each.order)
        for unit in made:
            play.put(replace(unit, concealed=recruit.hidden))
            for each in people_of(play, unit):
                play.put(replace(each, owner=recruit.owner))
        if design and not recruit.hidden:
            change_strength(play, side, recruit.count)
        return [each.id for each in made]

    def piece(self, game: Fight, entity: Entity) -> Piece | None:
        if isinstance(entity, Crew) and entity.vehicle:
            note = f"{' and '.join(entity.stations).capitalize() or 'Passenger'}, {game.get(Unit, entity.unit).name}"
            return Piece(id=entity.id, name=entity.name, side=entity.side, note=note, rolls=True)
        if not isinstance(entity, Unit):
            return None
        note = entity.design.name if isinstance(entity, Vehicle) else "On foot"
        piece = Piece(id=entity.id, name=entity.name, side=entity.side, note=note, position=entity.position)
        return piece | {"hidden": len(entity.seen_by) == 1, "rolls": True}

    def dials(self, game: Fight, entity: Entity, seats: Seats) -> list[Dial]:
        if isinstance(entity, Unit):
            return unit_dials(game, entity, seats)
        return sheet_dials(game.rules, game.get(Crew, entity.id), seats)

    def edit(self, play: Fighting, entity: Entity, changes: Settings) -> None:
        if isinstance(entity, Unit):
            edit_unit(play, entity, changes)
        else:
            edit_character(play, play.get(Crew, entity.id), changes)

    def remove(self, play: Fighting, entity: Entity) -> None:
        assert isinstance(entity, Unit | Crew)
        withdraw(play, entity)
        if isinstance(entity, Vehicle) and len(entity.seen_by) > 1:
            change_strength(play, entity.side, -1)

    def conceal(self, play: Fighting, entity: Entity, *, hidden: bool) -> None:
        unit = play.get(Unit, entity.id)
        if hidden == (len(unit.seen_by) == 1):
            raise Refusal(f"{unit.name} is {'hidden' if hidden else 'in view'} already.")
        if hidden:
            play.put(replace(unit, seen_by=(unit.side,), concealed=True))
            for each in people_of(play, unit):
                play.put(replace(each, seen_by=(unit.side,)))
        else:
            for side in play.sides:
                reveal(play, unit, side)

    def tidy(self, play: Fighting) -> None:
        tidy(play)
        welcome(play)
        show_turn(play)

    def terms(self, game: Fight) -> list[Dial]:
        now, orders = turn(game), game.get(Orders, ORDERS)
        dials = [
            number("rounds", "Rounds", now.rounds, max(1, now.round), 100),
            side_dial(game, orders.holder, "holder", "Wins when time is up", "Neither"),
            *(
                number(
                    f"breaks.{side}", f"Losses that break {name} (0: never)", orders.break_points.get(side, 0), 0, 999
                )
                for side, name in side_names(game).items()
            ),
        ]
        opening = [flag("opening_tactics", "Each side opens with a Tactics check", orders.opening_tactics)]
        return (
            dials
            if now.round
            else [*dials, side_dial(game, orders.ambushers, "ambushers", "Ambushers", "None"), *opening]
        )

    def set_terms(self, play: Fighting, changes: Settings) -> None:
        play.put(replace(turn(play), **picked(changes, "rounds")))
        orders = replace(play.get(Orders, ORDERS), **picked(changes, "holder", "ambushers", "opening_tactics"))
        limits = {side: limit for side, limit in (orders.break_points | within(changes, "breaks")).items() if limit}
        play.put(replace(orders, holder=orders.holder or None, ambushers=orders.ambushers or None, break_points=limits))


def _clashes(other: Unit | Crew, recruit: Recruit) -> bool:
    """One in view is numbered without regard to the hidden, or the gap would tell of them."""
    return other.side == recruit.side and (recruit.hidden or len(other.seen_by) > 1)


def _team_name(play: Fighting, recruit: Recruit, wanted: str) -> str:
    """No two of a side's teams share a name, so a hidden one gives way."""
    people = [each for each in play.all(Crew) if each.side == recruit.side and each.team]
    name = unused((each.team or "" for each in people if _clashes(each, recruit)), wanted)
    for each in people:
        if each.team == name:
            play.put(replace(each, team=unused((other.team or "" for other in people), name)))
    return name


def _arms(game: Fight, keys: tuple[str, ...]) -> str:
    return ", ".join(game.rules.library.weapons[key].name for key in keys) or "Unarmed"
