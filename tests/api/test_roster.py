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
