import pytest

from tests.support.drafts import Draft
from tests.support.visitor import Visitor, read_until

SOURCES = [{"ruleset": game} for game in ("traveller", "crucible", "goss", "hawkmoon-skirmish")]
SOURCES += [{"scenario": "castle-defence"}, {"scenario": "tragic-europe"}]


@pytest.fixture(scope="module")
def campaign(server):
    return server.campaign()


@pytest.fixture(scope="module")
def visitors(campaign):
    return Visitor.invited(campaign, "Gwen", role="gm"), Visitor.invited(campaign, "Ada")


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: next(iter(source.values())))
def test_a_drafts_pages_are_drawn_for_a_gm_and_are_not_there_for_a_player(campaign, visitors, source):
    draft = Draft.of(campaign, name="<b>Secret", **source)
    gm, player = visitors
    paths = [draft.path, f"{draft.path}/start", *[f"{draft.path}/map"] * draft.view()["draft"]["paintable"]]
    for path in paths:
        assert "&lt;b&gt;Secret" in gm.get(path).text, path
        assert player.get(path).status_code == 404
    with gm.stream(draft.path) as socket:
        assert "Start or save" in read_until(socket, "controls")
    assert "Secret" not in player.get(campaign.path).text
    assert player.get(f"{campaign.path}/build").status_code == 403
