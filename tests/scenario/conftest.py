import pytest
from typer.testing import CliRunner

from townsfolk import Town
from townsfolk.cli.app import app
from townsfolk.scenario.sources import load_scenario


@pytest.fixture
def cli():
    """Runs a command in this process. A refusal is raised."""

    def cli(*arguments):
        done = CliRunner().invoke(app, [str(part) for part in arguments], catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done

    return cli


@pytest.fixture
def bring(cli, tmp_path):
    """Imports into `out`, and gives the scenario and what was said about it."""

    def bring(source, *flags):
        done = cli("import", source, "--out", tmp_path / "out", *flags)
        return load_scenario(tmp_path / "out"), done.stderr

    return bring


@pytest.fixture
def live(tmp_path):
    """Lets a scenario live, and checks that everyone did something and could get there."""

    def live(scenario, duration="1h"):
        town = Town.create(tmp_path / "lived.db", scenario, model="dummy")
        town.run(duration)
        active = {action["resident"] for action in town.export("actions")}
        assert active == {resident["name"] for resident in town.export("residents")}
        assert not [
            event for event in town.export("events") if event.get("reason") == "unreachable"
        ]
        return town

    return live
