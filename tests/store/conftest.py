import os

import database
import pytest
from stories import HAMLET

from townsfolk import Town


@pytest.fixture(scope="session")
def postgres():
    with database.running() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def vacant(request, tmp_path):
    """Where a world could be made, in each of the two stores."""
    if request.param == "sqlite":
        return str(tmp_path / "vacant.db")
    return request.getfixturevalue("postgres").address()


@pytest.fixture
def found(write):
    return lambda address, text=HAMLET: Town.create(address, write(text), model="dummy")


@pytest.fixture(autouse=True)
def _no_real_database(monkeypatch, tmp_path):
    """The server, password and data folder of whoever runs the tests are out of reach."""
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
