"""The Kawana duel, arranged for tests."""

from app.rules.traveller.crew import everyone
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
IN_THE_OPEN, IN_WOODS, IN_A_BUILDING = (100, 1380), (1130, 1295), (725, 440)


def faces(total, count=2):
    """Any dice with that sum."""
    each, extra = divmod(total, count)
    return [each + 1] * extra + [each] * (count - extra)


def initiative(*first, joining=JOINING):
    """Real dice that put those crew first, and the rest in the order of joining."""
    order = [*first, *(name for name in joining if name not in first)]
    return [face for name in joining for face in faces(12 - order.index(name))]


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
        duel.do("roll_initiative", faces=initiative(*first, joining=duel.combatants))
        return duel

    @classmethod
    def skirmish(cls, ours="trooper", theirs="rifleman", metres=10, preset="basic", **options):
        """Two more from the library, in the open. Ours acts first, then Theirs, which is that far to the east."""
        duel, (x, y) = cls.of("kawana-duel", preset, **options), IN_THE_OPEN
        for name, kind, side, east, heading in (
            ("Ours", ours, "slammers", 0, 90),
            ("Theirs", theirs, "nationals", metres, 270),
        ):
            duel.add(side=side, kind=kind, name=name)
            duel.edit(duel.unit(name).id, position=(x + east, y), heading=heading)
        rolls = [{"Ours": 12, "Theirs": 9}.get(name, 2) for name in duel.combatants]
        duel.do("roll_initiative", faces=[face for roll in rolls for face in faces(roll)])
        return duel

    @property
    def combatants(self):
        return list(dict.fromkeys(crew.team or crew.name for crew in everyone(self.game())))

    def unit(self, name):
        """A vehicle, or the unit that a character is or is in."""
        return self[getattr(self[name], "unit", name)]

    def arm(self, name, *weapons):
        armed = self[name].armed(self.board.rules, weapons)
        self.edit(name, weapons=armed.weapons, loaded=armed.loaded, spares=armed.spares, ready=weapons[0])

    def doer(self, by=None):
        return self[by].id if by else self["turn"].up[0]

    @property
    def up(self):
        return self[self["turn"].up[0]].name

    def act(self, kind, by=None, **fields):
        return self.do(kind, crew=self.doer(by), **fields)

    def end_turn(self):
        return self.act("end_turn", round=self["turn"].round)

    def pass_to(self, name):
        while self.up != name:
            self.end_turn()

    def finish_round(self):
        """Gives who was still to act, in order."""
        number, order = self["turn"].round, []
        while self["turn"].round == number:
            order.append(self.up)
            self.end_turn()
        return order

    def next_turn_of(self, name):
        self.finish_round()
        self.pass_to(name)

    @property
    def groups(self):
        return {action["group"] for action in self.actions()}

    def attack(self, faces, target="Gladius", weapons=("main", "tribarrel"), **fields):
        return self.act("attack", target=self.unit(target).id, weapons=list(weapons), faces=faces, **fields)

    def modifiers(self, kind="attack", by=None, **fields):
        if kind == "attack":
            fields = {"target": self["Gladius"].id, "weapons": ["main"]} | fields
        odds = self.odds(kind, crew=self.doer(by), **fields)
        return {each["name"]: each["value"] for each in odds["modifiers"]}

    def shot(self, weapon, target="Theirs", **fields):
        """The DMs on an attack with one weapon."""
        return self.modifiers(target=self.unit(target).id, weapons=[weapon], **fields)

    @property
    def decision(self):
        [key] = self.view()["decisions"]
        return key

    def name_chain(self, *steps):
        steps = [{"crew": self[name].id, "task": task} for name, task in steps]
        return self.do("name_chain", decision=self.decision, steps=steps)
