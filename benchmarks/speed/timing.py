"""Timing in processor seconds, which other work disturbs less than it does a clock."""

import multiprocessing
import os
import resource
import runpy
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
# Idle threads of a matrix library spin, and would be counted as work.
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")


def apart(work: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
    """In a new process, so that no measure inherits another's memory or caches."""
    os.environ.update(ONE_THREAD)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(work, *arguments, **named).result()


def command(*arguments: str | Path) -> tuple[float, float]:
    """Processor and wall seconds for a whole `townsfolk` command, start-up included."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run([sys.executable, "-m", "townsfolk", *arguments], check=True, capture_output=True)
    after, wall = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter() - began
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall


def each_of(work: Callable[[Any], object], inputs: Any) -> float:
    """The median processor milliseconds for one input."""
    seconds = []
    for given in inputs:
        began = time.process_time()
        work(given)
        seconds.append(time.process_time() - began)
    return 1000 * median(seconds)


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def from_tests(module: str) -> dict[str, Any]:
    """The names in one of the tests' helper modules."""
    return runpy.run_path(str(Path(__file__).parents[2] / "tests" / f"{module}.py"))
