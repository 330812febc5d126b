"""A dormant week, then an awake day: `python benchmarks/dormancy.py SCENARIO [MODEL]`."""

import sys
import tempfile
from pathlib import Path

from townsfolk import Town


def spent(town: Town) -> tuple[int, int]:
    stats = town.stats()
    return stats["calls"], stats["input_tokens"] + stats["output_tokens"]


def measure(folder: Path, scenario: str, model: str = "embedded") -> None:
    town = Town.create(folder / "week.db", scenario, model=model)
    town.advance("7d")
    calls, tokens = spent(town)
    print("Goals after the week:", town.society()["goals"])
    print(f"The dormant week: {calls} calls, {tokens} tokens", flush=True)
    town.run("8d")
    all_calls, all_tokens = spent(town)
    print(f"The awake day: {all_calls - calls} calls, {all_tokens - tokens} tokens")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), *sys.argv[1:])
