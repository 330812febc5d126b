"""How far a day's calls overlap: `python benchmarks/overlap.py [SECONDS_AN_ANSWER [SEED]]`.

The shipped town lives a day against a loopback server that takes 1 s an answer and allows 64 at
once. The town runs in a process of its own, and is timed from its start to its exit.
"""

import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from townsfolk import Town

MOST_AT_ONCE = 64


def main(seconds: float = 1.0, seed: float = 0) -> None:
    servers = runpy.run_path(str(Path(__file__).parent.parent / "tests" / "servers.py"))

    def behave(_: object) -> Any:
        if server.busy > MOST_AT_ONCE:
            return servers["error"](429, code="rate_limit_exceeded")
        time.sleep(seconds)
        return None

    with servers["Server"](behave) as server, tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "townsfolk", "run", "--seed", str(int(seed))]
        command += ["--world", "day.db", "--model", "openai:slow", "--base-url", server.url()]
        began = time.perf_counter()
        subprocess.run(
            [*command, "--embedder", "dummy"], cwd=folder, check=True, capture_output=True
        )
        took, stats = time.perf_counter() - began, Town(Path(folder, "day.db")).stats()
    in_turn = stats["calls"] * seconds
    print(f"{stats['calls']} calls in {took:.0f} s, at most {server.busiest} at once.")
    print(f"One after another they take {in_turn:.0f} s: {in_turn / took:.1f} times as long.")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
