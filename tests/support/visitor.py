"""A browser's side of the pages, without a browser: a cookie jar, forms and the HTML stream."""

import re
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from tests.support.server import PATIENCE, UNLIMITED


class Visitor(httpx.Client):
    def __init__(self, server):
        super().__init__(base_url=server.url, timeout=PATIENCE, trust_env=False, headers={"Origin": server.url})
        self.server = server

    @classmethod
    def invited(cls, campaign, name, **invite):
        visitor = cls(campaign.gm.server)
        path = campaign.gm.post(f"{campaign.path}/invites", invite)["path"]
        assert visitor.post(path, data={"name": name}).status_code == 303
        return visitor

    @classmethod
    def playing(cls, table, side):
        return cls.invited(table.campaign, f"Visitor for {side}", table=table.path.split("/")[-1], side=side)

    @classmethod
    def host(cls, server):
        visitor = cls(server)
        assert visitor.post(server.host_link(), data={"name": "Host"}).status_code == 303
        return visitor

    @contextmanager
    def stream(self, path, origin=None):
        url = f"ws://127.0.0.1:{self.server.port}{path}/stream"
        cookie = {"Cookie": f"sandtable={self.cookies.get('sandtable')}"}
        with connect(url, origin=origin or self.server.url, additional_headers=cookie, **UNLIMITED) as ws:
            yield ws


def made_link(answer):
    return re.search(r'id="made-link" readonly value="([^"]+)"', answer.text)[1]


def read_until(socket, marker):
    text = ""
    while marker not in text:
        text += socket.recv(PATIENCE)
    return text
