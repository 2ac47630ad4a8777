import pytest

from tests.support.skirmish import Range


@pytest.fixture
def game():
    return Range.cleared()


@pytest.fixture
def book():
    return Range.cleared("book")
