"""Building a Traveller fight."""

from collections.abc import Iterator

from app.rules.building.workshop import Brush, Workshop, measured_brushes
from app.rules.geometry.measured import MeasuredMap
from app.rules.hand.commands import Override
from app.rules.table import Side
from app.rules.traveller.crew import everyone
from app.rules.traveller.departed import forget_departures
from app.rules.traveller.overrides import PlayCharacter
from app.rules.traveller.sight import Lighting
from app.rules.traveller.tables import Fight, Fighting, Tables
from app.rules.traveller.turns import Orders, Turn

ROUNDS = 20


class TravellerWorkshop(Workshop[Tables, MeasuredMap]):
    overrides = (Override, PlayCharacter)
    ground = MeasuredMap(width=600, height=450, measure="m", features=())

    def blank(self, play: Fighting) -> None:
        width, height = play.terrain.width, play.terrain.height
        entries = dict(zip(play.sides, ((width * 0.1, height / 2), (width * 0.9, height / 2)), strict=True))
        play.put(Turn(rounds=ROUNDS))
        play.put(Lighting(level="day"))
        play.put(Orders(holder=None, ambushers=None, opening_tactics=True, entries=entries))

    def rest(self, play: Fighting) -> None:
        forget_departures(play)

    def missing(self, game: Fight) -> Iterator[str]:
        manned = {crew.side for crew in everyone(game) if crew.fighting}
        return (
            f"{game.get(Side, side).name} has nobody on the map who can fight."
            for side in game.sides
            if side not in manned
        )

    def begin(self, play: Fighting) -> None:
        play.carry_on()

    def brushes(self, game: Fight) -> list[Brush]:
        return measured_brushes(
            {
                "woods": "Gives cover, blocks sight beyond its edge, and takes a drive check to enter.",
                "building": "Gives cover, and blocks sight and vehicles.",
                "crest": "Blocks sight.",
                "hill": "For looks. Paint a crest along it to block sight.",
            }
        )


WORKSHOP = TravellerWorkshop()
