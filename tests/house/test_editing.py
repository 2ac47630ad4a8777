import random
from contextlib import suppress
from dataclasses import replace

import pytest

from app.rules.games import GAMES, RULESETS
from app.rules.house.books import RULEBOOKS
from app.rules.house.changes import changes, said
from app.rules.house.checking import Unplayable, require_sound
from app.rules.house.describing import marks
from app.rules.house.edits import HouseRules
from app.rules.house.nodes import dotted
from app.rules.house.rulebook import basic
from app.rules.refusals import Refusal
from tests.support.library import SHIPPED, with_entry, with_page

NOT_EDITED = {"house", "house_move", "published", "ruling", "id"}


def rules_of(house, game):
    return house.rules(RULESETS[game], basic(RULESETS[game].options))


def faults(edit, *args, **value):
    with pytest.raises(Unplayable) as refusal:
        edit(*args, **value)
    return {dotted(fault.path): fault.text for fault in refusal.value.faults}


def test_the_shipped_rules_pass_every_check_and_come_out_unchanged():
    for alone in (True, False):
        require_sound(list(SHIPPED.roots.values()), alone=alone)
    for game in GAMES:
        assert rules_of(SHIPPED, game.id) == game.rules(basic(game.options))


@pytest.mark.parametrize("book", RULEBOOKS.values(), ids=RULEBOOKS)
def test_every_value_has_words_and_one_place_to_edit_it(book):
    def unworded(shape):
        yield from shape.hidden.keys() - NOT_EDITED - set(shape.term.omits) - book.includes.keys()
        for each in (*shape.items, *shape.members.values()):
            yield from unworded(each)

    assert not list(unworded(book.shape))
    places = [node for page in book.pages.values() for node in SHIPPED.fields(book.id, page).values()]
    places += [entry for shelf in book.shelves for entry in SHIPPED.entries(book.id, shelf).values()]
    reached = sorted(dotted(leaf.path) for node in places for leaf in node.leaves())
    assert reached == sorted(dotted(leaf.path) for leaf in SHIPPED.roots[book.id].leaves())


@pytest.mark.parametrize(
    ("rows", "place", "word"),
    [
        ([{"up_to": 0, "dm": 0}, {"up_to": 5, "dm": 1}], 1, "gap"),
        ([{"up_to": 3, "dm": 0}, {"up_to": 3, "dm": 1}, {"dm": 2}], 1, "overlaps"),
        ([{"dm": 0}, {"up_to": 3, "dm": 1}, {"dm": 2}], 0, "overlaps"),
    ],
)
def test_a_table_with_a_gap_or_an_overlap_is_refused_at_its_row(rows, place, word):
    [(path, text)] = faults(with_page, SHIPPED, "traveller/checks", chain=rows).items()
    assert path == f"traveller.chain.{place}.up_to"
    assert word in text


@pytest.mark.parametrize(
    ("page", "value", "path"),
    [
        ("goss/fire", {"volley": 0}, "goss.fire.volley"),
        ("goss/fire", {"volley": True}, "goss.fire.volley"),
        ("goss/fire", {"volley": 8.5}, "goss.fire.volley"),
        ("goss/fire", {"capacities": []}, "goss.fire.capacities"),
        ("goss/results", {"results": []}, "goss.fire.results"),
        ("goss/results", {"results": [None]}, "goss.fire.results.0"),
        ("goss/results", {"results": {"a": 1}}, "goss.fire.results"),
        ("goss/terrain", {"terrain": ["clear"]}, "goss.terrain"),
        ("crucible/fire", {"medium": 5}, "crucible.medium"),
        ("crucible/damage", {"damage": ["stalled", "melted"]}, "crucible.damage.1"),
        ("traveller/chase", {"band": "Far"}, "traveller.chase.band"),
        ("traveller/skills", {"skills": ["Recon", "recon"]}, "traveller.skills"),
        ("traveller/skills", {"skills": ["Re\x00con"]}, "traveller.skills.0"),
        ("traveller/wounds", {"armours": {"None": 0}}, "traveller.armours"),
        ("realm/war", {"dice": "two dice"}, "realm.war.dice"),
        ("realm/recruits", {"int": "1D6-3"}, "realm.recruits.int"),
        ("skirmish/movement", {"reach": 2}, "skirmish.reach"),
    ],
)
def test_what_would_break_play_is_refused_at_its_place(page, value, path):
    assert path in faults(with_page, SHIPPED, page, **value)


JUNK = (None, True, -1, 10**30, 1e300, 0.5, "", " ", "x" * 9000, "\x00", [], [[]], [None], {}, {"": {}}, {"name": [1]})


def spoilt(chance, value):
    if not (isinstance(value, dict | list) and value) or chance.random() < 0.25:
        return chance.choice(JUNK)
    step = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy = value.copy()
    copy[step] = spoilt(chance, value[step])
    return copy


@pytest.mark.parametrize("book", RULEBOOKS.values(), ids=RULEBOOKS)
def test_junk_in_any_place_is_refused_or_can_be_pinned(book):
    chance, game = random.Random(book.id), next(iter(book.rulesets), "hawkmoon-skirmish")
    for _ in range(60):
        page, shelf = chance.choice(list(book.pages.values())), chance.choice(book.shelves)
        name, node = chance.choice(list(SHIPPED.fields(book.id, page).items()))
        key, entry = chance.choice(list(SHIPPED.entries(book.id, shelf).items()))
        field = chance.choice(list(entry.value))
        with suppress(Unplayable):
            rules_of(SHIPPED.with_page(book.id, page, {name: spoilt(chance, node.value)}), game)
        with suppress(Unplayable):
            value = entry.value | {field: spoilt(chance, entry.value[field])}
            rules_of(SHIPPED.with_entry(book.id, shelf, chance.choice([key, None]), value)[0], game)


def test_nothing_that_another_entry_uses_can_be_removed():
    house, gauss = with_entry(SHIPPED, "traveller/weapons", copy="rifle", name="Gauss rifle")
    house, _ = with_entry(house, "traveller/characters", name="Sniper", weapons=[gauss])
    found = faults(house.without, house.node("traveller", f"library.weapons.{gauss}"))
    assert list(found) == ["traveller.library.characters.sniper.weapons.0"]
    house, card = with_entry(house, "crucible/cards", copy="jeep", name="Buggy")
    house, _ = with_entry(house, "traveller/vehicles", "ursa", card=card)
    assert list(faults(house.without, house.node("crucible", "cards.buggy"))) == [
        "traveller.library.vehicles.ursa.card"
    ]
    with pytest.raises(Refusal, match="not deleted"):
        house.without(house.node("crucible", "cards.jeep"))


def test_rules_that_come_whole_are_held_to_the_limits():
    for game in GAMES:
        SHIPPED.require_within_limits(game, rules_of(SHIPPED, game.id))
    rules = rules_of(SHIPPED, "goss")
    broken = replace(rules, fire=replace(rules.fire, volley=0))
    assert list(faults(SHIPPED.require_within_limits, RULESETS["goss"], broken)) == ["goss.fire.volley"]


def test_each_entry_has_a_name_and_a_key_of_its_own():
    assert "already" in str(faults(with_entry, SHIPPED, "traveller/weapons", copy="rifle", name=" PISTOL "))
    house, first = with_entry(SHIPPED, "skirmish/weapons", name="剣", damage="1D6")
    house, second = with_entry(house, "skirmish/weapons", name="槍", damage="1D6")
    assert first != second
    assert with_entry(SHIPPED, "traveller/characters", name="Jeep")[1] == "jeep-2"
    assert with_entry(SHIPPED, "goss/counters", name="Objective")[1] == "objective-2"
    assert rules_of(house, "hawkmoon-realm").skirmish.weapons[second].name == "槍"


def test_values_are_marked_published_house_or_edited():
    house, _ = with_entry(SHIPPED, "traveller/vehicles", "ursa", hull=50)
    found = marks(house.node("traveller", "library.vehicles.ursa").fields)
    wanted = {"hull": "edited", "speed": "house", "sensors": "published", "weapons.main.bonus": "published"}
    assert found.items() >= (wanted | {"weapons.main.range.Medium": "published"}).items()
    terrain = marks({"terrain": SHIPPED.node("goss", "terrain")})
    assert [terrain[f"terrain.{each}"] for each in ("woods.move", "bocage.move", "bocage.drm", "woods.assault")] == [
        *("published", "house", "published", "house")
    ]


def test_a_row_put_into_a_table_leaves_the_others_unedited():
    rows = SHIPPED.node("goss", "fire.results").value
    house = with_page(SHIPPED, "goss/results", results=[{"up_to": 2, "hits": 0, "shifts": 0}, *rows])
    assert [row.edited for row in house.node("goss", "fire.results").children.values()] == [True] + [False] * len(rows)
    [change] = changes(RULEBOOKS["goss"], rules_of(SHIPPED, "goss"), rules_of(house, "goss"), house.data)
    assert said(change).endswith("Row 1: new, Up to 2, Hits 0, Artillery shifts 0")


def test_in_play_an_edit_is_a_house_value_unless_it_came_from_the_book():
    dms = SHIPPED.node("traveller", "dms").value
    edited = dms | {"dark": {"name": "Darkness", "value": -6}, "small_target": {"name": "On foot", "value": -1}}
    for from_book in (False, True):
        house = with_page(SHIPPED, "traveller/dms", from_book=from_book, dms=edited)
        house, _ = with_entry(house, "crucible/cards", "m2a1", from_book=from_book, speed="Fast", carries=1)
        rules = rules_of(house, "crucible")
        assert [rules.traveller.dms[key].get("house", False) for key in ("dark", "small_target", "dim")] == [
            *(not from_book, not from_book, False)
        ]
        assert set(rules.cards["m2a1"].published) == ({"quality", "speed", "carries"} if from_book else {"quality"})


def test_typing_the_shipped_value_again_leaves_no_edit():
    house = with_page(SHIPPED, "crucible/fire", medium=80, aimed=1)
    assert list(house.edits) == ["crucible.medium"]
    assert with_page(house, "crucible/fire", medium=60.0).edits == {}


@pytest.mark.parametrize(
    "edits",
    [
        {"goss.fire.volley": 0},
        {"goss.fire": {}},
        {"chess.board": 8},
        {"skirmish.weapons.A B": {"name": "Axe", "damage": "1D6"}},
        {"skirmish.weapons.sword": None},
        {"traveller.chase.band": "Far"},
    ],
)
def test_edits_from_a_file_are_checked_like_any_others(edits):
    with pytest.raises(Refusal):
        HouseRules(RULEBOOKS).with_all({path: {"value": value, "from_book": False} for path, value in edits.items()})
