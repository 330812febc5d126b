import os

import pytest
from hypothesis import settings
from stories import HAMLET, SHARED

from townsfolk import Town

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure in CI: {report.longrepr[-1]}"
    return report


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that neither of two workers is left with them at the end."""
    slow = ("real_server", "cluster", "real_model", "browser")
    ranks = {}
    for item in items:
        rank = next((n for n, mark in enumerate(slow) if item.get_closest_marker(mark)), len(slow))
        ranks[item.path] = min(rank, ranks.get(item.path, rank))
    items.sort(key=lambda item: ranks[item.path])


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the reference data in ../shared")
    return SHARED


@pytest.fixture
def write(tmp_path):
    def write(content=HAMLET, name="town.yaml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def make(tmp_path, write):
    """Makes a world on the dummy model from a scenario's text."""

    def make(text=HAMLET, name="world.db", **options):
        return Town.create(tmp_path / name, write(text), model="dummy", **options)

    return make


@pytest.fixture(scope="session")
def wrenmouth(tmp_path_factory):
    """Two days of the shipped town. Tests only read it."""
    town = Town.create(tmp_path_factory.mktemp("shipped") / "world.db", model="dummy")
    town.run("2d")
    return town


@pytest.fixture(autouse=True)
def _no_real_provider(monkeypatch, tmp_path):
    """Whatever keys and addresses the person running the tests has, no test can use them."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "ANTHROPIC_", "GOOGLE_", "GEMINI_", "OLLAMA_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("townsfolk.models.served.retrying.FIRST_WAIT", 0.002)
