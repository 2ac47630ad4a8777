import re

from playwright.sync_api import expect

from tests.support.kawana import initiative
from tests.support.pages import button, chat, choose, point_at, token
from tests.support.server import Server

MARKUP = '<img src=x onerror="alert(1)"><hx-partial hx-target="body">{{ 7*7 }}'


def test_chat_whispers_and_rolls(table, join):
    ada, ben = join(table, MARKUP, "slammers"), join(table, "Ben", "nationals")
    chat(ada, "/side flank left")
    chat(ada, MARKUP)
    ada.get_by_label("Send to").select_option(label="Ben")
    chat(ada, "/roll 3d1+4 for luck")
    expect(ben.locator(".entry.roll")).to_contain_text(re.compile("to Ben.*for luck.*= 7", re.DOTALL))
    expect(ben.locator(".entry.say .words")).to_have_text([MARKUP])
    expect(ada.locator(".entry.say")).to_have_count(2)
    assert ben.locator("img").count() == 0

    chat(ada, "/roll 2d6 + x")
    expect(ada.locator("#notice")).to_contain_text("At character 7")
    expect(ada.get_by_label("Chat")).to_have_value("/roll 2d6 + x")


def test_a_whisper_stays_one_when_its_addressee_leaves_the_list(table, join):
    ada = join(table, "Ada", "slammers")
    ada.get_by_label("Send to").select_option(label="Onlooker")
    table.gm.bot.call("DELETE", f"{table.campaign.path}/seats/{table.spectator.bot.seat}")
    expect(ada.locator("#rosters")).not_to_contain_text("Onlooker")
    chat(ada, "between us")
    expect(ada.locator("#notice")).to_contain_text("no such side or seat")
    assert len(table.gm.log()) == 1


def test_an_update_never_eats_what_someone_is_typing(table, join):
    gm = join(table, "Second GM", role="gm")
    table.gm.do({"type": "roll_initiative", "faces": initiative("June Ranson")})
    choose(gm, "Coordinate")
    gm.get_by_text("Use real dice").click()
    gm.get_by_label("Real dice").fill("6 ")
    gm.get_by_label("Send to").select_option(label="Onlooker")
    gm.get_by_label("Chat").press_sequentially("half a sent")
    with gm.expect_response("**/card?*"), table.spectator.stream():
        table.gm.do({"type": "place", "unit": table.id_of("Blue Three"), "position": [100, 100]})
    expect(token(gm, "Blue Three")).to_have_attribute("transform", "translate(100,100)")
    gm.keyboard.type("ence")
    expect(gm.get_by_label("Chat")).to_have_value("half a sentence")
    expect(gm.get_by_label("Send to")).to_have_value(table.spectator.bot.seat)
    expect(gm.get_by_label("Real dice")).to_have_value("6 ")


def test_a_lost_connection_shows_plainly_and_heals_without_a_reload(database_url, join):
    with Server(database_url=database_url) as server:
        table = server.table()
        page = join(table, "Ada", "slammers")
        page.get_by_label("Chat").fill("still typing")
        server.kill()
        expect(page.get_by_text("Connection lost.")).to_be_visible()
        with Server(database_url=database_url) as meanwhile:
            meanwhile.host.post(f"{table.path}/commands", {"type": "roll_initiative"})
        server.start()
        expect(page.locator("#clock")).to_have_text("Round 1 of 10")
        expect(page.get_by_text("Connection lost.")).to_be_hidden()
        expect(page.locator(".entry.round")).to_have_count(1)
        expect(page.get_by_label("Chat")).to_have_value("still typing")


def test_a_line_that_goes_silent_is_replaced(table, join):
    page = join(table, "Ada", "slammers")
    page.clock.install()
    with page.expect_websocket():
        page.reload()
    expect(page.locator("#link")).to_have_text("Live")
    with page.expect_websocket():
        page.clock.fast_forward(13_000)
    table.gm.say("heard once")
    expect(page.locator("#link")).to_have_text("Live")
    expect(page.locator(".entry.say")).to_have_count(1)


def test_a_post_whose_answer_is_lost_is_sent_again_and_done_once(table, join):
    page, answers = join(table, "Ada", "slammers"), []

    def lose_the_first(route):
        answers.append(route.fetch())
        route.fulfill(response=answers[-1]) if answers[1:] else route.abort()

    page.route("**/chat*", lose_the_first)
    with page.expect_response("**/chat*"):
        chat(page, "once")
    assert [answer.status for answer in answers] == [204, 204]
    assert [entry["text"] for entry in table.gm.log()[1:]] == ["once"]


def test_take_back_place_and_rewind_by_pointing(table, join):
    ada, gm = join(table, "Ada", "slammers"), join(table, "Second GM", role="gm")
    table.gm.do({"type": "roll_initiative", "faces": initiative("Hans Wager")})
    expect(button(ada, "Take back")).to_be_disabled()
    choose(ada, "Aim")
    button(ada, "Take back").click()
    expect(gm.locator(".struck")).to_contain_text("Hans Wager aims")

    button(gm, "Place").click()
    token(gm, "Command car").click()
    point_at(gm, 250, 1250)
    expect(token(ada, "Command car")).to_have_attribute("transform", re.compile(r"\(2[45]\d.*,12[45]\d"))

    button(gm, "Rewind").click()
    button(gm, "Rewind to here").first.click()
    expect(ada.locator("#prompt")).to_contain_text("Ready when you are")
    expect(token(ada, "Command car")).to_have_attribute("transform", "translate(520,1130)")
    expect(ada.locator(".initiative.struck")).to_have_count(2)


def test_the_map_pans_zooms_and_measures(table, join):
    page = join(table, "Ada", "slammers")
    before = page.locator("#ground").bounding_box()
    page.mouse.move(700, 450)
    page.mouse.wheel(0, -100)
    page.mouse.down()
    page.mouse.move(780, 400, steps=3)
    page.mouse.up()
    page.wait_for_timeout(100)
    after = page.locator("#ground").bounding_box()
    assert after["width"] > before["width"]
    assert after["x"] + after["width"] / 2 > before["x"] + before["width"] / 2 + 60
    button(page, "Ruler").click()
    point_at(page, 500, 500)
    point_at(page, 800, 900)
    expect(page.locator("#ruler text")).to_have_text(re.compile("^(49[7-9]|50[0-3]) m$"))


def test_earlier_entries_load_on_request(table, join):
    for number in range(120):
        table.gm.say(str(number))
    page = join(table, "Ada", role="spectator")
    button(page, "Earlier entries").click()
    expect(page.locator(".entry")).to_have_count(121)


def test_a_revoked_seat_is_told_so(table, join):
    page = join(table, "Ada", "slammers")
    [seat] = [seat for seat in table.gm.bot.get(f"{table.path}/seats") if seat["name"] == "Ada"]
    table.gm.bot.call("DELETE", f"{table.campaign.path}/seats/{seat['id']}")
    expect(page.get_by_text("no longer has a seat here")).to_be_visible()
