from html.parser import HTMLParser
from urllib.parse import urlencode

import pytest

from tests.support.library import SHIPPED
from tests.support.visitor import Visitor


class Form(HTMLParser):
    """What a browser would post from a page as it stands."""

    def __init__(self, text):
        super().__init__()
        self.pairs, self._open = [], None
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.pairs.append([attrs["name"], attrs.get("value", "on")])
        elif tag in ("select", "textarea"):
            self._open = tag
            self.pairs.append([attrs["name"], ""])
        elif tag == "option" and "selected" in attrs:
            self.pairs[-1][1] = attrs["value"]

    def handle_data(self, data):
        if self._open == "textarea":
            self.pairs[-1][1] += data

    def handle_endtag(self, tag):
        self._open = None if tag == self._open else self._open

    def post(self, visitor, path, **typed):
        body = urlencode([*((name, typed.pop(name, value)) for name, value in self.pairs), *typed.items()])
        return visitor.post(path, content=body, headers={"Content-Type": "application/x-www-form-urlencoded"})


@pytest.fixture
def campaign(server):
    return server.campaign()


@pytest.fixture
def gm(campaign):
    return Visitor.invited(campaign, "Gail", role="gm")


def test_every_form_saved_as_it_stands_changes_nothing(campaign, gm):
    for key, book in SHIPPED.books.items():
        paths = [f"rules/{key}/{page}" for page in book.pages]
        for shelf in book.shelves:
            entries = list(SHIPPED.entries(key, shelf))
            paths += [f"library/{key}/{shelf.id}/{entry}" for entry in entries[:: max(1, len(entries) // 3)]]
            assert gm.get(f"{campaign.path}/library/{key}/{shelf.id}").status_code == 200
        for path in (f"{campaign.path}/{each}" for each in paths):
            assert Form(gm.get(path).text).post(gm, path).status_code == 303, path
    assert not any(page["edited"] for page in campaign.gm.get(f"{campaign.path}/rules")["pages"])
    shelves = campaign.gm.get(f"{campaign.path}/library")
    assert {entry["standing"] for shelf in shelves for entry in shelf["entries"]} == {"shipped"}


@pytest.mark.parametrize(("typed", "read"), [("1,000", 1000), (" 12,5 ", 12.5), ("+70.", 70), ("1 000", 1000)])
def test_figures_are_read_as_people_type_them(campaign, gm, typed, read):
    path = f"{campaign.path}/rules/crucible/fire"
    assert Form(gm.get(path).text).post(gm, path, medium=typed, **{"ranges.2": "−2"}).status_code == 303
    value = campaign.gm.get(path)["value"]
    assert (value["medium"], value["ranges"]["long"]) == (read, -2)


def test_a_refused_form_comes_back_with_all_that_was_typed(campaign, gm):
    path = f"{campaign.path}/library/traveller/characters"
    form = Form(Form(gm.get(path).text).post(gm, path, do="add", at="skills").text)
    form.pairs[[name for name, _ in form.pairs].index("skills.1") - 1][1] = "Gun Combat"
    typed = {"name": "<b>Ann</b>", "smoke": "lots", "skills.1": "2"}
    answer = form.post(gm, path, **typed)
    assert answer.status_code == 422
    assert "is there twice" in answer.text
    assert "Give a whole number from 0 to 20." in answer.text
    assert "<b>Ann" not in answer.text
    assert dict(Form(answer.text).pairs).items() >= typed.items()


def test_only_a_gm_sees_the_editor(campaign):
    player = Visitor.invited(campaign, "Pat")
    for path in ("library", "rules", "rules/goss/fire", "library/goss/counters/rifle"):
        assert player.get(f"{campaign.path}/{path}").status_code == 403
