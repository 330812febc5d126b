"""Each model's known leanings, taken out of its odds. A story plays no part in them."""

from __future__ import annotations

import math
from dataclasses import replace

from townsfolk.models.base import Answer, Prompt

# By model, kind of choice and option: what is added to the logarithm of its odds. Each puts the
# threshold between the two sides of the tuning pairs in benchmarks/choices, and leaves a resident
# with no reason either way doing what is usual.
CORRECTIONS = {
    "embedded:ibm-granite/granite-3.3-2b-instruct": {
        "approach": {"talk": 1.5},
        "attend": {"go": -1.4},
        "tell": {"share it": -0.3},
        "replan": {"change them": -1.8},
        "visit": {"go elsewhere": -0.9},
        "react": {"call for help": -0.9},
        "regard": {"hurt": 1.0},
    },
}


def corrected(model: str, prompt: Prompt, answer: Answer) -> Answer:
    if not (shifts := CORRECTIONS.get(model, {}).get(prompt.task)):
        return answer
    return replace(answer, odds={name: _shifted(o, shifts) for name, o in answer.odds.items()})


def _shifted(odds: dict[str, float], shifts: dict[str, float]) -> dict[str, float]:
    weights = {option: p * math.exp(shifts.get(option, 0)) for option, p in odds.items()}
    return {option: weight / sum(weights.values()) for option, weight in weights.items()}
