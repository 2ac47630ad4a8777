"""The rules data that the realm and the skirmish share, in the rulebook's words."""

from dataclasses import replace
from typing import Any

from app.rules.hawkmoon.catalogue import EUROPA, OPTIONS, Catalogue, Device, Flaw, Readings, catalogue
from app.rules.hawkmoon.d100 import D100
from app.rules.hawkmoon.throws import totals
from app.rules.house.checking import Found, rising
from app.rules.house.nodes import Node
from app.rules.house.rulebook import Page, Rulebook, Shelf, basic, options_words, shelved
from app.rules.house.shapes import NAME, Data, Glossary, Term

CANNON, WEAPON, CREATURE = ("kind", "cannon"), ("kind", "cannon", "lance"), ("kind", "creature")
KIND_EFFECTS = {
    "cannon": ("acid", "cold", "sonic", "flame", "hallucino"),
    "lance": ("acid", "cold", "sonic", "flame", "hallucino"),
    "relic": ("madden", "restore", "summon", "none"),
    "creature": ("none",),
}
TOOL_EFFECTS = ("fly", "numb", "calm", "unlock", "mend", "ward", "none")
EFFECTS = {
    "none": "Nothing in a skirmish",
    "acid": "Acid",
    "cold": "Cold",
    "sonic": "Sound",
    "flame": "Flame",
    "hallucino": "Hallucinogen",
    "fly": "Flies",
    "numb": "Numbs a wound",
    "calm": "Cures madness",
    "unlock": "Opens gates",
    "mend": "Mends devices",
    "ward": "Wards off blows",
    "madden": "Maddens enemies",
    "restore": "Restores friends",
    "summon": "Summons warriors",
}


def dice(label: str, least: int = 0, most: int = 1000, **more: Any) -> Term:
    """A throw, whose totals lie within those limits."""

    def within(node: Node) -> Found:
        if node.value and not least <= min(totals(node.value)) <= max(totals(node.value)) <= most:
            yield node, f"Its total must always be from {least} to {most:,}."

    return Term(label, most=20, rule=within, **more)


def metres(label: str, least: float = 0, most: float = 1000, **more: Any) -> Term:
    return Term(label, least, most, "m", **more)


def lands(data: Data) -> dict[str, str]:
    """Those of the map, which are the shipped nations' own."""
    return {key: each["name"] for key, each in data["realm"]["nations"].items() if each["land"] == key}


def _beasts(data: Data) -> dict[str, str]:
    return {key: each["name"] for key, each in data["skirmish"]["profiles"].items() if each["species"] == "beast"}


def _device(device: Node) -> Found:
    kind, effect, origin = (device[name].value for name in ("kind", "effect", "origin"))
    if device.base and kind != device.base["kind"]:
        yield device["kind"], "Scenarios use this device, so its kind must stay. Copy it."
    elif effect not in (fitting := KIND_EFFECTS.get(kind, TOOL_EFFECTS)):
        yield device["effect"], f"For this kind, choose from: {', '.join(EFFECTS[each] for each in fitting)}."
    if (kind == "relic") != (origin == "balance"):
        yield device["origin"], "Relics are of the Balance, and nothing else is."
    if origin == "science" and not device["sciences"].value:
        yield device["sciences"], "A work of Science needs at least one."
    needed = {
        "range": kind in ("cannon", "lance") or effect in TOOL_EFFECTS[:5],
        "damage": effect in ("acid", "flame", "ward", "fly"),
        "count": effect == "summon",
        "radius": effect in ("madden", "restore") or bool(device["lasts"].value),
        "burst_radius": bool(device["burst"].value),
        "haulers": kind == "cannon",
    }
    yield from ((device[name], "This device needs it.") for name in needed if needed[name] and not device[name].value)


GLOSSARY: Glossary = {
    Readings: options_words(OPTIONS),
    D100: {
        "critical_divisor": Term("A critical is the skill divided by", 2, 100),
        "fumble": Term("A fumble is from", 51, 100),
        "unskilled_below": Term("Unskilled is below", 0, 100, "%"),
        "unskilled_fumble": Term("The unskilled fumble from", 51, 100),
    },
    Flaw: {
        "name": NAME,
        "text": Term("What it does", most=400, blank="nothing written", wording=True),
        "range": Term("Range ×", 0.1, 2),
        "ammunition": Term("Ammunition ×", 0.1, 2),
        "skill": Term("To skill", -100, 100, "%"),
        "defence": Term("To Dodge and parry", -100, 100, "%"),
        "reload": Term("Rounds lost after use", 0, 10),
        "backlash": Term("Share of damage to the user", 0, 1),
        "engulfs": Term("A fumble turns it on its user"),
        "fragile": Term("Breaks on a fumble or a wound"),
        "eyewear": Term("Its eyewear can crack"),
    },
    Device: {
        "name": NAME,
        "kind": Term("Kind", wording=True),
        "effect": Term("Effect", choices=EFFECTS),
        "origin": Term("Origin", choices={"science": "Science", "wraith": "The Wraith Folk", "balance": "The Balance"}),
        "text": Term("Description", most=400, blank="nothing written", wording=True),
        "sciences": Term("Sciences"),
        "home": Term("Made in", choices=lambda data: {EUROPA: "Every nation"} | lands(data), blank="Lost technology"),
        "cost": Term("Costs to make", 1, 100_000, "gold"),
        "price": Term("Sells for", 0, 100_000, "gold", hint="0 if no price is known."),
        "mutagen": Term("Mutagen Points", 0, 100, only=CREATURE),
        "profile": Term("A creature fights as", choices=_beasts, wording=True, only=CREATURE),
        "range": metres("Range"),
        "radius": metres("Radius", most=100),
        "spray": Term("Spray", 0, 120, "degrees", only=WEAPON),
        "damage": dice("Damage", blank="none", hint="Like 5D6 or 1D8+1."),
        "count": dice("Targets, spots or warriors", 1, 100, blank="all there"),
        "lasts": dice("Lingers, in rounds", 1, 100, blank="no", only=WEAPON),
        "ammunition": Term("Ammunition", 0, 1000, hint="0 if it needs none."),
        "reload": Term("Rounds lost after use", 0, 10),
        "splash": Term("Each shot's chance to splash the crew", 0, 100, "%", only=WEAPON),
        "burst": dice("A fumble bursts it for", blank="it does not", only=WEAPON),
        "burst_radius": metres("The burst reaches", most=100, only=WEAPON),
        "haulers": Term("Men to haul it", 0, 8, only=CANNON),
        "technicians": Term("They must be technicians", only=CANNON),
        "horse": Term("A horse can haul it", only=CANNON),
        "drawbacks": Term("Drawbacks", rows=(0, 6), row="Drawback"),
    },
    Catalogue: {
        "options": Term("Options"),
        "d100": Term(
            "The d100", rule=rising("The skilled cannot fumble more often.", "unskilled_fumble", "fumble", equal=True)
        ),
        "devices": replace(shelved("Devices"), each=Term("Device", rule=_device)),
        "flaws": Term("Complications", rows=(1, 20), row="Complication"),
    },
}

HAWKMOON = Rulebook(
    id="hawkmoon",
    name="Hawkmoon",
    rules=catalogue(basic(OPTIONS)),
    refers_to=("realm", "skirmish"),
    glossary=GLOSSARY,
    options=OPTIONS,
    tables=(
        Page("d100", "The d100", "d100.critical_divisor d100.fumble d100.unskilled_below d100.unskilled_fumble"),
        Page("flaws", "Complications", "flaws", "A flawed design has some of those that would make it worse."),
    ),
    shelves=(
        Shelf(
            id="devices",
            name="Devices",
            noun="device",
            at="devices",
            new={"kind": "lance", "effect": "flame", "sciences": ["mechanics"]},
            shows=("kind", "range", "damage"),
            at_table="Those in a skirmish keep their figures; a realm's change at once.",
        ),
    ),
)
