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
