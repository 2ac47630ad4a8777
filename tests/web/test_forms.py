import pytest
from starlette.datastructures import FormData

from app.rules.refusals import Malformed
from app.web.forms import chat_command, command_from


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("hello /roll", {"type": "say", "text": "hello /roll", "to": "all"}),
        (":/ oh well", {"type": "say", "text": ":/ oh well", "to": "all"}),
        (" /ROLL 2D+1 ", {"type": "roll", "expression": "2D+1", "to": "all"}),
        ("/r2d6", {"type": "roll", "expression": "2d6", "to": "all"}),
        ("/side fall back", {"type": "say", "text": "fall back", "to": "side"}),
        ("/gm /roll d%", {"type": "roll", "expression": "d%", "to": "gm"}),
    ],
)
def test_a_line_of_chat(line, command):
    assert chat_command(line, "all") == command


def test_an_unknown_slash_command_is_not_said_aloud():
    with pytest.raises(Malformed, match="no /w"):
        chat_command("/w Ben the tank is behind the ridge", "all")


def test_fields_vary_the_offered_command():
    form = [("command", '{"a": 1}'), ("set.a", "true"), ("list.b", "1"), ("list.b", ""), ("faces", " 4,5; 6")]
    assert command_from(FormData(form)) == {"a": True, "b": [1], "faces": [4, 5, 6]}
    with pytest.raises(Malformed, match="like 4 5"):
        command_from(FormData([("command", "{}"), ("faces", "4+5")]))


def typed(**inputs):
    return command_from(
        FormData([("command", "{}"), *((name.replace("_", "."), text) for name, text in inputs.items())])
    )


@pytest.mark.parametrize(
    "text",
    [
        "Recon 1\r\nGunner (turret, heavy) 2\r\nMedic 0",
        "Recon-1, Gunner (turret, heavy)-2, Medic",
        "\n Recon: 1;Gunner (turret, heavy)\t2;;\n\nMedic – 0 ",
    ],
)
def test_skills_as_people_type_them(text):
    assert typed(levels_skills=text) == {"skills": {"Recon": 1, "Gunner (turret, heavy)": 2, "Medic": 0}}


@pytest.mark.parametrize("text", ["Recon 1, recon 2", "3"])
def test_a_skill_given_twice_or_with_no_name_is_refused(text):
    with pytest.raises(Malformed, match="each skill once"):
        typed(levels_skills=text)


def test_a_number_that_may_be_left_blank_is_then_left_out():
    assert typed(maybe_gold=" ", maybe_mutagen="05") == {"mutagen": 5}


def test_typed_text_stays_text_and_numbers_may_have_thousands():
    form = typed(
        text_name="12", whole_credits=" −1,200 ", whole_scores_STR="7", whole_scores_DEX="8", lines_gear="a\r\n\r\n b"
    )
    assert form == {"name": "12", "credits": -1200, "scores": {"STR": 7, "DEX": 8}, "gear": ["a", "b"]}
    for unclear in ("1.200", "12,5", ""):
        with pytest.raises(Malformed, match="not a whole number"):
            typed(whole_credits=unclear)
