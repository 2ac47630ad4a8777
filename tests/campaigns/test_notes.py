import io
import json

import pytest
from PIL import Image

from tests.support.drafts import send_map
from tests.support.keeping import counterpart, export, imported, members, upload, zipped
from tests.support.maps import picture
from tests.support.visitor import Visitor


@pytest.fixture
def note(table):
    path = f"{table.campaign.path}/notes"
    path += "/" + table.gm.bot.post(path, {"title": "The <b>bridge</b>", "text": "It is mined.\nUse the ford."})["id"]
    sketch = io.BytesIO()
    Image.new("RGB", (300, 200), "tan").save(sketch, "PNG")
    table.gm.bot.call("PUT", f"{path}/picture", files={"file": ("sketch.png", sketch.getvalue())})
    return path


def show(table, note, **readers):
    table.gm.bot.call("PUT", f"{note}/readers", readers)


def has(chair, note):
    listed = len(chair.bot.get(note.rpartition("/")[0]))
    statuses = {chair.bot.request("GET", path).status_code for path in (note, f"{note}/picture")}
    assert (listed, statuses) in ((1, {200}), (0, {404}))
    return bool(listed)


def test_a_note_is_secret_until_shown_and_then_only_to_those_chosen(table, note):
    chairs = ada, ben, _ = *table.players.values(), table.spectator
    assert [has(chair, note) for chair in chairs] == [False, False, False]
    assert ada.bot.request("GET", note).text == ada.bot.request("GET", note[:-1]).text
    with ada.stream() as told, ben.stream() as untold:
        show(table, note, seats=[ada.bot.seat])
        table.gm.say("Carry on")
        assert told.next(("handout", "update")) == {"type": "handout", "id": note[-16:], "title": "The <b>bridge</b>"}
        assert untold.next(("handout", "update"))["type"] == "update"
    assert [(each["new"], each["shown"]) for each in (ada.bot.get(note), ada.bot.get(note))] == [
        (True, None),
        (False, None),
    ]
    assert table.gm.bot.get(note)["shown"] == {"everyone": False, "seats": [ada.bot.seat], "opened": [ada.bot.seat]}
    assert [has(chair, note) for chair in chairs] == [True, False, False]
    assert ada.bot.request("GET", f"/pictures/{ada.bot.get(note)['picture']}").status_code == 404
    show(table, note, everyone=True)
    assert [has(chair, note) for chair in chairs] == [True, True, True]
    show(table, note)
    assert [has(chair, note) for chair in chairs] == [False, False, False]


def test_only_its_own_campaigns_gms_change_it(server, table, note):
    show(table, note, everyone=True)
    stranger = server.campaign()
    theirs = note.replace(table.campaign.path, stranger.path)
    for method, ending, body in (("PATCH", "", {"text": "x"}), ("PUT", "/readers", {}), ("DELETE", "", None)):
        assert table.players["slammers"].bot.request(method, note + ending, body).status_code == 403
        assert stranger.gm.request(method, theirs + ending, body).status_code == 404
    assert table.gm.bot.request("PUT", f"{note}/readers", {"seats": [stranger.gm.seat]}).status_code == 404
    for text in ("\0", "x" * 10_001):
        assert table.gm.bot.request("PATCH", note, {"text": text}).status_code == 422
    table.gm.bot.call("PATCH", note, {"text": "<script>Clear</script>"})
    page = Visitor.invited(table.campaign, "Latecomer").get(note).text
    assert "&lt;script&gt;Clear" in page and "<b>bridge" not in page and "Show to" not in page


def test_notes_travel_with_the_campaign(server, table, note):
    show(table, note, seats=[table.players["slammers"].bot.seat])
    file = export(table.campaign)
    again, _ = counterpart(table, imported(server, file))
    [kept] = again.gm.bot.get(f"{again.campaign.path}/notes")
    assert (kept["text"], kept["picture"]) == ("It is mined.\nUse the ford.", table.gm.bot.get(note)["picture"])
    path = f"{again.campaign.path}/notes/{kept['id']}"
    assert [has(again.players[side], path) for side in ("slammers", "nationals")] == [True, False]
    files = members(file)
    files["campaign.json"] = json.dumps(json.loads(files["campaign.json"]) | {"maps": []})
    assert upload(server, zipped(files)).status_code == 422


def test_its_picture_is_no_map_and_goes_with_it(table, note):
    campaign, gm = table.campaign, table.gm.bot

    def kept():
        return sum(name.startswith("pictures/") for name in members(export(campaign)))

    assert (gm.get(f"{campaign.path}/maps"), kept()) == ([], 1)
    gm.call("PUT", f"{note}/picture", files={"file": picture()})
    assert kept() == 1
    made = send_map(campaign, picture()).json()
    assert gm.get(f"{campaign.path}/maps") == [made]
    gm.call("DELETE", f"{campaign.path}/maps/{made['id']}")
    assert gm.request("GET", f"{note}/picture").status_code == 200
    gm.call("DELETE", note)
    assert kept() == 0
