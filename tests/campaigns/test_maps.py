import io
import struct
import zlib

import pytest
from PIL import Image

from app.campaigns import pictures, size
from app.campaigns.pictures import read_map
from app.rules.refusals import Refusal
from app.store.schema import campaigns, maps
from tests.support.drafts import Draft, laid, send_map
from tests.support.keeping import export, imported
from tests.support.maps import picture, saved, universal_vtt


def read(file):
    return read_map(io.BytesIO(file))


def claiming(width, height):
    """A PNG whose heading gives that size."""
    heading = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return picture()[:12] + heading + struct.pack(">I", zlib.crc32(heading)) + picture()[33:]


def test_a_universal_vtt_file_gives_its_squares_and_the_walls_that_are_on_its_picture():
    layout, _ = read(universal_vtt())
    assert (layout.columns, layout.rows) == (10, 12)
    assert [(wall.kind, wall.points) for wall in layout.walls] == [
        ("wall", ((5, 0), (5, 4))),
        ("wall", ((5, 5), (5, 10))),
        ("door", ((5, 4), (5, 5))),
    ]
    assert read(b"\xef\xbb\xbf\r\n" + universal_vtt())[0] == layout
    assert read(universal_vtt(line_of_sight=None, portals=None))[0].walls == ()


@pytest.mark.parametrize("mode", ["1", "L", "I;16", "P", "LA", "RGBA", "CMYK"])
def test_a_picture_keeps_its_shade_however_it_was_saved(mode):
    grey = Image.new("I;16", (300, 200), 128 * 256) if mode == "I;16" else Image.new("L", (300, 200), 128).convert(mode)
    layout, scaled = read(saved(grey, "JPEG" if mode == "CMYK" else "PNG"))
    served = Image.open(io.BytesIO(scaled.picture))
    assert (layout.columns, layout.rows, served.size) == (3, 2, (300, 200))
    assert served.convert("L").resize((1, 1)).getpixel((0, 0)) == pytest.approx(128, abs=4)


def test_a_photograph_is_turned_upright_scaled_down_and_stripped(monkeypatch):
    monkeypatch.setattr(pictures, "SERVED_PIXELS", 20_000)
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A camera's name"})
    layout, scaled = read(saved(Image.new("RGB", (800, 400)), "JPEG", exif=exif))
    assert (layout.aspect, Image.open(io.BytesIO(scaled.picture)).size) == (2, (100, 200))
    assert b"camera" not in scaled.picture


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (b"", "neither a picture"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "neither a picture"),
        (picture()[:-60], "cut short"),
        (claiming(13_000, 12_000), "150 megapixels"),
        (claiming(2_000_000, 3), "too thin"),
        (universal_vtt()[:-9], "cut short"),
        (universal_vtt(resolution=None), "`resolution` is missing"),
        (universal_vtt(image=""), "no picture"),
        (universal_vtt(lights=[0] * 1_000_001), "far more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_a_map_is_refused_with_its_cause(file, words):
    with pytest.raises(Refusal, match=words):
        read(file)


def test_a_map_is_seen_by_players_only_while_it_is_under_a_table_in_play(server):
    campaign = server.campaign()
    draft, player = Draft.of(campaign, scenario="kawana-duel"), campaign.seat("Ada")
    made = laid(campaign, draft, universal_vtt())
    path = f"/pictures/{made['picture']}"
    assert (made["columns"], made["rows"], draft.terrain()["width"], draft.terrain()["height"]) == (10, 12, 15, 18)
    assert send_map(campaign, universal_vtt()).json() == made
    assert campaign.gm.request("GET", path).headers["content-type"] == "image/webp"
    assert player.request("GET", path).status_code == 404
    table = draft.start()
    assert player.request("GET", path).status_code == 200
    assert server.campaign().gm.request("GET", path).status_code == 404
    campaign.gm.call("DELETE", table.path)
    assert player.request("GET", path).status_code == 404

    assert campaign.gm.request("DELETE", f"{campaign.path}/maps/{made['id']}").status_code == 409
    campaign.gm.call("DELETE", f"{campaign.path}/bin/{table.id}")
    campaign.gm.call("DELETE", f"{campaign.path}/maps/{made['id']}")
    assert campaign.gm.get(f"{campaign.path}/maps") == []


def test_a_draft_takes_only_its_own_campaigns_maps(server):
    theirs = send_map(server.campaign(), picture()).json()["id"]
    assert "no such map" in Draft.of(server.campaign(), ruleset="goss").refusal(type="use_map", map=theirs)


def test_maps_and_drafts_come_through_an_export(server):
    campaign = server.campaign()
    draft = Draft.of(campaign, ruleset="traveller")
    blank = draft.terrain()
    path = f"/pictures/{laid(campaign, draft, universal_vtt())['picture']}"
    copy = imported(server, export(campaign))
    [listed] = copy.gm.get(f"{copy.path}/drafts")
    again = Draft(copy.gm, f"/tables/{listed['id']}")
    assert again.terrain() == draft.terrain()
    assert copy.gm.request("GET", path).content == campaign.gm.request("GET", path).content
    again.do({"type": "undo"})
    assert again.terrain() == blank


async def test_maps_count_towards_a_campaigns_size(database, monkeypatch):
    await database.run(campaigns.insert().values(id="c", name="Name"))
    row = {"campaign_id": "c", "name": "Map", "digest": "d", "layout": "", "thumbnail": b""}
    await database.run(maps.insert().values(id="m", picture=bytes(900), **row))
    monkeypatch.setattr(size, "CAMPAIGN_BYTES", 1000)
    await size.require_room(database, "c", 100)
    with pytest.raises(Refusal, match="over the limit"):
        await size.require_room(database, "c", 101)
