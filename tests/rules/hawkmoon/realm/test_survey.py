import pytest

from app.rules.refusals import Forbidden, Refusal
from tests.support.sandbox import player


@pytest.mark.parametrize(
    "text",
    [
        "Farming is poor, the forests are deep, and there is iron and an ancient weapon or two.",
        "FARMS; FORESTED; IRON/iron/Iron; ANCIENT\r\n  WEAPONS",
        "Its farm-\nland and for\N{SOFT HYPHEN}ests hide iron-rich rock and ancient\N{NO-BREAK SPACE}weapons.",
        "Golden soil for farmers, an ironic silvery calm, woodland, iron, modern weapons and ancient weaponry.",
    ],
)
def test_a_description_proposes_each_keyword_once_however_it_is_typed(game, text):
    proposed = game.choices("survey", land="italia", text=text)["deposits"]
    assert proposed == {"farming": 1, "forest": 1, "iron": 1, "weapons": 1}


def test_nothing_changes_until_the_gm_confirms_with_any_corrections(game):
    def keywords():
        return sorted(each.keyword for each in game.all("deposit") if each.land == "italia")

    farm, order = game.deposit("italia", "farming").id, {"land": "italia", "text": "Farms, oil and gold."}
    game.odds("survey", **order)
    assert keywords() == ["artifacts", "farming", "fishing"]
    with pytest.raises(Forbidden):
        game.do("survey", player("germania"), **order)
    game.do("survey", **order, deposits={"farming": 3, "gold": 0})
    assert keywords() == ["farming"] * 3 + ["oil"]
    assert game.deposit("italia", "farming").id == farm


def test_a_description_with_no_keyword_is_refused_and_names_them(game):
    with pytest.raises(Refusal, match="The keywords are Farmland"):
        game.do("survey", land="italia", text="A pleasant place.")


def test_a_deposit_that_is_surveyed_away_ends_its_pact_and_stalls_its_project(game):
    game.cold_cannon()
    game.do("survey", land="france", text="farming")
    assert (game.all("pact"), game.one("work").stalled) == ([], ("it has no deposit for Electronics",))


def test_a_land_that_is_emptied_of_people_yields_nothing(game):
    game.cold_cannon()
    game.do("edit_nation", nation="france", population=0)
    assert game.one("work").stalled


def test_the_map_has_its_nations_with_mutual_borders_and_each_court_in_its_own_land(game):
    atlas = game.board.terrain
    assert sum(game.nation(key).population > 0 for key in atlas.lands) >= 10
    for key, land in atlas.lands.items():
        assert land.neighbours
        assert all(key in atlas.lands[other].neighbours for other in land.neighbours)
    assert atlas.lands["granbretan"].neighbours == ("erin", "france", "scandia", "germania")
    assert all(atlas.land_at(court.position) == game.nation(court.side).land for court in game.all("court"))
