import pytest
from stories import APART, faithful

from townsfolk import Town


@pytest.fixture(scope="module")
def hamlet(tmp_path_factory):
    """Two days, with the poetry evening on the second. Tests only read it."""
    folder = tmp_path_factory.mktemp("hamlet")
    (folder / "town.yaml").write_text(APART, encoding="utf-8")
    town = Town.create(folder / "world.db", folder / "town.yaml", model="dummy")
    town.run("2d", model=faithful())
    return town
