import pytest

from app.rules.consent import Claim
from app.rules.refusals import Refusal
from tests.support.random_player import moves
from tests.support.realm import CRITICAL, Europe
from tests.support.sandbox import player

POWERS = ("germania", "granbretan", "carpathia", "muskovia")


def ready(game, **waits):
    for side in POWERS:
        game.order(side, "ready", wait=waits.get(side, 120))
    return game["calendar"].month


def test_time_runs_only_when_all_are_ready_and_then_to_the_earliest_wait(game):
    game.order("germania", "ready", wait=9)
    game.order("germania", "unready")
    for side in POWERS[1:]:
        game.order(side, "ready", wait=6)
    assert game["calendar"].month == 0
    game.order("germania", "ready", wait=9)
    assert game["calendar"].month == 6
    assert not any(game.nation(side).ready for side in POWERS)


def test_by_default_a_side_waits_for_its_own_next_result_in_whole_quarters(game):
    game.cold_cannon()
    assert game.odds("ready", player("germania"))["title"] == "Wait until October 5293"
    assert ready(game, germania=0) == 45
    assert "August 5293" in game.told("germania")
    assert "August" not in game.told("muskovia")


def test_a_side_with_nothing_running_waits_a_year_and_a_wait_is_whole_quarters(game):
    assert ready(game, muskovia=0) == 12
    with pytest.raises(ValueError, match="multiple of 3"):
        game.order("germania", "ready", wait=4)


def test_how_long_a_side_waits_is_its_secret(game):
    twin = game.twin()
    game.order("germania", "ready", wait=3)
    twin.order("germania", "ready", wait=48)
    assert game.view(player("muskovia")) == twin.view(player("muskovia"))


def test_nobody_waits_for_the_scientist_until_it_gives_an_order_nor_for_a_steward(game):
    game.order("hermit", "recruit", science="mechanics")
    assert ready(game) == 0
    game.order("hermit", "steward")
    assert game["calendar"].month == 120


def test_a_side_that_was_ready_is_waited_for_again_once_it_gains_or_loses_a_deposit(game):
    game.order("germania", "offer", to="carpathia", take={"deposits": [game.deposit("carpathia", "gold").id]})
    assert "Carpathia has yet to answer your offer." in game.odds("ready", player("germania"))["notes"]
    for side in ("germania", "muskovia", "granbretan"):
        game.order(side, "ready")
    game.order("carpathia", "accept", pact=game.one("pact").id)
    game.order("carpathia", "ready")
    assert (game["calendar"].month, game.nation("germania").ready) == (0, False)
    game.order("germania", "invade", deposit=game.deposit("granbretan", "oil").id, troops=1)
    game.order("germania", "ready")
    game.order("granbretan", "defend", war=game.one("war").id, troops=1)
    assert [game.nation(side).ready for side in POWERS] == [False, False, True, True]


def test_the_most_renown_wins_at_the_end_date(game):
    game.cold_cannon()
    game.to_the_roll(CRITICAL)
    ready(game)
    assert game.view()["outcome"] == {"winner": "germania", "text": "The age ends. Germania has the most renown, 12."}
    assert game["calendar"].date() == "January 5300"


def test_granbretan_wins_if_the_calendar_runs_while_it_has_a_garrison_in_each_rival(game):
    for side in ("germania", "carpathia", "muskovia"):
        game.run(3)
        game.order(side, "steward")
        game.order("granbretan", "invade", deposit=game.deposit(side, "iron").id, troops=4, faces=[6, 6, 1, 1])
    assert game.view()["status"] == "playing"
    game.order("granbretan", "ready")
    assert game.view()["outcome"]["winner"] == "granbretan"


def test_the_others_play_on_after_a_resignation_until_one_is_left(game):
    game.do("resign", player("granbretan"))
    with pytest.raises(Refusal, match="has resigned"):
        game.order("granbretan", "ready")
    for side in ("germania", "carpathia"):
        game.order(side, "ready", wait=3)
    game.do("resign", player("muskovia"))
    assert (game["calendar"].month, game.view()["status"]) == (3, "playing")
    game.do("resign", player("germania"))
    assert game.view()["outcome"]["winner"] == "carpathia"


def test_a_claim_puts_out_only_the_sides_that_the_game_has_waited_30_days_for(game):
    def claim(side, days):
        play = game.play(player(side))
        Claim(type="claim").settle(play, days, own_move=False)
        game.commit(play)

    for side in POWERS[:2]:
        game.order(side, "ready", wait=3)
    with pytest.raises(Refusal, match="waiting for you"):
        claim("muskovia", 30)
    with pytest.raises(Refusal, match="30 days"):
        claim("germania", 29)
    claim("germania", 30)
    assert [game.nation(side).resigned for side in POWERS] == [False, False, True, True]
    assert (game["calendar"].month, game.view()["status"]) == (3, "playing")
    game.order("germania", "ready")
    claim("germania", 30)
    assert game.view()["outcome"]["winner"] == "germania"


def test_a_draw_needs_every_side_that_is_playing(game):
    game.do("ask", player("germania"), wish={"type": "draw"})
    request = game.one("request").id
    for side in ("granbretan", "granbretan", "carpathia"):
        game.do("consent", player(side), request=request, agree=True)
    assert game.view()["status"] == "playing"
    game.do("consent", player("muskovia"), request=request, agree=True)
    assert game.view()["outcome"] == {"text": "A draw is agreed."}


def test_an_order_can_be_taken_back_while_rivals_give_secret_ones(game):
    before = game.view(player("germania"))
    game.order("germania", "build", science="biology")
    game.order("muskovia", "begin", device="cold-cannon")
    game.do("take_back", player("germania"))
    assert game.view(player("germania")) == before


@pytest.mark.parametrize("seed", range(3))
def test_in_any_game_each_thing_has_one_use_and_nothing_is_overdrawn(seed):
    game = Europe.new(seed)

    def with_wars(actor):
        """The listed actions seldom make war."""
        prize = game.random.choice(game.all("deposit")).id
        order = {"type": "invade", "deposit": prize, "troops": 1}
        try:
            game.odds(actor=actor, **order)
        except Refusal:
            return game.actions(actor)
        return [*game.actions(actor), {"group": "War", "command": order}]

    for move in moves(game.random, [player(side) for side in game.sides], with_wars, 150):
        game.commit(game.resolve(*move))
        nations = game.all("nation")
        assert sum(each.lent - each.hired for each in nations) == 0
        for side in game.sides:
            estate, works = game.estate(side), game.all("work", side)
            used = [key for work in works for key in work.team.ids()] + [estate.books.farm] * bool(estate.books.farm)
            assert len(used) == len(set(used))
            assert all(getattr(game[key], "holder", None) == side or game[key].side == side for key in used)
            guards = sum((each.holder, each.access) == (side, "conquest") for each in game.all("deposit"))
            assert estate.gold >= 0
            assert guards <= game.nation(side).troops
