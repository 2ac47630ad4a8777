import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.rules.importing import Source
from app.rules.traveller.checks import skill_level
from app.rules.traveller.imports.command import ImportSheets
from app.rules.traveller.imports.reading import read
from app.rules.traveller.ruleset import OPTIONS, tables_with
from tests.support.actors import BLOCK, BLOCK_SKILLS, crawler, item, sentry

TABLES = tables_with(dict.fromkeys(OPTIONS, False))
EMPTY = {"crew": {}, "vehicles": {}}


def reading(text, **answers):
    return read(TABLES, EMPTY, [Source("", text if isinstance(text, str) else json.dumps(text))], answers)


def made(text, **answers):
    found = reading(text, **answers)
    assert found.report["errors"] == []
    command = ImportSheets.model_validate(found.command)
    return [sheet.made(TABLES, "id") for sheet in (*command.characters, *command.vehicles)]


def errors(text, **answers):
    return [f"{each['where']}: {each['detail']}" for each in reading(text, **answers).report["errors"]]


def test_the_standard_block():
    [mara] = made(BLOCK)
    assert (mara.name, list(mara.profile.values()), mara.credits) == ("Mara Quill", [8, 11, 6, 10, 9, 7], 12_500)
    assert (mara.skills, mara.notes) == (BLOCK_SKILLS, "Age 34\nMarine (4 terms)")
    assert (list(mara.weapons), mara.armour, mara.gear) == (["assault-rifle"], "Mesh", ("Mid passage (x2)",))


def test_another_editions_skills_count_as_these_rules_name_them_and_level_0_is_not_untrained():
    [mara] = made(BLOCK)
    assert [skill_level(TABLES, mara.skills, skill) for skill in ("Medic", "Tactics (military)", "Pilot")] == [0, 1, -2]
    assert {name.partition(" (")[0] for name in TABLES.synonyms.values()} <= {
        name.partition(" (")[0] for name in TABLES.skills
    }


def as_cells(text, separator, **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **options).writerows([*line.split("\t"), ""] for line in text.splitlines())
    return out.getvalue()


AS_SAVED = {
    "CRLF": BLOCK.replace("\n", "\r\n"),
    "CR": BLOCK.replace("\n", "\r"),
    "empty rows": "\n\n" + BLOCK.replace("\n", "\n \n,,\n"),
    "a title": "The crew of the Beowulf, 1105\n=====\n" + BLOCK,
    "spaces": BLOCK.replace("\t", "  "),
    "commas": BLOCK.replace("\t", ","),
    "semicolons": BLOCK.replace(", ", "; ").replace("\t", ";"),
    "bars": BLOCK.replace(", ", " | "),
    "CSV": as_cells(BLOCK, ","),
    "all quoted": as_cells(BLOCK, ";", quoting=csv.QUOTE_ALL),
    "en dashes": BLOCK.replace("-", "–"),
    "hard spaces": BLOCK.replace(" ", "\xa0"),
    "list number": "12. " + BLOCK,
    "bold": BLOCK.replace("Mara Quill", "**Mara Quill**"),
    "a wrapped list": BLOCK.replace("Gun Combat-2, J", "Medicine-0, Gun\nCombat-2, J"),
    "a skill a line": BLOCK.replace(", J", "\nJ").replace(", Me", "\n- Me", 1),
    "no commas": BLOCK.replace(", ", " ", 4),
    "name apart": BLOCK.replace("\t8B6A97", "\nUPP: 8B6A97"),
    "scores": BLOCK.replace("8B6A97", "Str 8 Dex 11 (+1) End 6 (0), Int A / Edu: 9 Soc 7"),
    "a dot for thousands": BLOCK.replace("12,500", "12.500"),
    "credits after": BLOCK.replace("Cr12,500", "12 500 Cr"),
    "labels": BLOCK.replace("Mara", "Name: Mara").replace("Gun C", "Skills: Gun C").replace("Mid", "Equipment: Mid"),
}


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_however_it_was_saved_it_is_the_same_character(text):
    assert made(text) == made(BLOCK)


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_only_the_free_text(case):
    [mara], [other] = made(BLOCK + "Liaison-1"), made(case(BLOCK + "Liaison-1"))
    for field in ("profile", "skills", "credits", "weapons", "armour"):
        assert getattr(other, field) == getattr(mara, field)


def test_the_ways_to_write_a_level():
    [ada] = made(
        "Ada 777777\nGunner (Turrets) -1, Tactics (military) 1, Recon: 2, Melee3, Pilot (small craft, boats)-2"
    )
    assert ada.skills == {
        "Gunner (Turrets)": 1,
        "Tactics (military)": 1,
        "Recon": 2,
        "Melee": 3,
        "Pilot (small craft, boats)": 2,
    }


def test_skills_that_the_rules_lack_are_told_from_gear():
    [ada] = made("Ada 777777\nBribery 1, Liaison 2\nShip shares 2\nRadio TL-8")
    assert (ada.skills, ada.gear) == ({"Bribery": 1, "Liaison": 2}, ("Ship shares 2", "Radio TL-8"))


def test_several_in_one_paste_with_no_blank_lines():
    first, second, third = made(
        "1. Sir Ode of Mora  9GH7CJ-A  Age 50\n[Human]\n[Homeworld: Mora AA99AC7-F]\nNoble (8 terms) Cr5000\nAdmin-1\n"
        "Pension Cr10,000, Radio TL-12\n"
        "Vex\nStr 11 Dex 5 (-1) End 7\nInt 8 Edu 9 Soc 2\nRecon 1\n"
        "3) Faded Abbott ABCDEF Age 22 Melee-2, Blade"
    )
    assert (first.name, list(first.profile.values()), first.credits) == (
        "Sir Ode of Mora",
        [9, 16, 17, 7, 12, 18],
        5000,
    )
    assert first.notes.splitlines()[:4] == ["PSI 10", "Age 50", "[Human]", "[Homeworld: Mora AA99AC7-F]"]
    assert (first.skills, first.gear) == ({"Admin": 1}, ("Pension Cr10,000", "Radio TL-12"))
    assert (second.name, list(second.profile.values()), second.skills) == ("Vex", [11, 5, 7, 8, 9, 2], {"Recon": 1})
    assert (third.name, third.skills, list(third.weapons)) == ("Faded Abbott", {"Melee": 2}, ["blade"])


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (BLOCK + "Ben 78679\nRecon-1", "Line 5: “78679” is no profile"),
        (BLOCK + "Ben 7O6I9A Age 30\nRecon-1", "Line 5: “7O6I9A” is no profile"),
        ("Ben 786A9A7 Age 30", "Line 1: “786A9A7” is no profile"),
        ("Ben 706777", "Line 1: DEX is from 1 to 33"),
        ("Ben 777777\n\nRecon-12", "Line 3: A level is from 0 to 9"),
        ("Ben 777777\nRecon-1, Pilot", "Line 2: Give “Pilot” a level"),
        ("Ben 777777\nRecon-1\nRecon-2", "Line 3: Recon is given as both 1 and 2"),
        ("Ben\nStr 7 Dex 7 End 7", "Line 1: It has no INT, EDU, SOC"),
        ("777777 Age 30", "Line 1: It has no name"),
        ("B" * 61 + " 777777", "Line 1: Name: String should have at most 60"),
        ("Recon-1\n" + BLOCK, "Line 1: These skills follow no profile"),
        ("Dear all,\nsee you on Friday", "What was pasted: There is no character in this"),
        ("Ben 777777\n" * 501, "What was pasted: The roster holds 500"),
        ("Name,UPP,Skills\nBen,777777,Recon-1,Pilot-1", "Line 2: This row has more cells"),
        ("Name,UPP\nAda,777777\nBen,7.86E+101", "Line 3: “7.86E+101” is no profile"),
        ('Name,UPP\n"Ben,777777', "Line 2: A quotation mark"),
        ('{\n"name": "Ben",\n', "Line 3: The JSON breaks off"),
        ({"name": "Beowulf", "type": "ship"}, "What was pasted: “Beowulf”, of type “ship”, is not"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_an_error_names_its_line(text, error):
    [only] = errors(text)
    assert only.startswith(error)


@pytest.mark.parametrize("separator", ",;\t|")
def test_rows_under_headings(separator):
    rows = "Our crew\n\nNAME\tupp\tSkills \tCash\tAge\nMara\t8B6A97\tRecon-1, medic 0\tCr1,500\t34\n\nBen\t777777"
    mara, ben = made(as_cells(rows, separator))
    assert (mara.name, mara.skills, mara.credits, mara.notes) == ("Mara", {"Recon": 1, "Medic": 0}, 1500, "Age 34")
    assert (ben.name, ben.skills) == ("Ben", {})


def test_a_twodsix_character():
    [who] = made(sentry())
    assert (list(who.profile.values()), who.skills) == ([9, 5, 10, 6, 7, 4], {"Melee Combat": 2, "Recon": 0})
    [pistol] = who.weapons.values()
    assert (pistol.damage, pistol.reach, pistol.skill, pistol.ammunition) == ("3d6-3", "pistol", "Gun Combat", 6)
    assert (who.armour, who.gear, who.credits) == ("Jack", ("Flak Vest", "Torch (x2)"), 1250)
    assert who.notes == "Bio: Salt & pepper"
    assert "Armour 4 becomes Jack, 3" in reading(sentry()).report["characters"][0]["notes"][0]["detail"]
    assert made(json.dumps(sentry()).replace('"system"', '"data"')) == [who], "as Foundry 9 wrote it"
    assert made(f"```json\n{json.dumps(sentry())}\n```") == [who], "as pasted from a chat"


def test_wounds_come_along_and_a_weapon_that_cannot_be_read_is_gear():
    actor = sentry(item("weapon", "Stunner", damage="special"))
    actor["system"]["characteristics"]["endurance"]["damage"] = 4
    [who] = made(actor)
    assert (who.characteristics["END"], who.health, who.weapons, who.gear) == (6, "wounded", {}, ("Stunner",))


def test_a_vehicle_with_no_hull_or_armour_is_asked_about_and_never_a_wreck():
    assert "gives no Hull or armour" in errors(crawler())[0]
    assert "greater than or equal to 1" in errors(crawler(), hull="0", armour="5")[0]
    assert "whole number" in errors(crawler(), hull="lots", armour="5")[0]
    [typed] = made(crawler(), hull="12", armour="30", top="0")
    assert (typed.hull, typed.structure, list(typed.armour.values())) == (12, 12, [30, 30, 30, 30, 0])
    [like] = made(crawler(), like="gladius", **{"1.rear": "7"})
    assert (like.hull, list(like.armour.values()), like.condition) == (24, [140, 90, 90, 7, 40], "fighting")
    assert like.design.published == ("speed",), "what the file did not give is a house value"


def test_a_twodsix_vehicle():
    [machine] = made(crawler(hull="9", armour=18), hull="50")
    design = machine.design
    assert (machine.hull, machine.armour["left"], design.speed, design.agility) == (9, 18, 64, -2)
    assert (len(design.posts), design.passengers, design.turret) == (4, 2, True)
    assert [(each.name, each.damage, each.skill, each.ammunition, each.range) for each in design.weapons.values()] == [
        ("Long gun", "7d6", "Gunner (Turrets)", None, {"Close": 0, "Short": 0, "Medium": 0, "Long": -2}),
        ("Chatter gun", "2d6 Auto 3", "Heavy Weapons", 90, {"Close": 0, "Short": 0, "Medium": -2}),
    ]
    assert "stops at 40, against 140" in str(reading(crawler(9, 18)).report["vehicles"][0]["notes"])


PIECES = [
    *BLOCK.replace("\t", " ").split(" "),
    *'\n\n,;:-()[]"#',
    "Name:",
    "Skills:",
    "Str 7",
    "UPP",
    "Name,UPP\n",
    "²",
    "٣",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25), st.sampled_from(["", " "]))
def test_any_text_gives_sheets_or_errors(pieces, gap):
    text = gap.join(pieces)
    assert errors(text) or made(text)


def paths(value, path=()):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, key)
        yield from paths(part, (*path, key))


@pytest.mark.parametrize("actor", [sentry(), crawler(9, 18)], ids=["character", "vehicle"])
def test_any_field_of_an_actor_may_be_anything(actor):
    for *way, last in paths(json.loads(json.dumps(actor))):
        for odd in (None, [], {"value": []}, "", -1e30, "9" * 99, "\ud800\x00"):
            holder = copy = json.loads(json.dumps(actor))
            for key in way:
                holder = holder[key]
            holder[last] = odd
            report = reading(copy).report
            assert report["errors"] or len(report["characters"] + report["vehicles"]) == 1
            json.dumps(report, ensure_ascii=False).encode()
