import pytest

from tests.rules.gurps.party import Party


@pytest.fixture
def game():
    return Party()
