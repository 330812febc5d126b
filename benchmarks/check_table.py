"""The time to check a large table of residents: `python benchmarks/check_table.py [RESIDENTS]`."""

import csv
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 3
TRAITS = {
    "sex": ("female", "male"),
    "occupation": ("baker", "nurse", "driver", "teacher", "farmer", "clerk"),
    "education": ("primary", "secondary", "degree"),
    "marital_status": ("single", "married", "widowed"),
    "politics": ("left", "centre", "right"),
}


def write_town(folder: Path, count: int) -> None:
    chance = random.Random(0)
    with (folder / "people.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["name", "age", "persona", "goal", *TRAITS])
        for n in range(count):
            persona = f"Has lived here {n % 40} years. Patient, curious and up at six."
            traits = (chance.choice(values) for values in TRAITS.values())
            table.writerow([f"Resident {n}", 18 + n % 70, persona, "Save for a boat.", *traits])
    (folder / "town.yaml").write_text("residents: people.csv\n", encoding="utf-8")


def one_check(folder: Path, count: int) -> float:
    """Seconds for the whole command, start-up included."""
    began = time.perf_counter()
    printed = subprocess.check_output(
        [sys.executable, "-m", "townsfolk", "check", folder, "--json"]
    )
    seconds = time.perf_counter() - began
    assert len(json.loads(printed)["residents"]) == count
    return seconds


if __name__ == "__main__":
    residents = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with tempfile.TemporaryDirectory() as scratch:
        write_town(Path(scratch), residents)
        times = [one_check(Path(scratch), residents) for _ in range(RUNS)]
    print(f"median {statistics.median(times):.1f} s of", ", ".join(f"{s:.1f}" for s in times))
