"""How far each back end's odds are from those of `transformers`, on the same text.

python benchmarks/agreement.py PYTHON OWNER/NAME ...   # PYTHON has torch and transformers
python benchmarks/agreement.py PYTHON                  # renews the values that the tests check

Each figure is a mean Kullback-Leibler divergence from the odds in 32-bit floats. "Next token" is
taken at every third token of one passage, over the original's 100 likeliest tokens. "Options" is
over two questions whose choices begin alike. Both are read through the back end as a town would
read them. The tests check the same on a tiny random model of each architecture, against saved
values.
"""

import asyncio
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import entropy
from speed.timing import apart, from_tests

from townsfolk.models.base import Blank, Prompt
from townsfolk.models.embedded.backend import backends
from townsfolk.models.embedded.model import EmbeddedModel
from townsfolk.models.embedded.sources import runnable
from townsfolk.models.embedded.worker import load

PASSAGE = (
    "The ferry leaves at seven, and the baker is always the first aboard. She carries two baskets "
    "of bread across the river, sells them at the market by noon, and buys flour for the next day. "
    "Last winter the river froze, and for three weeks she walked over the ice instead. The miller "
    "told her that it was foolish. She told him that cold bread pays no rent, and that he might "
    "lower his prices if he was so worried about her health. They have not spoken since, though "
    "each asks the ferryman for news of the other, and he has begun to make some of it up."
)
QUESTIONS: list[dict[str, Any]] = [
    {"system": "You are a baker.", "text": text, "lead": lead, "choices": choices}
    for text, lead, choices in (
        ("It is dusk. What now?", "I will", ["go home", "go to bed", "go to the inn", "bake"]),
        ("What do you sell most?", "I sell", ["bread", "bread rolls", "bread and cake", "pies"]),
    )
]
EVERY = 3
"""Each token that is compared takes a pass of its own, so not all are."""


def in_transformers(python: str, jobs: list[dict[str, Any]]) -> Any:
    command = [python, "-I", str(Path(__file__).with_name("in_transformers.py"))]
    return json.loads(subprocess.check_output(command, input=json.dumps(jobs), text=True))


def divergences(source: str, name: str, theirs: dict[str, Any]) -> tuple[float, float]:
    """The means in nats, over the passage's tokens and over the questions."""

    async def measure() -> tuple[float, float]:
        backend = load(name, runnable(source, name), 256)
        tokens, at_tokens, at_choices = backend.chat.encode(PASSAGE), [], []
        if tokens != theirs["tokens"]:
            sys.exit(f"{source}: the passage is split into other tokens.")
        for n in range(1, len(tokens), EVERY):
            weights = (await backend.weigh(tokens[: n + 1], theirs["likeliest"][n])).weights
            ours = [weights.get(token, 1e-12) for token in theirs["likeliest"][n]]
            at_tokens.append(entropy(theirs["chances"][n], ours))
        for question, odds in zip(QUESTIONS, theirs["odds"], strict=True):
            blank = Blank("a", question["lead"], tuple(question["choices"]), odds=True)
            prompt = Prompt("benchmark", question["system"], question["text"], (blank,))
            found = (await EmbeddedModel(backend).answer(prompt, 0)).odds["a"]
            at_choices.append(entropy(list(odds.values()), [found[choice] for choice in odds]))
        return float(np.mean(at_tokens)), float(np.mean(at_choices))

    return asyncio.run(measure())


def compare(python: str, sources: list[str]) -> None:
    print("| Model | Back end | Next token | Options | Share compared |\n" + "| --- " * 5 + "|")
    for source in sources:
        job = {"source": source, "passage": PASSAGE, "questions": QUESTIONS}
        [theirs] = in_transformers(python, [job])
        share = np.sum(theirs["chances"][1::EVERY], axis=1).mean()
        for name in backends():
            tokens, choices = apart(divergences, source, name, theirs)
            print(f"| {source} | {name} | {tokens:.4f} | {choices:.4f} | {share:.0%} |", flush=True)


def renew(python: str) -> None:
    tiny = from_tests("tiny_models")
    with tempfile.TemporaryDirectory() as scratch:
        folders = [tiny["write_model"](Path(scratch, kind), kind) for kind in tiny["KINDS"]]
        jobs = [{"source": str(f), "passage": "", "questions": tiny["QUESTIONS"]} for f in folders]
        found = in_transformers(python, jobs)
    saved = {
        kind: [[float(f"{p:.4g}") for p in odds.values()] for odds in one["odds"]]
        for kind, one in zip(tiny["KINDS"], found, strict=True)
    }
    tiny["SAVED"].write_text(json.dumps(saved) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    compare(sys.argv[1], sys.argv[2:]) if sys.argv[2:] else renew(sys.argv[1])
