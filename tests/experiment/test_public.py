"""A study from Python, by its public names alone."""

import pytest
from stories import faithful

from townsfolk import Experiment, InputError, Report, StoppedError

NEWS = """\
for: 10m
seeds: 2
conditions:
  - Quiet
  - {name: Told, interventions: [{announce: The zeppelin has landed.}]}
measures:
  - {name: Heard, spread: zeppelin}
"""


def test_an_experiment_is_checked_first_and_then_run_to_a_report(study, tmp_path):
    model = faithful()
    experiment = Experiment(study(NEWS), model=model, embedder="dummy")
    assert "4 runs of 3 residents" in experiment.outline()
    assert not model.prompts and not experiment.path.exists()
    [effect] = experiment.run().table("effects")
    assert (effect["measure"], effect["condition"], effect["difference"]) == ("Heard", "Told", 1)
    assert (tmp_path / "study-results" / "report.html").exists()


def test_a_stopped_experiment_can_be_read_and_then_finished(study):
    with pytest.raises(StoppedError, match="within the budget"):
        Experiment(study(NEWS), "out", model="dummy", max_calls=1).run()
    assert {run["status"] for run in Report("out").table("runs")} == {"unfinished"}
    finished = Experiment(study(NEWS), "out", model="dummy").run()
    assert {run["status"] for run in finished.table("runs")} == {"done"}


def test_a_world_is_reported_on_and_never_written_over(make, tmp_path):
    town = make()
    town.whisper("Bram", "The zeppelin has landed.")
    report = Report(town.path, "zeppelin")
    assert report.table("readings")[0]["value"] == pytest.approx(1 / 3)
    report.write_page("page.html")
    report.write_tables("tables")
    assert "zeppelin" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert (tmp_path / "tables" / "readings.csv").exists()
    for write in (report.write_page, report.write_tables):
        with pytest.raises(InputError):
            write(town.path)
    with pytest.raises(InputError, match="mean 'effects'"):
        report.table("efects")
