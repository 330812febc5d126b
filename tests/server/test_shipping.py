"""A game starts the server as its child, with a folder of models, and the server ends with it."""

import json
import os
import shutil
import subprocess
import sys

import psutil
import pytest
from games import MARKET, eventually
from stories import TOWNSFOLK, command
from tiny_models import write_model

from townsfolk import Client, InputError, StoppedError, Town
from townsfolk.models import choose, download
from townsfolk.models.embedded.sources import runnable

_GAME = """
import subprocess, sys, time
server = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
print(server.stdout.readline(), flush=True)
time.sleep(600)
"""


@pytest.mark.real_model
def test_a_child_runs_from_its_bundle_alone_and_ends_when_the_game_is_killed(
    write, tmp_path, monkeypatch
):
    monkeypatch.setenv("TOWNSFOLK_CACHE", str(tmp_path / "cache"))
    write_model(source := tmp_path / "tiny", "llama")
    try:
        town = Town.create("world.db", write(MARKET), model=f"embedded:{source}")
    except StoppedError as error:
        pytest.skip(f"needs to download the embedder: {error}")
    bundled = command("bundle", town.path, "made")
    assert bundled.returncode == 0 and "MiniLM" in bundled.stdout, bundled.stderr
    bundle = (tmp_path / "made").rename(tmp_path / "shipped")
    assert not any(path.is_symlink() for path in bundle.rglob("*"))
    shutil.rmtree(source), shutil.rmtree(tmp_path / "cache")

    empty = {name: str(tmp_path / "empty") for name in ("HF_HOME", "HF_HUB_CACHE")}
    serve = [*TOWNSFOLK, "serve", town.path, "--child", "--bundle", bundle, "--speed=0.01"]
    with subprocess.Popen(
        [sys.executable, "-c", _GAME, *serve],
        stdout=subprocess.PIPE,
        env=os.environ | empty | {"HF_HUB_OFFLINE": "1"},
    ) as game:
        try:
            greeting = json.loads(game.stdout.readline())
            with Client(greeting["origin"], greeting["key"]) as client:
                assert client.join("Robin", "Green").look()["place"] == "Green"
            assert Client(greeting["address"]).token == greeting["key"]
            family = psutil.Process(game.pid).children(recursive=True)
            assert len(family) == 2, "the server and its model"
        finally:
            game.kill()
    eventually(lambda: not any(map(is_running, family)))
    assert not (tmp_path / "world.db-wal").exists(), "it stopped in good order"


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_what_a_bundle_lacks_is_not_looked_for_elsewhere(tmp_path, monkeypatch):
    monkeypatch.setenv(download.BUNDLE, str(tmp_path))
    monkeypatch.setattr(download, "_hub", lambda: pytest.fail("It turned to the hub."))
    with pytest.raises(InputError, match=r"does not hold some/model for llama\.cpp"):
        runnable("some/model", "llama.cpp")
    with pytest.raises(InputError, match="does not hold"):
        download.fetch(*choose.embedder_files(choose.LOCAL_EMBEDDER))
