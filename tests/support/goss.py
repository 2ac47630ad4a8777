"""GOSS positions, arranged for tests on an open map of 14 by 10."""

from app.rules.codec import adapter
from app.rules.goss.ruleset import Goss
from app.rules.goss.scenario import Operation
from app.rules.goss.sequence import advance, open_phase
from app.rules.goss.sight import look_everywhere
from app.rules.goss.turn import SEQUENCE
from tests.support.sandbox import GM, Sandbox, player

ALLIED, AXIS = player("allied"), player("axis")
CLEAR = {"sky": "clear", "ground": "dry"}


def _force(side, units, *, nation="US", source, adv=5, ammunition=4, air=0, corps=(), other=(), **army):
    def listed(units):
        return [unit.split(":") for unit in units]

    return {
        "nation": nation,
        "sources": [source],
        "air": air,
        "formations": [
            {"name": f"{side} army", "echelon": "army", "adv": adv, "ammunition": ammunition, "units": [], **army},
            {"name": f"{side} corps", "echelon": "corps", "parent": f"{side} army", "units": listed(corps)},
            {"name": f"{side} division", "parent": f"{side} corps", "units": listed(units)},
            {"name": f"{side} armour", "parent": f"{side} corps", "mechanised": True, "units": listed(other)},
        ],
    }


class Field(Sandbox):
    @classmethod
    def at(cls, phase, allied, axis, *, preset="basic", turn=1, weather=CLEAR, terrain=None, options=None, **more):
        """Units are `name:counter:hex`, with `:mode` if not Tactical. It is the Allied player turn."""
        sketch = {"grid": {"columns": 14, "rows": 10}, "rows": "", **more.pop("map", {})}
        heights = more.pop("vantage", {})
        sketch["places"] = [{"at": at, "terrain": kind} for at, kind in (terrain or {}).items()]
        sketch["places"] += [{"at": at, "vantage": height} for at, height in heights.items()]
        works = [{"level": level, "hexes": [at], "known_to": []} for at, level in more.pop("works", {}).items()]
        forces = {
            "allied": _force("allied", allied, source="0105", **more.pop("allies", {})),
            "axis": _force("axis", axis, nation="Axis", source="1405", **more.pop("enemies", {})),
        }
        data = {
            "id": "test",
            "name": "Test",
            "briefing": "",
            "sides": [{"id": side, "name": side.title(), "order": order} for order, side in enumerate(forces)],
            "turns": 6,
            "begins_with": "movement",
            "weather": [weather] * 6,
            "objectives": [],
        }
        operation = adapter(Operation).validate_python(data | {"map": sketch, "works": works, "forces": forces} | more)
        field = cls(Goss([operation]), operation, preset, **(options or {}))
        play = field.play(GM)
        open_phase(play, (turn - 1) * len(SEQUENCE) + SEQUENCE.index((phase, 0)))
        look_everywhere(play)
        advance(play)
        field.commit(play)
        return field

    @property
    def phase(self):
        return self["turn"].phase

    def ids(self, *names):
        return [self[name].id for name in names]

    def end_phase(self, **fields):
        now = self["turn"]
        return self.do("end_phase", side=now.acting[0], step=now.step, **fields)

    def until(self, phase, player="allied"):
        self.end_phase()
        while (self.phase, self["turn"].player) != (phase, player):
            self.end_phase()

    def mission(self, target, spotter, *guns, **fields):
        return {"target": target, "spotter": spotter and self[spotter].id, "guns": self.ids(*guns), **fields}

    def fire(self, *mission, **fields):
        """Gives the referee's account."""
        return self.do("fire", **self.mission(*mission, **fields))[0]

    def labels(self, actor=GM, **focus):
        return [action["label"] for action in self.actions(actor, **focus)]

    def choose(self, label, **fields):
        [command] = [action["command"] for action in self.actions() if action["label"] == label]
        return self.do(**command, **fields)

    def seen(self, actor):
        return sorted(unit["name"] for unit in self.view(actor)["units"].values() if unit["side"] != actor.side)
