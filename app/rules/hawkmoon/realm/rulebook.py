"""The realm's rules data in the rulebook's words, for the editor and the library."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from app.rules.codec import adapter
from app.rules.hawkmoon.catalogue import OPTIONS
from app.rules.hawkmoon.realm import tables
from app.rules.hawkmoon.realm.books import balance
from app.rules.hawkmoon.realm.estate import Design, Invention, Stocked, Work
from app.rules.hawkmoon.realm.nation import Deposit, described, nation
from app.rules.hawkmoon.realm.ruleset import AGES, HawkmoonRealm
from app.rules.hawkmoon.realm.survey import MOST_DEPOSITS, propose
from app.rules.hawkmoon.realm.war import wars
from app.rules.hawkmoon.rulebook import HAWKMOON, dice, lands
from app.rules.hawkmoon.skirmish.rulebook import SKIRMISH
from app.rules.house.checking import Found
from app.rules.house.nodes import Node
from app.rules.house.rulebook import Page, Rulebook, Shelf, basic, in_table, shelved
from app.rules.house.shapes import NAME, Glossary, Term, of

COURTS = {court.host or key for age in AGES for key, court in age.courts.items()}
"""The lands in which a scenario has a player."""
JOBS = {
    "manufacture": "Making one unit",
    "mass_unit": "Making one in mass production",
    "mass_production": "Setting up mass production",
    "refine": "Refining a design",
    "repair": "Repair",
    "recruit": "Recruiting a scientist",
    "settlement": "A settlement",
    "transport": "Transport to a settlement",
}


def _gold(label: str, least: int = 0) -> Term:
    return Term(label, least, 100_000, "gold")


def _rent(label: str) -> Term:
    """The largest pact must cost no more than an offer can hold."""
    return Term(label, 1, 250, "gold")


def _months(label: str, least: int = 1) -> Term:
    return Term(label, least, 240, "months")


def _percent(label: str) -> Term:
    return Term(label, 1, 100, "%")


def _words(words: Node) -> Found:
    for word in words.children.values():
        if not re.fullmatch(r"[^\W_]+( [^\W_]+)*", word.value) or word.value != word.value.casefold():
            yield word, f"Write “{word.value}” in small letters, with no punctuation."


def _nations(nations: Node) -> Found:
    taken: dict[str, str] = {}
    for each in nations.children.values():
        land = each["land"]
        if land.value and land.value not in nations.base:
            yield land, "The map has no such land."
        elif each.base and land.edited:
            yield land, "A shipped nation keeps its land. One of your own can take its place there."
        elif not each.base and land.value and taken.setdefault(land.value, each.label) != each.label:
            yield land, f"{taken[land.value]} has that land already."
        if land.value in COURTS and not each["population"].value:
            yield each["population"], "A player holds court in that land, so it needs at least 1."
        if sum(each["deposits"].value.values()) > MOST_DEPOSITS:
            yield each["deposits"], f"A land can have {MOST_DEPOSITS} deposits."


GLOSSARY: Glossary = {
    tables.Research: {
        "least_skill": Term("Least skill to lead research", 1, 200, "%"),
        "new_months": _months("New research, less INT"),
        "known_months": _months("Research on a known device, less INT"),
        "lone_factor": Term("Time for a lone scientist ×", 1, 10),
        "funds": dice("Funds, in lots", 1, 100),
        "funds_unit": _gold("A lot of funds", 1),
        "complications": dice("Complications on a success", 0, 10),
        "success_percent": _percent("Further units cost, after a success"),
        "critical_percent": _percent("After a critical"),
        "step_percent": _percent("Each refinement takes off"),
        "best_percent": _percent("Refining stops at"),
        "mass_divisor": Term("Mass production divides the cost by", 1, 20),
        "least_cost": _gold("A unit costs at least"),
    },
    tables.Disasters: {
        "waste_months": _months("Toxic waste halts work for"),
        "pow_times": Term("An explosion is escaped on POW ×", 1, 10),
        "gas_months": _months("Gas halts work for"),
        "contamination": dice("Contamination, in months", 1, 120),
        "service": _gold("A service to lift a halt"),
        "table": Term("Disasters on a fumble", repeats=True, rows=(2, 20), row="Roll"),
    },
    tables.Job: {
        "name": replace(NAME, label="Called"),
        "gold": Term("Gold", 0, 100_000),
        "months": Term("Months", 1, 240),
    },
    tables.Recruits: {
        "int": dice("INT", 1, 60),
        "pow": dice("POW", 1, 60),
        "skill": dice("Skill", 1, 200),
        "first_names": Term("First names", rows=(2, 100), wording=True),
        "last_names": Term("Last names", rows=(2, 100), wording=True),
    },
    tables.Economy: {
        "workers": Term("Workers for each point of population", 1, 6),
        "troops": Term("Troops for each point of population", 1, 4),
        "population_income": _gold("Taxes a quarter, for each point"),
        "deposit_income": _gold("A deposit earns, a quarter"),
        "private_means": _gold("A lone scientist's means, a quarter"),
        "upkeep": _gold("A scientist's or laboratory's upkeep"),
        "hunger_divisor": Term("Hunger divides income by", 1, 20),
        "rent": _rent("Rent for a deposit or worker"),
        "ancient_rent": _rent("Rent for an ancient deposit"),
        "favour_rent": _rent("A favour is worth, in rent"),
        "favour_months": _months("A favour is called in after"),
        "idle_months": _months("A player with no project waits"),
        "moving": _gold("Moving one worker"),
        "favour": _gold("Repaying a favour", 1),
    },
    tables.Warfare: {
        "dice": dice("Each side rolls", 0, 100),
        "cannon": Term("A cannon adds", 0, 20),
        "mountains": Term("Mountains add to defence", 0, 20),
        "recovery": Term("Troops recovered in a year", 0, 12),
        "medicine": Term("More with a medical device", 0, 12),
    },
    tables.Renown: {
        "discovery": Term("A discovery", 0, 100),
        "deposit": Term("A deposit conquered or settled", 0, 100),
        "device": Term("A working device", 0, 100),
        "most_devices": Term("Most devices that count", 0, 100),
        "broken_word": Term("A broken word", -100, 0),
    },
    tables.Keyword: {
        "name": NAME,
        "food": Term("Gives food"),
        "sciences": Term("Serves", rows=(1, 5)),
        "words": Term("What a description may call it", rows=(1, 30), wording=True, rule=_words),
    },
    tables.Country: {
        "name": NAME,
        "land": Term(
            "Takes the place of",
            choices=lands,
            blank="Nobody yet",
            wording=True,
            hint="In realms set up from now on.",
        ),
        "size": Term("Size", 1, 3),
        "population": Term("Population", 0, 3, hint="0 is an empty land."),
        "cannon": Term("Cannon", 0, 8, hint="If nobody plays it."),
        "description": Term("Description", most=8000, blank="Paste what the book says of it", wording=True),
        "deposits": Term("Deposits", 0, 9, keys=of("realm.keywords")),
        "ceilings": Term("Most deposits that serve each science", 0, MOST_DEPOSITS, hint="Leave empty for no limit."),
    },
    tables.RealmTables: {
        "research": Term("Research"),
        "disasters": Term("Disasters"),
        "laboratories": Term("Laboratories", every=True),
        "jobs": Term("Other work", every=True, keys=JOBS, omits=("name",)),
        "recruits": Term("Recruits"),
        "economy": Term("Economy"),
        "war": Term("War"),
        "renown": Term("Renown"),
        "keywords": Term("Kinds of deposit", keeps=True, rows=(0, 30), row="Deposit"),
        "nations": replace(shelved("Nations"), rule=_nations),
    },
}


def needs(realm: tables.Realm, rules: tables.RealmTables) -> Iterator[str]:
    held = [
        *((each.side, each.item.device) for each in realm.all(Stocked)),
        *((each.side, each.device) for each in realm.all(Design)),
        *((each.side, each.subject) for each in realm.all(Work)),
    ]
    for side, key in held:
        old, new = realm.rules.catalogue.devices.get(key), rules.catalogue.devices.get(key)
        if old and not (new and (new.kind, new.origin) == (old.kind, old.origin)):
            fate = "is now another kind of thing" if new else "has gone"
            yield f"{nation(realm, side).name} has the {old.name}, or is working on it, and it {fate}."
    for deposit in realm.all(Deposit):
        if deposit.keyword not in rules.keywords:
            yield f"That kind of deposit has gone, and the map has {described(realm, deposit)}."
    for device in (each.device for each in realm.all(Invention)):
        if device.profile not in rules.skirmish.profiles:
            yield f"The {device.name} fights as a creature that has gone."
    if wars(realm):
        yield "An invasion is under way. Settle it first."


def _refresh(play: tables.Ruling) -> None:
    for side in play.sides:
        balance(play, side)


def _deposits(data: Mapping[str, Any], entry: Mapping[str, Any]) -> dict[str, Any]:
    keywords = adapter(dict[str, tables.Keyword]).validate_python(data["keywords"])
    return {"deposits": dict.fromkeys(propose(keywords, entry["description"]), 1)}


REALM = Rulebook(
    id="realm",
    name="Hawkmoon: the realm",
    rulesets=(HawkmoonRealm.id,),
    rules=HawkmoonRealm().rules(basic(OPTIONS)),
    includes={"catalogue": HAWKMOON, "skirmish": SKIRMISH},
    glossary=GLOSSARY,
    tables=(
        Page("research", "Research", in_table("research", GLOSSARY[tables.Research])),
        Page("disasters", "Disasters", in_table("disasters", GLOSSARY[tables.Disasters])),
        Page("work", "Laboratories and other work", "laboratories jobs"),
        Page("recruits", "Recruits", in_table("recruits", GLOSSARY[tables.Recruits])),
        Page("economy", "Economy", in_table("economy", GLOSSARY[tables.Economy])),
        Page("war", "War", in_table("war", GLOSSARY[tables.Warfare])),
        Page("renown", "Renown", in_table("renown", GLOSSARY[tables.Renown])),
        Page("deposits", "Deposits", "keywords", "Deposits that are on a map already go on serving what they did."),
    ),
    shelves=(
        Shelf(
            id="nations",
            name="Nations",
            noun="nation",
            at="nations",
            new={"size": 2, "population": 1},
            copied={"land": ""},
            shows=("size", "population", "deposits"),
            propose=_deposits,
            at_table="Only realms set up from now on have this. Here, use the GM's tools.",
        ),
    ),
    needs=needs,
    refresh=_refresh,
)
