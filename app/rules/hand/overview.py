"""What the GM's panel shows, and a GM's bot reads."""

from typing import Any

from typing_extensions import TypedDict

from app.rules.command import Action
from app.rules.game import Game
from app.rules.hand.dials import Dial
from app.rules.hand.pieces import dials_of, pick, piece_of, terms_of
from app.rules.hand.protocol import Pattern, Piece, Seats, hand_of
from app.rules.hand.telling import sees
from app.rules.hand.waiting import ways_on
from app.rules.state import Entity

DEED = "use the GM's tools"


class Overview(TypedDict):
    catalogue: list[Pattern]
    """What `add_units` can add."""
    groups: dict[str, list[str]]
    """By side, the names of its formations or detachments."""
    turn: int
    last_turn: int
    terms: list[Dial]
    """What `set_terms` can change."""
    rolls: dict[str, str]
    """What `add_modifier` can be `on`."""
    most_modifier: int
    waiting: dict[str, list[Action]]
    """By side, what `stand_in` can do."""


class Editable(Piece):
    dials: list[Dial]


def overview(game: Game[Any, Any]) -> Overview:
    game.require_umpire(DEED)
    hand = hand_of(game)
    (now, last), sides = hand.turns(game), list(filter(game.actor.audience.is_on, game.sides))
    return Overview(
        catalogue=hand.catalogue(game),
        groups={side: hand.groups(game, side) for side in sides},
        turn=now,
        last_turn=last,
        terms=terms_of(game),
        rolls=dict(hand.rolls),
        most_modifier=hand.most_modifier,
        waiting={side: ways for side in game.sides if (ways := ways_on(game, side))},
    )


def pieces(game: Game[Any, Any], words: str = "", at: str | None = None) -> list[Piece]:
    """Side by side and by name; those with all of these words in their name or note, or in that hex."""
    game.require_umpire(DEED)
    wanted, order = words.casefold().split(), {side: place for place, side in enumerate(game.sides)}
    found = [
        piece
        for entity in game.all(Entity)
        if (piece := _piece(game, entity)) and at in (None, piece.get("position"))
        if all(word in f"{piece['name']} {piece['note']}".casefold() for word in wanted)
    ]
    return sorted(
        found, key=lambda each: (order.get(each["side"], -1), "position" not in each, each["name"], each["id"])
    )


def _piece(game: Game[Any, Any], entity: Entity) -> Piece | None:
    """A GM who views the table as one side is spared the other's secrets."""
    piece, audience = piece_of(game, entity), game.actor.audience
    if piece is None or audience.is_on(piece["side"]):
        return piece
    return piece | {"note": ""} if sees(audience, entity) else None


def editable(game: Game[Any, Any], key: str, seats: Seats) -> Editable:
    game.require_umpire(DEED)
    entity, piece = pick(game, key)
    return Editable(**piece, dials=dials_of(game, entity, seats))
