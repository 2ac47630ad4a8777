"""The skirmish's rules data in the rulebook's words, for the editor and the library."""

from collections.abc import Iterator
from dataclasses import replace

from app.rules.hawkmoon.catalogue import OPTIONS, catalogue
from app.rules.hawkmoon.engagement import SKIRMISH as RULESET
from app.rules.hawkmoon.rulebook import HAWKMOON, dice, metres
from app.rules.hawkmoon.skirmish.figures import Figure
from app.rules.hawkmoon.skirmish.gear import Gear
from app.rules.hawkmoon.skirmish.tables import Armour, Fight, Levy, Profile, Tables, Weapon, tables_with
from app.rules.house.checking import Found, rising
from app.rules.house.nodes import Node
from app.rules.house.rulebook import Page, Rulebook, Shelf, basic, shelved
from app.rules.house.shapes import NAME, Data, Glossary, Term, of

SYMBOLS = ("sword", "bow", "leader", "scientist", "crew", "beast", "horse")
SCORES = {"CON": 11, "SIZ": 11, "INT": 11, "POW": 11, "DEX": 11}


def _skill(label: str, hint: str = "") -> Term:
    return Term(label, 0, 200, "%", hint=hint)


def _people(data: Data) -> dict[str, str]:
    return {key: each["name"] for key, each in data["skirmish"]["profiles"].items() if each["species"] == "human"}


def _profile(profile: Node) -> Found:
    if profile.base and profile["species"].edited:
        yield profile["species"], "Scenarios use this profile, so what it is must stay. Copy it."
    if profile.base and profile.base["technician"] and profile["technician"].edited:
        yield profile["technician"], "Cannons are crewed with this profile, so it must be a technician."


GLOSSARY: Glossary = {
    Weapon: {
        "name": NAME,
        "damage": dice("Damage", hint="Like 1D8+1."),
        "range": metres("Range", hint="0 for close combat."),
    },
    Armour: {"name": NAME, "stops": dice("Stops", blank="nothing")},
    Profile: {
        "name": NAME,
        "species": Term("Is a", wording=True),
        "symbol": Term("Drawn as", choices=SYMBOLS, wording=True),
        "armour": Term("Armour", choices=of("skirmish.armours")),
        "dodge": _skill("Dodge"),
        "parry": _skill("Parry"),
        "devices": _skill("Devices", "With any cannon, lance or other device."),
        "technician": Term("Technician"),
        "scores": Term("Characteristics", 1, 60, every=True),
        "weapons": replace(_skill("Weapon skills", "Leave empty what it does not carry."), keys=of("skirmish.weapons")),
    },
    Levy: {
        "leader": Term("A force's leader", choices=_people),
        "rounds": Term("The attacker has", 1, 50, "rounds"),
        "troop": Term("Each troop becomes", choices=_people, repeats=True, rows=(1, 4), row="Figure"),
    },
    Tables: {
        "move": metres("A move on foot", 2, 200),
        "ride": metres("A move on horseback", 2, 200),
        "haul": metres("Men haul a cannon", 1, 200),
        "horse_haul": metres("A horse hauls a cannon", 1, 200),
        "climb": metres("Climbing a wall takes", most=200),
        "room": metres("Room between figures", 0.5, 6),
        "square": metres("A Universal VTT square", 0.5, 100),
        "reach": metres("A sword reaches", 1, 20),
        "beside": metres("Serving, mounting and taking up reach", 1, 30),
        "cover": Term("To hit someone in cover", -100, 0, "%"),
        "cover_depth": metres("Cover behind a wall reaches", most=50),
        "further_defence": Term("Each further Dodge or parry", -100, 0, "%"),
        "critical": Term("A critical's damage ×", 1, 5),
        "jam": Term("A fumble jams a device for", 0, 10, "rounds"),
        "break_point": Term("Share of its fighters lost that breaks a side", 0.05, 1),
        "big": Term("A hit point more for each SIZ over", 1, 60),
        "small": Term("A hit point less for each SIZ under", 1, 60),
        "major_wound": Term("Share of hit points that is a major wound", 0.05, 1),
        "sonic": Term("To skills, in a shriek", -100, 0, "%"),
        "cold_gear": Term("Share of a burst felt in cold-weather gear", 0, 1),
        "warmsuit": Term("Share of a backlash felt in a warmsuit", 0, 1),
        "spot_radius": metres("A cold spot's radius", 1, 30),
        "dex_save": Term("A cold spot is escaped on DEX ×", 1, 10),
        "bubbles_a_victim": Term("Bubbles for each victim", 1, 100),
        "pow_save": Term("Madness is resisted on POW ×", 1, 10),
        "int_save": Term("By the book, on INT ×", 1, 10),
        "int_recovery": Term("By the book, it is survived on INT ×", 1, 10),
        "weapons": shelved("Weapons"),
        "armours": Term("Armour", keeps=True, row="Armour"),
        "levy": Term("Invasions"),
        "profiles": replace(shelved("Figures"), each=Term("Figure", rule=_profile)),
    },
}


def _distances(tables: Node) -> Found:
    for name in ("reach", "beside"):
        if tables[name].value <= tables["room"].value:
            yield tables[name], "It must be more than the room between figures, or nobody is ever near enough."
    yield from rising("This overlaps the sizes that gain hit points.", "small", "big", equal=True)(tables)


def needs(fight: Fight, rules: Tables) -> Iterator[str]:
    for figure in fight.all(Figure):
        if figure.profile.armour not in rules.armours:
            yield f"{figure.name} wears {fight.rules.armours[figure.profile.armour].name}, which has gone."
        for key in figure.profile.weapons.keys() - rules.weapons.keys():
            yield f"{figure.name} is armed with {fight.rules.weapons[key].name}, which has gone."
    for gear in fight.all(Gear):
        if gear.device.id not in rules.catalogue.devices:
            yield f"The {gear.name} is on the field, and is not in the library."


SKIRMISH = Rulebook(
    id="skirmish",
    name="Hawkmoon skirmish",
    rulesets=(RULESET,),
    rules=tables_with(catalogue(basic(OPTIONS))),
    includes={"catalogue": HAWKMOON},
    glossary=GLOSSARY,
    rule=_distances,
    tables=(
        Page("movement", "Movement and reach", "move ride haul horse_haul climb room reach beside square"),
        Page("combat", "Combat", "cover cover_depth further_defence critical jam break_point"),
        Page("wounds", "Wounds and armour", "big small major_wound armours"),
        Page(
            "effects",
            "Cold, sound and madness",
            "sonic cold_gear warmsuit spot_radius dex_save bubbles_a_victim pow_save int_save int_recovery",
        ),
        Page("levy", "Invasions", "levy.leader levy.rounds levy.troop", "When a realm's invasion is fought out."),
    ),
    shelves=(
        Shelf(
            id="characters",
            name="Characters",
            noun="character",
            at="profiles",
            holds=lambda profile: profile["species"] == "human",
            new={"symbol": "sword", "armour": "leather", "scores": SCORES, "dodge": 30, "weapons": {"sword": 50}},
            shows=("weapons", "armour"),
        ),
        Shelf(
            id="creatures",
            name="Creatures",
            noun="creature",
            at="profiles",
            holds=lambda profile: profile["species"] != "human",
            new={
                "species": "beast",
                "symbol": "beast",
                "armour": "none",
                "scores": SCORES,
                "dodge": 30,
                "weapons": {"claws": 50},
            },
            shows=("weapons", "scores"),
        ),
        Shelf(
            id="weapons",
            name="Weapons",
            noun="weapon",
            at="weapons",
            new={},
            shows=("damage", "range"),
            at_table="Those on the table change at once.",
        ),
    ),
    needs=needs,
)
