"""Building a battle of The Crucible."""

from dataclasses import replace

from app.rules.building.workshop import Brush, Workshop, measured_brushes
from app.rules.crucible.posts import TakePost
from app.rules.crucible.tables import Battle, Battling, Rules
from app.rules.crucible.turn import Turn
from app.rules.geometry.measured import MeasuredMap
from app.rules.table import Side
from app.rules.traveller.departed import forget_departures
from app.rules.traveller.overrides import PlayCharacter

TURNS = 8


class CrucibleWorkshop(Workshop[Rules, MeasuredMap]):
    overrides = (PlayCharacter, TakePost)
    ground = MeasuredMap(width=180, height=120, measure="cm", features=(), lane=4)

    def blank(self, play: Battling) -> None:
        play.put(Turn(turns=TURNS, leadership="points" if play.rules.options.leadership_orders else "activations"))
        for side in play.all(Side):
            play.put(replace(side, strength=0))

    def rest(self, play: Battling) -> None:
        forget_departures(play)

    def begin(self, play: Battling) -> None:
        play.carry_on()

    def brushes(self, game: Battle) -> list[Brush]:
        return measured_brushes(
            {
                "woods": "Soft cover. Blocks sight beyond its edge, and is difficult for vehicles.",
                "building": "Hard cover for infantry. Blocks sight and vehicles.",
                "crest": "Blocks sight, except for a TU right at it, which has soft cover.",
                "hill": "For looks. Paint a crest along it to block sight.",
                "river": "Easy for blowers, difficult on foot or tracks, and impassable on wheels.",
                "road": "Easy ground. It runs through woods and bridges rivers.",
            }
        )


WORKSHOP = CrucibleWorkshop()
