"""A converted model: a folder that an interruption or a full disk cannot leave half made."""

from __future__ import annotations

import glob
import os
import shutil
from pathlib import Path

from filelock import FileLock

from townsfolk.errors import InputError
from townsfolk.models.embedded.sidecar import python_running


def convert(source: Path, backend: str, target: Path) -> None:
    """In a process of its own, since this one would never give back the gigabytes that it takes."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        if target.exists():
            return
        for left in target.parent.glob(f"{glob.escape(target.name)}.partial-*"):
            shutil.rmtree(left, ignore_errors=True)
        partial = Path(f"{target}.partial-{os.getpid()}")
        try:
            partial.mkdir()
            with python_running(f"{__package__}.write", source, backend, partial) as process:
                try:
                    reason = process.communicate()[0].decode()
                finally:
                    process.kill()
                    process.wait()
            if process.returncode == InputError.exit_status:
                raise InputError(reason)
            if process.returncode:
                raise OSError(reason or "the converter ended, perhaps for want of memory")
            partial.replace(target)
        finally:
            shutil.rmtree(partial, ignore_errors=True)
