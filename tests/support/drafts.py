"""Building an encounter, as a bot does."""

from tests.support.server import Chair


class Draft(Chair):
    @classmethod
    def of(cls, campaign, **source):
        return cls(campaign.gm, "/tables/" + campaign.gm.post(f"{campaign.path}/drafts", source)["id"])

    @property
    def id(self):
        return self.path.split("/")[-1]

    def terrain(self):
        return self.bot.get(f"{self.path}/terrain")

    def paint(self, brush, *points, **more):
        self.do({"type": "paint", "brush": brush, "points": points, **more})

    def add(self, side, position, kind=None, **more):
        kind = kind or self.bot.get(f"{self.path}/hand")["catalogue"][0]["kind"]
        self.do({"type": "add_units", "units": [{"kind": kind, "side": side, "position": position, **more}]})

    def refusal(self, **command):
        answer = self.attempt(command)
        assert answer.is_client_error, answer.text
        return answer.json()["detail"]

    def start(self, **body):
        return Draft(self.bot, "/tables/" + self.bot.post(f"{self.path}/start", body)["id"])


def send_map(campaign, file, name="map.png"):
    return campaign.gm.request("POST", f"{campaign.path}/maps", files={"file": (name, file)})


def laid(campaign, draft, file):
    made = send_map(campaign, file).json()
    draft.do({"type": "use_map", "map": made["id"]})
    return made
