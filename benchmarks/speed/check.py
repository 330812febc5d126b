"""The time to check a large table of residents."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from speed.figures import Figure, Options
from speed.timing import command

RESIDENTS, RUNS = 10_000, 3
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


def measure(options: Options) -> Iterator[Figure]:
    (folder := options.scratch / "table").mkdir()
    write_town(folder, RESIDENTS)
    seconds = median(command("check", folder, "--json")[0] for _ in range(RUNS))
    yield Figure(f"`check` on a table of {RESIDENTS:,} residents", "s", seconds)
