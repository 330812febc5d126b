import pytest
from quests import KEEP


@pytest.fixture
def keep(make):
    """Everyone is at work."""
    town = make(KEEP)
    town.advance("20m")
    return town
