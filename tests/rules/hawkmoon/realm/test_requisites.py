import pytest

from app.rules.refusals import Forbidden, Refusal, Unknown
from tests.support.realm import SUCCESS
from tests.support.sandbox import player

SEVEN = ["Staff", "Laboratories", "Resources", "Time", "Funds", "The roll", "Workers"]


def kinds(lacks):
    return {way["kind"] for lack in lacks for way in lack["ways"]}


def test_a_plan_has_the_seven_requisites_the_months_the_costs_and_the_chances(game):
    plan = game.plan("germania", "cold-cannon")
    assert [each["name"] for each in plan["requisites"]] == SEVEN
    assert (plan["ready"], plan["months"], plan["due"]) == (False, 43, 43)
    assert plan["costs"] == [(500 * total, pytest.approx((4 - abs(total - 5)) / 16)) for total in range(2, 9)]
    assert [each["chance"] for each in plan["chances"]] == [0.08, 0.77, 0.14, 0.01]


@pytest.mark.parametrize("side", ["germania", "granbretan", "carpathia", "muskovia", "hermit"])
def test_every_way_that_a_plan_shows_can_be_taken_and_a_plan_is_ready_only_if_it_can_begin(game, side):
    for device in ("acid-cannon", "cold-lance", "sonic-cannon", "flame-lance", "ornithopter"):
        plan = game.plan(side, device)
        for lacks in game.unmet(side, device).values():
            for way in (way for lack in lacks for way in lack["ways"] if "barred" not in way):
                assert game.resolve(player(side), way["command"]).changes
        if plan["ready"]:
            game.resolve(player(side), {"type": "begin", "device": device})
        else:
            with pytest.raises(Refusal, match="cannot begin"):
                game.order(side, "begin", device=device)


def test_staff_need_80_percent_and_can_be_recruited(game):
    game.edit("Ulrich Stahl", skills={"mechanics": 79})
    [lack] = game.unmet("germania", "cold-cannon")["Staff"]
    assert lack["text"] == "Nobody has 80% in Mechanics."
    game.commit(game.resolve(player("germania"), lack["ways"][0]["command"]))
    assert game.estate("germania").gold == 4500
    assert "One is due in April 5290" in game.unmet("germania", "cold-cannon")["Staff"][0]["text"]
    game.run(3, 1, 1, 6, 6, 3, 3, 3, 1, 1)
    recruit = game["Agathe Arkwold"]
    assert (recruit.skills, recruit.int, recruit.pow) == ({"mechanics": 80}, 18, 9)
    assert "Staff" not in game.unmet("germania", "cold-cannon")


def test_a_laboratory_takes_gold_and_months_to_build(game):
    [lack] = game.unmet("germania", "acid-cannon")["Laboratories"]
    game.commit(game.resolve(player("germania"), lack["ways"][0]["command"]))
    game.run(3)
    assert "Laboratories" in game.unmet("germania", "acid-cannon")
    game.run(3)
    assert "Laboratories" not in game.unmet("germania", "acid-cannon")


def test_lost_technology_takes_an_installation_even_in_granbretan_and_a_built_one_spares_the_deposit(game):
    game.order("granbretan", "build", science="ancient")
    game.run(18)
    game.order("granbretan", "begin", device="acid-lance")
    team = game.team("granbretan")
    assert (game[team.laboratories["ancient"]].title, sorted(team.deposits)) == (
        "Installation",
        ["chemistry", "mechanics"],
    )


def test_a_missing_resource_shows_each_way_of_access(game):
    assert kinds(game.unmet("germania", "cold-cannon")["Resources"]) == {"Trade", "Favour", "Conquest"}
    assert kinds(game.unmet("hermit", "flame-cannon")["Resources"]) == {"Grant", "Trade", "Favour", "Settle"}


def test_a_project_ties_up_its_staff_laboratories_deposits_and_workers(game):
    game.cold_cannon()
    assert list(game.unmet("germania", "cold-lance")) == ["Staff", "Laboratories", "Resources", "The roll", "Workers"]
    game.order("germania", "abandon", work=game.one("work").id)
    assert game.unmet("germania", "cold-lance") == {}
    assert game.estate("germania").gold == 2000


def test_one_deposit_cannot_serve_two_sciences_of_a_project(game):
    game.do("survey", land="granbretan", deposits={"fishing": 1, "oil": 1})
    assert len(game.unmet("granbretan", "acid-cannon")["Resources"]) == 1


def test_a_player_can_choose_the_deposits_and_the_staff(game):
    oil, thorne = game.deposit("granbretan", "oil").id, game["Vesper Thorne"].id
    assert "Resources" in game.unmet("granbretan", "acid-cannon", deposits={"chemistry": oil, "mechanics": oil})
    assert "Staff" in game.unmet("granbretan", "acid-cannon", staff={"mechanics": thorne})
    game.order("granbretan", "begin", device="acid-cannon", deposits={"mechanics": oil})
    assert [game[each].keyword for each in game.team("granbretan").deposits.values()] == ["farming", "oil"]


def test_a_second_scientist_halves_what_is_left_of_a_lone_ones_time(game):
    game.borrow("hermit", "carpathia", "copper", "iron", workers=2)
    game.order("hermit", "begin", device="flame-cannon")
    game.run(12)
    game.do("add_scientist", side="hermit", name="Igor", int=9, pow=9, skills={"mechanics": 80})
    game.order("hermit", "restaff", work=game.one("work").id, science="mechanics", scientist=game["Igor"].id)
    assert (game.one("work").done, game.one("work").months) == (6, 22)


def test_funds_are_rolled_and_paid_as_an_attempt_begins(game):
    assert (game.cold_cannon(funds=(4, 3)).cost, game.estate("germania").gold) == (3500, 1500)


def test_an_attempt_needs_the_least_that_it_could_cost_and_waits_for_the_rest(game):
    game.do("edit_nation", nation="germania", gold=999)
    assert "1 short" in game.unmet("germania", "cold-cannon")["Funds"][0]["text"]
    game.do("edit_nation", nation="germania", gold=1200)
    work = game.cold_cannon(funds=(1, 2))
    assert (work.owed, work.stalled, game.estate("germania").gold) == (300, ("its funds are not yet paid in full",), 0)
    with pytest.raises(Refusal, match="still owed"):
        game.order("germania", "abandon", work=work.id)
    game.run(9)
    assert (game.one("work").owed, game.one("work").done, game.estate("germania").gold) == (0, 3, 450)


def test_the_roll_is_made_once_at_the_end_against_the_weakest_science(game):
    game.cold_cannon()
    assert not any("rolls" in entry for entry in game.run(42))
    [entry] = [each for each in game.run(3, 86) if "rolls" in each]
    assert (entry["title"], entry["verdict"]) == ("Germania: Cold Cannon research, August 5293", "failure")
    assert entry["rolls"][0]["under"] == 85


def test_with_nobody_farming_income_halves_and_the_worker_is_free(game):
    def books():
        books = game.estate("carpathia").books
        return {each["name"]: each["value"] for each in books.income}, books.workers["carpathia"][0]

    assert books() == ({"Taxes": 125, "Deposits": 275, "Upkeep": -100}, 1)
    game.order("carpathia", "farm", feed=False)
    assert books() == ({"Taxes": 125, "Deposits": 275, "Hunger": -200, "Upkeep": -100}, 2)
    game.run(3)
    assert game.estate("carpathia").gold == 5100


def test_food_traded_in_frees_the_farmer_with_no_hunger(game):
    game.borrow("carpathia", "magyaria", "farming", deposits=[game.deposit("carpathia", "gold").id])
    books = game.estate("carpathia").books
    assert (books.fed, books.workers, game[books.farm].land) == (True, {"carpathia": (2, 2)}, "magyaria")
    assert game.unmet("carpathia", "acid-cannon") == {}


@pytest.mark.parametrize(
    ("lost", "why"),
    [("Adelheid Rauch", "no scientist for Electronics"), ("laboratory", "no tool shop"), ("pact", "no deposit for")],
)
def test_losing_what_a_project_depends_on_stalls_it_and_says_so(game, lost, why):
    game.cold_cannon()
    game.run(6)
    if lost == "pact":
        game.order("germania", "end_pact", pact=game.one("pact").id)
    else:
        game.do("take_away", thing=game.all(lost, "germania")[0].id if lost == "laboratory" else game[lost].id)
    assert f"Cold Cannon research stalls in July 5290: it has {why}" in game.told("germania")
    game.run(6)
    assert game.one("work").done == 6
    [requisite] = game.choices("abandon", player("germania"), work=game.one("work").id)["requisites"]
    assert requisite["lacks"][0]["ways"]


def test_what_one_project_lets_go_goes_at_once_to_an_older_one_that_is_stalled(game):
    game.do("survey", land="granbretan", deposits={"fishing": 1, "oil": 1, "forest": 1, "mountains": 1})
    game.do("edit_nation", nation="granbretan", gold=9000)
    game.do("add_device", name="Engine", like="acid-lance", sciences=["mechanics"], installation=False)
    game.do("add_device", name="Brew", like="acid-lance", sciences=["chemistry"], installation=False)
    engine, brew = (each.id for each in game.all("invention"))
    pact = game.borrow("granbretan", "france", "iron", gold=50)
    game.order("granbretan", "begin", device=engine)
    game.order("granbretan", "begin", device=brew, deposits={"chemistry": game.deposit("granbretan", "oil").id})
    game.order("granbretan", "end_pact", pact=pact)
    older, newer = game.all("work")
    assert older.stalled == ("it has no deposit for Mechanics",)
    game.order("granbretan", "abandon", work=newer.id)
    assert (game.one("work").stalled, game[game.team("granbretan").deposits["mechanics"]].keyword) == ((), "oil")


def test_a_stalled_project_goes_on_once_it_has_what_it_lacked(game):
    game.cold_cannon()
    game.order("germania", "end_pact", pact=game.one("pact").id)
    game.borrow("germania", "polonia", "silver", gold=50)
    assert "Cold Cannon research goes on" in game.told("germania")
    game.run(45, SUCCESS)
    assert game.one("design").device == "cold-cannon"


def test_a_rivals_things_look_like_things_that_do_not_exist(game):
    work = game.cold_cannon()
    for key in (work.id, "nothing"):
        with pytest.raises(Unknown, match="You have no such work"):
            game.order("carpathia", "abandon", work=key)
    with pytest.raises(Forbidden):
        game.odds("begin", player("carpathia"), side="germania", device="cold-cannon")
    assert "Cold Cannon" not in str(game.view(player("carpathia"))) + game.told("carpathia")
