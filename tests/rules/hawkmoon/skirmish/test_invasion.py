from dataclasses import replace

import pytest

from app.rules import referee
from app.rules.game import Board
from app.rules.hawkmoon.catalogue import OPTIONS, Device, catalogue
from app.rules.hawkmoon.engagement import Engagement, Force
from app.rules.hawkmoon.skirmish.figures import Figure
from app.rules.hawkmoon.skirmish.gear import Cannon
from app.rules.hawkmoon.stock import new_item
from app.rules.state import State
from tests.support.sandbox import GM
from tests.support.skirmish import HIT, Range

SHIPPED = catalogue(dict.fromkeys(OPTIONS, False))
CANNONS = [key for key, device in SHIPPED.devices.items() if device.kind == "cannon"]
OWN = SHIPPED.including(
    Device(id="wolf", name="Dire wolf", kind="creature"),
    replace(SHIPPED.devices["flame-lance"], id="long", name="Long lance", range=150, damage="1D4"),
)


def mustered(attacking, defending=(), troops=2, mountains=False):
    def force(side, devices):
        items = tuple(new_item(f"{side}{number}", OWN.devices[key]) for number, key in enumerate(devices))
        return Force(side=side, name=side.title(), troops=troops, items=items)

    order = Engagement(
        invasion="war",
        name="War",
        attacker=force("east", attacking),
        defender=force("west", defending),
        mountains=mountains,
        catalogue=OWN,
    )
    game = Range.of("castle-defence")
    ruleset = game.board.ruleset
    scenario, rules, terrain = ruleset.plan(order)
    game.board, game.sides = Board(ruleset, rules, terrain, State()), ["west", "east"]
    play = game.play(GM)
    referee.brief(play, scenario)
    ruleset.muster(play, order)
    game.commit(play)
    return game


@pytest.mark.parametrize("mountains", [False, True])
def test_the_largest_forces_have_room_and_every_cannon_its_gunner_and_haulers(mountains):
    game = mustered((CANNONS * 2)[:8], ["acid-cannon"] * 8, troops=7, mountains=mountains)
    figures = list(game.board.state.all(Figure))
    assert len({each.position for each in figures if not each.horse}) == len(figures) - 1
    assert sum(each.profile.name in ("Soldier", "Archer") for each in figures) == 2 * 7 * 2
    assert all((each.position[1] < 66) == (each.side == "west") for each in figures)
    for cannon in game.board.state.all(Cannon):
        [gunner] = [each for each in figures if each.profile.name == "Gunner" and each.within(6, cannon.position)]
        game.up(gunner.id)
        assert game.choices("haul", unit=gunner.id, device=cannon.id, to=[0, 0])


def test_a_gms_own_devices_work_and_a_slain_creature_goes_home_broken():
    game = mustered(["long", "wolf"])
    game.held = game["Long lance"].id
    game.up(game["Long lance"].user)
    game.do("place", unit=game["West archer 1"].id, position=[90, 30])
    game.fire("West archer 1", HIT, 90, 4, 1)
    assert game["West archer 1"].hit_points == 7
    [wolf] = [each for each in game.board.state.all(Figure) if each.name == "Dire wolf"]
    game.change(wolf.id, condition="dead")
    game.do("finish", winner="east")
    settlement = game.board.ruleset.settlement(game.game())
    assert (settlement.invasion, settlement.winner) == ("war", "east")
    assert [(item.ammunition, item.broken) for item in settlement.items] == [(99, False), (0, True)]
