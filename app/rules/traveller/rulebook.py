"""Traveller's rules data in the rulebook's words, for the editor and the library."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from app.rules.entries import Modifier
from app.rules.game import Game
from app.rules.house.checking import Found
from app.rules.house.nodes import Node
from app.rules.house.rulebook import Page, Rulebook, Shelf, options_words, shelved
from app.rules.house.shapes import NAME, Data, Glossary, Term, of
from app.rules.traveller.character import AVERAGE, Character, Characteristic
from app.rules.traveller.design import Booster, Design, Library, Pattern, Weapon
from app.rules.traveller.machine import Machine
from app.rules.traveller.ruleset import OPTIONS, tables_with
from app.rules.traveller.sheet_checks import Call
from app.rules.traveller.tables import Band, ChainRow, ChaseTable, HitsRow, Options, Rung, System, Tables

SKILLS = of("traveller.skills")
PLACES = ("Hull", "Structure", "Armour", "Turret Crew", "Internal")
"""Hit locations that are not systems."""
SKILL = Term("Skill", suggests=SKILLS, wording=True)


def _dm(label: str, **more: Any) -> Term:
    return Term(label, -20, 20, **more)


def _metres(label: str, least: float = 0, most: float = 1000, *, house: bool = True) -> Term:
    return Term(label, least, most, "m", house=house)


def _vehicle_cards(data: Data) -> dict[str, str]:
    return {key: card["name"] for key, card in data["crucible"]["cards"].items() if card["drive"] != "foot"}


def _locations(tables: Node) -> Found:
    systems = tables["systems"]
    for name in PLACES:
        if name in systems.value:
            yield systems[name], f"{name} is a hit location already."
    for roll in tables["locations"]["internal"].children.values():
        if roll.value in ("Hull", "Internal", "Weapon"):
            yield roll, f"An internal hit cannot be on {roll.value}."
        elif roll.value in systems.value and systems[roll.value]["after"].value == "Hull":
            yield roll, f"Further hits on {roll.value} go to the Hull, which an internal hit may already have passed."


def _personal(weapon: Node) -> Found:
    if weapon["reach"].value is None:
        yield weapon["reach"], "Choose one."


def _driven(posts: Node) -> Found:
    if sum("driver" in post for post in posts.value) != 1:
        yield posts, "One of the crew, and only one, must be the driver."


GLOSSARY: Glossary = {
    Options: options_words(OPTIONS),
    Modifier: {"name": NAME, "value": _dm("DM")},
    ChainRow: {"up_to": Term("Up to", -50, 50, blank="no end"), "dm": _dm("DM")},
    Band: {
        "name": NAME,
        "up_to": Term("Up to", 0.1, 100_000, "m", blank="no end"),
        "sensors": _dm("Sensor DM"),
    },
    HitsRow: {
        "up_to": Term("Up to", 1, 9999),
        "groups": Term("Hits", 1, 6, rows=(0, 8)),
        "internal": Term("Internal hits", 1, 6, rows=(0, 8)),
    },
    Rung: {
        "text": Term("Called", wording=True),
        "speed": Term("Speed ×", 0, 1),
        "control": _dm("Control DM"),
        "dm": _dm("DM to use it"),
        "out": Term("Out of action"),
        "then": Term(
            "At once",
            blank="nothing",
            choices={
                "stall": "The crew lose a round",
                "wound_driver": "The driver is hit",
                "fire": "Fire",
                "disable": "Disabled",
                "destroy": "Destroyed",
            },
        ),
    },
    System: {
        "after": Term("Further hits go to", choices=("Hull", "Structure")),
        "rungs": Term("Hits", rows=(1, 6), row="Hit", hint="Each states all that then holds."),
    },
    ChaseTable: {
        "turns": Term("A chase lasts", 1, 20, "turns"),
        "loser": _dm("Loser's attack DM"),
        "band": Term("Fought at", choices=of("traveller.bands"), house=True),
        "margins": Term("Winner's attack DM, by the margin", ladder=True, rows=(1, 20)),
    },
    Weapon: {
        "name": NAME,
        "skill": SKILL,
        "reach": Term("Range class", choices=of("traveller.classes")),
        "dice": Term("Damage", 1, 100, "d6", counts_as="damage"),
        "bonus": Term("Damage bonus", -100, 500, counts_as="damage"),
        "trait": Term("Trait", choices=of("traveller.strips"), blank="none", counts_as="damage"),
        "auto": Term("Auto", 0, 12, hint="0 fires single shots."),
        "ammunition": Term("Ammunition", 1, 9999, blank="unlimited"),
        "spares": Term("Spare loads", 0, 99),
        "range": _dm("DM by range", keys=of("traveller.bands"), rows=(1, 40), hint="Leave empty what is out of reach."),
    },
    Booster: {
        "spaces": Term("Spaces", 1, 50),
        "intellect": Term("Runs Intellect"),
        "experts": Term("Expert programs", choices=of("traveller.experts")),
    },
    Design: {
        "name": NAME,
        "symbol": Term("Drawn as", choices=("tank", "car"), wording=True),
        "card": Term("Unit card in The Crucible", choices=_vehicle_cards, blank="none", wording=True),
        "speed": Term("Speed", 1, 1000, "km/h"),
        "agility": _dm("Agility"),
        "hull": Term("Hull", 1, 9999),
        "structure": Term("Structure", 1, 9999),
        "sensors": _dm("Sensors"),
        "passengers": Term("Passengers", 0, 40),
        "smoke": Term("Smoke charges", 0, 20),
        "turret": Term("Turret", hint="Its weapons can be linked."),
        "armour": Term("Armour", 0, 9999, every=True),
        "posts": Term("Crew", rows=(1, 12), row="Post", rule=_driven, each=Term("Stations", rows=(1, 4))),
        "weapons": Term("Weapons", rows=(0, 8), row="Weapon", omits=("reach", "spares"), hint="The main gun first."),
        "booster": Term("Booster AI"),
    },
    Pattern: {
        "name": NAME,
        "armour": Term("Armour", choices=of("traveller.armours")),
        "smoke": Term("Smoke grenades", 0, 20),
        "characteristics": Term("Characteristics", 1, 15, keys=get_args(Characteristic), hint="7 if left empty."),
        "skills": Term("Skills", 0, 9, row="Skill", suggests=SKILLS),
        "weapons": Term("Weapons", choices=of("traveller.library.weapons"), repeats=True, rows=(0, 12), row="Weapon"),
        "gear": Term("Gear", wording=True),
    },
    Library: {
        "characters": shelved("Characters"),
        "vehicles": shelved("Vehicles"),
        "weapons": replace(shelved("Weapons"), each=Term("Weapon", omits=("range",), rule=_personal)),
    },
    Tables: {
        "options": Term("Options"),
        "success": Term("A check succeeds on", 2, 15),
        "untrained": _dm("Untrained DM"),
        "difficulties": _dm("Difficulties", keeps=True, row="Difficulty"),
        "least_chain": Term("Fewest checks in a task chain", 2, 6),
        "chain": Term("Task chain DM, by Effect", ladder=True, rows=(1, 20)),
        "skills": Term("Skills", rows=(1, 200), wording=True),
        "synonyms": Term(
            "What other editions' skills count as", rows=(0, 200), row="Name", suggests=SKILLS, house=True
        ),
        "ambush": Term("An ambusher's Initiative roll", 2, 30),
        "hasten": Term("Initiative for hastening", 0, 20),
        "reaction_initiative": Term("Initiative lost by a reaction", 0, 20),
        "aim_limit": Term("Most aiming", 0, 12),
        "auto_ammunition": Term("Full auto uses", 1, 20, "× Auto"),
        "auto_skill": Term("Most skill on full auto", 0, 9),
        "first_aid": Term("First aid heals", 0, 20, "× Effect"),
        "dms": Term("Attack and check DMs", every=True),
        "covers": Term("Cover", parts=("Least", "More", "Most")),
        "foot_move": _metres("A minor action on foot", 1, 100, house=False),
        "turn_limit": Term("A vehicle turns in one move", 15, 180, "degrees", house=True),
        "ram_speed": Term("Ramming does a die for each", 5, 200, "km/h"),
        "beside": _metres("Mounting and first aid reach", 2, 100),
        "crest_reach": _metres("Sees over a crest within"),
        "square": _metres("A Universal VTT square", 0.5, 100),
        "woods_depth": _metres("Woods that block sight"),
        "building_depth": _metres("Sees into or from a building"),
        "lurking_range": _metres("Hidden in cover beyond", most=10_000),
        "smoke_radius": _metres("Smoke radius", 1),
        "smoke_rounds": Term("Smoke lasts", 1, 20, "rounds", house=True),
        "night_gear": Term("Gear that sees in the dark", rows=(1, 20)),
        "bands": Term("Vehicle range bands", ladder=True, rows=(2, 12), row="Band"),
        "personal_bands": Term(
            "Personal range bands",
            ladder=True,
            rows=(4, 12),
            row="Band",
            omits=("sensors",),
            hint="A prone target is harder to hit from the fourth on.",
        ),
        "classes": Term(
            "Personal weapons' DM by range",
            keeps=True,
            row="Class",
            hint="Leave empty what is out of reach.",
            each=_dm("DM", keys=of("traveller.personal_bands"), rows=(1, 40)),
        ),
        "armours": Term("Personal armour", 0, 200, keeps=True, row="Armour"),
        "strips": Term("Armour stripped for each die", 0, 20, keeps=True, row="Trait"),
        "hits": Term(
            "Hits, by the damage that gets through",
            ladder=True,
            rows=(1, 40),
            hint="1 is a single hit, 2 a double and 3 a triple, so “1, 1, 2” is two singles and a double.",
        ),
        "internal_triple_per": Term("Past the last row, an internal triple for each", 3, 999, house=True),
        "wreck_dice": Term("Damage to those in a wreck", 1, 20, "d6", house=True),
        "fall_dice": Term("Damage for a bad bail-out", 1, 20, "d6", house=True),
        "locations": Term(
            "Hit locations",
            every=True,
            house=True,
            each=Term("Roll", choices=of("traveller.systems", *PLACES), repeats=True, rows=(1, 12), row="Roll"),
        ),
        "systems": Term("Systems", keeps=True, rows=(0, 20), row="System"),
        "chase": Term("Chase"),
        "expert_level": Term("An Expert program's skill", 0, 9),
        "intellect_spaces": Term("Intellect takes", 0, 50, "spaces"),
        "expert_spaces": Term("An Expert takes", 0, 50, "spaces"),
        "experts": Term("Expert programs", wording=True),
        "library": Term("Library"),
    },
}


def needs(game: Game[Any, Any], tables: Tables) -> Iterator[str]:
    """A sheet has its own copy of its weapons and design, but these it only names."""
    for who in game.all(Character):
        if who.armour not in tables.armours:
            yield f"{who.name} wears {who.armour}, which these rules lack."
        for weapon in who.weapons.values():
            if weapon.reach and weapon.reach not in tables.classes:
                yield f"{who.name} has a weapon of the {weapon.reach} class, which these rules lack."
    for machine in game.all(Machine):
        for damage in machine.damage.values():
            if damage.system not in tables.systems or damage.hits > len(tables.systems[damage.system].rungs):
                yield f"{machine.name} has had hit {damage.hits} on its {damage.name}, which these rules lack."
    for call in game.all(Call):
        if call.difficulty not in tables.difficulties:
            yield f"A {call.difficulty} check is still to be rolled, and these rules lack that difficulty."


PAGES = (
    Page("checks", "Checks", "success untrained least_chain difficulties chain"),
    Page("combat", "Initiative and attacks", "ambush hasten reaction_initiative aim_limit auto_ammunition auto_skill"),
    Page("dms", "DMs and cover", "dms covers"),
    Page("ranges", "Ranges", "bands personal_bands classes"),
    Page("movement", "Movement", "foot_move turn_limit ram_speed beside square"),
    Page("sight", "Sight", "crest_reach woods_depth building_depth lurking_range smoke_radius smoke_rounds night_gear"),
    Page("wounds", "Armour and wounds", "first_aid wreck_dice fall_dice armours strips"),
    Page("hits", "Vehicle damage", "hits internal_triple_per"),
    Page("locations", "Hit locations", "locations"),
    Page("systems", "Damaged systems", "systems", "A new system is hit once it is among the hit locations."),
    Page("chase", "Chases", "chase.turns chase.loser chase.band chase.margins"),
    Page("booster", "Booster AI", "expert_level intellect_spaces expert_spaces experts"),
    Page("skills", "Skills", "skills synonyms"),
)
SHELVES = (
    Shelf(
        id="characters",
        name="Characters",
        noun="character",
        at="library.characters",
        new={"characteristics": AVERAGE, "skills": {"Gun Combat": 0}},
        shows=("skills", "weapons"),
    ),
    Shelf(
        id="vehicles",
        name="Vehicles",
        noun="vehicle",
        at="library.vehicles",
        new={"symbol": "car", "agility": 0, "sensors": 0, "passengers": 0, "posts": [["gunner"], ["driver"]]},
        shows=("speed", "hull", "weapons"),
    ),
    Shelf(
        id="weapons",
        name="Weapons",
        noun="weapon",
        at="library.weapons",
        new={"skill": "Gun Combat", "reach": "rifle"},
        shows=("dice", "bonus", "auto", "reach"),
    ),
)
TRAVELLER = Rulebook(
    id="traveller",
    name="Traveller",
    rulesets=("traveller", "traveller-scene"),
    rules=tables_with(dict.fromkeys(OPTIONS, False)),
    refers_to=("crucible",),
    glossary=GLOSSARY,
    rule=_locations,
    options=OPTIONS,
    settled=("booster_as_character",),
    tables=PAGES,
    shelves=SHELVES,
    needs=needs,
)
