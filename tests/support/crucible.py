"""Crucible positions for tests, on an open table of 200 by 120 cm, and a player who means to win."""

from dataclasses import replace

from app.rules.codec import adapter
from app.rules.crucible.ruleset import Crucible
from app.rules.crucible.scenario import Engagement, set_out
from tests.support.sandbox import Sandbox, player

BLUE, RED = player("blue"), player("red")
EXAMPLE = [1, 6, 2, 5, 1, 5, 3]
"""The article's dice: three tribarrel QRs, the main gun's, their attack rolls, and the damage."""


def box(kind, left, top, right, bottom):
    """With enough points that smoothing leaves its sides straight."""
    corners = [[left, top], [right, top], [right, bottom], [left, bottom]]
    return {"kind": kind, "points": [corner for corner in corners for _ in range(1 if kind == "building" else 3)]}


def line(kind, *points):
    return {"kind": kind, "points": points}


def _model(text):
    """`name:card:x,y`, with `:hidden`, or `:wager+driver` for a crew. A passenger has no place."""
    name, card, *rest = text.split(":")
    model = {"name": name, "card": card}
    for part in rest:
        if part == "hidden":
            model["hidden"] = True
        elif "," in part:
            model["position"] = [float(each) for each in part.split(",")]
        else:
            model["crew"] = [{"kind": kind} for kind in part.split("+")]
    return model


class Field(Sandbox):
    @classmethod
    def of_forces(cls, blue, red, *features, preset="basic", leader=None, options=None, reserves=True, **more):
        """Blue faces east and Red west. Each has reserves far off, so that a loss or two does not break it."""

        def force(side, units, heading, y):
            spare = [f"{side} reserve {n}:wrenchmobile:{190 - 5 * n},{y}" for n in range(4 * reserves)]
            own = (leader or {}) if side == "blue" else {}
            head = {"name": f"{side} force", "side": side, "leader": f"{side} leader", "heading": heading}
            return head | {"quality": "elite", "rank": "sergeant", "units": map(_model, units + spare)} | own

        data = {
            "id": "test",
            "name": "Test",
            "briefing": "",
            "turns": 4,
            "sides": [{"id": side, "name": side.title(), "order": order} for order, side in enumerate(("blue", "red"))],
            "terrain": {"width": 200, "height": 120, "measure": "cm", "lane": 5, "features": features},
            "detachments": [force("blue", blue, 90, 118), force("red", red, 270, 2)],
        }
        engagement = adapter(Engagement).validate_python(data | more)

        class Custom(Crucible):
            def terrain(self, scenario):
                return engagement.terrain

            def set_up(self, play, scenario):
                set_out(play, engagement)

        return cls(Custom(), engagement, preset, **(options or {}))

    @classmethod
    def at(cls, phase, *args, **more):
        """Blue acts first in turn 1, and each side has 10 to spend."""
        return cls.of_forces(*args, **more).skip_to(phase)

    def skip_to(self, phase, side="blue"):
        now = self["turn"]
        self.edit("turn", number=now.number or 1, first="blue", side=side, phase=phase)
        for each in self.game().all(type(self["blue force"])) if not now.number else ():
            self.board.state.apply({each.id: replace(each, pool=10, left=10)})
        return self

    def ids(self, fields):
        """Names stand for ids."""
        named = {each.name: key for key, each in self.board.state.entities.items() if hasattr(each, "name")}

        def swap(value):
            return [swap(each) for each in value] if isinstance(value, list) else named.get(value, value)

        return {key: value if key in ("actor", "to") else swap(value) for key, value in fields.items()}

    def do(self, type, **fields):  # noqa: A002
        return super().do(type, **self.ids(fields))

    def odds(self, type, **fields):  # noqa: A002
        return super().odds(type, **self.ids(fields))

    def chances(self, type, **fields):  # noqa: A002
        return {each["label"]: each["chance"] for each in self.odds(type, **fields)["chances"]}

    def end_phase(self, **fields):
        return self.do("end_phase", turn=self["turn"].number, phase=self["turn"].phase, **fields)

    def end_turn(self, faces=()):
        """Straight to what lands at the end of it."""
        return self.skip_to("assault", "red").end_phase(faces=list(faces))

    def answer(self, label, actor, **fields):
        [command] = [each["command"] for each in self.actions(actor) if each["label"].startswith(label)]
        return Sandbox.do(self, actor=actor, **command | fields)

    def texts(self, actor):
        return " ".join(entry["text"] for entry in self.log(actor))


def keen(game, actor):
    """Takes the best shot that each TU has, and advances on objectives that are not its own. It does nothing clever."""
    actions, view = game.actions(actor, bar=True), game.view(actor)
    holding = {each.get("holder") for each in view["objectives"].values()} == {actor.side}
    for action in actions:
        group, command = action["group"], action["command"]
        if group == "Fire":
            return game.actions(actor, unit=action["unit"])[0]["command"]
        if group == "Move":
            if not holding and (actor.side == game.sides[0] or "hidden" not in view["units"][action["unit"]]):
                return command
        elif group == "Air defence":
            if view["units"][action["unit"]]["symbol"] in ("calliope", "tank"):
                return command
        elif group == "Dismount":
            if view["turn"]["number"] > 2:
                return command
        elif group != "Mount" and not command.get("smoke"):
            return command
    return None


def play_keenly(game):
    """Each command, after it is carried out."""
    while not game.game().finished:
        actor, command = next((each, found) for each in map(player, game.sides) if (found := keen(game, each)))
        game.commit(game.resolve(actor, command))
        yield command
