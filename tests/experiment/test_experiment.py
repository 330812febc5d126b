"""Conditions differ by their interventions alone, and nothing is paid for twice."""

import re
from pathlib import Path

import pytest
from stories import HAMLET, Scripted, faithful, history, particulars, reader, rows

from townsfolk import InputError, Town
from townsfolk.experiment.design import SHIPPED, read_design
from townsfolk.experiment.effects import effects
from townsfolk.experiment.report import page
from townsfolk.experiment.workers import ThisProcess, work

NEWS = "The zeppelin has landed."
BRANCHING = f"""\
for: 90m
seeds: [7]
conditions:
  - quiet
  - name: told
    interventions: [&news {{at: 20m, whisper: {NEWS}, to: Bram}}]
  - name: burnt
    interventions: [*news, {{at: "09:40", object: urn, state: on fire}}]
measures:
  - {{name: heard, spread: the zeppelin}}
  - survey: [{{name: tea, question: "Do you like tea?", choices: [yes, no]}}]
"""


def world_of(results, tmp_path, condition, out="results"):
    return Town(tmp_path / out / next(r.world for r in results.runs if r.condition == condition))


def test_a_shared_beginning_is_run_once_and_changes_no_history(study, conduct, make, tmp_path):
    model = faithful()
    results = conduct(path := study(BRANCHING), model)
    alone = make(path.with_name("town.yaml").read_text(), seed=7)
    alone.run("20m", model=faithful())
    alone.whisper("Bram", NEWS, model=faithful())
    alone.run("70m", model=faithful())
    alone.set_state("urn", "on fire")
    alone.run("90m", model=faithful())
    assert history(world_of(results, tmp_path, "burnt")) == history(alone)
    separately = sum(world_of(results, tmp_path, c).stats()["calls"] for c in results.conditions)
    assert results.bill.calls == len(model.prompts) < separately
    assert results.values("quiet", "heard") == {7: 0}
    [told] = results.readings("told", "heard").values()
    assert told.value == 2 / 3 and told.quotes[0].resident == "Bram Ødegård to Asha Noakes"


def test_one_budget_covers_it_all_and_it_resumes_to_the_same_results(study, conduct):
    whole = conduct(path := study(BRANCHING), faithful(), "whole")
    model, limit = faithful(), whole.bill.calls // 3 + 1
    for times in (1, 2):
        stopped = conduct(path, model, max_calls=limit)
        assert len(model.prompts) == times * limit and stopped.runs[-1].status == "unfinished"
    assert conduct(path, model, max_calls=limit) == whole
    assert conduct(path, model) == whole and len(model.prompts) == whole.bill.calls


def test_a_job_that_pauses_at_every_chance_ends_the_same(study, conduct, monkeypatch):
    class Hasty(ThisProcess):
        pauses = 0

        def start(self, job, world):
            self._finished = world, work(job, world, seconds=0 if self.pauses < 4 else 1000)
            self.pauses += self._finished[1].status == "paused"

    whole = conduct(path := study(BRANCHING), out="whole")
    monkeypatch.setattr("townsfolk.engine.clock._SAVE_EVERY_SECONDS", 0.002)
    assert conduct(path, workers=(workers := Hasty(None))) == whole and workers.pauses


def test_an_edited_experiment_runs_only_what_changed(study, conduct, tmp_path):
    before, model = conduct(study(BRANCHING)), Scripted()
    after = conduct(study(BRANCHING.replace("on fire", "leaking")), model)
    assert after.runs[:2] == before.runs[:2] and after.runs[2].world != before.runs[2].world
    calls = list(world_of(after, tmp_path, "burnt").export("calls"))
    since_the_change = [call for call in calls if call["time"][11:16] >= "09:40"]
    lived = [prompt for prompt in model.prompts if prompt.task != "interview"]
    assert 0 < len(lived) == len(since_the_change) < len(calls)


def test_a_failed_run_is_reported_and_the_others_finish(study, conduct):
    class Frail(Scripted):
        async def answer(self, prompt, seed):
            if "on fire" in prompt.text:
                raise RuntimeError("out of memory")
            return await super().answer(prompt, seed)

    results = conduct(path := study(BRANCHING), Frail())
    assert [run.status for run in results.runs] == ["done", "done", "failed"]
    assert "out of memory" in results.runs[2].trouble and results.values("burnt", "heard") == {}
    assert {run.status for run in conduct(path).runs} == {"done"}


def test_identical_conditions_show_no_effect_and_a_planted_one_is_found(study, conduct):
    def sure_only_of_the_zeppelin(prompt, _):
        return "yes" if "zeppelin" in prompt.text and NEWS in prompt.system else None

    text = f"""\
for: 0m
seeds: 4
interventions: [{{announce: The ferry has sunk.}}]
conditions:
  - control
  - {{name: same, seeds: [11, 12, 13, 14]}}
  - {{name: planted, interventions: [{{announce: {NEWS}}}]}}
measures:
  survey:
    - {{name: ferry, question: "Have you heard about the ferry?", choices: [yes, no]}}
    - {{name: zeppelin, question: "Have you heard about the zeppelin?", choices: [yes, no]}}
"""
    path = study(text)
    path.with_name("town.yaml").write_text("population: {size: 12}")
    results = conduct(path, Scripted(interview=sure_only_of_the_zeppelin))
    found = {(e.measure, e.condition): e for e in effects(results)}
    same, planted = found["ferry: yes", "same"], found["zeppelin: yes", "planted"]
    assert not same.paired and same.low < 0 < same.high and same.verdict == "No clear effect."
    assert planted.paired and planted.low > 0 and planted.verdict == "Higher."


def test_settings_change_at_their_time_in_a_fork_of_a_world(make, write, conduct, tmp_path):
    base = make(HAMLET + "settings: {reflection_threshold: 8, retrieval: {top_k: 3}}")
    base.whisper("Cleo", NEWS)
    base.run("10m")
    before = base.path.read_bytes()
    text = """\
world: world.db
for: 3h
seeds: 1
conditions:
  - usual
  - name: ablated
    interventions: {settings: {reflection: false, retrieval: {recency: 0}}}
measures: {network: talked}
"""
    results = conduct(write(text, "study.yaml"))
    usual, ablated = (world_of(results, tmp_path, name) for name in results.conditions)
    # One that was under way at 06:10 lands within the hour.
    last = [rows(town, "events", kind="reflection")[-1]["time"][11:16] for town in (ablated, usual)]
    assert last[0] <= "07:10" < last[1]
    recalled = ablated.recall("Cleo", "zeppelin")
    assert len(recalled) == 3
    best = recalled[0]
    rest = best["focus"] * best["relevance"] + (1.1 - best["focus"]) / 2 * best["importance"]
    assert best["recency"] > 0 and best["score"] == pytest.approx(rest)
    assert base.path.read_bytes() == before


def test_a_choice_is_counted_by_its_option_and_quoted_with_its_memories(study, conduct):
    text = """\
for: 30m
seeds: 1
conditions:
  - quiet
  - name: urged
    interventions: {at: 5m, whisper: Go to the Tea Room., to: work=Mill}
measures:
  - {name: agreed, decided: Do it}
  - {name: refused, decided: leave it}
  - {name: of another kind, decided: do it, kind: vote}
  - {name: later, decided: do it, since: 20m}
"""
    results = conduct(study(text), faithful(reading=reader("errand"), request="do it"))
    quiet, urged = ([results.values(c, m)[1] for m in results.measures] for c in results.conditions)
    assert (quiet, urged) == ([0, 0, 0, 0], [1 / 3, 0, 0, 0])
    [quote] = results.readings("urged", "agreed")[1].quotes
    assert quote.resident == "Cleo Wynn" and quote.words.endswith("→ do it")
    assert quote.evidence


def test_habits_attendance_and_the_network_are_read_from_what_happened(study, conduct):
    text = """\
for: 2h
seeds: 1
conditions:
  - quiet
  - name: urged
    interventions: {at: 5m, whisper: Go to the Tea Room and juggle., to: work=Mill}
measures:
  - {name: juggling, habit: juggling}
  - {name: in part, habit: juggling knives}
  - {name: two days, habit: juggling, days: 2}
  - {name: there, attendance: tea room, at: "09:15", until: "09:30"}
  - {name: talk, network: talked}
"""
    model = faithful(
        reading=reader("errand"),
        errand=lambda prompt, blank: particulars(prompt, blank) if blank.choices else "juggling",
        request="do it",
    )
    results = conduct(study(text), model)
    quiet, urged = (
        {m: results.values(c, m)[1] for m in results.measures} for c in results.conditions
    )
    assert quiet == {"juggling": 0, "in part": 0, "two days": 0, "there": 2 / 3, "talk": 1 / 3}
    assert (urged["juggling"], urged["two days"], urged["there"]) == (1 / 3, 0, 1)
    assert urged["in part"] == 0 and page(results).count("No run has a single case") == 2


def test_every_mistake_is_named_before_anything_is_run(study, conduct, tmp_path):
    text = """\
for: 2h
conditions:
  - name: a
    interventions:
      - {whisper: Hello., to: Brum}
      - {at: 3h, announce: Hello.}
      - {object: teapot, state: cold}
      - {anounce: Hello.}
      - {whisper: Hello., sample: 4}
      - settings: {retrieval: {recncy: 0}}
  - a
measures:
  - {attendance: Mill}
  - survey: nowhere.csv
  - {survey: [Well], who: height=2}
"""
    with pytest.raises(InputError) as refusal:
        conduct(study(text), model := Scripted())
    causes = {6: "Bram", 7: "outside", 8: "teapot", 9: "'announce'", 10: "sample", 11: "'recency'"}
    causes |= {12: "two conditions", 14: "`at:` is missing", 15: "no file", 16: "height"}
    found = dict(re.findall(r"study.yaml:(\d+): (.*)", str(refusal.value)))
    assert {int(n): causes[int(n)] in message for n, message in found.items()} == dict.fromkeys(
        causes, True
    )
    assert not model.prompts and not (tmp_path / "results").exists()


def test_a_folder_of_other_things_is_left_alone(study, conduct):
    with pytest.raises(InputError, match="holds other things"):
        conduct(study(BRANCHING), out=".")


@pytest.mark.parametrize("unseen", [".DS_Store", "desktop.ini", "Thumbs.db"])
def test_a_folder_that_looks_empty_is_used(study, conduct, tmp_path, unseen):
    (tmp_path / "results").mkdir()
    (tmp_path / "results" / unseen).touch()
    results = conduct(study(BRANCHING), faithful())
    assert [run.condition for run in results.runs] == ["quiet", "told", "burnt"]


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.yaml")), ids=lambda path: path.stem)
def test_each_shipped_study_can_give_intervals(path):
    notes = []
    conditions = read_design(path, notes.append).conditions
    assert all(len(condition.seeds) >= 3 for condition in conditions) and not notes


def test_the_measured_sample_of_the_rumour_study_asks_what_the_study_does():
    def asked(design):
        questions = [question for survey in design.surveys for question in survey.questions]
        measures = [
            measure.model_dump(exclude={"at", "until", "since"}) for measure in design.measures
        ]
        return [condition.name for condition in design.conditions], measures, questions

    sample = Path(__file__).parents[2] / "benchmarks" / "studies" / "rumour.yaml"
    assert asked(read_design(sample)) == asked(read_design(SHIPPED / sample.name))
