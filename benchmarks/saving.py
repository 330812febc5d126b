"""Saving and loading the shipped village at 30 days old, on `dummy`: `python benchmarks/saving.py`.

Each is timed from the request to its answer, beside the CPU time that the server spent meanwhile.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from townsfolk import Client, Town

TIMES = 10


def timed(work: Callable[[str], object], server: psutil.Process) -> tuple[float, float]:
    began, used = time.perf_counter(), sum(server.cpu_times()[:2])
    work("slot")
    return time.perf_counter() - began, sum(server.cpu_times()[:2]) - used


def measure(town: Town) -> None:
    command = [sys.executable, "-m", "townsfolk", "serve", str(town.path), "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            with Client(server.stdout.readline()) as game, game.join("Robin"):
                process = psutil.Process(server.pid)
                rounds = [
                    [timed(do, process) for do in (game.save, game.load)] for _ in range(TIMES)
                ]
                print(f"A save is {game.saves()[0]['bytes'] / 1e6:.1f} MB.")
        finally:
            server.terminate()
    for name, times in zip(("Save", "Load"), zip(*rounds, strict=True), strict=True):
        wall, cpu = (
            f"{statistics.median(t):.2f} and {max(t):.2f} s" for t in zip(*times, strict=True)
        )
        print(f"{name}, median and worst of {TIMES}: {wall}, with {cpu} of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--awake", type=int, default=0, help="Of the 30 days, those lived awake.")
    awake = parser.parse_args().awake
    with tempfile.TemporaryDirectory() as folder:
        # The real embedder's vectors, which are much of a world's size.
        town = Town.create(
            Path(folder, "village.db"), "alderford", model="dummy", embedder="embedded"
        )
        town.run(f"{awake}d")
        town.advance(f"{30 - awake}d")
        memories = sum(1 for _ in town.export("memories"))
        print(f"30 days, {awake} of them with everyone awake: {memories:,} memories.")
        measure(town)


if __name__ == "__main__":
    main()
