"""The tests in this folder run on every shipped scenario, so a new one is covered by being listed."""

import pytest

from app.rules.games import scenarios


@pytest.fixture(params=[scenario.id for _, scenario in scenarios()])
def scenario(request):
    return request.param


@pytest.fixture
def table(server, scenario):
    return server.table(scenario)
