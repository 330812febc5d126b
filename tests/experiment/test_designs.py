"""Factors, waves and subgroups, the tidy table, and what a design says that it can find."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest
from stories import Scripted, faithful, grouped

from townsfolk import Experiment, InputError
from townsfolk.experiment.breakdowns import factor_effects
from townsfolk.experiment.design import read_design
from townsfolk.experiment.effects import compared
from townsfolk.experiment.power import findable
from townsfolk.experiment.report import page
from townsfolk.experiment.results import Bill, Findings, Reading, Results, Run
from townsfolk.experiment.tables import tables

PEOPLE = "name,age,Plan,type\n" + "".join(
    f"{name} Reed,{20 + 5 * n},{'Premium' if n < 5 else 'Free'},A\n"
    for n, name in enumerate("Ann Bo Cy Di Ed Flo Gus Hal Ivy Jo".split())
)
CROSSED = """\
factors:
  - {name: sender, levels: [the council, a stranger]}
  - name: reason
    levels:
      - {name: none, value: ""}
      - {name: given, value: " for cleaning"}
interventions:
  - {announce: "The well is closed {reason}", from: "{sender}"}
measures:
  - survey: [{name: calm, question: "Are you calm?", choices: [yes, no]}]
"""


@pytest.fixture
def panel(write):
    def panel(text, length="0m", seeds=1):
        write(PEOPLE, "people.csv")
        return write(f"scenario: people.csv\nfor: {length}\nseeds: {seeds}\n{text}", "study.yaml")

    return panel


def answering(is_calm):
    return faithful(interview=lambda prompt, _: "yes" if is_calm(prompt.system) else "no")


def test_factors_cross_and_each_answer_has_its_levels_and_attributes(panel, conduct):
    model = answering(lambda known: "The council announced: The well is closed for" in known)
    results = conduct(panel(CROSSED), model)
    found = tables(results)
    assert next(iter(results.conditions)) == "sender: the council, reason: none"
    calm = {(a["sender"], a["reason"]) for a in found["answers"] if a["answer"] == "yes"}
    assert calm == {("the council", "given")} and len(found["answers"]) == 40
    ann = found["answers"][0]
    assert (ann["age"], ann["plan"], ann["wave"]) == (20, "Premium", 1)
    assert (ann["type"], ann["resident_type"]) == ("choice", "A")
    effects = {row["factor"]: row["difference"] for row in found["factors"]}
    assert effects == {"sender": -0.5, "reason": 0.5, "sender × reason": -1}
    assert "sender × reason" in page(results)


def test_a_factors_effect_is_averaged_over_the_others_and_tested_over_seeds():
    def run(a, b, seed):
        value = 10 * seed + (a == "on") * (2 + seed) + (b == "on") * 7
        findings = Findings([Reading("m", "mean", value, 9)], [], [], [], [], 0)
        return Run(f"{a} {b}", seed, "w.db", "done", "", findings)

    cells = {f"{a} {b}": {"a": a, "b": b} for a in ("off", "on") for b in ("off", "on")}
    runs = [run(*cell.values(), seed) for cell in cells.values() for seed in (1, 2, 3, 4)]
    runs[-1] = replace(runs[-1], status="failed", findings=None)
    noon, timelines = datetime(2026, 3, 2, 12), {name: [] for name in cells}
    results = Results("", "", "", 9, noon, noon, "m", timelines, runs, Bill(), levels=cells)
    a, b, both = (one.effect for one in factor_effects(results))
    # Seed 4 lacks a cell. The others give 3, 4 and 5, whose standard error is 0.577.
    assert (a.runs, a.difference, a.low) == (3, 4, pytest.approx(4 - 2.484, abs=0.001))
    assert (b.difference, both.difference) == (7, 0)


def test_an_effect_on_one_subgroup_is_found_there_and_not_among_the_rest(panel, conduct):
    text = """\
conditions: [quiet, {name: told, interventions: {announce: All is well., sample: 6}}]
subgroups: [plan, age=60+, treated]
measures:
  - survey: [{name: calm, question: "Are you calm?", choices: [yes, no]}]
"""
    model = answering(lambda known: "Premium" in known and "All is well" in known)
    results = conduct(panel(text, seeds=4), model)
    found = tables(results)
    told = [a for a in found["answers"] if a["treated"]]
    assert {a["condition"] for a in told} == {"told"} and len(told) == 4 * 6
    assert [a for a in found["answers"] if a["answer"] == "yes"] == [
        a for a in told if a["plan"] == "Premium"
    ]
    within = {(row["trait"], row["group"]): row for row in found["subgroups"]}
    premium, calm = within["plan", "Premium"], sum(a["answer"] == "yes" for a in told)
    assert premium["people"] == 5 and premium["difference"] == pytest.approx(calm / 20)
    assert premium["beyond_difference"] == pytest.approx(premium["difference"])
    assert within["treated", "yes"]["difference"] == pytest.approx(calm / 24)
    for group in (("plan", "Free"), ("age", "60+"), ("treated", "no")):
        assert within[group]["difference"] == 0
    assert "plan: Premium" in page(results)


def test_waves_ask_the_same_people_before_and_after(panel, conduct):
    text = """\
interventions: {announce: Good morning.}
conditions: [quiet, {name: told, interventions: {at: 1m, announce: All is well., to: plan=Free}}]
measures:
  - survey: [{name: calm, question: "Are you calm?", choices: [yes, no]}]
    waves: [1m, 2m]
    sample: 8
"""
    results = conduct(panel(text, "2m"), answering(lambda known: "All is well" in known))
    first, second = grouped(tables(results)["answers"], "wave").values()
    assert [a["resident"] for a in first] == [a["resident"] for a in second]
    assert {a["name"] for a in first + second} == {"calm"}
    assert not any(a["treated"] or a["answer"] == "yes" for a in first)
    assert all(a["treated"] == (a["answer"] == "yes") for a in second)
    share = sum(a["treated"] for a in second) / 8
    assert results.values("told", "calm, wave 2: yes, less wave 1") == {1: share} and share
    assert f"+{100 * share:.1f} points" in page(results)


def test_a_repeated_announcement_is_heard_each_time(panel, conduct):
    text = """\
conditions:
  - {name: once, interventions: {announce: All is well.}}
  - {name: thrice, interventions: {announce: All is well., times: 3, every: 0m}}
measures:
  - survey: [{name: calm, question: "Are you calm?", choices: [yes, no]}]
"""
    results = conduct(panel(text), answering(lambda known: known.count("All is well") == 3))
    assert [results.values(name, "calm: yes")[1] for name in results.conditions] == [0, 1]
    assert {a["condition"] for a in tables(results)["answers"] if a["treated"]} == {"thrice"}


@pytest.mark.parametrize(("runs", "paired"), [(3, True), (8, False)])
def test_an_effect_of_the_size_that_is_promised_is_found_four_times_in_five(runs, paired):
    chance, size = np.random.default_rng(0), findable(runs, runs, paired)
    trials = [[dict(enumerate(chance.normal(m, 1, runs))) for m in (size, 0)] for _ in range(400)]
    found = np.mean([compared("", "", "", *sides, paired).p < 0.05 for sides in trials])
    assert found == pytest.approx(0.8, abs=0.05)


def test_the_check_says_that_more_seeds_find_smaller_effects(panel):
    def said(seeds):
        return Experiment(panel(CROSSED, seeds=seeds), model=Scripted()).outline()

    points = [int(re.search(r"samples of 10 people .* (\d+) points", said(n))[1]) for n in (3, 20)]
    # A paired t test on 20 pairs finds 0.66 standard deviations of their differences.
    assert points[0] > points[1] == round(100 * 0.66 * (2 * 0.25 / 10) ** 0.5)
    assert "can find no effect" in said(1)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{sender}", "{sendr}", "'sender' changes nothing"),
        ("[the council, a stranger]", "[the council]", "two or more `levels:`"),
        ('value: ""', 'valeu: ""', "unknown key 'valeu'.*'value'"),
        ("from:", "times: 2, from:", "after the experiment ends"),
        ("announce:", "post:", "no notice board or feed"),
        ("measures:", "conditions: [a]\nmeasures:", "either `conditions:` or `factors:`"),
        ("measures:", "subgroups: [plna]\nmeasures:", "no 'plna'.*'Plan'"),
        ("measures:", "subgroups: [type]\nmeasures:", "parts nobody"),
        ("  - survey:", "  - waves: [0m, 0m]\n    survey:", "each later than the last"),
    ],
)
def test_a_mistake_in_a_design_is_named_with_its_line(panel, old, new, cause):
    with pytest.raises(InputError, match=rf"study.yaml:\d+: .*{cause}"):
        read_design(panel(CROSSED.replace(old, new)))


def test_the_manuals_examples_pass_the_check(write):
    manual = (Path(__file__).parents[2] / "docs/experiments.md").read_text(encoding="utf-8")
    write(PEOPLE, "people.csv")
    write("residents: people.csv\nboard: the town feed\n")
    examples = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    outlines = [Experiment(write(one, "study.yaml"), model="dummy").outline() for one in examples]
    assert outlines and all("runs of 10 residents" in outline for outline in outlines)
