"""Concordia, in an environment of its own in the cache folder."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import Any

from speed.timing import ONE_THREAD
from townsfolk.models.download import cache_folder

VERSION = "2.1.0"
"""The last that runs on Python 3.11."""
# What its core imports. Its other requirements are providers' clients and transformers.
_NEEDS = ("absl-py", "ipython", "numpy", "pandas<3", "reactivex", "termcolor", "typing-extensions")


def python() -> Path:
    folder = cache_folder() / f"concordia-{VERSION}"
    program, ready = folder / "bin" / "python", folder / "ready"
    if not (ready.exists() and program.exists()):
        print(f"Installing Concordia {VERSION} in {folder}.", file=sys.stderr)
        venv.create(folder, clear=True, symlinks=True, with_pip=True)
        install = [
            str(program),
            "-I",
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
        ]
        subprocess.run([*install, *_NEEDS], check=True)
        subprocess.run([*install, "--no-deps", f"gdm-concordia=={VERSION}"], check=True)
        ready.touch()
    return program


def ask(job: str, **arguments: Any) -> dict[str, float]:
    """The result of a function of `in_concordia.py`."""
    command = [str(python()), "-I", str(Path(__file__).with_name("in_concordia.py")), job]
    printed = subprocess.check_output(
        command, input=json.dumps(arguments), text=True, env=os.environ | ONE_THREAD
    )
    result: dict[str, float] = json.loads(printed)
    return result
