"""The Godot example, played headless against a served town."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from halting import FIRST_HALF, GO_ON, SECOND_HALF, served
from stories import rows

from townsfolk import Town

HERE = Path(__file__).parent


def test_the_example_joins_talks_and_trades(tmp_path):
    if not (godot := shutil.which("godot3-server")):
        pytest.skip("needs godot3-server, the headless Godot 3, on the PATH")
    project = shutil.copytree(HERE.parent / "examples" / "godot", tmp_path / "project")
    shutil.copy(HERE / "godot_player.gd", project)
    town = Town.create(tmp_path / "village.db", "alderford", model="dummy")
    town.advance("2h")
    with served(town.path, speed=120) as address:
        given = {"TOWNSFOLK_ADDRESS": address, "GO_ON": tmp_path / GO_ON, "HOME": tmp_path}
        played = subprocess.run(
            [godot, "--path", project, "--script", "godot_player.gd"],
            env={"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **given},
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )
    shown = played.stdout
    assert played.returncode == 0 and "SCRIPT ERROR" not in played.stderr, shown + played.stderr
    assert "near: Brand Ashby, " in shown
    assert f"so far: Brand Ashby: {FIRST_HALF}...\n" in shown
    assert "You: [b]A fine day[/b]\n" in shown
    assert shown.count(f"Brand Ashby: {FIRST_HALF} {SECOND_HALF}\n") == 1
    assert shown.count("Zoë arrived") == 1, "nothing is heard twice after a reconnection"
    price = re.search(r"offer: Buy tools for (\d+) pence", shown)[1]
    bought = f"Zoë bought 1 tool from Brand Ashby for {price} pence."
    assert bought in shown
    assert [deed["text"] for deed in rows(town, "deeds", kind="trade", doer="Zoë")] == [bought]
    assert rows(town, "events", kind="player_left")
