"""Playing an age through: nobody is stuck, surprised or stopped at a date that they were not told."""

from dataclasses import replace

import pytest
import shapely

from app.rules.refusals import Refusal
from tests.support.realm import FUMBLE, SUCCESS
from tests.support.sandbox import player

POWERS = ("germania", "granbretan", "carpathia", "muskovia")


def alone(game, side):
    for other in POWERS:
        if other != side:
            game.order(other, "steward")


def wait(game, side):
    """Gives the date that it was told, and the one that it got."""
    told = game.odds("ready", player(side))["title"]
    game.order(side, "ready")
    return told.removeprefix("Wait until "), game["calendar"].date()


@pytest.mark.parametrize(
    ("side", "cannon"),
    [
        ("germania", "cold-cannon"),
        ("granbretan", "cold-cannon"),
        ("carpathia", "acid-cannon"),
        ("muskovia", "sonic-cannon"),
        ("hermit", "flame-cannon"),
    ],
)
def test_each_side_can_discover_a_cannon_and_win_by_following_the_planner(game, side, cannon):
    alone(game, side)
    while not game.all("design", side):
        assert not game.game().finished
        if not any(work.subject == cannon for work in game.all("work", side)):
            plan = game.plan(side, cannon)
            ways = [way for each in plan["requisites"] for lack in each["lacks"] for way in lack["ways"]]
            own = [way for way in ways if "player" not in way["hint"] and way["kind"] in ("Trade", "Favour", "Build")]
            if way := next((way for way in own if "barred" not in way), None):
                game.do(actor=player(side), **way["command"])
                continue
            if plan["ready"]:
                game.order(side, "begin", device=cannon)
        for favour in (each for each in game.all("favour", side) if each.demand):
            game.order(side, "repay", favour=favour.id, honour=True)
        game.order(side, "ready")
    game.run(120)
    assert game.view()["outcome"]["winner"] == side


def test_a_wait_for_stalled_work_ends_when_the_card_said(game):
    alone(game, "germania")
    game.edit("estate-germania", gold=1000)
    game.cold_cannon(funds=(1, 2))
    assert "Cold Cannon research is stalled." in game.odds("ready", player("germania"))["notes"]
    assert wait(game, "germania") == ("January 5291", "January 5291")


def test_a_bot_is_offered_the_ways_out_of_a_stall(game):
    game.cold_cannon()
    game.order("germania", "end_pact", pact=game.one("pact").id)
    [way] = [each for each in game.actions(player("germania")) if each["label"].startswith("Trade: Copper of Scandia")]
    game.do(actor=player("germania"), **way["command"])
    assert not game.one("work").stalled


def test_a_side_is_told_before_its_rents_outrun_its_treasury(game):
    terms = {"to": "france", "take": {"workers": 1}, "give": {"gold": 2000}}
    assert "from 300 to -1,700" in game.odds("offer", player("germania"), **terms)["notes"][-1]
    game.order("germania", "offer", **terms)
    warned = ["runs dry" in str(game.odds("ready", player("germania"), wait=wait)) for wait in (6, 9)]
    assert warned == [False, True]


def test_the_planner_goes_on_from_a_settlement_to_its_transport(game):
    game.order("muskovia", "colonise", land="suomi")
    hints = {way["label"]: way["hint"] for way in game.unmet("muskovia", "acid-cannon")["Laboratories"][-1]["ways"]}
    assert hints["Ancient weapons of Suomi Wastes"] == "under way"
    assert hints["Transport from Suomi Wastes"] == "500 gold, 3 months"


def test_a_wait_for_refinement_ends_when_the_card_said(game):
    alone(game, "germania")
    game.cold_cannon()
    game.to_the_roll(SUCCESS)
    game.order("germania", "begin", device="cold-cannon", task="refine")
    assert wait(game, "germania") == ("July 5290", "July 5290")


def test_all_are_warned_and_waited_for_before_granbretan_wins(game):
    for land in ("germania", "carpathia"):
        game.edit(game.deposit(land, "iron").id, holder="granbretan", access="conquest")
        game.order(land, "ready")
    game.order("muskovia", "steward")
    game.order("granbretan", "invade", deposit=game.deposit("muskovia", "iron").id, troops=4, faces=[6, 6, 1, 1])
    game.order("granbretan", "ready")
    assert not game.game().finished
    assert "wins if the calendar runs" in game.odds("ready", player("germania"))["notes"][0]
    game.order("germania", "invade", deposit=game.deposit("germania", "iron").id, troops=4)
    game.order("granbretan", "defend", war=game.one("war").id, troops=0, faces=[6, 6, 1, 1])
    assert not game["calendar"].threat


def test_a_garrison_cannot_slip_away_and_leave_the_owner_to_lose_the_fight(game):
    copper = game.deposit("france", "copper").id
    game.edit(copper, holder="granbretan", access="conquest")
    game.order("germania", "invade", deposit=copper, troops=2)
    with pytest.raises(Refusal, match="under attack"):
        game.order("granbretan", "withdraw", deposit=copper)


def test_with_no_referee_two_players_can_begin_without_the_sides_that_nobody_plays(game):
    with pytest.raises(Refusal, match="has a referee"):
        game.order("germania", "begin_without", nation="muskovia")
    one, other = (replace(player(side), refereed=False) for side in ("germania", "carpathia"))
    for actor in (one, other):
        game.do("ready", actor)
    for nation in ("granbretan", "muskovia"):
        game.do("begin_without", one, nation=nation)
        with pytest.raises(Refusal, match="another side must ask"):
            game.do("begin_without", one, nation=nation)
        assert not game.nation(nation).steward
        game.do("begin_without", other, nation=nation)
    assert game["calendar"].month == 12
    with pytest.raises(Refusal, match="has begun"):
        game.do("begin_without", one, nation="carpathia")


def test_upkeep_can_be_shed_but_not_that_of_what_is_in_use(game):
    work = game.cold_cannon()
    with pytest.raises(Refusal, match="needed for Cold Cannon research"):
        game.order("germania", "dismiss", thing=work.team.staff["mechanics"])
    with pytest.raises(Refusal, match="no such scientist"):
        game.order("muskovia", "dismiss", thing=work.team.staff["mechanics"])
    game.order("germania", "abandon", work=work.id)
    for thing in (work.team.staff["mechanics"], work.team.laboratories["mechanics"]):
        game.order("germania", "dismiss", thing=thing)
    assert {line["name"]: line["value"] for line in game.estate("germania").books.income}["Upkeep"] == -50


def test_a_ruler_chooses_what_feeds_the_people_and_the_planner_suggests_it(game):
    game.borrow("muskovia", "granbretan", "fishing", favour=True)
    for keyword, place in (("forest", 0), ("forest", 1), ("oil", 0)):
        game.edit(game.deposit("muskovia", keyword, place).id, holder="germania", access="conquest")
    farmland, fishery = game.deposit("muskovia", "farming").id, game.deposit("granbretan", "fishing").id
    game.order("muskovia", "farm", feed=True, deposit=farmland)
    assert game.estate("muskovia").books.farm == farmland
    way = game.unmet("muskovia", "acid-cannon")["Resources"][0]["ways"][0]
    game.do(actor=player("muskovia"), **way["command"])
    assert game.estate("muskovia").books.farm == fishery
    assert "Resources" not in game.unmet("muskovia", "acid-cannon")
    with pytest.raises(Refusal, match="idle food deposit"):
        game.order("muskovia", "farm", feed=True, deposit=game.deposit("muskovia", "iron").id)


def test_one_favour_does_not_pay_for_a_pact_for_ever(game):
    pact = game.borrow("germania", "espaniya", "copper", "silver", favour=True)
    game.run(24)
    game.order("germania", "repay", favour=game.one("favour").id, honour=True)
    assert (game.one("favour").month, game.one("favour").demand) == (24, "")
    game.order("germania", "end_pact", pact=pact)
    game.run(24)
    game.order("germania", "repay", favour=game.one("favour").id, honour=True)
    assert not game.all("favour")


def test_the_catalogue_counts_what_the_checklist_lacks(game):
    def lacks(side, device):
        return game.choices("begin", player(side), device="")["device"][device]["lacks"]

    assert "it is 2 workers short in Carpathia" in lacks("hermit", "flame-cannon")
    assert lacks("granbretan", "acid-cannon") == []
    game.edit("estate-granbretan", halted=True)
    assert "halted" in lacks("granbretan", "acid-cannon")[0]
    [way] = game.unmet("granbretan", "acid-cannon")["Time"][0]["ways"]
    assert way["command"]["type"] == "serve"


def test_new_work_takes_a_spare_laboratory_before_a_contaminated_one(game):
    game.cold_cannon(funds=(1, 1))
    for science in ("electronics", "mechanics"):
        game.do("give", side="germania", laboratory=science)
    game.to_the_roll(FUMBLE, 5, 4)
    game.order("germania", "begin", device="cold-cannon", faces=[1, 1])
    assert not game.one("work").stalled


def test_the_shared_atlas_keeps_no_shape_for_threads_to_meet_in(game):
    atlas = game.board.terrain
    assert atlas.land_at(atlas.lands["italia"].position) == "italia"
    kept = [part for land in atlas.lands.values() for part in vars(land).values()]
    assert not any(isinstance(part, shapely.Geometry) for part in kept)
