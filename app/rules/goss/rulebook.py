"""GOSS's rules data in the rulebook's words, for the editor and the library."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from app.rules.entries import Modifier
from app.rules.goss import tables
from app.rules.goss.hand import OBJECTIVE
from app.rules.goss.ruleset import OPTIONS, Goss
from app.rules.goss.sight import look_everywhere, report_sightings
from app.rules.goss.works import Works
from app.rules.house.checking import Found, rising
from app.rules.house.nodes import Node
from app.rules.house.rulebook import Page, Rulebook, Shelf, basic, in_table, options_words, shelved
from app.rules.house.shapes import NAME, Glossary, Term, of

SYMBOLS = (
    *("infantry", "mechanised", "armour", "reconnaissance", "antitank", "engineer"),
    *("artillery", "flak", "headquarters", "ship"),
)
MOVERS = ("Foot", "Mechanised")
DRM = Term("DRM to fire", -20, 20)
SHIFT = Term("Assault shift", -8, 8, house=True)
AIR = Term("To air error", -10, 10)
UP_TO = Term("Up to", -20, 100, blank="no end")
ASCENDING = rising("Give them from the lowest up.", equal=True)


def _costs(label: str, least: float = 0.25, **more: Any) -> Term:
    return Term(label, least, 50, parts=MOVERS, rows=(0, 2), blank="barred", **more)


def _hexes(label: str, least: int = 1, most: int = 8) -> Term:
    return Term(label, least, most, "hexes")


def _works(works: Node) -> Found:
    dug = [level for level in works.children.values() if level["turns"].value]
    for before, after in pairwise(dug):
        if after["turns"].value <= before["turns"].value:
            yield after["turns"], f"This overlaps {before.label}: each level must take longer to dig than the last."
    for key, level in works.children.items():
        if level["falls_to"].value not in (None, *list(works.value)[: list(works.value).index(key)]):
            yield level["falls_to"], "It can only fall to a level that is listed above it."


def _columns(columns: Node) -> Found:
    for before, after in pairwise(columns.children.values()):
        if after.value["attack"] * before.value["defence"] <= before.value["attack"] * after.value["defence"]:
            yield after["attack"], "This overlaps the row above: the odds must rise from row to row."


def _counter(counter: Node) -> Found:
    role = counter["role"].value
    if counter.base and role != counter.base["role"]:
        yield counter["role"], "Scenarios use this counter, so its role must stay. Copy it."
    if role in ("artillery", "ship") or counter["barrage"].value or counter["range"].value:
        yield from (
            (each, "To fire, it needs at least 1.") for each in (counter["barrage"], counter["range"]) if not each.value
        )
    if role != "ship" and not counter["defence"].value:
        yield counter["defence"], "A counter on land needs at least 1."


GLOSSARY: Glossary = {
    tables.Options: options_words(OPTIONS),
    Modifier: {"name": NAME, "value": Term("DRM", -20, 20)},
    tables.Terrain: {
        "move": _costs("Movement cost"),
        "drm": DRM,
        "assault": SHIFT,
        "air": AIR,
        "spots": _hexes("Spots from it"),
        "blocks": Term("Blocks sight"),
    },
    tables.Level: {
        "name": NAME,
        "drm": DRM,
        "assault": SHIFT,
        "turns": Term("Turns to dig, in all", 1, 50, blank="never", house=True),
        "falls_to": Term("Takes a hit, and falls to", choices=of("goss.works"), blank="takes none"),
        "fortified": Term("Fortified"),
        "engineers": Term("Needs engineers"),
    },
    tables.Sky: {
        "flies": Term("Share of air points", 0, 1),
        "air": AIR,
        "spots": replace(_hexes("Spotting at most"), blank="no limit"),
    },
    tables.SightTable: {
        "vantage": _hexes("A vantage point spots"),
        "night": _hexes("Spotting at night"),
        "hexes_a_phase": Term("Hexes that a unit spots for in a phase", 1, 20, every=True),
    },
    tables.MovementTable: {
        "strategic": Term("Allowance in Strategic mode ×", 0.25, 4),
        "exploitation": Term("Allowance when exploiting ×", 0.25, 4),
        "mud": Term("Costs off road in mud ×", 1, 10),
        "stack_units": Term("A hex holds", 3, 12, "units", hint="Shipped scenarios stack three."),
        "stack_battalions": Term("Of which battalions", 2, 12),
        "roads": Term("Roads", every=True, each=replace(_costs("Movement cost"), rows=(2, 2))),
        "waters": Term("Crossing water adds", every=True, each=_costs("Movement cost", 0)),
        "next_to_enemy": replace(_costs("Moving next to an enemy adds", 0), rows=(2, 2)),
        "prepared_hexes": replace(_hexes("A Prepared Assault unit moves", 0), parts=MOVERS),
    },
    tables.DensityRow: {"up_to": UP_TO, "drm": Term("DRM", -20, 20)},
    tables.ResultRow: {"up_to": UP_TO, "hits": Term("Hits", 0, 8), "shifts": Term("Artillery shifts", 0, 4)},
    tables.Capacity: {
        "name": NAME,
        "air": Term("Air missions", 0, 10),
        "ships": Term("Ships", 0, 4),
        "destroyers_only": Term("Destroyers only"),
        "guns": Term("Artillery units", 1, 30, every=True),
    },
    tables.FireTable: {
        "volley": Term("A full volley", 4, 30, "points"),
        "drm_limit": Term("The DRM is held to ±", 0, 30),
        "most_shifts": Term("Most artillery shifts on a unit", 1, 6),
        "most_fatigue": Term("Most fatigue", 1, 2),
        "extended": Term("Extended supply adds to depletion", 0, 10),
        "restocks": Term("Guns that an AmP restocks", 1, 10),
        "air_point": Term("An air point barrages as", 1, 10),
        "air_points": Term("Most air points in a mission", 1, 10),
        "air_drifts": Term("A strike drifts on", 0, 30),
        "air_aborts": Term("A strike aborts on", 0, 30),
        "most_flak": Term("Most flak", 0, 10),
        "density": Term("Density DRM, by steps in the hex", ladder=True, rows=(1, 20)),
        "results": Term("Results, by Fire Support Value", ladder=True, rows=(1, 30)),
        "capacities": Term("Mission capacity", parts=("Lightest", "Middle", "Heaviest")),
        "drms": Term("Fire DRMs", every=True),
    },
    tables.SupplyTable: {
        "to_headquarters": Term("From a unit to its HQ", 1, 60, "MP"),
        "between_headquarters": Term("From one HQ to the next", 1, 60, "MP"),
        "extended": Term("Extended supply reaches further by one part in", 1, 20),
        "stock": Term("Most in an army's stock", 1, 200),
        "fuel_a_day": Term("A mechanised formation burns", 0, 20, "a day"),
        "delivery": Term(
            "Points delivered", 0, 200, rows=(2, 30), house=True, rule=ASCENDING, hint="For 0, 1, 2… truck points."
        ),
    },
    tables.Column: {
        "attack": Term("Attack", 1, 30),
        "defence": Term("Defence", 1, 30),
        "on_defender": Term("Hits on the defender", 1, 100, rows=(0, 10), rule=ASCENDING),
        "on_attacker": Term("Hits on the attacker", 1, 100, rows=(0, 10), rule=ASCENDING),
    },
    tables.AssaultTable: {
        "prepared": Term("Prepared Assault", -8, 8, "columns"),
        "strategic": Term("Defender in Strategic mode", -8, 8, "columns"),
        "night": Term("Night", -8, 8, "columns"),
        "proficiency": Term("To the d100, for each point of proficiency lead", 0, 30),
        "columns": Term(
            "Results, by the odds",
            rows=(1, 20),
            house=True,
            rule=_columns,
            hint="A side's d100 does one hit for each figure that it reaches.",
        ),
    },
    tables.Counter: {
        "name": NAME,
        "symbol": Term("Symbol", choices=SYMBOLS, wording=True),
        "role": Term("Role", wording=True),
        "steps": Term("Steps", 1, 6),
        "attack": Term("Attack", 0, 30, "a step"),
        "defence": Term("Defence", 0, 30, "a step"),
        "movement": Term("Movement", 0, 40),
        "barrage": Term("Barrage", 0, 15, "a step"),
        "range": _hexes("Range", 0, 40),
        "berths": Term("Counts as", 1, 4, "ships", only=("role", "ship")),
        "mechanised": Term("Mechanised", wording=True),
        "armoured": Term("Armoured", wording=True),
        "engineer": Term("Engineers", wording=True),
        "flak": Term("Flak", wording=True),
        "destroyer": Term("Destroyer", wording=True, only=("role", "ship")),
        "proficiency": Term("Proficiency", 0, 10, parts=("Attack", "Defence")),
    },
    tables.Tables: {
        "options": Term("Options"),
        "terrain": Term("Terrain", every=True),
        "works": Term("Defensive works", keeps=True, rows=(0, 12), row="Level", rule=_works, hint="Weakest first."),
        "skies": Term("Weather", every=True),
        "sight": Term("Spotting"),
        "movement": Term(
            "Movement",
            rule=rising("A hex cannot hold more battalions than units.", "stack_battalions", "stack_units", equal=True),
        ),
        "fire": Term(
            "Fire support", rule=rising("This overlaps the rolls that arrive.", "air_drifts", "air_aborts", equal=True)
        ),
        "supply": Term("Supply"),
        "assault": Term("Ground assault"),
        "counters": replace(shelved("Counters"), each=Term("Counter", rule=_counter)),
    },
}


def needs(battle: tables.Battle, rules: tables.Tables) -> Iterator[str]:
    for works in battle.all(Works):
        for level in {works.level, *works.known.values()} - rules.works.keys():
            yield f"Hex {works.position} has {battle.rules.works[level].name}, which has gone."


def _refresh(play: tables.Battling) -> None:
    look_everywhere(play)
    report_sightings(play)


GOSS = Rulebook(
    id="goss",
    name="GOSS",
    rulesets=("goss",),
    rules=Goss().rules(basic(OPTIONS)),
    glossary=GLOSSARY,
    options=OPTIONS,
    settled=("apply_results",),
    tables=(
        Page("terrain", "Terrain", "terrain", "An empty movement cost bars the hex."),
        Page("works", "Defensive works", "works"),
        Page("spotting", "Spotting and weather", "sight.vantage sight.night sight.hexes_a_phase skies"),
        Page("movement", "Movement", in_table("movement", GLOSSARY[tables.MovementTable])),
        Page("fire", "Fire missions", in_table("fire", ("volley", "drm_limit", "extended", "restocks", "capacities"))),
        Page("drms", "Fire DRMs", "fire.drms fire.density"),
        Page("results", "Fire results", "fire.most_shifts fire.most_fatigue fire.results"),
        Page(
            "air", "Air strikes", in_table("fire", ("air_point", "air_points", "air_drifts", "air_aborts", "most_flak"))
        ),
        Page("supply", "Supply", in_table("supply", GLOSSARY[tables.SupplyTable])),
        Page("assault", "Ground assault", in_table("assault", GLOSSARY[tables.AssaultTable])),
    ),
    shelves=(
        Shelf(
            id="counters",
            name="Counters",
            noun="counter",
            at="counters",
            new={"symbol": "infantry", "attack": 2, "defence": 2, "movement": 6, "proficiency": [5, 5]},
            shows=("steps", "attack", "barrage", "range", "movement"),
        ),
    ),
    reserved=(OBJECTIVE,),
    needs=needs,
    refresh=_refresh,
)
