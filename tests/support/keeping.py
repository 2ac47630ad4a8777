"""Exporting and importing, as a bot does."""

import io
import json
import zipfile

from tests.support.server import Bot, Campaign, Chair, Table


def export(campaign):
    answer = campaign.gm.request("GET", f"{campaign.path}/export")
    assert answer.status_code == 200, answer.text
    return answer.content


def upload(server, file):
    return server.host.request("POST", "/campaigns/import", files={"file": file})


def imported(server, file):
    answer = upload(server, file)
    assert answer.status_code == 200, answer.text
    path, token = f"/campaigns/{answer.json()['id']}", answer.json()["token"]
    [mine] = [seat for seat in Bot(server, token).get(f"{path}/seats") if seat["you"]]
    return Campaign(path, Bot(server, token, mine["id"]))


def ids(campaign, what):
    return [each["id"] for each in campaign.gm.get(f"{campaign.path}/{what}")]


def roster_of(campaign):
    return Chair(campaign.gm, "/tables/" + campaign.gm.post(f"{campaign.path}/roster")["id"])


def counterpart(table, campaign):
    """The same table in an imported campaign with everyone back in their seats, and new ids by old."""
    new = {}
    for what in ("seats", "tables"):
        new |= zip(ids(table.campaign, what), ids(campaign, what), strict=True)
    path = f"/tables/{new[table.path.split('/')[-1]]}"

    def back(chair):
        made = campaign.gm.post(f"{campaign.path}/seats/{new[chair.bot.seat]}/reissue")
        return Chair(Bot(campaign.gm.server, made["token"], made["id"]), path)

    players = {side: back(chair) for side, chair in table.players.items()}
    return Table(campaign, path, Chair(campaign.gm, path), players, back(table.spectator)), new


def renamed(value, new):
    text = json.dumps(value)
    for old in new:
        text = text.replace(old, new[old])
    return json.loads(text)


def members(file):
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, body in files.items():
            archive.writestr(name, body)
    return out.getvalue()
