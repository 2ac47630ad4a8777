from concurrent.futures import ThreadPoolExecutor

from tests.support.kawana import ON_THE_CREST, initiative, linked
from tests.support.server import Chair


def between_fights(campaign, bot):
    return Chair(bot, "/tables/" + bot.post(f"{campaign.path}/roster")["id"])


def shoot_the_gladius(table):
    gladius = table.id_of("Gladius")
    table.gm.do({"type": "place", "unit": table.id_of("Blue Three"), "position": ON_THE_CREST})
    table.gm.do({"type": "standing_order", "crew": table.id_of("Gladius driver"), "dodge": "never"})
    table.gm.do({"type": "roll_initiative", "faces": initiative("Hans Wager")})
    attack = {"type": "attack", "crew": table.id_of("Hans Wager"), "target": gladius, "weapons": ["main", "tribarrel"]}
    table.gm.do(attack | {"faces": linked(10, 12, 97)})
    return gladius


def test_a_campaign_has_one_roster_however_many_ask_at_once(table):
    bots = [table.gm.bot, table.spectator.bot, *(chair.bot for chair in table.players.values())]
    with ThreadPoolExecutor(4) as pool:
        [path] = {chair.path for chair in pool.map(lambda bot: between_fights(table.campaign, bot), bots)}
    sides = [seat.get("side") for seat in table.gm.bot.get(f"{path}/seats")]
    assert sides == [None, "party", "party", None]
    assert len(table.gm.bot.get(f"{table.campaign.path}/tables")) == 1


def test_a_damaged_vehicle_starts_its_next_encounter_damaged(table):
    gladius, blue_three = shoot_the_gladius(table), table.id_of("Blue Three")
    assert table.gm.attempt({"type": "settle"}).status_code == 409
    table.gm.do({"type": "finish"})
    changes = {each["id"]: each["changes"] for each in table.gm.bot.get(f"{table.path}/settlement")}
    assert (changes[gladius], changes[blue_three]) == (["front armour 140 → 96"], ["20 cm powergun 20 → 19"])
    player = table.players["slammers"]
    assert {each["side"] for each in player.bot.get(f"{table.path}/settlement")} == {"slammers"}
    settle = {"type": "settle", "enlist": [gladius, blue_three]}
    assert player.attempt(settle).status_code == 403

    with between_fights(table.campaign, player.bot).stream() as stream:
        assert stream.snapshot["view"]["vehicles"] == {}
        assert table.gm.do(settle, "once") == table.gm.do(settle, "once")
        assert stream.next()["patch"]["vehicles"].keys() == {gladius, blue_three}
    assert table.gm.attempt({"type": "rewind", "entry": table.gm.log()[0]["id"]}).status_code == 409

    second, third = table.campaign.table(), table.campaign.table()
    borrow = {"type": "borrow", "assets": [gladius], "side": "nationals"}
    second.gm.do(borrow)
    assert second.id_of("Gladius") == gladius
    assert second.gm.view()["units"][gladius]["armour"]["front"]["now"] == 96
    assert "in an encounter already" in third.gm.attempt(borrow).json()["detail"]
    assert between_fights(table.campaign, table.gm.bot).attempt(borrow).status_code == 409


def test_wounds_from_a_hybrid_battle_are_on_the_sheet_at_the_next_traveller_table(server):
    battle = server.table("kawana-hybrid")
    roster = between_fights(battle.campaign, battle.gm.bot)
    roster.do({"type": "save_character", "pattern": "wager"})
    roster.do({"type": "add_vehicle", "design": "ursa", "name": "Blue Three"})
    [hans], [tank] = roster.view()["crew"], roster.view()["vehicles"]
    battle.gm.do({"type": "borrow", "assets": [hans, tank], "side": "slammers"})
    assert battle.gm.view()["crew"][hans]["unit"] == tank

    gladius = battle.id_of("Gladius")
    battle.gm.do({"type": "place", "unit": gladius, "position": [41, 92]})
    battle.gm.do({"type": "begin", "faces": [1, 1, 1, 6, 2, 2, 2, 3, 3]})
    for phase in ("orders", "movement"):
        if battle.gm.view()["turn"]["phase"] == phase:
            battle.gm.do({"type": "end_phase", "turn": 1, "phase": phase, "faces": [1] * 3})
    # One hit with no Overkill destroys it. The driver gets clear, and Hans takes 3d6.
    faces = [6, 1, 1, 5, 6, 6, 1, 1, 2, 2, 1]
    battle.gm.do({"type": "fire", "unit": gladius, "target": tank, "weapons": ["main"], "faces": faces})
    battle.gm.do({"type": "finish"})
    battle.gm.do({"type": "settle"})
    assert roster.view()["vehicles"][tank]["condition"] == "destroyed"

    duel = battle.campaign.table()
    duel.gm.do({"type": "borrow", "assets": [hans], "side": "slammers"})
    assert duel.gm.view()["crew"][hans]["sheet"]["characteristics"]["END"] == {"now": 2, "full": 7, "house": True}
