"""Building a skirmish."""

import math
from collections.abc import Sequence
from dataclasses import replace

from app.rules.building.measured import Touched
from app.rules.building.workshop import Brush, Workshop, measured_brushes
from app.rules.geometry.plane import Point
from app.rules.hawkmoon.skirmish.field import Gate
from app.rules.hawkmoon.skirmish.figures import Figure
from app.rules.hawkmoon.skirmish.ground import Ground, Objective
from app.rules.hawkmoon.skirmish.invasion import Loan
from app.rules.hawkmoon.skirmish.muster import Battlefield, lay_out
from app.rules.hawkmoon.skirmish.overrides import Override
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting, Tables
from app.rules.hawkmoon.skirmish.turns import Turn, orders, turn

ROUNDS = 10


class SkirmishWorkshop(Workshop[Tables, Ground]):
    overrides = (Override,)
    ground = Ground(
        width=160, height=120, measure="m", features=(), objective=Objective(name="prize", position=(30, 60), radius=8)
    )
    nobody = "nobody on the map who can fight"

    def blank(self, play: Fighting) -> None:
        field = Battlefield(terrain=play.terrain, attack_from=(140, 60), defend_from=(40, 60))
        lay_out(play, field, attacker=play.sides[1], defender=play.sides[0], rounds=ROUNDS)

    def rest(self, play: Fighting) -> None:
        if turn(play).round == 1 and not (turn(play).done or turn(play).moved):
            play.put(Turn())
        for loan in play.all(Loan):
            play.remove(loan)

    def manned(self, game: Fight) -> set[str]:
        return {each.side for each in game.all(Figure) if each.fighter and each.able}

    def begin(self, play: Fighting) -> None:
        play.carry_on()

    def brushes(self, game: Fight) -> list[Brush]:
        return [
            *measured_brushes({"woods": "Cover against arrows and lances.", "building": "Blocks sight and movement."}),
            Brush(
                "rampart",
                "Low wall",
                "line",
                "Gives cover and hides nothing. Those on foot can climb it.",
                straight=True,
            ),
            Brush("gate", "Gate", "ends", "Barred, it is a low wall to all but the defender."),
            Brush("objective", "Objective", "circle", "The attacker wins by being alone in it.", words=True),
        ]

    def paint(self, play: Fighting, brush: str, points: Sequence[Point], text: str) -> None:
        if brush == "rampart":
            play.terrain = replace(play.terrain, walls=(*play.terrain.walls, tuple(points)))
        elif brush == "gate":
            play.put(Gate(id=play.new_id(), name="gate", side=orders(play).defender, ends=(points[0], points[1])))
        else:
            prize = Objective(name=text, position=points[0], radius=max(1, round(math.dist(*points), 1)))
            play.terrain = replace(play.terrain, objective=prize)
            play.put(replace(orders(play), objective=text))

    def erase(self, play: Fighting, brush: str, touched: Touched) -> None:
        if brush == "rampart":
            play.terrain = replace(play.terrain, walls=tuple(wall for wall in play.terrain.walls if not touched(wall)))
        for gate in play.all(Gate) if brush == "gate" else ():
            if touched(gate.ends):
                play.remove(gate)

    def refit(self, play: Fighting) -> None:
        terrain, prize = play.terrain, play.terrain.objective
        radius = min(prize.radius, round(min(terrain.width, terrain.height) / 8, 1))
        play.terrain = replace(
            terrain, objective=replace(prize, position=terrain.nearest(prize.position), radius=radius)
        )


WORKSHOP = SkirmishWorkshop()
