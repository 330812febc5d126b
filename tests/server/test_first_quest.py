"""The tutorial's quest, played from Python and from C# against a real server.

The model is a mock that knows nothing of the story's order. It says whatever its prompt tells it
or recalls to it, and opens the gate only if the rescue is among the memories that it is shown.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from games import MARKET, serving
from servers import Server
from stories import history

from townsfolk import Town

ROOT = Path(__file__).parents[2]
QUEST = ROOT / "examples/quest"
OPENED = "[Maren Holt: open_gate for Robin]"
PLAIN_READINGS = {"factual", "native"}
"""No line of Robin's is rude, or speaks of another age."""


def as_prompted(asked):
    said, _, form = asked.question.rpartition("\n\nReply with")
    recalled = re.findall(r"^- (.*)", said, re.MULTILINE)
    told = re.findall(r"^\((.*)\)$", said, re.MULTILINE)
    values = dict(asked.values)
    for name, kind in zip(values, re.findall(r"\n.*<(.*)>", form), strict=True):
        options = kind.removeprefix("one of: ").split(" | ")
        if name == "words":
            values[name] = "; ".join(re.split(r"[.:] ?", " ".join([*told, *recalled]))) + "so."
        elif name == "intent":
            values[name] = "order" if "Please" in said else "question"
        elif plain := PLAIN_READINGS.intersection(options):
            [values[name]] = plain
        elif name == "traveller":
            values[name] = re.findall(r"(\w+) says to you", said)[-1]
        elif name == "wanted":
            values[name] = "open_gate" if "open the gate" in said else options[-1]
        elif name == "choice":
            grateful = "open_gate" in options and any("Robin rescued" in m for m in recalled)
            values[name] = "open_gate" if grateful and "Robin says" in said else options[-1]
    return asked.reply(json.dumps(values))


@pytest.fixture
def town(tmp_path):
    return Town.create(tmp_path / "fen-gate.db", QUEST / "fen-gate.yaml", model="dummy")


@pytest.fixture
def model():
    with Server(as_prompted) as server:
        yield "--model=openai:mock", f"--base-url={server.url()}"


def went_as_the_tutorial_says(played, town):
    assert played.returncode == 0, played.stdout + played.stderr
    print(played.stdout)
    stranger, rescue, word, load = re.split(r"^# .*\n", played.stdout, flags=re.MULTILINE)[1:]
    for before in (stranger, load):
        assert "Refuse" in before and OPENED not in before and "tunnel" not in before
        assert "[Flags: none. Regard for Robin: Maren 0, Edda 0]" in before
    assert "tunnel under the chapel" in rescue and rescue.count(OPENED) == 1
    assert re.search(r"^Edda: .*Robin rescued", word, re.MULTILINE)
    assert re.search(r"gate_open, pia_rescued\. Regard for Robin: Maren [56]\d, Edda [1-9]", word)
    assert "Robin rescued" not in str(history(town))
    assert [row["name"] for row in town.export("residents")] == ["Maren Holt", "Edda Lark"]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=180, **options)


def test_the_quest_from_python(town, model, tmp_path):
    with serving(town.path, tmp_path, *model) as served:
        address = f"{served.game.address}/?token={served.game.token}"
        played = run(sys.executable, QUEST / "quest.py", address)
    went_as_the_tutorial_says(played, town)


@pytest.fixture(scope="module")
def csharp(tmp_path_factory):
    """Runs a program of clients/csharp. Building needs no package, and is offered none."""
    if not (dotnet := shutil.which("dotnet")):
        pytest.skip("needs the .NET SDK, 8 or later, with dotnet on the PATH")
    built = tmp_path_factory.mktemp("dotnet")
    quiet = os.environ | {
        "DOTNET_CLI_HOME": str(built),
        "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
        "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
        "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    }
    offline = "--source", built, "-p:NuGetAudit=false", "--disable-build-servers"
    project = ROOT / "clients/csharp/Checks"
    done = run(dotnet, "build", project, "--artifacts-path", built, *offline, env=quiet)
    assert done.returncode == 0, done.stdout

    def program(name, *arguments):
        assembly = built / "bin" / name / "debug" / f"{name}.dll"
        return run(dotnet, assembly, sys.executable, *arguments, env=quiet)

    return program


def test_the_quest_from_csharp(csharp, town, model):
    went_as_the_tutorial_says(csharp("Quest", town.path, *model), town)


def test_the_rest_of_the_csharp_client(csharp, make):
    town = make(MARKET)
    town.advance("1h")
    checked = csharp("Checks", town.path)
    assert checked.returncode == 0 and "All held." in checked.stdout, checked.stderr


def test_the_tutorial_shows_the_files_that_are_played():
    page = (ROOT / "docs/first-quest.md").read_text("utf-8")
    for language, name in (("python", "quest.py"), ("yaml", "fen-gate.yaml")):
        shown = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
        assert shown and all(block in (QUEST / name).read_text("utf-8") for block in shown)


def test_unity_is_given_a_meta_file_for_each_part_of_the_package():
    """It ignores whatever has none, in a package that came from git."""
    parts = {str(path) for path in (ROOT / "clients/csharp/Package").rglob("*")}
    metas = {part for part in parts if part.endswith(".meta")}
    assert metas == {f"{part}.meta" for part in parts - metas}
