"""A table with no server: the rules alone, on seeded dice."""

import copy
import random
from dataclasses import replace

from app.rules import referee
from app.rules.audience import REFEREE, Actor, Audience
from app.rules.codec import plain
from app.rules.command import Focus
from app.rules.dice.roller import Dice
from app.rules.entries import readable
from app.rules.game import Board, Game, Play
from app.rules.games import find_scenario
from app.rules.state import State
from app.rules.views import LiveView

GM = Actor(seat="seat-gm", name="GM", gm=True, side=None, audience=REFEREE)


def player(side):
    return Actor(seat=f"seat-{side}", name=side.title(), gm=False, side=side, audience=Audience.of([side]))


class Sandbox:
    def __init__(self, ruleset, scenario, preset="basic", seed=0, **options):
        self.random = random.Random(seed)
        self._ids = random.Random(seed)
        rules = ruleset.rules(referee.choose_options(ruleset, preset, options))
        self.board = Board(ruleset, rules, ruleset.terrain(scenario.id), State())
        self.sides = [side.id for side in scenario.sides]
        self.version = -1
        self.seats = {GM.seat: GM.name}
        self.logged = []
        play = self.play(GM)
        referee.set_up(play, scenario)
        self.commit(play)

    @classmethod
    def of(cls, scenario, *args, **kwargs):
        return cls(*find_scenario(scenario), *args, **kwargs)

    def twin(self):
        """A copy that goes its own way, and until it does, rolls the same dice."""
        other = copy.copy(self)
        other.board = replace(self.board, state=State())
        other.board.state.apply(self.board.state.entities)
        other.random, other._ids, other.logged = copy.copy(self.random), copy.copy(self._ids), list(self.logged)
        return other

    def play(self, actor, faces=()):
        dice = Dice(self.random.randrange, faces)
        return Play(self.board, actor, dice, lambda: f"{self._ids.getrandbits(64):016x}", self.seats)

    def resolve(self, actor, body):
        command = referee.read_command(self.board.ruleset, body)
        play = self.play(actor, command.faces)
        referee.resolve(play, command, self.version + 1)
        return play

    def commit(self, play):
        self.board.state.apply(play.changes)
        self.version += 1
        self.logged += play.logged

    def do(self, type, actor=GM, **fields):  # noqa: A002
        play = self.resolve(actor, {"type": type, **fields})
        self.commit(play)
        return readable(play.logged, actor.reads)

    def add(self, faces=(), **recruit):
        return self.do("add_units", units=[recruit], faces=list(faces))

    def odds(self, type, actor=GM, **fields):  # noqa: A002
        return referee.odds(self.game(actor), referee.read_command(self.board.ruleset, {"type": type, **fields}))

    def game(self, actor=GM):
        return Game(self.board, actor)

    def actions(self, actor=GM, **focus):
        return plain(referee.actions(self.game(actor), Focus(**focus)))

    def choices(self, type, actor=GM, **fields):  # noqa: A002
        return referee.choices(self.game(actor), referee.read_command(self.board.ruleset, {"type": type, **fields}))

    def view(self, actor=GM):
        return plain(LiveView(self.board, actor.audience).view)

    def log(self, actor=GM):
        return readable(self.logged, actor.reads)

    def __getitem__(self, name):
        """An entity by its name or id. A figure shares its character's name, and goes by its id."""
        entities = self.board.state.entities
        if name in entities:
            return entities[name]
        [found] = [each for each in entities.values() if getattr(each, "name", 0) == name and each.kind != "figure"]
        return found

    def edit(self, name, /, **fields):
        self.board.state.apply({self[name].id: replace(self[name], **fields)})
