"""The GM's hand in an operation."""

from dataclasses import replace
from typing import Any

from app.rules.geometry.hexmap import HexMap
from app.rules.goss.assault import drop_lost_attackers
from app.rules.goss.editing import counter_dials, edit_counter, formation_dials, nation_dial
from app.rules.goss.muster import MOST_UNITS, field, note_arms
from app.rules.goss.sight import look_around, look_everywhere
from app.rules.goss.staff import Formation, Staff, formations, staff
from app.rules.goss.tables import Battle, Battling, Counter, Tables
from app.rules.goss.turn import SETUP, Weather, plan, turn
from app.rules.goss.unit import Unit, enemy_of, stack
from app.rules.goss.victory import Objective, objective_id
from app.rules.hand.dials import Dial, Settings, choice, flag, naming, number, picked, words
from app.rules.hand.protocol import Hand, Pattern, Piece, Recruit, Seats, side_dial
from app.rules.refusals import Refusal
from app.rules.state import Entity

OBJECTIVE = "objective"
SHELVES = {"fighting": "Fighting units", "artillery": "Artillery", "headquarters": "Headquarters", "ship": "Ships"}
MANY = 50
"""Past so many changed hexes, it is quicker to look at every stack than around each."""


def _printed(counter: Counter) -> str:
    if counter.role == "fighting":
        return f"{counter.attack * counter.steps}-{counter.defence * counter.steps}-{counter.movement}"
    return (
        f"Barrage {counter.barrage * counter.steps}, range {counter.range}"
        if counter.barrage
        else "Supplies its formation"
    )


def _vacant(game: Battle, at: str) -> str:
    if game.find(Objective, objective_id(at)):
        raise Refusal(f"{at} is an objective already.")
    return objective_id(at)


class GossHand(Hand[Tables, HexMap]):
    group_word = "Formation"
    rolls = {"fire": "Fire missions", "assault": "Assault columns"}  # noqa: RUF012
    most_modifier = 9
    passes = frozenset({"end_phase"})

    def catalogue(self, game: Battle) -> list[Pattern]:
        return [
            *(
                Pattern(kind=key, name=each.name or words(key), shelf=SHELVES[each.role], note=_printed(each))
                for key, each in game.rules.counters.items()
                if key != OBJECTIVE
            ),
            Pattern(kind=OBJECTIVE, name="Objective", shelf="Victory", note="Held by this side at first", marker=True),
        ]

    def groups(self, game: Battle, side: str) -> list[str]:
        return [each.name for each in formations(game, side)]

    def turns(self, game: Battle) -> tuple[int, int]:
        return turn(game).number, plan(game).turns

    def add(self, play: Battling, recruit: Recruit) -> list[str]:
        if recruit.kind != OBJECTIVE:
            if sum(staff(play, side).mustered for side in play.sides) + recruit.count > MOST_UNITS:
                raise Refusal(f"A table holds {MOST_UNITS:,} units at most.")
            return field(play, recruit)
        at = play.terrain.spot(recruit.position or "")
        name = recruit.name or play.terrain.names.get(at, f"Objective {at}")
        return [play.put(Objective(id=_vacant(play, at), name=name, position=at, points=5, side=recruit.side)).id]

    def piece(self, game: Battle, entity: Entity) -> Piece | None:
        if isinstance(entity, Unit):
            note = f"{game.get(Formation, entity.formation).name}, {entity.position}"
            piece = Piece(id=entity.id, name=entity.name, side=entity.side, note=note, position=entity.position)
            return piece | {"hidden": entity.ruled == "hidden", "rolls": True}
        if isinstance(entity, Formation):
            return Piece(id=entity.id, name=entity.name, side=entity.side, note=words(entity.echelon))
        if isinstance(entity, Staff):
            return Piece(id=entity.id, name="Staff", side=entity.side, note="Air points and nation", fixed=True)
        if isinstance(entity, Objective):
            note = f"Objective, worth {entity.points}"
            return Piece(id=entity.id, name=entity.name, side="", note=note, position=entity.position)
        return None

    def dials(self, game: Battle, entity: Entity, seats: Seats) -> list[Dial]:
        if isinstance(entity, Unit):
            return counter_dials(game, entity)
        if isinstance(entity, Formation):
            return formation_dials(game, entity)
        if isinstance(entity, Staff):
            return [
                number("air_a_day", "Air points a day", entity.air_a_day, 0, 99),
                number("air", "Air points left", entity.air, 0, 99),
                nation_dial(game, entity.nation, "Nation of the units added"),
            ]
        goal = game.get(Objective, entity.id)
        holder = side_dial(game, goal.side, label="Held by", none="Nobody")
        return [naming(goal.name), number("points", "Victory points", goal.points, 0, 999), holder]

    def edit(self, play: Battling, entity: Entity, changes: Settings) -> None:
        if isinstance(entity, Unit):
            note_arms(play, edit_counter(play, entity, changes))
        else:
            fields: dict[str, Any] = {key: None if value == "" else value for key, value in changes.items()}
            play.put(replace(entity, **fields))

    def move(self, play: Battling, entity: Entity, position: str) -> None:
        if not isinstance(entity, Objective):
            return super().move(play, entity, position)
        play.remove(entity)
        play.put(replace(entity, id=_vacant(play, position), position=position))
        return None

    def remove(self, play: Battling, entity: Entity) -> None:
        if isinstance(entity, Formation):
            below = [each for each in play.all(Formation) if each.parent == entity.id]
            if below or any(entity.id in (unit.formation, unit.assigned) for unit in play.all(Unit)):
                raise Refusal(f"{entity.name} still has units or formations under it. Move or remove those first.")
        play.remove(entity)

    def conceal(self, play: Battling, entity: Entity, *, hidden: bool) -> None:
        """A stack is seen or unseen as one."""
        unit = play.get(Unit, entity.id)
        around = play.terrain.grid.within(unit.position, 1)
        if hidden and turn(play).step != SETUP and any(stack(play, at, enemy_of(play, unit.side)) for at in around):
            raise Refusal(f"{unit.name} is next to the enemy, who cannot fail to see it.")
        for each in stack(play, unit.position, unit.side):
            play.put(replace(each, ruled="hidden" if hidden else "shown", ruled_at=each.position))

    def tidy(self, play: Battling) -> None:
        old = play.board.state.entities
        units = (each for key, new in play.changes.items() for each in (old.get(key), new) if isinstance(each, Unit))
        hexes = {unit.position for unit in units}
        look_everywhere(play) if len(hexes) > MANY else look_around(play, *hexes)
        if turn(play).phase in ("artillery", "assault"):
            drop_lost_attackers(play)

    def terms(self, game: Battle) -> list[Dial]:
        laid_down, now = plan(game), turn(game)
        return [
            number("turns", "Turns, three to a day", laid_down.turns, now.number, 99),
            number("step_points", "Points for each enemy step", laid_down.step_points, 0, 99),
            choice("sky", "Sky, from this turn on", now.weather["sky"], list(game.rules.skies)),
            choice("ground", "Ground, from this turn on", now.weather["ground"], ("dry", "wet", "mud")),
            flag("unobserved_fire", "The scenario allows unobserved fire", laid_down.unobserved_fire),
        ]

    def set_terms(self, play: Battling, changes: Settings) -> None:
        terms, now = replace(plan(play), **picked(changes, "turns", "step_points", "unobserved_fire")), turn(play)
        if "sky" in changes or "ground" in changes:
            weather = Weather(
                sky=changes.get("sky", now.weather["sky"]), ground=changes.get("ground", now.weather["ground"])
            )
            terms = replace(terms, rolled=False, weather=(weather,) * terms.turns)
            play.put(replace(now, weather=weather))
            look_everywhere(play)
        elif not terms.rolled:
            terms = replace(terms, weather=terms.weather + terms.weather[-1:] * (terms.turns - len(terms.weather)))
        play.put(terms)
