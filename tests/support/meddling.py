"""A GM who changes whatever the editor lets them, mostly to its limits, and a game played under the result."""

import copy
from contextlib import suppress
from dataclasses import replace

from app.rules import referee
from app.rules.house.applying import Revision, take_effect
from app.rules.house.checking import Unplayable
from app.rules.house.edits import instead
from app.rules.house.rulebook import as_data, basic
from app.rules.house.shapes import empty
from app.rules.refusals import Refusal
from app.rules.state import State
from tests.support.random_player import moves
from tests.support.sandbox import GM, Sandbox, player

THROWS = ("", "1D1", "1D2", "1D6-6", "2D6+1", "1D100", "10D10", "100D10", "1D6+90")


def meddled(random, node, share):
    """Its value, with about that share of it changed."""
    shape, term, value = node.shape, node.shape.term, node.value
    touched = random.random() < share
    if touched and shape.optional and value is not None and random.random() < 0.4:
        return None
    if shape.simple:
        return _simple(random, node) if touched or (value is None and not shape.optional) else value
    if value is None:
        return meddled(random, instead(node, empty(shape)), 1) if touched else None
    values = {step: meddled(random, each, share) for step, each in node.children.items()}
    if shape.kind != "record" and touched:
        if values and random.random() < 0.6:
            for step in random.sample(list(values), random.choice([1, len(values), random.randint(1, len(values))])):
                del values[step]
        else:
            new = len(values) if shape.kind == "list" else random.choice([*node.keys] or ["extra"])
            like = random.choice([*node.children.values(), None])
            blank = node.child(new, shape.item, like.value if like else empty(shape.item), None, "")
            values[new] = meddled(random, blank, share if like else 1)
    if shape.kind != "list":
        return values
    rows = list(values.values())
    return sorted(rows, key=lambda row: (row["up_to"] is None, row["up_to"])) if term.ladder else rows


def _simple(random, node):
    shape, term = node.shape, node.shape.term
    if shape.kind == "flag":
        return not node.value
    if shape.kind == "text":
        return random.choice(list(node.choices or (THROWS if shape.validated else [node.value or "New", "Other"])))
    between = (
        round(random.uniform(term.least, term.most), 2)
        if shape.kind == "number"
        else random.randint(term.least, term.most)
    )
    return random.choice([term.least, term.most, between])


def meddle(random, house, ruleset, tries):
    """Whatever is not refused, of that many edits to the rulebooks that the game uses."""
    book = house.book_of(ruleset)
    books = [book, book, *(each for each, _ in book.parts(as_data(book.rules)))]
    for _ in range(tries):
        book, share = random.choice(books), random.choice([0.05, 0.15, 0.4])
        with suppress(Unplayable):
            if random.random() < 0.6:
                page = random.choice(list(book.pages.values()))
                name, node = random.choice(list(house.fields(book.id, page).items()))
                house = house.with_page(book.id, page, {name: meddled(random, node, 1 if node.shape.simple else share)})
                continue
            shelf = random.choice(book.shelves)
            key, entry = random.choice(list(house.entries(book.id, shelf).items()))
            value = meddled(random, entry, share)
            if entry.base is None and random.random() < 0.3:
                house = house.without(entry)
            elif random.random() < 0.3:
                house, _ = house.with_entry(book.id, shelf, None, value | {"name": f"Own {random.randrange(10**6)}"})
            else:
                house, _ = house.with_entry(book.id, shelf, key, value)
    return house


def table_under(house, ruleset, scenario, seed=0):
    game = copy.copy(Sandbox(ruleset, scenario, seed=seed))
    rules = house.rules(ruleset, basic(ruleset.options) | house.options(ruleset))
    game.board, game.logged = replace(game.board, rules=rules, state=State()), []
    referee.set_up(play := game.play(GM), scenario)
    game.commit(play)
    return game


def apply(game, house, **options):
    """Gives the reasons, if it is refused."""
    play = game.play(GM)
    revision = Revision(house, play, options)
    if revision.changes and not revision.obstacles:
        take_effect(play, revision)
        game.commit(play)
        game.board = replace(game.board, rules=play.rules)
    return revision.obstacles


def play_on(game, commands):
    """Every offer that is tried must be legal, and until the game is over somebody must have one."""
    done = 0
    for actor, command in moves(game.random, [player(side) for side in game.sides], game.actions, commands):
        game.odds(actor=actor, **command)
        game.commit(game.resolve(actor, command))
        done += 1
    assert game.view()["status"] == "finished" or done == commands, "nobody can do anything"


def reinforce(game, how_many):
    """With anything in the table's library, the GM's own first."""
    kinds = [each["kind"] for each in game.board.ruleset.hand.catalogue(game.game())]
    for kind in sorted(game.random.sample(kinds, len(kinds)), key=lambda kind: "own-" not in kind)[:how_many]:
        with suppress(Refusal):
            game.add(kind=kind, side=game.random.choice(game.sides))
    if game.board.ruleset.id == "hawkmoon-skirmish":
        _hand_out_devices(game)


def _hand_out_devices(game):
    """Only cannons are in the palette."""
    for device in game.board.rules.catalogue.devices:
        with suppress(Refusal):
            game.do("give", device=device, unit=game.random.choice(list(game.view()["units"])))
    for device in game.view()["carried"]:
        with suppress(Refusal):
            game.do("work", device=device)
