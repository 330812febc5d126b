"""Makes `.venv` and keeps it in step with the lock file. Needs only the standard library."""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(dev: bool) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Townsfolk needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    lock = ROOT / "requirements.lock"
    inputs = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    wanted = hashlib.sha256(inputs).hexdigest()
    # Written last, so an interrupted install is simply done again.
    stamp = VENV / "townsfolk-installed"
    installed = stamp.read_text().split() if stamp.exists() and PYTHON.exists() else []
    if wanted in installed and (not dev or "dev" in installed):
        return
    print("Installing into .venv, once.", file=sys.stderr)
    if not installed:
        _step(sys.executable, "-m", "venv", str(VENV))
    target = ".[dev]" if dev else "."
    pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile")
    _step(str(PYTHON), *pip, "--constraint", lock.name, "--editable", target)
    stamp.write_text(f"{wanted} dev" if dev else wanted)


def become(*arguments: str) -> None:
    """Hand this process over to the environment's Python, signals and exit status included."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _step(*command: str) -> None:
    try:
        failed = subprocess.call(command, cwd=ROOT, stdout=sys.stderr)
    except KeyboardInterrupt:
        print("Interrupted. Run the same command again to go on.", file=sys.stderr)
        sys.exit(130)
    if failed:
        sys.exit("Could not set up .venv; the reason is above. Mend it and run this again.")
