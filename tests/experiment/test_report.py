"""Intervals are over runs, and the page says no more than the runs do."""

import json
import re
from datetime import datetime
from pathlib import Path

import networkx
import pytest
from stories import faithful
from typer.testing import CliRunner

from townsfolk.cli.app import app
from townsfolk.experiment.effects import effects, means
from townsfolk.experiment.report import page
from townsfolk.experiment.results import Bill, Findings, Quote, Reading, Results, Run

ROOT = Path(__file__).parents[2]
NOON, ONE = datetime(2026, 3, 2, 12), datetime(2026, 3, 2, 13)


def results_with(words="Well.", **conditions):
    """Each condition maps its seeds to a value, or to None for a run that failed."""

    def run(condition, seed, value):
        if value is None:
            return Run(condition, seed, "w.db", "failed", words)
        quote = Quote(words, NOON.isoformat(), words, [words])
        reading = Reading(words, "mean", value, 1000, 0, words, [], [quote])
        findings = Findings([reading], [], [words], [], ["m"], 0)
        return Run(condition, seed, "w.db", "done", "", findings)

    runs = [run(name, *pair) for name, seeds in conditions.items() for pair in seeds.items()]
    timelines = {name: [(NOON, words)] for name in conditions}
    return Results(words, words, words, 1000, NOON, ONE, "m", timelines, runs, Bill())


def test_runs_are_compared_in_pairs_and_a_failed_one_takes_its_twin_out():
    results = results_with(a={1: 10, 2: 20, 3: 30, 4: 900}, b={1: 11, 2: 22, 3: 33, 4: None})
    [effect] = effects(results)
    # Differences of 1, 2 and 3 have a standard error of 0.577, and t is 4.303 on 2 degrees.
    assert (effect.runs, effect.difference) == (3, 2)
    assert (effect.low, effect.high) == pytest.approx((2 - 2.484, 2 + 2.484), abs=0.001)
    assert effect.hedges_g == pytest.approx(0.8 * 2 / 110.5**0.5)
    assert "Only 7 of 8" in page(results)


def test_a_chance_difference_among_many_comparisons_is_not_called_an_effect():
    others = {f"c{n}": {1: -1, 2: 0, 3: 1} for n in range(5)}
    lucky, *_ = effects(results_with(a={1: 0, 2: 0, 3: 0}, b={1: 2, 2: 3, 3: 4}, **others))
    assert lucky.p < 0.05 and lucky.verdict == "No clear effect."


def test_one_run_a_condition_gets_no_interval_and_says_why():
    results = results_with(a={1: 1}, b={1: 5})
    [effect] = effects(results)
    assert (effect.difference, effect.low, means(results)[0].low) == (4, None, None)
    assert "one run in a condition cannot show" in page(results)


def test_text_stays_text_and_the_page_needs_nothing_else():
    words = '<script>alert("$x_{$ 猫")</script>'
    html = page(results_with(words, **{"a": {1: 1, 2: 2}, words: {1: 3, 2: 7, 3: None}}))
    assert "<script" not in html and "&lt;script&gt;" in html and "predict nothing" in html
    anchors = {f"#{id}" for id in re.findall(r' id="(.*?)"', html)}
    assert "#evidence-2" in (links := set(re.findall(r' href="(.*?)"', html))) and links <= anchors
    assert {source[:10] for source in re.findall(r' src="(.*?)"', html)} == {"data:image"}


def test_a_worlds_report_quotes_a_telling_with_its_conversation(make, tmp_path):
    town = make()
    town.whisper("Bram", "The zeppelin has landed.", model=faithful())
    town.run("4h", model=faithful())
    line = "report world.db --out world.html --topic zeppelin --tables tables"
    assert CliRunner().invoke(app, line.split(), catch_exceptions=False).exit_code == 0
    html = (tmp_path / "world.html").read_text(encoding="utf-8")
    assert "Heard: zeppelin · 66.7%" in html and "no confidence intervals" in html
    assert re.search(r"<li>\d\d:\d\d Bram Ødegård: “.*zeppelin", html)
    graph = networkx.read_graphml(tmp_path / "tables" / "world.graphml")
    assert len(graph) == 3 and "talked" in graph.edges["Asha Noakes", "Bram Ødegård"]


def test_the_manuals_personas_are_surveyed_and_two_messages_compared(write, tmp_path):
    manual = (ROOT / "docs/studies.md").read_text(encoding="utf-8")
    questions, messages = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    write(questions, "questions.yaml")
    write(messages, "messages.yaml")
    write("Persona Name,Plan\nIda Marsh,Basic\nNed Cole,Premium\n", "people.csv")
    lines = re.search(r"```sh\n(.*?)```", manual, re.DOTALL)[1].splitlines()
    _, surveyed, compared = (
        CliRunner().invoke(app, [*line.split()[1:], "--model", "dummy"]).stderr
        for line in (*lines, "townsfolk experiment messages.yaml")
    )
    assert re.search(r"buy: no \(\d\), perhaps \(\d\), yes \(\d\), mean \d", surveyed)
    assert (tmp_path / "answers.csv").read_text(encoding="utf-8").count("\nNed Cole,") == 4
    assert "Announce: “The new flask will last you for life.”" in compared
    assert (tmp_path / "messages-results/report.html").is_file()
    reported = CliRunner().invoke(app, "report panel.db --out panel.html".split())
    assert "holds no survey answers" in reported.stderr


def test_the_manuals_study_runs_and_the_notebook_reads_its_tables(write, tmp_path):
    manual = (ROOT / "docs/experiments.md").read_text(encoding="utf-8")
    study, *_ = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    write(re.sub(r"seeds: \d+", "seeds: 2", study), "well.yaml")
    write("start: 2026-06-01 08:00\nresidents: [Ida Marsh, Ned Cole]")
    for line in (
        "experiment well.yaml --model dummy --out rumour-results",
        "report rumour-results --out again.html",
    ):
        assert CliRunner().invoke(app, line.split(), catch_exceptions=False).exit_code == 0
    assert (tmp_path / "again.html").read_bytes() == (
        tmp_path / "rumour-results/report.html"
    ).read_bytes()
    names = {}
    for cell in json.loads((ROOT / "examples/results.ipynb").read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["by_run"].shape[0] == 4 and len(names["graph"]) == 2
    assert set(names["answers"].resident) == {"Ida Marsh", "Ned Cole"}
