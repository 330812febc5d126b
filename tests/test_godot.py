"""The Godot add-on is parsed and linted, but not run: that would take Godot 4 itself."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ADDON = Path(__file__).parents[1] / "clients/godot/addons/townsfolk"


def test_the_add_on_is_well_formed_gdscript():
    if not find_spec("gdtoolkit"):
        pytest.skip("needs gdtoolkit, which is in the dev extra")
    scripts = sorted(ADDON.glob("*.gd"))
    linted = subprocess.run(
        [sys.executable, "-m", "gdtoolkit.linter", *scripts], capture_output=True, text=True
    )
    assert scripts and linted.returncode == 0, linted.stdout + linted.stderr
    assert "no problems" in linted.stdout
