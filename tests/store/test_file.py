import os
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from stories import command, history

from townsfolk import Town


def execute(path, sql):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(sql)


def test_a_world_at_rest_is_one_file(make, tmp_path):
    town = make()
    town.run("6h")
    copy = tmp_path / "a copy?#%.db"
    copy.write_bytes(town.path.read_bytes())
    assert history(Town(copy)) == history(town)
    assert [path.name for path in tmp_path.glob("world*")] == ["world.db"]


@pytest.mark.parametrize("kind", ["empty", "text", "database", "newer", "cut short"])
def test_a_file_that_cannot_be_continued_gets_one_message_and_is_untouched(make, tmp_path, kind):
    path = make().path if kind in ("newer", "cut short") else tmp_path / "other.db"
    if kind == "database":
        execute(path, "CREATE TABLE world (x)")
    elif kind == "newer":
        execute(path, "PRAGMA user_version = 99")
    else:
        path.write_bytes(
            {"empty": b"", "text": b"notes"}[kind]
            if kind != "cut short"
            else path.read_bytes()[:20_000]
        )
    before = path.read_bytes()

    done = command("run", "--world", path, "--model", "dummy")

    said = {"newer": "newer Townsfolk", "cut short": "damaged"}.get(kind, "not a Townsfolk world")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert str(path) in done.stderr and said in done.stderr
    assert path.read_bytes() == before


@pytest.mark.parametrize("room", [30_000, 400_000, 900_000])
def test_a_full_disk_stops_the_run_and_harms_nothing(make, write, tmp_path, room):
    resource = pytest.importorskip("resource", reason="needs a limit on file size")
    whole = make()
    whole.run("3d")
    run = ("run", write(), "--world", tmp_path / "full.db", "--model", "dummy", "--for", "3d")

    full = command(*run, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))

    assert full.returncode == 3
    assert "disk is probably full" in full.stderr.splitlines()[-1]
    assert command(*run).returncode == 0
    assert history(Town(tmp_path / "full.db")) == history(whole)


@pytest.mark.skipif(os.name == "nt", reason="a folder stands in for the share's host")
def test_a_world_on_a_windows_share_is_recognised(make, monkeypatch):
    path = make().path
    on_a_share = PureWindowsPath(f"/{path.resolve()}").as_uri()
    assert not on_a_share.startswith("file:///")
    monkeypatch.setattr(Path, "as_uri", lambda _: on_a_share)
    assert Town(path).stats()["residents"]
