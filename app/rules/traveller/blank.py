"""Building a Traveller fight."""

from app.rules.building.workshop import Brush, Workshop, measured_brushes
from app.rules.geometry.measured import MeasuredMap
from app.rules.hand.commands import Override
from app.rules.traveller.departed import forget_departures
from app.rules.traveller.overrides import PlayCharacter
from app.rules.traveller.sight import Lighting
from app.rules.traveller.tables import Fight, Fighting, Tables
from app.rules.traveller.turns import Orders, Turn, can_attack

ROUNDS = 20


class TravellerWorkshop(Workshop[Tables, MeasuredMap]):
    overrides = (Override, PlayCharacter)
    ground = MeasuredMap(width=600, height=450, measure="m", features=())
    nobody = "nobody on the map who is armed and can fight"

    def blank(self, play: Fighting) -> None:
        width, height = play.terrain.width, play.terrain.height
        entries = dict(zip(play.sides, ((width * 0.1, height / 2), (width * 0.9, height / 2)), strict=True))
        play.put(Turn(rounds=ROUNDS))
        play.put(Lighting(level="day"))
        play.put(Orders(holder=None, ambushers=None, opening_tactics=True, entries=entries))

    def rest(self, play: Fighting) -> None:
        forget_departures(play)

    def manned(self, game: Fight) -> set[str]:
        return {side for side in game.sides if can_attack(game, side)}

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
