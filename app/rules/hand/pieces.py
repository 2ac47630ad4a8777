"""What the GM can pick up: the game's own pieces, and reinforcements that are yet to arrive."""

from dataclasses import replace
from typing import Any

from app.rules.game import Game, Play
from app.rules.geometry.plane import Point
from app.rules.hand.adding import Arrival, rehearse
from app.rules.hand.dials import Dial, Settings, flag, naming, number
from app.rules.hand.protocol import Piece, Seats, hand_of, side_dial, side_names
from app.rules.hand.telling import sees
from app.rules.refusals import Unknown
from app.rules.state import Entity


def piece_of(game: Game[Any, Any], entity: Entity) -> Piece | None:
    hand = hand_of(game)
    if not isinstance(entity, Arrival):
        return hand.piece(game, entity)
    note = f"{entity.count} come on in" if entity.count > 1 else "Comes on in"
    piece = Piece(id=entity.id, name=entity.name, side=entity.side, note=f"{note} {entity.when}")
    return piece | {"position": entity.position} if entity.position else piece


def pick(game: Game[Any, Any], key: str) -> tuple[Entity, Piece]:
    """A GM who views the table as one side can pick up only what it sees."""
    entity = game.find(Entity, key)
    if entity is None or not sees(game.actor.audience, entity) or (piece := piece_of(game, entity)) is None:
        raise Unknown("There is no such unit.")
    return entity, piece


def dials_of(game: Game[Any, Any], entity: Entity, seats: Seats) -> list[Dial]:
    hand = hand_of(game)
    if not isinstance(entity, Arrival):
        return hand.dials(game, entity, seats)
    now, last = hand.turns(game)
    return [
        naming(entity.name),
        side_dial(game, entity.side),
        number("turn", f"Arrives in {hand.turn_word}", entity.turn, now + 1, last),
        number("count", "How many", entity.count, 1, 20),
        flag("hidden", "Comes on hidden", entity.hidden),
    ]


def change(play: Play[Any, Any], entity: Entity, changes: Settings) -> None:
    if isinstance(entity, Arrival):
        rehearse(play, play.put(replace(entity, **changes)).wanted())
    else:
        hand_of(play).edit(play, entity, changes)


def move(play: Play[Any, Any], entity: Entity, position: Point | str) -> None:
    if isinstance(entity, Arrival):
        rehearse(play, play.put(replace(entity, position=position)).wanted())
    else:
        hand_of(play).move(play, entity, position)


def terms_of(game: Game[Any, Any]) -> list[Dial]:
    names = side_names(game).items()
    sides = [naming(name, f"name.{side}", f"Name of side {place}") for place, (side, name) in enumerate(names, 1)]
    return [*(sides if hand_of(game).catalogue(game) else ()), *hand_of(game).terms(game)]
