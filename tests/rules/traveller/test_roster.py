"""Lending the roster's characters and vehicles to an encounter, and settling afterwards."""

from dataclasses import replace

import pytest

from app.rules import codec, referee
from app.rules.games import ROSTER
from app.rules.lending import seal, settlement
from app.rules.refusals import Forbidden, Refusal, Unknown
from app.rules.traveller.machine import Damage
from app.rules.undo import Rewind
from tests.support.sandbox import GM, Sandbox, player

ANN = replace(player("party"), seat="ann", name="Ann")


@pytest.fixture
def roster():
    roster = Sandbox(*ROSTER, seed=100)
    roster.do("add_vehicle", design="ursa", name="Blue Three")
    roster.do("save_character", ANN, name="Kit", pattern="trooper", notes="Owes money", credits=5)
    roster.do("assign_post", ANN, crew=roster["Kit"].id, unit=roster["Blue Three"].id, post=["gunner"])
    return roster


@pytest.fixture
def fight():
    return Sandbox.of("kawana-duel")


def exchange(fight, roster, actor=GM, **body):
    """As the server does it. Whatever either table then holds must survive being stored."""
    command = referee.read_command(fight.board.ruleset, body)
    plays = fight.play(actor), roster.play(actor)
    command.apply_to_both(*plays, table_id(fight))
    for table, play in zip((fight, roster), plays, strict=True):
        seal(play, table.version + 1)
        table.commit(play)
        entities = table.board.state.entities
        assert codec.decode(referee.kinds(table.board.ruleset), codec.encode(entities)) == entities


def table_id(fight):
    return f"table-{id(fight)}"


def borrow(fight, roster, *names, side="slammers", actor=GM):
    exchange(fight, roster, actor, type="borrow", assets=[roster[name].id for name in names], side=side)


def settle(fight, roster, *names, keep=True):
    fight.do("finish")
    exchange(fight, roster, type="settle", keep=keep, enlist=[fight[name].id for name in names])


def riders(table, name):
    crew = table.view()["crew"].values()
    return {each["name"]: each["stations"] for each in crew if each.get("unit") == table[name].id}


def batter(fight):
    drive = Damage(name="Drive", system="Drive", hits=1, rung=fight.board.rules.systems["Drive"].rungs[0])
    armour = fight["Blue Three"].armour | {"front": 96}
    fight.edit("Blue Three", hull=30, armour=armour, damage={"Drive": drive}, ammunition={"main": 3}, burning=True)
    kit = fight["Kit"]
    fight.edit("Kit", characteristics=kit.characteristics | {"END": 2}, loaded=kit.loaded | {"powergun": 1})


def test_damage_and_wounds_are_carried_to_the_next_encounter(fight, roster):
    borrow(fight, roster, "Kit", "Blue Three")
    batter(fight)
    listed = {each["name"]: each for each in settlement(fight.game(player("slammers")), roster.game(), table_id(fight))}
    assert (listed["Kit"]["borrowed"], listed["June Ranson"]["borrowed"], "Gladius" in listed) == (True, False, False)
    assert "END 9 → 2" in listed["Kit"]["changes"]
    assert "Hull 40 → 30" in listed["Blue Three"]["changes"]
    settle(fight, roster)
    ambush = Sandbox.of("kawana-ambush", seed=1, booster_as_character=True)
    borrow(ambush, roster, "Blue Three", "Kit")
    tank, kit = ambush["Blue Three"], ambush["Kit"]
    assert (tank.hull, tank.armour["front"], tank.ammunition, tank.burning) == (30, 96, {"main": 3}, False)
    assert tank.speed == pytest.approx(60 * 0.9)
    assert (kit.characteristics["END"], kit.loaded["powergun"], kit.notes, kit.credits) == (2, 1, "Owes money", 5)
    assert (kit.owner, kit.vehicle, kit.stations) == ("ann", tank.id, ("gunner",))


def test_a_whole_fight_with_borrowed_units_settles(roster):
    fight = Sandbox.of("kawana-ambush")
    borrow(fight, roster, "Kit", "Blue Three")
    for name in [each["name"] for each in fight.view()["crew"].values()]:
        fight.edit(name, dodge="never")
    fight.do("roll_initiative")
    while (view := fight.view())["status"] == "playing":
        fight.do("obvious", crew=view["turn"]["crew"], round=view["turn"]["round"])
    listed = settlement(fight.game(), roster.game(), table_id(fight))
    exchange(fight, roster, type="settle", enlist=[each["id"] for each in listed])
    home = roster.view()
    assert home["crew"].keys() | home["vehicles"].keys() == {each["id"] for each in listed}
    assert all(each["health"] == view["crew"][key]["health"] for key, each in home["crew"].items())
    assert all(each["hull"] == view["units"][key]["hull"] for key, each in home["vehicles"].items())


def test_namesakes_are_replaced_where_they_stand(fight, roster):
    roster.do("save_character", name="June Ranson", skills={"Leadership": 3})
    place = fight["Blue Three"].position
    borrow(fight, roster, "Blue Three", "Kit", "June Ranson")
    assert (fight["Blue Three"].id, fight["Blue Three"].position) == (roster["Blue Three"].id, place)
    assert riders(fight, "Blue Three") == {"Kit": ["gunner"], "Blue Three's driver": ["driver"]}
    assert riders(fight, "Command car")["June Ranson"] == ["commander", "gunner"]
    assert fight["June Ranson"].skills == {"Leadership": 3}


def test_namesakes_on_the_roster_do_not_replace_each_other(fight, roster):
    for _ in range(2):
        roster.do("save_character", pattern="rifleman")
        roster.do("add_vehicle", design="jeep", name="Jeep")
    keys = [*roster.view()["crew"], *roster.view()["vehicles"]]
    borrow(fight, roster, *keys)
    assert all(fight[key].side == "slammers" for key in keys)


def test_a_passenger_leaves_the_posts_to_their_holders(fight, roster):
    roster.do("add_vehicle", design="jeep", name="Jeep")
    for name, post in (("Fare", []), ("Gun", ["gunner"])):
        roster.do("save_character", name=name)
        roster.do("assign_post", crew=roster[name].id, unit=roster["Jeep"].id, post=post)
    borrow(fight, roster, "Fare", "Gun", "Jeep")
    assert riders(fight, "Jeep") == {"Fare": [], "Gun": ["gunner"]}


def test_a_post_that_a_player_holds_is_not_taken_from_them(fight, roster):
    fight.edit("Hans Wager", owner="bob")
    borrow(fight, roster, "Blue Three", "Kit")
    assert riders(fight, "Blue Three") == {"Hans Wager": ["gunner"], "Blue Three's driver": ["driver"], "Kit": []}
    settle(fight, roster, "Hans Wager", "Blue Three's driver")
    assert riders(roster, "Blue Three") == {"Kit": ["gunner"], "Blue Three's driver": ["driver"], "Hans Wager": []}


def test_newcomers_roll_initiative_without_taking_the_turn(fight, roster):
    fight.do("roll_initiative")
    turn = fight.view()["turn"]
    borrow(fight, roster, "Kit")
    assert (fight.view()["turn"], fight["Kit"].initiative is None) == (turn, False)


def test_the_hidden_come_and_go_unseen(fight, roster):
    roster.do("save_character", name="Spy", npc=True)
    roster.do("add_vehicle", design="jeep", name="Van", npc=True)
    roster.do("save_character", name="Gladius gunner", npc=True)
    shown = [fight.view(player("slammers")), fight.log(player("slammers")), roster.view(ANN), roster.log(ANN)]
    borrow(fight, roster, "Spy", "Van", "Gladius gunner", side="nationals")
    assert [fight.view(player("slammers")), fight.log(player("slammers"))] == shown[:2]
    settle(fight, roster, "Gladius")
    assert (roster["Gladius gunner"].vehicle, roster.view(ANN)["crew"]) == (None, shown[2]["crew"])
    assert [entry["text"] for entry in roster.log(ANN)[len(shown[3]) :]] == ["Gladius joins the roster: no change."]


def test_what_is_set_aside_goes_back_as_it_left(fight, roster):
    before = roster.view()
    borrow(fight, roster, "Kit", "Blue Three")
    batter(fight)
    settle(fight, roster, keep=False)
    assert roster.view() == before


@pytest.mark.parametrize("comes_back", [False, True])
def test_what_leaves_the_fight_keeps_its_damage(fight, roster, comes_back):
    borrow(fight, roster, "Kit", "Blue Three")
    batter(fight)
    fight.do("remove_unit", unit=fight["Blue Three"].id)
    if comes_back:
        borrow(fight, roster, "Kit", "Blue Three")
        assert fight["Blue Three"].hull == 30
    settle(fight, roster)
    assert (roster["Blue Three"].hull, roster["Kit"].characteristics["END"]) == (30, 2)


def test_an_enemy_can_be_kept_where_only_gms_see_it(fight, roster):
    fight.do("finish")
    enlist = [fight[name].id for name in ("Gladius", "Gladius driver", "June Ranson")]
    exchange(fight, roster, type="settle", enlist=enlist, hide=["nationals"])
    assert riders(roster, "Gladius") == {"Gladius driver": ["driver"]}
    seen = str((roster.view(ANN), roster.log(ANN)))
    assert ("June Ranson" in seen, "Gladius" in seen) == (True, False)


def test_the_gms_notes_on_an_npc_are_kept_from_its_side(fight, roster):
    roster.do("save_character", name="Guide", npc=True, notes="A spy")
    borrow(fight, roster, "Guide")
    notes = [fight.view(actor)["crew"][roster["Guide"].id]["sheet"]["notes"] for actor in (GM, player("slammers"))]
    assert notes == ["A spy", ""]


def test_a_character_keeps_their_player_and_their_post_at_home(fight, roster):
    before = roster["Kit"]
    borrow(fight, roster, "Kit")
    fight.do("play", crew=before.id, seat=GM.seat)
    settle(fight, roster)
    assert roster["Kit"] == before


def test_the_enlisted_ride_only_in_what_is_on_the_roster_and_no_wreck(fight, roster):
    fight.edit("Gladius", structure=0)
    settle(fight, roster, "Hans Wager", "June Ranson", "Command car", "Gladius", "Gladius gunner")
    assert riders(roster, "Command car") == {"June Ranson": ["commander", "gunner"]}
    assert {(roster[name].vehicle, roster[name].stations) for name in ("Hans Wager", "Gladius gunner")} == {(None, ())}
    later = Sandbox.of("kawana-duel", seed=1)
    roster.edit("Hans Wager", characteristics=roster["Hans Wager"].characteristics | {"STR": 0, "DEX": 0, "END": 0})
    for name, reason in (("Gladius", "wreck"), ("Hans Wager", "dead")):
        with pytest.raises(Refusal, match=reason):
            borrow(later, roster, name)


def test_nothing_is_lent_or_settled_twice(fight, roster):
    borrow(fight, roster, "Kit", "Kit")
    other = Sandbox.of("kawana-duel", seed=1)
    for table in (fight, other):
        with pytest.raises(Refusal, match="already"):
            borrow(table, roster, "Kit")
    with pytest.raises(Refusal, match="End the encounter"):
        exchange(fight, roster, type="settle")
    settle(other, roster)
    assert roster["Kit"].lent_to == table_id(fight)
    settle(fight, roster)
    with pytest.raises(Refusal, match="already"):
        exchange(fight, roster, type="settle")
    with pytest.raises(Refusal, match="finished"):
        borrow(fight, roster, "Kit")


def test_only_a_gm_exchanges_and_only_what_exists(fight, roster):
    with pytest.raises(Forbidden):
        borrow(fight, roster, "Kit", actor=player("slammers"))
    for fields in ({"assets": ["party"], "side": "slammers"}, {"assets": [roster["Kit"].id], "side": "party"}):
        with pytest.raises(Unknown):
            exchange(fight, roster, type="borrow", **fields)
    fight.do("finish", winner="slammers")
    with pytest.raises(Forbidden):
        exchange(fight, roster, player("slammers"), type="settle")
    with pytest.raises(Unknown):
        exchange(fight, roster, type="settle", enlist=["turn"])


def test_nothing_changes_while_it_is_away(fight, roster):
    roster.do("save_character", name="Doc", pattern="medic")
    roster.edit("Kit", characteristics=roster["Kit"].characteristics | {"END": 2})
    roster.do("call", skill="Recon")
    borrow(fight, roster, "Kit", "Blue Three")
    kit, tank, doc = roster["Kit"], roster["Blue Three"].id, roster["Doc"].id
    for command, fields in [
        ("save_character", {"crew": kit.id}),
        ("assign_post", {"crew": kit.id, "unit": None}),
        ("assign_post", {"crew": doc, "unit": tank}),
        ("play", {"crew": kit.id, "seat": None}),
        ("retire", {"asset": kit.id}),
        ("retire", {"asset": tank}),
        ("treat", {"crew": doc, "patient": kit.id}),
        ("mend", {"crew": doc, "unit": tank, "part": "Hull"}),
        ("workshop", {"unit": tank}),
        ("check", {"crew": kit.id, "skill": "Recon"}),
        ("check", {"crew": doc, "skill": "Recon", "aids": kit.id}),
    ]:
        with pytest.raises(Refusal, match="away"):
            roster.do(command, **fields)
    roster.do("rest")
    assert (roster["Kit"], roster.actions(ANN)) == (kit, [])


def test_a_vehicle_retired_meanwhile_leaves_its_crew_on_foot(fight, roster):
    borrow(fight, roster, "Kit")
    roster.do("retire", asset=roster["Blue Three"].id)
    settle(fight, roster)
    assert (roster["Kit"].vehicle, roster["Kit"].lent_to) == (None, None)


def test_a_chase_spares_those_who_are_away_and_stops_without_a_driver(fight, roster):
    roster.do("add_vehicle", design="gladius", name="Hound")
    for name, unit, post in (("A", "Hound", "driver"), ("B", "Hound", "gunner"), ("C", "Blue Three", "driver")):
        roster.do("save_character", name=name, pattern=post)
        roster.do("assign_post", crew=roster[name].id, unit=roster[unit].id, post=[post])
    roster.do("chase", pursuer=roster["Hound"].id, quarry=roster["Blue Three"].id)
    roster.do("chase_turn", faces=[6, 6, 1, 1])
    borrow(fight, roster, "Kit")
    kit = roster["Kit"]
    roster.edit("Blue Three", hull=0, armour=roster["Blue Three"].armour | {"rear": 27})
    [entry] = roster.do("chase_attack", crew=roster["B"].id, weapon="main", faces=[6, 6, *[1] * 14, 5])
    assert (entry["rolls"][-1]["result"], roster["Kit"]) == ("Turret Crew", kit)
    borrow(fight, roster, "C")
    assert roster.log()[-1]["text"] == "Blue Three is chased no further."


def test_no_rewind_or_take_back_crosses_a_loan(fight, roster):
    fight.do("hasten", crew=fight["Hans Wager"].id)
    earlier = [table.twin() for table in (fight, roster)]
    borrow(fight, roster, "Kit")
    for table, then, actor in zip((fight, roster), earlier, (GM, ANN), strict=True):
        with pytest.raises(Refusal, match="nothing to take back"):
            table.do("take_back", actor)
        with pytest.raises(Refusal, match="cannot be rewound"):
            Rewind(type="rewind", entry="e").undo(table.play(GM), then.board.state, then.version, table.version + 1)
    lent = fight.twin()
    fight.do("remove_unit", unit=fight["Kit"].figure)
    play = fight.play(GM)
    Rewind(type="rewind", entry="e").undo(play, lent.board.state, lent.version, fight.version + 1)
    fight.commit(play)
    assert fight["Kit"] == lent["Kit"]
    settle(fight, roster)
    with pytest.raises(Refusal, match="cannot be rewound"):
        Rewind(type="rewind", entry="e").undo(fight.play(GM), lent.board.state, lent.version, fight.version + 1)


def test_booster_programs_must_fit_the_computer_and_go_with_it_to_a_fight(fight, roster):
    tank = roster["Blue Three"].id
    with pytest.raises(Refusal, match=r"take 6 spaces.* has 4"):
        roster.do("load_programs", ANN, unit=tank, intellect=False, experts=["Drive", "Gunner"])
    with pytest.raises(Unknown, match="Expert programs are"):
        roster.do("load_programs", ANN, unit=tank, experts=["Medic"])
    roster.do("load_programs", ANN, unit=tank, experts=["Drive"])
    borrow(fight, roster, "Blue Three")
    [drive] = fight.odds("check", crew=fight["Blue Three's driver"].id, skill="Drive")["modifiers"]
    assert (drive["name"], drive["value"]) == ("Drive, Booster AI", 2)
