import secrets

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from app.addresses import is_local, origin
from app.store.schema import metadata
from tests.support.server import Server
from tests.support.visitor import Visitor, made_link, read_until


def seat_of(campaign, name):
    [seat] = [seat for seat in campaign.gm.get(f"{campaign.path}/seats") if seat["name"] == name]
    return f"{campaign.path}/seats/{seat['id']}"


def test_the_hosts_link_survives_a_preview_and_works_once(server):
    link, visitor = server.host_link(), Visitor(server)
    assert visitor.get(link).status_code == 200
    assert not visitor.cookies
    cookie = visitor.post(link, data={"name": "Host"}).headers["set-cookie"].lower()
    assert all(part in cookie for part in ("httponly", "samesite=lax", "max-age=31536000"))
    assert Visitor(server).post(link, data={"name": "Host"}).status_code == 404


def test_a_group_invite_admits_many_and_one_for_a_side_or_a_gm_admits_one(server, table):
    campaign = table.campaign
    to_a_side = {"table": table.path.split("/")[-1], "side": "nationals"}
    for invite, second in (({}, 303), ({"role": "gm"}, 404), (to_a_side, 404)):
        path = campaign.gm.post(f"{campaign.path}/invites", invite)["path"]
        assert Visitor(server).post(path, data={"name": secrets.token_hex(4)}).status_code == 303
        assert Visitor(server).post(path, data={"name": secrets.token_hex(4)}).status_code == second


def test_a_gm_who_tries_their_own_invite_does_not_use_it_up(server):
    campaign = server.campaign()
    path = campaign.gm.post(f"{campaign.path}/invites", {"role": "gm"})["path"]
    assert Visitor.host(server).post(path, data={"name": "Again"}).status_code == 303
    assert len(campaign.gm.get(f"{campaign.path}/seats")) == 1
    assert Visitor(server).post(path, data={"name": "Ben"}).status_code == 303


def test_a_name_that_is_taken_is_refused(server, table):
    path = table.gm.bot.post(f"{table.campaign.path}/invites", {})["path"]
    assert Visitor(server).post(path, data={"name": " ONLOOKER "}).status_code == 409


def test_a_player_creates_nothing(server, table):
    player = Visitor.invited(table.campaign, "Ben")
    assert player.post("/campaigns", data={"name": "Mine"}).status_code == 403
    assert player.post(f"{table.campaign.path}/tables", data={"scenario": "kawana-duel"}).status_code == 403
    assert player.get(f"{table.campaign.path}/invites/new").status_code == 403
    assert player.get(f"{table.path}?as=nationals").status_code == 403
    assert "Gladius gunner" not in player.get(f"{table.path}?as=gm").text
    assert Visitor(server).get(table.path).status_code == 401


def test_an_invite_never_silently_holds_a_loopback_address(server):
    host, path = Visitor.host(server), server.campaign().path
    form = host.get(f"{path}/invites/new").text
    assert 'name="address" required value=""' in form
    assert "How to get one" in form

    local = host.post(f"{path}/invites", data={"role": "player", "address": "localhost:8000"})
    assert "only on this computer" in local.text
    public = host.post(f"{path}/invites", data={"role": "player", "address": " HTTPS://Games.Example.org/ "})
    assert made_link(public).startswith("https://games.example.org/join/")
    assert "only on this computer" not in public.text
    assert 'value="https://games.example.org"' in host.get(f"{path}/invites/new").text
    assert host.post(f"{path}/invites", data={"role": "player", "address": "ftp://x"}).status_code == 422


@pytest.mark.parametrize(
    "typed", ["localhost", "127.0.0.2:80", "http://[::1]:8000", "0.0.0.0:8000", "a.localhost", "127.1"]
)
def test_loopback_however_it_is_spelt(typed):
    assert is_local(origin(typed))


def test_a_personal_link_and_a_password_each_sign_in_another_device(server, table):
    first = Visitor.invited(table.campaign, "Ben")
    old, link = made_link(first.post("/me/link")), made_link(first.post("/me/link"))
    login = {"login": f"Ben {secrets.token_hex(4)}", "password": "correct horse"}
    assert first.post("/me/password", data=login).status_code == 303

    by_link, by_password = Visitor(server), Visitor(server)
    assert by_link.post(old).status_code == 404
    by_link.post(link)
    assert by_password.post("/sign-in", data=login | {"password": "wrong"}).status_code == 401
    by_password.post("/sign-in", data=login | {"login": login["login"].upper()})
    assert by_link.get(table.path).status_code == by_password.get(table.path).status_code == 200

    first.post("/sign-out", data={"everywhere": "true"})
    assert by_link.get(table.path).status_code == by_password.get(table.path).status_code == 401


def test_a_reissued_seat_shuts_out_its_holder_and_opens_none_of_their_other_campaigns(server, table):
    lost, elsewhere = Visitor.invited(table.campaign, "Ben"), server.campaign()
    lost.post(elsewhere.gm.post(f"{elsewhere.path}/invites", {})["path"], data={"name": "Ben"})
    link = made_link(
        Visitor.host(server).post(seat_of(table.campaign, "Ben") + "/reissue", data={"address": server.url})
    )
    found = Visitor(server)
    found.post(link)
    assert [found.get(path).status_code for path in (table.path, elsewhere.path)] == [200, 404]
    assert [lost.get(path).status_code for path in (table.path, elsewhere.path)] == [404, 200]


def test_a_revoked_player_loses_their_socket_and_the_invite_that_they_came_by(server, table):
    invite, player = table.gm.bot.post(f"{table.campaign.path}/invites", {})["path"], Visitor(server)
    player.post(invite, data={"name": "Ben"})
    with player.stream(table.path) as socket:
        table.gm.bot.call("DELETE", seat_of(table.campaign, "Ben"))
        with pytest.raises(ConnectionClosed) as closed:
            read_until(socket, "never")
    assert closed.value.rcvd.code == 4401
    assert player.get(table.path).status_code == player.post(invite, data={"name": "Ben"}).status_code == 404


def test_posts_and_sockets_from_other_sites_are_refused(table):
    player, chat = Visitor.invited(table.campaign, "Ben"), {"line": "forged", "to": "all"}
    for headers in ({"Origin": "http://other.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}):
        assert player.post(f"{table.path}/chat", data=chat, headers=headers).status_code == 403
    with pytest.raises(InvalidStatus, match="403"), player.stream(table.path, origin="http://other.example"):
        pass
    assert player.get(f"/api/v1{table.path}").status_code == 401, "the API takes no cookies"
    assert len(table.gm.log()) == 1


def test_guessing_passwords_is_slowed_whatever_a_forwarded_header_says(database_url):
    with Server(database_url=database_url, rate_limit=20) as server:
        guesser = Visitor(server)
        answers = [
            guesser.post(
                "/sign-in", data={"login": f"n{n}", "password": "x"}, headers={"X-Forwarded-For": f"127.0.1.{n}"}
            )
            for n in range(11)
        ]
    assert [answer.status_code for answer in answers] == [401] * 10 + [429]


async def test_no_secret_is_stored_as_it_is(database, database_url):
    with Server(database_url=database_url) as server:
        campaign = server.campaign()
        invite = campaign.gm.post(f"{campaign.path}/invites", {})["path"].split("/")[-1]
        player = Visitor.invited(campaign, "Ben")
        player.post("/me/password", data={"login": "Ben", "password": "correct horse"})
        kept = [campaign.gm.token, invite, player.cookies["sandtable"], "correct horse"]
        stored = repr([await database.all(table.select()) for table in metadata.sorted_tables]) + server.console
    assert "Ben" in stored
    assert not [secret for secret in kept if secret in stored]
