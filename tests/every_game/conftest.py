"""The tests in this folder run on every shipped scenario, so a new one is covered by being listed."""

from functools import partial

import pytest

from app.rules.games import scenarios
from tests.support.sandbox import Sandbox

VARIANTS = {"basic": ("basic", {}), "book": ("book", {}), "booster": ("book", {"booster_as_character": True})}
LEFT_OUT = {("kawana-ambush", "book"), ("tragic-europe", "book")}
"""The first is slow, and its booster variant plays by the book too. The second's options matter only in a skirmish."""


@pytest.fixture(params=[scenario.id for _, scenario in scenarios()])
def scenario(request):
    return request.param


@pytest.fixture(
    params=[
        pytest.param((scenario.id, preset, options), id=f"{scenario.id}-{name}")
        for ruleset, scenario in scenarios()
        for name, (preset, options) in VARIANTS.items()
        if options.keys() <= ruleset.options.keys() and (scenario.id, name) not in LEFT_OUT
    ]
)
def seeded(request):
    """Sets out a game from a seed: each scenario, under each variant that its rules have."""
    scenario, preset, options = request.param
    return partial(Sandbox.of, scenario, preset, **options)


@pytest.fixture
def table(server, scenario):
    return server.table(scenario)
