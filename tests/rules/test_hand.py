import pytest

from app.rules.hand.adding import problems
from app.rules.hand.overview import overview
from app.rules.hand.protocol import Recruit
from app.rules.refusals import Malformed, Refusal
from tests.support.sandbox import GM, Sandbox, player


def named(game, name):
    return next(key for key, unit in game.view()["units"].items() if unit["name"] == name)


def rulings_in(value):
    """Wherever they are in some odds or log entries."""
    if isinstance(value, dict):
        return [value["name"]] if "ruling" in value else rulings_in(list(value.values()))
    return [name for each in value for name in rulings_in(each)] if isinstance(value, list | tuple) else []


def ready_to_roll(scenario, kind):
    """A game, and an offered command of that type."""
    game = Sandbox.of(scenario, seed=3)
    while True:
        for action in game.actions():
            if action["command"]["type"] == kind and game.odds(**action["command"])["chances"]:
                return game, action
        waiting = overview(game.game())["waiting"]
        game.do("stand_in", side=next(iter(waiting))) if waiting else game.do(**game.actions()[0]["command"])


@pytest.mark.parametrize("once", [True, False])
@pytest.mark.parametrize(
    ("scenario", "kind", "value"),
    [
        ("kawana-duel", "coordinate", -2),
        ("kawana-crucible", "fire", -2),
        ("first-fire-mission", "fire", -2),
        ("castle-defence", "fire", -20),
    ],
)
def test_a_modifier_is_in_the_odds_and_the_roll_and_lasts_as_long_as_it_was_told(scenario, kind, value, once):
    game, action = ready_to_roll(scenario, kind)
    own, plain = player(action["side"]), game.odds(**action["command"])
    game.do("add_modifier", side=own.side, value=value, reason="Rain", once=once)
    odds = game.odds(actor=own, **action["command"])
    assert "GM: Rain" in rulings_in(odds)
    assert odds["chances"][0]["chance"] < plain["chances"][0]["chance"]
    assert "GM: Rain" in rulings_in(game.do(actor=own, **action["command"]))
    assert bool(game.view()["rulings"]) != once
    for key in game.view()["rulings"]:
        game.do("lift_modifier", modifier=key)
    assert not game.view()["rulings"]


def test_a_modifier_on_one_unit_leaves_the_others_alone():
    game, action = ready_to_roll("first-fire-mission", "fire")
    game.do("add_modifier", unit=named(game, "Cruiser"), value=3, reason="Radar")
    game.do("add_modifier", side="allied", value=1, reason="Fanatics", on="assault")
    assert not rulings_in(game.odds(**action["command"]))
    game.do("add_modifier", unit=action["command"]["guns"][0], value=1, reason="Registered")
    assert rulings_in(game.do(**action["command"])) == ["GM: Registered"]


def test_many_units_are_added_all_or_none_and_each_fault_is_found_by_its_place():
    game = Sandbox.of("first-fire-mission")
    good = {"kind": "rifle", "side": "allied", "position": "0206", "group": "9th Division", "parent": "VII Corps"}
    faults = [{"kind": "dragon"}, {"position": "0101"}, {"position": "0604"}, {"arrives": 3}, {"changes": {"steps": 0}}]
    units = [good, *(good | fault for fault in faults)]
    found = problems(game.game(), [Recruit(**each) for each in units], game.seats)
    assert list(found) == [1, 2, 3, 4, 5]
    assert found[5] == "Steps must be a whole number from 1 to 9."
    with pytest.raises(Refusal, match="Unit 2: The library has no “dragon”"):
        game.do("add_units", units=units)
    game.do("add_units", units=[good, good])
    assert (game["9th Division"].parent, game["VII Corps"].parent) == (game["VII Corps"].id, game["First Army"].id)


@pytest.mark.parametrize("changes", [{"steps": True}, {"steps": "2"}, {"name": " "}, {"mode": 1}, {"colour": "red"}])
def test_a_setting_of_the_wrong_kind_is_refused(changes):
    game = Sandbox.of("first-fire-mission")
    with pytest.raises(Malformed):
        game.do("edit_unit", unit=named(game, "1st Bn"), changes=changes)


def test_a_hidden_counter_stays_unseen_until_the_enemy_comes_next_to_it():
    game, ally = Sandbox.of("first-fire-mission", open_map=True), player("allied")
    game.add(kind="panzer", side="axis", name="Tiger", position="0802", hidden=True)
    assert "Tiger" not in str((game.view(ally), game.log(ally)))
    game.do("place", unit=named(game, "3rd Bn"), position="0702")
    assert named(game, "Tiger") in game.view(ally)["units"]
    with pytest.raises(Refusal, match="next to the enemy"):
        game.do("hide_unit", unit=named(game, "Tiger"))


@pytest.mark.parametrize("secret", [{"hidden": True}, {"arrives": 2}])
def test_an_objective_meant_to_be_secret_is_refused_rather_than_announced(secret):
    with pytest.raises(Refusal, match="cannot be hidden or held back"):
        Sandbox.of("kawana-crucible").add(kind="objective", side="slammers", **secret)


def test_a_cannon_takes_the_name_that_it_is_given():
    game = Sandbox.of("castle-defence")
    assert game.add(kind="cannon:flame-cannon", side=game.sides[0], name="Bess")[0]["text"] == "The GM adds Bess."


def test_a_side_that_awaits_reinforcements_is_not_beaten_for_having_nobody():
    game = Sandbox.of("kawana-duel")
    game.do("roll_initiative")
    game.add(kind="rifleman", side="nationals", arrives=2, owner=GM.seat)
    game.do("remove_unit", unit=named(game, "Gladius"))
    assert game.view()["status"] == "playing"
    game.do("remove_unit", unit=next(iter(game.view()["arrivals"])))
    assert game.view()["outcome"]["winner"] == "slammers"


@pytest.mark.parametrize(("scenario", "kind"), [("kawana-duel", "jeep"), ("first-fire-mission", "panzer")])
def test_the_enemy_is_sent_nothing_of_a_hidden_unit_that_comes_is_changed_and_goes(scenario, kind):
    game = Sandbox.of(scenario)
    enemy, own = map(player, game.sides)
    before = game.view(enemy), game.log(enemy), game.actions(enemy)
    game.add(kind=kind, side=own.side, name="Ghost", hidden=True)
    unit = named(game, "Ghost")
    game.do("edit_unit", unit=unit, changes={"name": "Wraith"})
    game.do("add_modifier", unit=unit, value=1, reason="Ambush")
    assert (game.view(enemy), game.log(enemy), game.actions(enemy)) == before
    game.do("remove_unit", unit=unit)
    assert (game.view(enemy), game.log(enemy), game.actions(enemy)) == before
    assert [entry["kind"] for entry in game.log(own)[-4:]] == ["override"] * 4


def test_a_modifier_in_the_realm_is_in_a_projects_odds_and_its_roll():
    game = Sandbox.of("tragic-europe")
    projects = (each for each in game.actions() if each["command"]["type"] == "begin")
    action = next(each for each in projects if game.odds(**each["command"])["chances"][1:])
    plain = game.odds(**action["command"])["chances"]
    game.do("add_modifier", side=action["side"], value=-20, reason="Plague")
    odds = game.odds(**action["command"])
    assert rulings_in(odds) == ["GM: Plague"]
    assert odds["chances"][1]["chance"] < plain[1]["chance"]
    game.do(**action["command"])
    assert rulings_in(game.do("run_calendar", wait=48)) == ["GM: Plague"]
    assert not game.view()["rulings"]
