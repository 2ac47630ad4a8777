"""The GM's hand in a battle. A side's strength is no secret, so it counts a hidden TU, but not one yet to arrive."""

from dataclasses import replace

from app.rules.crucible.artillery import Battery
from app.rules.crucible.crews import Crewman
from app.rules.crucible.detachment import Detachment, detachments
from app.rules.crucible.editing import detachment_dials, edit_detachment, edit_tu, tu_dials
from app.rules.crucible.muster import detachment_for, field, find_leaders, show, take_off
from app.rules.crucible.posts import leave_post
from app.rules.crucible.roster import send_off
from app.rules.crucible.tables import Battle, Battling, Rules
from app.rules.crucible.turn import turn
from app.rules.crucible.unit import Unit, card_of
from app.rules.crucible.victory import Objective
from app.rules.geometry.measured import MeasuredMap
from app.rules.geometry.plane import Point
from app.rules.hand.adding import awaits
from app.rules.hand.dials import Dial, Settings, naming, number, picked
from app.rules.hand.protocol import Hand, Pattern, Piece, Recruit, Seats, side_dial, unused
from app.rules.refusals import Refusal
from app.rules.state import Entity
from app.rules.traveller.editing import edited_sheet, sheet_dials

OBJECTIVE, BATTERY = "objective", "battery:"
MISSIONS = 3


class CrucibleHand(Hand[Rules, MeasuredMap]):
    group_word = "Detachment"
    has_owners = True
    rolls = {"": "Quality Rolls and checks"}  # noqa: RUF012
    most_modifier = 6
    passes = frozenset({"end_phase"})

    def catalogue(self, game: Battle) -> list[Pattern]:
        cards = [
            Pattern(kind=key, name=each.name, shelf=each.force, note=f"{each.quality.title()}, {each.drive}")
            for key, each in game.rules.cards.items()
            if key != OBJECTIVE
        ]
        guns = [
            Pattern(kind=BATTERY + key, name=each.name, shelf="Off the table", note=each.force, marker=True)
            for key, each in game.rules.batteries.items()
        ]
        goal = Pattern(
            kind=OBJECTIVE, name="Objective", shelf="Victory", note="Held by this side at first", marker=True
        )
        return [*cards, *guns, goal]

    def groups(self, game: Battle, side: str) -> list[str]:
        return [each.name for each in detachments(game, side)]

    def turns(self, game: Battle) -> tuple[int, int]:
        return turn(game).number, turn(game).turns

    def add(self, play: Battling, recruit: Recruit) -> list[str]:
        side = recruit.side
        if recruit.kind == OBJECTIVE:
            goal = Objective(
                id=play.new_id(),
                name=unused((each.name for each in play.all(Objective)), recruit.name or "Objective"),
                position=play.terrain.spot(recruit.position or (play.terrain.width / 2, play.terrain.height / 2)),
                radius=play.rules.objective,
                first_holder=side,
                holder=side,
            )
            return [play.put(goal).id]
        if (card := recruit.kind.removeprefix(BATTERY)) != recruit.kind:
            name = unused((each.name for each in play.all(Battery)), recruit.name or play.rules.batteries[card].name)
            return [play.put(Battery(id=play.new_id(), name=name, side=side, card=card, missions=MISSIONS)).id]
        return field(play, recruit)

    def piece(self, game: Battle, entity: Entity) -> Piece | None:
        if isinstance(entity, Unit):
            note = f"{card_of(game, entity).name}, {entity.fate or game.get(Detachment, entity.detachment).name}"
            piece = Piece(id=entity.id, name=entity.name, side=entity.side, note=note, position=entity.position)
            return piece | {"hidden": entity.hidden, "rolls": True} if entity.on_table else piece
        if isinstance(entity, Crewman):
            note = f"In {game.get(Unit, entity.unit).name}"
            return Piece(id=entity.id, name=entity.name, side=entity.side, note=note, rolls=True)
        if isinstance(entity, Detachment):
            return Piece(id=entity.id, name=entity.name, side=entity.side, note=f"Detachment, LV {entity.leadership}")
        if isinstance(entity, Battery):
            return Piece(id=entity.id, name=entity.name, side=entity.side, note="Battery, off the table")
        if isinstance(entity, Objective):
            return Piece(id=entity.id, name=entity.name, side="", note="Objective", position=entity.position)
        return None

    def dials(self, game: Battle, entity: Entity, seats: Seats) -> list[Dial]:
        if isinstance(entity, Unit):
            return tu_dials(game, entity, seats)
        if isinstance(entity, Crewman):
            return sheet_dials(game.rules.traveller, entity, seats)
        if isinstance(entity, Detachment):
            return detachment_dials(entity)
        if isinstance(entity, Battery):
            return [naming(entity.name), number("missions", "Missions left", entity.missions, 0, 99)]
        goal = game.get(Objective, entity.id)
        reach = number("radius", "Radius, cm", round(goal.radius), 1, 99)
        return [naming(goal.name), side_dial(game, goal.holder, "holder", "Held by", "Nobody"), reach]

    def edit(self, play: Battling, entity: Entity, changes: Settings) -> None:
        if isinstance(entity, Unit):
            edit_tu(play, entity, changes)
        elif isinstance(entity, Crewman):
            play.put(edited_sheet(play.rules.traveller, entity, changes))
        elif isinstance(entity, Detachment):
            edit_detachment(play, entity, changes)
        elif isinstance(entity, Objective):
            holder, now = changes.get("holder", entity.holder) or None, turn(play).number
            goal = replace(entity, **picked(changes, "name", "radius"), holder=holder)
            play.put(
                replace(goal, taken=now if "holder" in changes else goal.taken)
                if now
                else replace(goal, first_holder=holder)
            )
        else:
            play.put(replace(entity, **changes))

    def move(self, play: Battling, entity: Entity, position: Point) -> None:
        if isinstance(entity, Objective):
            play.put(replace(entity, position=position))
        else:
            super().move(play, entity, position)

    def remove(self, play: Battling, entity: Entity) -> None:
        if isinstance(entity, Unit):
            take_off(play, entity)
        elif isinstance(entity, Crewman):
            send_off(play, entity)
            leave_post(play, entity)
        elif isinstance(entity, Detachment) and (
            entity.lost or any(entity.id == each.detachment for each in play.all(Unit))
        ):
            raise Refusal(f"{entity.name} still has TUs or losses to its name.")
        elif isinstance(entity, Detachment) and (turn(play).number or len(detachments(play, entity.side)) == 1):
            raise Refusal("A side keeps its last detachment, and once the battle has begun, all of them.")
        else:
            play.remove(entity)

    def conceal(self, play: Battling, entity: Entity, *, hidden: bool) -> None:
        unit = play.get(Unit, entity.id)
        if unit.hidden == hidden:
            raise Refusal(f"{unit.name} is {'hidden' if hidden else 'in view'} already.")
        show(play, unit, (unit.side,) if hidden else play.sides)

    def tidy(self, play: Battling) -> None:
        find_leaders(play)
        for side in play.sides:
            if awaits(play, side):
                detachment_for(play, side)

    def terms(self, game: Battle) -> list[Dial]:
        return [number("turns", "Turns", turn(game).turns, max(1, turn(game).number), 99)]

    def set_terms(self, play: Battling, changes: Settings) -> None:
        play.put(replace(turn(play), **picked(changes, "turns")))
