"""Each tutorial's commands run as written on `dummy`, and end where it says."""

import csv
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from townsfolk.cli.app import app

ROOT = Path(__file__).parent.parent
SHOWN_FROM = {
    "first-rumour": ["examples/tutorials/boatyard.yaml"],
    "first-survey": ["examples/tutorials/panel.csv", "examples/tutorials/meal-kit.yaml"],
    "first-session": ["src/townsfolk/towns/first-session.yaml"],
}


def blocks(page, languages):
    text = (ROOT / f"docs/{page}.md").read_text("utf-8")
    return re.findall(rf"```(?:{languages})\n(.*?)```", text, re.DOTALL)


def follow(page):
    printed = ""
    for line in "".join(blocks(page, "sh")).splitlines():
        words, _, typed = line.partition(" < ")
        given = [str(ROOT / w) if w.startswith("examples/") else w for w in shlex.split(words)[1:]]
        model = ["--model", "dummy"] if given[0] == "run" and ".db" not in given[1] else []
        done = CliRunner().invoke(app, [*given, *model], typed and (ROOT / typed).read_bytes())
        assert done.exit_code == 0, f"{line}\n{done.output}"
        printed += done.output
    return printed


def table(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("page", SHOWN_FROM)
def test_a_tutorial_shows_the_files_that_it_runs(page):
    for block, file in zip(blocks(page, "yaml|csv"), SHOWN_FROM[page], strict=True):
        assert block in (ROOT / file).read_text("utf-8")


def test_the_rumour_is_traced_and_a_choice_is_asked_again():
    printed = follow("first-rumour")
    assert "Rosa Quill, had it whispered" in printed and "with and without" in printed
    assert {"Rosa Quill", "Greta Lind"} <= {row["resident"] for row in table("decisions.csv")}


def test_the_survey_ends_with_both_answers_of_all_six():
    follow("first-survey")
    assert [row["name"] for row in table("answers.csv") if row["answer"]] == ["buy", "why"] * 6


def test_the_session_ends_with_a_transcript_and_feedback():
    printed, transcript = follow("first-session"), Path("session.md").read_text("utf-8")
    assert transcript.count("**Dana Whitlock:**") == 6 and "Reflecting" in transcript
    assert "Bailey Willis:" in printed
