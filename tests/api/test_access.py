import re
from collections import defaultdict
from dataclasses import replace

from tests.support.server import Bot


def operations(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    return [(method.upper(), path, operation) for path, item in paths.items() for method, operation in item.items()]


BODIES = {"name": "Name", "role": "player", "scenario": "kawana-duel", "side": "slammers", "allowed": True}
BODIES |= {"title": "Title", "value": {}, "kind": "ping", "points": [[1, 1]]}


def statuses(server, bot, table, about="{"):
    """Every route about a campaign or a table, with a well-formed body."""
    schemas = server.http.get("/openapi.json").json()["components"]["schemas"]
    ids = {
        "campaign": table.campaign.path.split("/")[-1],
        "table": table.path.split("/")[-1],
        "seat": table.spectator.bot.seat,
        "invite": table.gm.bot.post(f"{table.campaign.path}/invites", {})["id"],
    }
    ids |= {"book": "traveller", "page": "checks", "shelf": "weapons", "key": "rifle"}
    ids = defaultdict(lambda: "unknown", ids)
    found = {}
    for method, path, operation in operations(server):
        if about in path:
            shape = re.search(r"schemas/(\w+)", str(operation.get("requestBody")))
            body = shape and {key: BODIES[key] for key in schemas[shape[1]].get("required", ())}
            body = {"type": "say", "text": "Hello"} if shape and shape[1] == "Command" else body
            url = path.removeprefix("/api/v1").format_map(ids)
            found[operation["operationId"]] = bot.request(method, url, body).status_code
    return found


def test_with_no_valid_token_every_route_is_401(server, table):
    assert set(statuses(server, Bot(server, "nonsense"), table).values()) == {401}
    assert server.http.get(f"/api/v1{table.path}").headers["WWW-Authenticate"] == "Bearer"


def test_to_another_campaigns_gm_every_route_is_404_just_as_for_nothing(server, table):
    stranger = server.campaign().gm
    assert set(statuses(server, stranger, table).values()) == {404}
    assert stranger.request("GET", table.path).text == stranger.request("GET", "/tables/nothing").text
    assert stranger.request("GET", "/tables/%00").status_code == 404


def test_a_player_may_read_and_play_but_not_manage(server, table):
    found = statuses(server, table.players["slammers"].bot, table)
    hidden = ("restore_table", "restore_campaign", "purge_campaign", "get_picture", "open_note", "get_note_picture")
    assert {found.pop(name) for name in hidden} == {404}
    assert found.pop("get_report") == 409
    assert set(found.values()) == {200, 204, 403}
    assert {name for name, status in found.items() if status != 403} == {
        *("get_view", "get_terrain", "get_rules", "get_log", "list_actions", "post_command", "post_odds"),
        *("list_table_seats", "list_seats", "list_tables", "post_choices", "list_routes", "get_recap"),
        *("list_missions", "download_missions", "consent_to_seat_change", "open_roster", "get_settlement"),
        *("list_binned_tables", "download_roster"),
        *("get_replay", "post_signal", "get_dashboard", "list_notes", "read_table_rules"),
    }


def test_to_a_player_a_draft_is_404_on_every_route(server, table):
    source = {"table": table.path.split("/")[-1]}
    draft = replace(table, path="/tables/" + table.gm.bot.post(f"{table.campaign.path}/drafts", source)["id"])
    assert set(statuses(server, table.players["slammers"].bot, draft, "/tables/{table}").values()) == {404}


def test_only_the_host_makes_campaigns(table):
    assert table.gm.bot.request("POST", "/campaigns", {"name": "Mine"}).status_code == 403


def test_a_spectator_sees_only_what_every_side_does_and_plays_nothing(table):
    assert sorted(unit["name"] for unit in table.spectator.view()["units"].values()) == ["Blue Three", "Command car"]
    assert not any("speed" in unit for unit in table.spectator.view()["units"].values())
    assert table.spectator.actions() == []
    assert table.spectator.attempt({"type": "roll_initiative"}).status_code == 403
    seat = f"{table.path}/seats/{table.spectator.bot.seat}"
    assert table.gm.bot.request("PUT", seat, {"side": "slammers"}).status_code == 409


def test_a_gm_cannot_shut_out_themselves_or_the_host(table):
    second = table.campaign.seat("Second", "gm")
    assert second.request("DELETE", f"{table.campaign.path}/seats/{second.seat}").status_code == 409
    assert second.request("POST", f"{table.campaign.path}/seats/{table.gm.bot.seat}/reissue").status_code == 403


def test_a_new_role_holds_at_once(table):
    chair = table.players["nationals"]
    table.gm.bot.call("PATCH", f"{table.campaign.path}/seats/{chair.bot.seat}", {"role": "spectator"})
    assert chair.view() == table.spectator.view()


def test_the_listings(server, table):
    [duel] = [each for each in server.host.get("/scenarios") if each["id"] == "kawana-duel"]
    assert (duel["ruleset"], duel["sides"]) == ("traveller", ["slammers", "nationals"])
    [listed] = table.spectator.bot.get(f"{table.campaign.path}/tables")
    assert (f"/tables/{listed['id']}", listed["name"], listed["status"]) == (table.path, "The Kawana duel", "playing")


def test_openapi_lists_every_command_and_resolves_every_reference(server):
    answer = server.http.get("/openapi.json")
    schemas = answer.json()["components"]["schemas"]
    assert set(re.findall(r'#/components/schemas/([^"]+)', answer.text)) <= schemas.keys()
    types = {name for game in schemas["Command"]["anyOf"] for name in game["discriminator"]["mapping"]}
    assert {"say", "roll", "place", "take_back", "rewind", "attack", "dodge"} <= types
    assert "armour" in schemas["VehicleView"]["properties"]
    assert "//" not in server.http.get("/docs").text
