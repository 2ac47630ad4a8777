import pytest

from tests.support.realm import Europe


@pytest.fixture
def game():
    return Europe.new()
