"""The shipped town's first hour, from a model that is downloaded but not yet converted."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

import psutil

from speed.figures import Figure, Options
from townsfolk import StoppedError

SIGNS = {"Residents are up": " is ", "Two begin to talk": " is talking ", "Their words": "“"}


def measure(options: Options) -> Iterator[Figure]:
    world, log = options.scratch / "start.db", options.scratch / "start.log"
    command = [sys.executable, "-u", "-m", "townsfolk", "run", "--world", str(world), "--no-viewer"]
    command += ["--model", options.model, "--for", f"{round(60 * (options.hours or 1))}m"]
    cache = {"TOWNSFOLK_CACHE": str(options.scratch / "cache")}
    began, peak, seen = time.monotonic(), 0, dict[str, float]()
    with (
        log.open("wb") as out,
        subprocess.Popen(command, stdout=out, stderr=out, env=os.environ | cache) as run,
    ):
        while run.poll() is None:
            time.sleep(0.2)
            with suppress(psutil.NoSuchProcess):
                family = [parent := psutil.Process(run.pid), *parent.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            for line in log.read_text(encoding="utf-8", errors="replace").splitlines():
                if line not in seen:
                    seen[line] = time.monotonic() - began
                    print(f"{seen[line]:4.0f} s  {line}", file=sys.stderr)
    if run.returncode:
        raise StoppedError("The run failed.")
    for what, sign in SIGNS.items():
        if times := [seconds for line, seconds in seen.items() if sign in line]:
            yield Figure(what, "s", times[0])
    yield Figure("Peak resident memory, of all its processes", "GB", peak / 1e9, at_most=8)
