"""The Crucible's rules data in the rulebook's words, for the editor and the library."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from app.rules.crucible.artillery import Battery
from app.rules.crucible.cards import BatteryCard, Card, Weapon
from app.rules.crucible.hand import OBJECTIVE
from app.rules.crucible.ruleset import OPTIONS, Crucible
from app.rules.crucible.tables import BANDS, Battle, Costs, Drift, Escape, Mines, Options, Rules, Schooling
from app.rules.crucible.unit import Unit, card_of, passengers
from app.rules.house.checking import Found, rising
from app.rules.house.nodes import Node
from app.rules.house.rulebook import Page, Rulebook, Shelf, basic, options_words, shelved
from app.rules.house.shapes import NAME, Glossary, Term, of
from app.rules.traveller.rulebook import SKILL, TRAVELLER

SYMBOLS = (
    "tank",
    "destroyer",
    "car",
    "calliope",
    "jeep",
    "mortar",
    "missile",
    "recovery",
    "infantry",
    "hunters",
    "tube",
)
HARMS = {
    "stalled": "Stalled for a turn",
    "immobilised": "Immobilised",
    "owner_picks": "Loses a weapon of its owner's choice",
    "attacker_picks": "Loses a weapon of the attacker's choice",
    "destroyed": "Destroyed",
    "blows_up": "Blows up",
}
FORCE = Term("Force", wording=True)
PLAIN = ("kind", "range", "air_defence", "close_defence", "skill")
"""What only a TU's own weapon has."""


def _cm(label: str, least: float = 0, most: float = 300, **more: Any) -> Term:
    return Term(label, least, most, "cm", **more)


def _points(label: str) -> Term:
    return Term(label, 1, 20)


def _card(card: Node) -> Found:
    infantry, defence = card["drive"].value == "foot", card["defence"]
    if card.base and infantry != (card.base["drive"] == "foot"):
        yield card["drive"], "Scenarios use this card, so it cannot change between infantry and vehicle. Copy it."
    elif infantry and set(defence.value) != {"front"}:
        yield defence, "Infantry have one Defence. Give it as the front's, and leave the others empty."
    elif not infantry:
        yield from ((defence.at_key(key), "Fill this in.") for key in defence.keys if key not in defence.value)
    if infantry and card["carries"].value:
        yield card["carries"], "Only a vehicle carries infantry."
    if card.base and card.base["carries"] and not card["carries"].value:
        yield card["carries"], "Scenarios begin with infantry aboard it, so it must carry at least 1."
    for weapon in card["weapons"].children.values():
        if weapon["kind"].value == "artillery":
            yield weapon["kind"], "Artillery is off the table: make it a battery."


def _battery(weapon: Node) -> Found:
    if weapon["kind"].value not in ("artillery", "mortar"):
        yield weapon["kind"], "A battery is artillery or mortars."


GLOSSARY: Glossary = {
    Options: options_words(OPTIONS),
    Drift: {"up_to": Term("A leader drifts on a roll up to", 0, 6), "leadership": Term("To Leadership Value", 1, 20)},
    Costs: {
        "moves": Term("A TU's moves", 1, 20, rows=(1, 6), hint="Its first, second and so on."),
        "mount": _points("Mount or dismount"),
        "rally": _points("Rally"),
        "call": _points("Call fire"),
        "aim": _points("Aimed fire"),
        "mend": _points("Mend"),
    },
    Mines: {
        "range": _cm("Strip mines reach"),
        "roll": Term("They stop a buzzbomb, and hit, on", 1, 6),
        "weapon": Term("Their fire", omits=PLAIN),
    },
    Schooling: {"skill": SKILL, "level": Term("Level", 0, 9)},
    Escape: {"dm": Term("DM to get out", -20, 20), "dice": Term("Damage on failing", 1, 20, "d6")},
    Weapon: {
        "name": NAME,
        "kind": Term("Kind", wording=True),
        "shots": Term("Shots", 1, 20),
        "infantry": Term("Fire Power against infantry", 0, 30),
        "vehicles": Term("Fire Power against vehicles", 0, 30),
        "range": _cm("Range", 1, 1000, blank="any"),
        "skill": replace(SKILL, label="A character's skill"),
        "air_defence": Term("Air defence"),
        "close_defence": Term("Fires first at an assault"),
    },
    Card: {
        "name": NAME,
        "force": FORCE,
        "symbol": Term("Drawn as", choices=SYMBOLS, wording=True),
        "quality": Term("Quality"),
        "drive": Term("Moves on"),
        "speed": Term("Speed", choices=of("crucible.speeds")),
        "assault": Term("Assault", 0, 20, only=("drive", "foot")),
        "carries": Term("Carries", 0, 6, "infantry TUs"),
        "strip_mines": Term("Strip mines"),
        "mechanic": Term("Mends other vehicles"),
        "defence": Term("Defence", 0, 40, rows=(1, 4), hint="Infantry have only the first."),
        "weapons": Term("Weapons", rows=(0, 6), row="Weapon", hint="The main gun first."),
    },
    BatteryCard: {
        "name": NAME,
        "force": FORCE,
        "quality": Term("Quality"),
        "weapon": Term("Its fire", omits=PLAIN[1:], rule=_battery),
    },
    Rules: {
        "options": Term("Options"),
        "qualities": Term(
            "A Quality Roll succeeds on",
            1,
            6,
            every=True,
            rule=rising(
                "A worse quality cannot succeed on less.", "elite", "veteran", "trained", "untrained", equal=True
            ),
        ),
        "point_blank": _cm("Point Blank, up to"),
        "medium": _cm("Medium, up to", most=1000),
        "aimed": Term("Aimed fire", 0, 5, "steps"),
        "ranges": Term("Steps of quality, by range", -5, 5, every=True, keys=dict(BANDS.items())),
        "cover": Term("Cover adds to Defence", 0, 20, every=True),
        "damage": Term(
            "The Damage Table",
            choices=HARMS,
            repeats=True,
            rows=(2, 12),
            row="Roll",
            hint="The last is for anything higher too.",
        ),
        "blast": _cm("A vehicle that blows up hits all within"),
        "ranks": Term(
            "Leadership Values",
            keys=("elite", "veteran", "trained"),
            every=True,
            each=Term("Rank", 1, 20, keeps=True, row="Rank"),
        ),
        "replacement": Term("A replacement leader's Leadership Value", 1, 20),
        "drift": Term("Drifting"),
        "costs": Term("Points, where leadership buys orders"),
        "speeds": _cm(
            "Speeds",
            1,
            keeps=True,
            row="Speed",
            hint="Slowest first: easy ground adds a band.",
            rule=rising("This overlaps the band above: each must be faster than the last."),
        ),
        "easy_share": Term("Share of a move on easy ground to gain a band", 0.05, 1),
        "going": Term("Going", every=True, hint="Ground left empty is open.", each=Term("Ground")),
        "spacing": _cm("Least between two models' middles", 0.5, 5),
        "screens": _cm("Sees through, or over", 0, 100, every=True, keys=("woods", "building", "crest")),
        "wreck_radius": _cm("A wreck blocks sight within", 0.1, 20),
        "smoke_radius": _cm("Smoke radius", 1, 100),
        "spotting": _cm("Hidden TUs are spotted within"),
        "mark": _cm("Rounds fall within", 1, hint="Of their mark."),
        "air_defence": _cm("Air defence covers marks within", most=1000),
        "mines": Term("Strip mines"),
        "square": _cm("A Universal VTT square", 0.5, 100),
        "objective": _cm("An objective is held within", 1, 100, hint="For objectives set out from now on."),
        "broken": Term(
            "A side is beaten when it has",
            1,
            20,
            parts=("Lost this many", "In every"),
            rule=rising("A side cannot lose more TUs than it has.", equal=True),
        ),
        "talents": Term("A character counts as having an elite skill with", every=True),
        "escapes": Term("Getting out of a lost TU", every=True, keys={key: HARMS[key] for key in list(HARMS)[-2:]}),
        "cards": replace(shelved("Unit cards"), each=Term("Card", rule=_card)),
        "batteries": shelved("Batteries"),
    },
}


def needs(game: Battle, rules: Rules) -> Iterator[str]:
    """A TU has no copy of its card."""
    for unit in game.all(Unit):
        old, card = game.rules.cards.get(unit.card), rules.cards.get(unit.card)
        if card is None:
            yield f"{unit.name} needs the card {old.name if old else unit.card}, which has gone."
        elif card.infantry != unit.infantry:
            yield f"{unit.name} cannot change between infantry and vehicle."
        elif len(passengers(game, unit)) > card.carries:
            yield f"{unit.name} has more aboard than its new card carries."
        elif used := {*unit.lost, *unit.fired, *unit.air_defence} - card.weapons.keys():
            yield f"{unit.name} has fired or lost its {card_of(game, unit).weapons[min(used)].name}, which has gone."
    for battery in game.all(Battery):
        if battery.card not in rules.batteries:
            yield f"{battery.name} needs its battery's card, which has gone."
    yield from TRAVELLER.needs(game, rules.traveller)


AT_ONCE = "Those on the table change with their card."
CRUCIBLE = Rulebook(
    id="crucible",
    name="The Crucible",
    rulesets=("crucible",),
    rules=Crucible().rules(basic(OPTIONS)),
    includes={"traveller": TRAVELLER},
    glossary=GLOSSARY,
    rule=rising("This overlaps Point Blank: Medium must reach further.", "point_blank", "medium"),
    options=OPTIONS,
    settled=("leadership_orders", "crews"),
    tables=(
        Page("fire", "Fire", "point_blank medium aimed qualities ranges cover"),
        Page("damage", "Damage", "blast damage"),
        Page("leadership", "Leadership", "replacement ranks drift costs", "Leaders at a table keep their values."),
        Page("movement", "Movement", "easy_share spacing square speeds going"),
        Page("sight", "Sight", "wreck_radius smoke_radius spotting screens"),
        Page("support", "Artillery and strip mines", "mark air_defence mines"),
        Page("victory", "Victory", "objective broken"),
        Page("crews", "Traveller crews", "talents escapes", "Their checks use Traveller's tables."),
    ),
    shelves=(
        Shelf(
            id="cards",
            name="Unit cards",
            noun="unit card",
            at="cards",
            new={"force": "Mercenaries", "symbol": "tank", "quality": "trained", "drive": "tracks", "speed": "Medium"},
            shows=("quality", "speed", "weapons"),
            at_table=AT_ONCE,
        ),
        Shelf(
            id="batteries",
            name="Batteries",
            noun="battery",
            at="batteries",
            new={
                "force": "Mercenaries",
                "quality": "trained",
                "weapon": {"name": "Howitzers", "kind": "artillery", "shots": None, "infantry": None, "vehicles": None},
            },
            shows=("quality", "force"),
            at_table=AT_ONCE,
        ),
    ),
    reserved=(OBJECTIVE,),
    needs=needs,
)
