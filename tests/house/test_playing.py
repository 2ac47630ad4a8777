import random

import pytest

from app.rules.games import find_scenario, scenarios
from tests.support.library import SHIPPED, with_entry, with_page
from tests.support.meddling import apply, meddle, play_on, reinforce, table_under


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


def test_a_nation_of_ones_own_takes_a_land_and_its_side():
    house, _ = with_entry(SHIPPED, "realm/nations", name="Ruritania", land="carpathia", deposits={"oil": 2})
    view = table(house, "tragic-europe").view()
    assert view["sides"]["carpathia"]["name"] == view["nations"]["nation-carpathia"]["name"] == "Ruritania"
    assert [each["keyword"] for each in view["deposits"].values() if each["land"] == "carpathia"] == ["oil", "oil"]
