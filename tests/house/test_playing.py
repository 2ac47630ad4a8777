import random
from contextlib import suppress

import pytest

from app.rules import referee
from app.rules.game import Board
from app.rules.games import RULESETS, find_scenario, scenarios
from app.rules.hawkmoon.engagement import Engagement, Force
from app.rules.hawkmoon.skirmish.figures import Figure
from app.rules.hawkmoon.stock import Item
from app.rules.house.checking import Unplayable
from app.rules.state import State
from app.rules.traveller.damage import Impact
from app.rules.traveller.design import Weapon
from tests.support.library import SHIPPED, with_entry, with_page
from tests.support.meddling import apply, meddle, meddled, play_on, reinforce, table_under
from tests.support.sandbox import GM


def table(house, scenario):
    return table_under(house, *find_scenario(scenario))


@pytest.mark.parametrize(("ruleset", "scenario"), scenarios(), ids=[each.id for _, each in scenarios()])
def test_no_edit_that_is_accepted_makes_a_rule_raise(ruleset, scenario):
    chance = random.Random(scenario.id)
    house = meddle(chance, SHIPPED, ruleset, 40)
    assert len(house.edits) > 10
    game = table_under(house, ruleset, scenario)
    for _ in range(2):
        reinforce(game, 2)
        play_on(game, 40)
        apply(game, house := meddle(chance, house, ruleset, 8))


@pytest.mark.parametrize(
    ("scenario", "shelf", "copy"),
    [
        ("kawana-crucible", "crucible/cards", "jeep"),
        ("castle-defence", "hawkmoon/devices", "flame-cannon"),
    ],
)
def test_a_change_is_refused_while_a_unit_needs_what_has_gone(scenario, shelf, copy):
    house, key = with_entry(SHIPPED, shelf, copy=copy, name="Oddity")
    game = table(house, scenario)
    assert apply(game.twin(), SHIPPED) == []
    [kind] = [each["kind"] for each in game.board.ruleset.hand.catalogue(game.game()) if key in each["kind"]]
    for arrives in (0, 3):
        twin = game.twin()
        twin.add(kind=kind, side=game.sides[0], arrives=arrives)
        [obstacle] = apply(twin, SHIPPED)
        assert "Oddity" in obstacle
        assert twin.board.rules == game.board.rules


@pytest.mark.parametrize("seed", range(3))
def test_a_vehicle_can_be_shot_to_pieces_under_any_damage_tables(seed):
    chance, house = random.Random(seed), SHIPPED
    for page in ("systems", "locations", "hits") * 5:
        for name, node in house.fields("traveller", house.page("traveller", page)).items():
            with suppress(Unplayable):
                house = with_page(house, f"traveller/{page}", **{name: meddled(chance, node, 0.15)})
    assert house.edits
    game = table(house, "kawana-duel")
    for facing in ("front", "left", "rear", "top"):
        play = game.play(GM)
        impact = Impact(play, game["Blue Three"].id, facing)
        for _ in range(40):
            impact.strike(Weapon(name="Gun", skill="Gunner", dice=8, bonus=impact.target.armour[facing]), 0)
        assert impact.target.hull >= 0 <= impact.target.structure
        assert impact.rolls


def test_an_invasion_is_fought_by_the_realms_own_skirmish_rules():
    house, ogre = with_entry(SHIPPED, "skirmish/creatures", name="Ogre", dodge=5)
    house, device = with_entry(house, "hawkmoon/devices", name="Vat ogre", kind="creature", effect="none", profile=ogre)
    rules = table(with_page(house, "skirmish/movement", move=25), "tragic-europe").board.rules
    sides = (
        Force(side="a", name="A", troops=1, items=(Item(id="i", device=device),)),
        Force(side="b", name="B", troops=1),
    )
    order = Engagement(
        invasion="w",
        name="War",
        attacker=sides[0],
        defender=sides[1],
        mountains=False,
        catalogue=rules.catalogue,
        tables=rules.skirmish,
    )
    skirmish = RULESETS["hawkmoon-skirmish"]
    scenario, pinned, ground = skirmish.plan(order)
    game = table(SHIPPED, "castle-defence")
    game.board = Board(skirmish, pinned, ground, State())
    referee.brief(play := game.play(GM), scenario)
    skirmish.muster(play, order)
    assert pinned.move == 25
    assert [each.profile.dodge for each in play.all(Figure) if each.name == "Vat ogre"] == [5]


def test_armour_that_someone_wears_must_stay():
    armours = SHIPPED.node("traveller", "armours").value | {"Reflec": 2}
    house, _ = with_entry(
        with_page(SHIPPED, "traveller/wounds", armours=armours), "traveller/characters", "wager", armour="Reflec"
    )
    assert apply(table(house, "kawana-hybrid"), SHIPPED) == ["Hans Wager wears Reflec, which these rules lack."]


def test_an_option_that_shaped_the_table_stays():
    game = table(SHIPPED, "kawana-hybrid")
    assert apply(game, with_page(SHIPPED, "crucible/options", crews=False, overkill=False)) == []
    assert (game.board.rules.options.crews, game.board.rules.options.overkill) == (True, False)


def test_longer_sight_shows_more_at_once():
    game = table(SHIPPED, "hurtgen-schmidt")
    play_on(game, 30)
    seen = [sum(len(each.seen_by) > 1 for each in game.board.state.entities.values() if each.kind == "counter")]
    apply(game, with_page(SHIPPED, "goss/options", open_map=True))
    seen += [sum(len(each.seen_by) > 1 for each in game.board.state.entities.values() if each.kind == "counter")]
    assert seen[0] < seen[1]


def test_a_nation_cannot_make_up_a_land():
    with pytest.raises(Unplayable, match="no such land"):
        with_entry(SHIPPED, "realm/nations", name="Atlantis", land="atlantis")


def test_a_nation_of_ones_own_takes_a_land_and_its_side():
    house, _ = with_entry(SHIPPED, "realm/nations", name="Ruritania", land="carpathia", deposits={"oil": 2})
    view = table(house, "tragic-europe").view()
    assert view["sides"]["carpathia"]["name"] == view["nations"]["nation-carpathia"]["name"] == "Ruritania"
    assert [each["keyword"] for each in view["deposits"].values() if each["land"] == "carpathia"] == ["oil", "oil"]
