"""A skirmish with scripted dice, on the open road below the castle."""

from dataclasses import replace

from app.rules.hawkmoon.skirmish.figures import Figure
from app.rules.hawkmoon.skirmish.gear import Gear
from tests.support.sandbox import GM, Sandbox

HIT, CRITICAL, MISS, FUMBLE = 20, 1, 95, 100
FAILS, PASSES = 90, 5
GUN = (90, 160)


def metres(north, east=0):
    """From the gun."""
    return [GUN[0] + east, GUN[1] - north]


class Range(Sandbox):
    """Ana, a scientist with Devices 80%, is up. Neither side breaks, and a far sentry keeps the round going."""

    @classmethod
    def cleared(cls, preset="basic", **options):
        game = cls.of("castle-defence", preset, **options)
        state = game.board.state
        state.apply({each.id: None for each in (*state.all(Figure), *state.all(Gear))})
        game.edit("orders", strength={"castle": 100, "bandits": 100})
        game.add("Sentry", [165, 5], "technician")
        game.add("Ana", metres(0, 4), "scientist", "castle")
        game.up("Ana")
        return game

    def __getitem__(self, name):
        named = [each for each in self.board.state.entities.values() if name in (each.id, getattr(each, "name", 0))]
        [found] = named
        return found

    def add(self, name, position, profile="bandit", side="bandits", mounted=False):
        super().add(name=name, kind="mounted:" * mounted + profile, side=side, position=position)
        self.do("place", unit=self[name].id, position=position)
        return self[name].id

    def up(self, name):
        self.do("give_turn", unit=self[name].id)

    def change(self, name, weapons=(), **fields):
        changes = fields | {f"weapons.{key}": skill for key, skill in dict(weapons).items()}
        self.do("edit_unit", unit=self[name].id, changes=changes)

    def give(self, device, *flaws, to="Ana"):
        """A cannon stands at `GUN`, and Ana takes its place if she is given anything else."""
        before = set(self.board.state.entities)
        self.do("give", device=device, unit=self[to].id, flaws=list(flaws))
        [gear] = [each for each in self.board.state.all(Gear) if each.id not in before]
        if to == "Ana":
            self.do("place", unit=gear.id if gear.kind == "cannon" else self[to].id, position=GUN)
        self.held = gear.id
        self.up(to)
        return gear.id

    @property
    def item(self):
        return self[self.held].item

    def alter(self, **fields):
        """The device last given, as a GM's own tables might have it."""
        self.edit(self.held, device=replace(self[self.held].device, **fields))

    def shot(self, at):
        aimed = {"target": self[at].id} if isinstance(at, str) else {"to": at}
        return {"type": "fire", "unit": self["turn"].up, "device": self.held, **aimed}

    def exactly(self, faces, actor=GM, **command):
        """Those dice, and no others, must be rolled. Gives the log."""
        play = self.resolve(actor, command | {"faces": list(faces)})
        assert play.dice.rolled == list(faces)
        self.commit(play)
        return " ".join(each.entry["text"] for each in play.logged)

    def fire(self, at, *faces):
        return self.exactly(faces, **self.shot(at))

    def act(self, kind, *faces, **fields):
        return self.exactly(faces, type=kind, unit=self["turn"].up, **fields)

    def attack(self, target, *faces, weapon="sword"):
        return self.act("attack", *faces, target=self[target].id, weapon=weapon)

    def end_turn(self, *faces):
        return self.act("end_turn", *faces, round=self["turn"].round)

    def next_round(self, then="Ana"):
        now = self["turn"].round
        while self["turn"].round == now:
            self.do("end_turn", unit=self["turn"].up, round=now)
        self.up(then)

    def conditions(self, *names):
        return [self[name].madness or self[name].condition for name in names]


def invasion(view, side="germania", land="carpathia"):
    """From a realm's view: everything that the side has in stock goes with two troops."""
    deposit = min(key for key, each in view["deposits"].items() if each["land"] == land)
    return {"type": "invade", "deposit": deposit, "troops": 2, "devices": stock_of(view, side), "skirmish": True}


def defence(view, side="carpathia"):
    [war] = view["wars"]
    return {"type": "defend", "war": war, "troops": 1, "devices": stock_of(view, side), "skirmish": True}


def stock_of(view, side):
    return [key for key, each in view["stock"].items() if each["side"] == side]


def skirmish_id(view):
    [war] = view["wars"].values()
    return war["table"]


def named(view, name):
    [key] = [key for key, each in (view["units"] | view["carried"]).items() if each["name"] == name]
    return key
