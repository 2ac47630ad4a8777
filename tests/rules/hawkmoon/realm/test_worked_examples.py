import pytest

from app.rules.hawkmoon.realm.research import research_odds, unit_cost
from app.rules.hawkmoon.realm.survey import resource_points
from app.rules.refusals import Refusal
from tests.support.realm import SUCCESS


def test_an_acid_cannon_takes_a_refinery_and_a_tool_shop_in_granbretan_and_an_installation_as_well_elsewhere(game):
    game.order("granbretan", "begin", device="acid-cannon")
    team = game.team("granbretan")
    assert [game[each].title for each in team.laboratories.values()] == ["Refinery", "Tool shop"]
    assert "ancient" not in team.deposits

    game.borrow("carpathia", "magyaria", workers=1, gold=50)
    game.order("carpathia", "begin", device="acid-cannon")
    team = game.team("carpathia")
    assert [game[each].title for each in team.laboratories.values()] == ["Refinery", "Tool shop"]
    assert game[team.deposits["ancient"]].sciences == ("ancient",)
    assert "You have no installation" in game.unmet("muskovia", "acid-cannon")["Laboratories"][1]["text"]


@pytest.mark.parametrize(
    ("known", "lone", "months"), [(False, False, 42), (True, False, 22), (False, True, 84), (True, True, 44)]
)
def test_best_int_18(game, known, lone, months):
    assert research_odds(game.board.rules, 80, 18, known=known, lone=lone) == {
        "months": months,
        "critical": 0.08,
        "success": 0.72,
        "failure": 0.19,
        "fumble": 0.01,
    }


def test_the_same_months_at_the_table(game):
    assert game.plan("carpathia", "acid-cannon")["months"] == 42
    assert game.plan("hermit", "cold-cannon")["months"] == 84
    assert game.plan("hermit", "flame-cannon")["months"] == 44
    game.do("add_scientist", side="hermit", name="Igor", int=9, pow=9, skills={"mechanics": 80})
    assert game.plan("hermit", "flame-cannon")["months"] == 22


def test_research_takes_a_month_at_the_least_and_doubling_comes_last(game):
    months = [research_odds(game.board.rules, 80, 45, known=True, lone=lone)["months"] for lone in (False, True)]
    assert months == [1, 2]


def test_a_carpathian_flame_cannon_has_the_resources_but_is_blocked_on_workers_until_some_are_brought_in(game):
    game.borrow("hermit", "carpathia", "copper", "iron", workers=1)
    [(name, [lack])] = game.unmet("hermit", "flame-cannon").items()
    assert (name, lack["text"]) == ("Workers", "It needs 2 workers in Carpathia, where 1 is free.")
    with pytest.raises(Refusal, match="1 worker short"):
        game.order("hermit", "begin", device="flame-cannon")
    game.borrow("hermit", "magyaria", workers=1, gold=50)
    game.order("hermit", "begin", device="flame-cannon")
    assert game.one("work").stalled == ()


def test_the_carpathian_state_is_as_short_of_workers(game):
    game.do("give", side="carpathia", laboratory="electronics")
    [(name, [lack])] = game.unmet("carpathia", "flame-cannon").items()
    assert (name, lack["text"]) == ("Workers", "It needs 2 workers in Carpathia, where 1 is free.")


def farmers(game, farms):
    """Granbretan has nothing but farmland, and two creatures' worth of staff: one for Biology, one for Chemistry."""
    game.do("survey", land="granbretan", deposits={"farming": farms})
    game.do("give", side="granbretan", laboratory="biology")
    game.do("add_scientist", side="granbretan", name="Vet", int=12, pow=12, skills={"biology": 80})
    game.do("edit_nation", nation="granbretan", gold=9000)
    game.do("add_device", name="Beast", installation=False)
    game.do("add_device", name="Brew", like="acid-lance", sciences=["chemistry"], installation=False)
    return [each.id for each in game.all("invention")]


def test_agriculture_1_feeds_people_or_serves_one_science_never_two_of_them(game):
    beast, brew = farmers(game, 1)
    assert list(game.unmet("granbretan", beast)) == list(game.unmet("granbretan", brew)) == ["Resources"]
    game.order("granbretan", "farm", feed=False)
    game.order("granbretan", "begin", device=beast)
    assert list(game.unmet("granbretan", brew)) == ["Resources"]
    game.order("granbretan", "farm", feed=True)
    assert not game.estate("granbretan").books.fed


def test_agriculture_3_covers_three_uses(game):
    for device in farmers(game, 3):
        game.order("granbretan", "begin", device=device)
    uses = game.estate("granbretan").books.uses
    assert sorted(uses[game.deposit("granbretan", "farming", place).id] for place in range(3)) == [
        "Beast research",
        "Brew research",
        "Food",
    ]


def test_a_first_cost_of_3000_goes_down_the_ladder_to_750(game):
    game.cold_cannon(funds=(2, 4))
    game.to_the_roll(SUCCESS)

    def cost():
        return game.choices("begin", side="germania", device="")["device"]["cold-cannon"]["cost"]

    assert cost() == 2700
    game.order("germania", "begin", device="cold-cannon", task="refine")
    told = " ".join(entry["text"] for entry in game.run(6, 50, 50, 90, 100, 50, 1))
    assert [part.split()[0] for part in told.split("A unit now costs ")[1:]] == ["2,400", "2,100", "1,800", "1,500"]
    assert (told.count("The month is lost"), game.all("work"), game.all("setback")) == (2, [], [])
    game.order("germania", "begin", device="cold-cannon", task="mass_production")
    game.run(6)
    assert cost() == 750


def test_no_unit_costs_under_500(game):
    assert unit_cost(game.board.rules.research, 1000, 50, mass=True) == 500


def test_carpathias_eleven_keywords_would_allow_chemistry_4_but_the_printed_figures_are_ceilings(game):
    text = """Forested mountains, with farming in a few valleys. The mountains hold oil, iron, copper, gold and
    silver; ancient weapons, artifacts and whole installations turn up."""
    counts = game.choices("survey", land="carpathia", text=text)["deposits"]
    assert (len(counts), set(counts.values())) == (11, {1})
    assert resource_points(game.board.rules.keywords, counts)["chemistry"] == 4
    printed = "Biology 2, Chemistry 3, Electronics 3, Mechanics 2, Ancient 3."
    assert game.odds("survey", land="carpathia", text=text)["notes"][1] == printed
    assert (game.nation("carpathia").size, game.nation("carpathia").population) == (2, 1)


def test_a_fourth_carpathian_deposit_cannot_serve_chemistry(game):
    game.do("edit_nation", nation="carpathia", population=3, gold=20_000)
    game.order("carpathia", "farm", feed=False)
    for number in range(4):
        game.do("add_device", name=f"Brew {number}", like="acid-lance", sciences=["chemistry"], installation=False)
        game.do("give", side="carpathia", laboratory="chemistry")
        game.do("add_scientist", side="carpathia", name=f"Chemist {number}", int=9, pow=9, skills={"chemistry": 80})
    *three, fourth = (each.id for each in game.all("invention"))
    for device in three:
        game.order("carpathia", "begin", device=device)
    assert "its land yields no more" in game.unmet("carpathia", fourth)["Resources"][0]["text"]
