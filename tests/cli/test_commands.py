import csv
import json
import os
import signal
import subprocess
import sys

import pyarrow.parquet
import pytest
from stories import HAMLET, TOWNSFOLK, command, history, sociable
from typer.testing import CliRunner

from townsfolk import Town
from townsfolk.cli.app import app

PROMISED = {
    "residents": "name age persona goal place inventory",
    "actions": "resident start end activity place",
    "utterances": "conversation time speaker listeners text",
    "memories": "id resident time kind text importance evidence source",
    "calls": "task resident time prompt answer input_tokens output_tokens",
    "events": "time kind",
}


def test_run_alone_starts_the_shipped_town_at_waking_time_and_shows_its_life(tmp_path):
    done = command("run", "--model", "dummy", "--for", "2h", "--no-viewer", cwd=tmp_path)
    assert done.returncode == 0
    assert done.stdout.startswith("wrenmouth.db is now at 2026-06-01T08:00:00")
    for shown in ("is eating breakfast", "Dummy", "meaningless", "time left", "fiction"):
        assert shown in done.stderr


def test_the_same_command_twice_resumes_and_never_runs_longer(write, tmp_path):
    run = ("run", write(), "--world", tmp_path / "w.db", "--model", "dummy", "--for")
    assert "is ready" in command(*run, "0m").stdout
    assert "--for 0m" in command("stats", write()).stderr
    assert Town(tmp_path / "w.db").stats()["calls"] == 0
    command(*run, "5h")
    before = history(Town(tmp_path / "w.db"))
    again = command(*run, "5h")
    assert "already at 2026-03-02T11:00:00" in again.stdout and "changed" not in again.stderr
    write(HAMLET.replace("Chatty", "Silent"))
    assert "scenario has changed" in command(*run, "5h").stderr
    assert history(Town(tmp_path / "w.db")) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("nowhere.yaml",), "no such file"),
        (("--for", "soon"), "not a length of time"),
        (("--for", "1d", "--until", "2026-06-02"), "not both"),
        (("--until", "2020-01-01 10:00"), "after the world starts"),
        (("--model", "oracle"), "not a model"),
        (("--model", "embedded:./missing.gguf"), "no such model file"),
        (("--seed", "-1"), "seed must be"),
        (("--world", "no/folder/w.db"), "does not exist"),
        (("--history", "gone.csv"), "cannot read"),
    ],
)
def test_bad_arguments_get_one_message_and_make_nothing(tmp_path, arguments, message):
    done = command("run", "--model", "dummy", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_limit_on_calls_exits_3(make):
    done = command("run", "--world", make().path, "--max-calls", "5")
    assert done.returncode == 3 and "limit of 5 calls" in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_saves_and_says_how_to_go_on(make, stop):
    town, whole = make(), make(name="whole.db")
    arguments = [*TOWNSFOLK, "run", "--world", town.path, "--for", "900d"]
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as run:
        next(line for line in run.stderr if " is eating" in line)
        run.send_signal(stop)
        last = run.stderr.read().splitlines()[-1]
    assert run.returncode == 130
    assert f"saved at {town.time:%Y-%m-%d %H:%M}" in last and "same command again" in last
    days = (town.time - whole.time).days + 1
    for each in (town, whole):
        each.run(f"{days}d")
    assert history(town) == history(whole)


@pytest.mark.parametrize("table", PROMISED)
def test_every_table_exports_its_promised_fields_in_every_format(make, tmp_path, table):
    town = make()
    town.run("5h", model=sociable())

    def export(*options):
        done = CliRunner().invoke(app, ["export", str(town.path), table, *map(str, options)])
        assert done.exit_code == 0, done.output
        return done.stdout

    records = [json.loads(line) for line in export().splitlines()]
    export("--format", "csv", "--out", tmp_path / "t.csv")
    export("--out", tmp_path / "t.parquet")
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        sheet = list(csv.DictReader(file))
    assert records == list(town.export(table))
    for exported in (
        records,
        sheet,
        pyarrow.parquet.read_table(tmp_path / "t.parquet").to_pylist(),
    ):
        assert len(exported) == len(records)
        assert set(PROMISED[table].split()) <= set(exported[0])


def test_text_stays_text_in_a_spreadsheet_and_on_a_terminal(write, tmp_path):
    scenario = write('residents:\n  - name: "[red]Zoë\\e[2J"\n    persona: "=1+1"\n')
    run = command("run", scenario, "--world", tmp_path / "w.db", "--model", "dummy", "--for", "1h")
    assert "[red]Zoë" in run.stderr and "\x1b" not in run.stderr
    assert ",'=1+1" in command("export", tmp_path / "w.db", "residents", "--format", "csv").stdout


def test_an_export_never_overwrites_a_world(make):
    town = make()
    assert command("export", town.path, "memories", "--out", town.path).returncode == 2
    assert town.stats()["residents"] == 3


def test_stats_and_recall_print_for_people_and_for_scripts(wrenmouth):
    stats = json.loads(command("stats", wrenmouth.path, "--json").stdout)
    promised = "time residents resident_days calls input_tokens cached_tokens output_tokens"
    assert {*promised.split(), "fallbacks", "cost_usd", "by_task"} <= set(stats)
    assert f"{stats['calls']:,}" in command("stats", wrenmouth.path).stdout
    recall = ("recall", wrenmouth.path, "marit", "my daughter Pia", "--top", "3")
    found = json.loads(command(*recall, "--json").stdout)
    assert found == wrenmouth.recall("Marit Oake", "my daughter Pia", 3)
    assert found[0]["text"] in command(*recall).stdout


def test_help_loads_nothing_heavy():
    check = "import sys, townsfolk.cli.app; print({'numpy', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
