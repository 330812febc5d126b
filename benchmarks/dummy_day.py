"""The engine's own time for one game day: `python benchmarks/dummy_day.py [SCENARIO [HISTORY]]`."""

import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 3


def one_day(arguments: list[str]) -> float:
    """Seconds for the whole command, start-up and the making of the world included."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "townsfolk", "run", *arguments, "--model", "dummy"]
        began = time.perf_counter()
        subprocess.run([*command, "--world", f"{folder}/day.db"], check=True, capture_output=True)
        return time.perf_counter() - began


if __name__ == "__main__":
    history = [f"--history={path}" for path in sys.argv[2:3]]
    seconds = [one_day([*sys.argv[1:2], *history]) for _ in range(RUNS)]
    print(f"median {statistics.median(seconds):.1f} s of", ", ".join(f"{s:.1f}" for s in seconds))
