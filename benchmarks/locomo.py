"""How much of each answer's evidence `recall` finds, after months of real conversation.

The conversations are LoCoMo's, by Adyasha Maharana and colleagues. Each turn is one seeded memory,
dated by its session. The unanswerable questions, category 5, are left out.
"""

import argparse
import itertools
import json
import re
import tempfile
from datetime import datetime, timedelta
from pathlib import Path
from statistics import mean
from typing import Any

from townsfolk import Town

TOP, TUNED_ON = 10, 3


def turns_of(conversation: dict[str, Any]) -> dict[str, dict[str, str]]:
    turns = {}
    for session in itertools.takewhile(
        conversation.__contains__, (f"session_{n}" for n in itertools.count(1))
    ):
        at = datetime.strptime(conversation[f"{session}_date_time"], "%I:%M %p on %d %B, %Y")
        for turn in conversation[session]:
            text = f"{turn['speaker']}: {turn['text']}"
            turns[turn["dia_id"]] = {"text": text, "at": at.isoformat()}
    return turns


def key_of(text: str, at: str) -> tuple[str, str]:
    """A memory's text is tidied when it is read, so it is known by its letters and its time."""
    return re.sub(r"\W", "", text), at


def shares_found(sample: dict[str, Any], method: str, embedder: str, folder: Path) -> list[float]:
    turns = turns_of(sample["conversation"])
    start = datetime.fromisoformat(max(turn["at"] for turn in turns.values())) + timedelta(days=1)
    scenario = {
        "start": start.isoformat(),
        "settings": {"retrieval": {"method": method}},
        "residents": [{"name": "Kit", "persona": "A listener.", "memories": [*turns.values()]}],
    }
    (folder / "town.json").write_text(json.dumps(scenario, ensure_ascii=False), encoding="utf-8")
    town = Town.create(folder / "world.db", folder / "town.json", model="dummy", embedder=embedder)
    shares = []
    for asked in sample["qa"]:
        cited = re.findall(r"D\d+:\d+", " ".join(asked["evidence"]))
        evidence = {key_of(**turns[id]) for id in cited if id in turns}
        if evidence and asked["category"] != 5:
            found = {
                key_of(m["text"], m["time"]) for m in town.recall("Kit", asked["question"], TOP)
            }
            shares.append(len(evidence & found) / len(evidence))
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="such as ../shared/data/locomo/locomo_first5.json")
    parser.add_argument("--method", default="hybrid")
    parser.add_argument("--embedder", default="embedded")
    parser.add_argument("--tuning", action="store_true", help="only the conversations tuned on")
    options = parser.parse_args()
    samples = json.loads(options.file.read_text(encoding="utf-8"))
    parts = {
        "Tuned on": samples[:TUNED_ON],
        "Held out": [] if options.tuning else samples[TUNED_ON:],
    }
    for part, some in parts.items():
        shares = []
        for sample in some:
            with tempfile.TemporaryDirectory() as folder:
                shares += shares_found(sample, options.method, options.embedder, Path(folder))
        if shares:
            print(f"{part}: recall@{TOP} is {mean(shares):.3f}, over {len(shares)} questions")


if __name__ == "__main__":
    main()
