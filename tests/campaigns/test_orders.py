import pytest

from app.rules import games
from app.rules.orders.columns import musters
from tests.support.workbooks import cell, xlsx

ROWS = [
    ["Name", "Type", "Side", "Hex", "Formation", "Steps", "Hidden", "Arrives"],
    ["1/112", "Rifle battalion", "The Allies", "0304", "28th Division", "2", "no", ""],
    ["Gruppe Müller, rest", "rifle", "axis", "2004", "89th Division", "", "yes", ""],
    ["229th", "105 mm howitzers", "The Allies", "0105", "", "", "", "3"],
]
UNITS = [
    {"name": "1/112", "kind": "rifle", "side": "allied", "position": "0304", "group": "28th Division"}
    | {"changes": {"steps": 2}},
    {"name": "Gruppe Müller, rest", "kind": "rifle", "side": "axis", "position": "2004", "group": "89th Division"}
    | {"hidden": True},
    {"name": "229th", "kind": "howitzer-105", "side": "allied", "position": "0105", "arrives": 3},
]


def text(rows, separator=",", ending="\n"):
    return "".join(separator.join(f'"{c}"' if separator in c else c for c in row) + ending for row in rows)


def send(chair, content, key=None, preview=False, **answers):
    content = content.encode() if isinstance(content, str) else content
    path = f"{chair.path}/order-of-battle?preview={preview}"
    return chair.bot.request("POST", path, key=key, files={"file": ("forces", content)}, data=answers)


def read(chair, content, **answers):
    report = send(chair, content, preview=True, **answers).json()
    assert report["errors"] == []
    return [line["unit"] for line in report["lines"]]


def errors(answer):
    return {each["where"]: each["detail"] for each in answer.json()["errors"]}


@pytest.fixture(scope="module")
def hexes(server):
    """Only ever previewed or refused."""
    return server.table("hurtgen-schmidt")


@pytest.fixture(scope="module")
def measured(server):
    return server.table("kawana-duel")


NUMBERED = [[int(c) if c.isdigit() else c for c in row] for row in ROWS]
SAVED = {
    "clean": text(ROWS),
    "semicolons in Windows-1252": text(ROWS, ";", "\r\n").encode("cp1252"),
    "tabs in UTF-16": text(ROWS, "\t", "\r").encode("utf-16"),
    "title, gaps and a total": "Operation Queen, 2 November\n\n" + text(ROWS, ";", "\n;;\n") + "Total;;;;;2\n",
    "shouted": text([[c.upper() for c in ROWS[0]], *([r[0], r[1].upper(), r[2].upper(), *r[3:]] for r in ROWS[1:])]),
    "hexes as numbers": text(ROWS).replace("0304", "304").replace("0105", "105.0").replace("2004", '"2,004"'),
    "reversed": text([row[::-1] for row in ROWS]),
    "workbook": xlsx({"Read me": [["Our forces, for Thursday"]], "Forces": [["Title"], [], *NUMBERED]}),
}


@pytest.mark.parametrize("how", SAVED)
def test_however_it_was_saved_it_reads_the_same(hexes, how):
    assert read(hexes.gm, SAVED[how]) == UNITS


def test_it_adds_the_units_once_and_the_enemy_learns_nothing_of_the_hidden_or_those_to_come(server):
    table = server.table("hurtgen-schmidt")
    for _ in range(2):
        assert send(table.gm, text(ROWS), key="once").json()["units"] == 3
    view = table.gm.view()
    [added] = [unit for unit in view["units"].values() if unit["name"] == "Gruppe Müller, rest"]
    assert (added["position"], added["side"]) == ("2004", "axis")
    assert [(each["name"], each["turn"]) for each in view["arrivals"].values() if each["name"] == "229th"] == [
        ("229th", 3)
    ]
    allied, axis = (str([table.players[side].view(), table.players[side].log()]) for side in ("allied", "axis"))
    assert "Müller" in axis and "Müller" not in allied
    assert not table.players["axis"].view()["arrivals"]


def test_every_fault_is_given_by_its_row_and_nothing_is_added(hexes):
    before = hexes.gm.view(), hexes.gm.log()
    held = next(unit["position"] for unit in before[0]["units"].values() if unit["side"] == "axis")
    bad = ["A,Rifle batalion,allied,9999,,many", f"B,rifle,allied,{held}", "C,rifle,allied,3.1", "D,rifle,,,,,,,stray"]
    answer = send(hexes.gm, text(ROWS) + "\n" + "\n".join(bad))
    found = errors(answer)
    assert (answer.status_code, list(found)) == (422, ["Row 6", "Row 7", "Row 8", "Row 9"])
    assert all(part in found["Row 6"] for part in ("Is it Rifle battalion?", "” is off the map", "not “many”"))
    assert found["Row 7"] == f"The enemy holds {held}."
    assert "lost a zero" in found["Row 8"] and "more cells" in found["Row 9"]
    assert list(errors(send(hexes.gm, text(ROWS) + bad[1]))) == ["Row 5"]
    assert (hexes.gm.view(), hexes.gm.log()) == before


def test_columns_and_words_that_it_cannot_guess_are_matched_by_answers(hexes):
    sheet = "Einheit,Art,Feld,Start\nI/1055,Inf Btl,2004,dawn\nII/1055,inf btl,Vossenack,dusk\n"
    report = send(hexes.gm, sheet, preview=True, **{"column.2": "kind"}).json()
    assert [(each["answer"], each["rows"]) for each in report["words"]] == [("kind.infbtl", 2), ("side.", 2)]
    answers = {"column.1": "name", "column.2": "kind", "column.3": "position", "kind.Inf Btl": "rifle", "side": "axis"}
    names = hexes.gm.bot.get(f"{hexes.path}/terrain")["names"]
    first, second = read(hexes.gm, sheet, **answers)
    assert first == {"name": "I/1055", "kind": "rifle", "side": "axis", "position": "2004"}
    assert names[second["position"]] == "Vossenack"
    assert "Name too" in str(errors(send(hexes.gm, sheet, **{"column.1": "name", "column.2": "name"})))


def test_a_sheet_with_no_headings_keeps_its_first_row(hexes):
    assert read(hexes.gm, "rifle,allies\nrifle,axis\n") == [{"kind": "rifle", "side": s} for s in ("allied", "axis")]


def test_a_merged_cell_speaks_for_its_rows_and_a_failed_formula_is_no_blank(hexes):
    rows = [["Side", "Type", "Hex"], ["Axis", "rifle", 2004], ["", "rifle", 2005]]
    assert [unit["side"] for unit in read(hexes.gm, xlsx({"A": rows}, merged="A2:A3"))] == ["axis", "axis"]
    failed = f'<row r="3">{cell("A3", "Axis")}{cell("B3", "rifle")}<c r="C3" t="e"><v>#REF!</v></c></row>'
    assert "#REF!" in errors(send(hexes.gm, xlsx({"A": rows[:2]}, failed)))["Row 3"]


def test_on_a_measured_map_a_position_is_one_cell_or_two(measured):
    player = measured.players["slammers"].bot.seat
    name = next(seat["name"] for seat in measured.gm.bot.get(f"{measured.path}/seats") if seat["id"] == player)
    tank = {"kind": "ursa", "side": "slammers", "position": [640.5, 1350], "owner": player, "changes": {"hull": 30}}
    for headings, place in (("X;Y", "640,5;1 350"), ("Position", "640.5, 1350"), ("X (m);Y (m)", "6.405E+02;1350 m")):
        assert read(measured.gm, f"Type;Side;{headings};Player;Hull\nursa;slammers;{place};{name};30") == [tank]
    assert "could be 1350" in errors(send(measured.gm, "Type;Side;X;Y\nursa;slammers;5;1,350"))["Row 2"]


@pytest.mark.parametrize("scenario", {game.id: each.id for game, each in games.scenarios() if musters(game)}.values())
def test_each_games_example_imports_as_it_stands(server, scenario):
    table = server.table(scenario)
    example, before = table.gm.bot.request("GET", f"{table.path}/order-of-battle/example.csv"), table.gm.view()
    answer = send(table.gm, example.content)
    assert (answer.status_code, answer.json()["notes"]) == (200, [])
    assert answer.json()["units"] >= 2 and table.gm.view() != before


REFUSED = {
    "is empty": (422, b"\n,,\n"),
    "is not text": (422, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\xff"),
    "is damaged": (422, SAVED["workbook"][:-60]),
    "Row 2: a quotation mark": (422, 'Type,Side\n"rifle,axis\nrifle,axis\n'),
    "10,000 units": (422, "Type,Side,Count\n" + "rifle,axis,20\n" * 501),
    "20,000 rows": (413, "Type,Side\n" + "rifle,axis\n" * 20_100),
    "too many cells": (413, xlsx({"A": ROWS}, f'<row r="1048576">{cell("XFD1048576", 1)}</row>')),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(hexes, cause):
    answer = send(hexes.gm, REFUSED[cause][1])
    assert answer.status_code == REFUSED[cause][0] and cause in answer.json()["detail"]


def test_only_a_gm_who_referees_may_even_preview(server, hexes):
    for chair in (hexes.players["axis"], server.table("first-fire-mission", refereed=False).gm):
        assert send(chair, text(ROWS), preview=True).status_code == 403
        assert chair.bot.request("GET", f"{chair.path}/order-of-battle/example.csv").status_code == 403
