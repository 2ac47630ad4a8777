"""The Kawana duel, arranged for tests."""

from tests.support.sandbox import Sandbox

JOINING = [
    "Hans Wager",
    "Blue Three's driver",
    "June Ranson",
    "Sensor tech",
    "Ranson's driver",
    "Gladius commander",
    "Gladius gunner",
    "Gladius driver",
]
EXAMPLE_ORDER = ["June Ranson", "Sensor tech", "Blue Three's driver", "Hans Wager"]
ON_THE_CREST = [530, 900]


def faces(total, count=2):
    """Any dice with that sum."""
    each, extra = divmod(total, count)
    return [each + 1] * extra + [each] * (count - extra)


def initiative(*first):
    """Real dice that put those crew first, and the rest in the order of joining."""
    order = [*first, *(name for name in JOINING if name not in first)]
    return [face for name in JOINING for face in faces(12 - order.index(name))]


def linked(to_hit, tribarrel, main, *locations):
    return faces(to_hit) + faces(tribarrel - 4, 4) + faces(main - 20, 20) + list(locations)


class Duel(Sandbox):
    @classmethod
    def begun(cls, *first, preset="basic", face_to_face=True, **options):
        duel = cls.of("kawana-duel", preset, **options)
        if face_to_face:
            duel.edit("Blue Three", position=tuple(ON_THE_CREST))
            for driver in ("Gladius driver", "Blue Three's driver"):
                duel.edit(driver, dodge="never")
        duel.do("roll_initiative", faces=initiative(*first))
        return duel

    @property
    def up(self):
        return self[self["turn"].up[0]].name

    def act(self, kind, **fields):
        return self.do(kind, crew=self["turn"].up[0], **fields)

    def end_turn(self):
        return self.act("end_turn", round=self["turn"].round)

    def pass_to(self, name):
        while self.up != name:
            self.end_turn()

    def attack(self, faces, target="Gladius", weapons=("main", "tribarrel"), **fields):
        return self.act("attack", target=self[target].id, weapons=list(weapons), faces=faces, **fields)

    def modifiers(self, kind="attack", **fields):
        if kind == "attack":
            fields = {"target": self["Gladius"].id, "weapons": ["main"]} | fields
        odds = self.odds(kind, crew=self["turn"].up[0], **fields)
        return {each["name"]: each["value"] for each in odds["modifiers"]}

    @property
    def decision(self):
        [key] = self.view()["decisions"]
        return key

    def name_chain(self, *steps):
        steps = [{"crew": self[name].id, "task": task} for name, task in steps]
        return self.do("name_chain", decision=self.decision, steps=steps)
