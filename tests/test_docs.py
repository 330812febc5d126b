"""The examples in the README and the manual work as written."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from stories import TOWNSFOLK, command, rows
from typer.testing import CliRunner

from townsfolk import Town
from townsfolk.cli.app import app
from townsfolk.scenario.sources import load_scenario

ROOT = Path(__file__).parent.parent
MANUAL, IMPORTING = "docs/scenarios.md", "docs/importing.md"


def examples(language, *pages):
    paths = [ROOT / page for page in pages] or [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for path in paths for block in pattern.findall(path.read_text(encoding="utf-8"))]


@pytest.fixture
def table(write):
    [people] = examples("csv", IMPORTING)
    write(people, "people.csv")


@pytest.mark.parametrize(
    "scenario",
    examples("yaml", "README.md", MANUAL, IMPORTING, "docs/society.md", "docs/quests.md"),
    ids=lambda text: text.split()[0],
)
def test_each_scenario_lives_a_day(make, table, scenario):
    town = make(scenario)
    town.run("1d")
    planners = {m["resident"] for m in town.export("memories") if m["kind"] == "plan"}
    assert planners == {resident["name"] for resident in town.export("residents")}


def test_the_authoring_commands_run(table, tmp_path):
    [block] = examples("sh", MANUAL)
    for line in block.splitlines():
        model = ["--model", "dummy"] if re.search("--about| run ", line) else []
        done = CliRunner().invoke(app, [*shlex.split(line)[1:], *model], catch_exceptions=False)
        assert done.exit_code == 0, done.output
    counts = [len(load_scenario(tmp_path / name).residents) for name in ("port", "imported")]
    assert counts == [12, 2] and (tmp_path / "mytown.db").is_file()


def test_the_reference_says_what_every_key_of_a_file_means():
    for page in ("scenario", "study"):
        rows = re.findall(r"\| `.*", (ROOT / f"docs/reference/{page}.md").read_text("utf-8"))
        assert rows and [row for row in rows if row.endswith("|  |")] == []


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")):
        for link in re.findall(r"\]\((?!https?:)(\S+?)\)", page.read_text("utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append((page.name, link))
    assert broken == []


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_dummy_commands_run(tmp_path):
    [block] = (block for block in examples("sh", "README.md") if "--model dummy" in block)
    for line in block.splitlines():
        done = command(*shlex.split(line)[1:], cwd=tmp_path)
        assert done.returncode == 0, done.stderr
    assert len(done.stdout.splitlines()) == 6, "a heading and five memories"
    assert (tmp_path / "talk.csv").stat().st_size > 1000


def test_the_research_commands_run(tmp_path):
    [block] = examples("sh", "docs/research.md")
    for line in block.splitlines():
        done = CliRunner().invoke(app, shlex.split(line)[1:], catch_exceptions=False)
        assert done.exit_code == 0, done.output
    assert "Nessa Tarrow, had it whispered" in done.output
    # Whether it goes further is her own choice, which the dummy makes at random.
    weighed = rows(Town(tmp_path / "ask.db"), "decisions", kind="tell", resident="Nessa Tarrow")
    assert any("film company" in decision["question"] for decision in weighed)


def test_the_first_conversation_goes_as_the_manual_says(tmp_path):
    (make, serve), afterwards = (
        [shlex.split(line)[1:] for line in block.splitlines()]
        for block in examples("sh", "docs/games.md")
    )
    [program] = examples("python", "docs/games.md")

    def play():
        quickly = ["--port", "0", "--speed", "200"]
        with subprocess.Popen([*TOWNSFOLK, *serve, *quickly], stdout=subprocess.PIPE) as server:
            try:
                address = server.stdout.readline().decode().strip()
                return subprocess.check_output([sys.executable, "-c", program, address], text=True)
            finally:
                server.terminate()

    assert command(*make, "--model", "dummy").returncode == 0
    assert "Robin bought 1 tool from Brand Ashby for 14 pence, on credit." in play()
    _, why, society = (command(*arguments).stdout for arguments in afterwards)
    assert "Brand Ashby is cold towards Robin" in why and "14 pence, overdue" in society
    assert "You owe me 14 pence." in play()


def test_the_reference_is_what_the_program_generates(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/reference.py", tmp_path / "made"], check=True)
    made, kept = (
        {page.name: page.read_text("utf-8") for page in folder.iterdir()}
        for folder in (tmp_path / "made", ROOT / "docs/reference")
    )
    assert made == kept


def test_the_python_example_runs(tmp_path):
    [program] = examples("python", "README.md")
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path).strip()


def test_every_file_that_the_architecture_names_is_there():
    page, package = (ROOT / "docs/architecture.md").read_text("utf-8"), ROOT / "src/townsfolk"
    named = re.findall(r"`([\w/]+\.py)`", page)
    assert named and [name for name in named if not (package / name).is_file()] == []


def test_the_action_in_the_manual_is_that_of_the_example():
    declared = examples("python", "docs/extending.md")[0]
    assert declared in (ROOT / "examples/own_action.py").read_text("utf-8")
