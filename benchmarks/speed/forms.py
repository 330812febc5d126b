"""The embedded model's two converted forms, side by side: their speed, and how far they differ."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from speed.figures import Figure, Options
from speed.timing import from_tests
from townsfolk.models.choose import embedded_source
from townsfolk.models.download import runnable

READ, BATCH, WRITTEN = 3, 16, 12
"""Passages read; prompts in a batch; tokens written for each."""


def measure(options: Options) -> Iterator[Figure]:
    source = embedded_source(options.model)
    (*ours, in_bytes), (*theirs, widened) = (_tried(runnable(source, g)) for g in (False, True))
    kinds = ("Tokens read", "Written alone", f"Written {BATCH} at a time")
    for what, rate, other in zip(kinds, ours, theirs, strict=True):
        yield Figure(what, "a second", rate, "GGUF", other)
    yield Figure("Mean surprise at a token", "nats", -in_bytes.mean(), "GGUF", -widened.mean())
    yield Figure("Mean difference on a token", "nats", np.abs(in_bytes - widened).mean())


def _tried(path: Path) -> tuple[float, float, float, Any]:
    helpers = from_tests("likelihood")
    pipeline, passage = helpers["load"](path), helpers["PASSAGE"]
    likelihoods = helpers["log_likelihoods"](pipeline, passage)
    tokens = helpers["tokens_of"](pipeline, passage)

    def seconds(prompts: list[Any], written: int) -> float:
        began = time.perf_counter()
        helpers["generate"](pipeline, prompts, max_new_tokens=written, ignore_eos=True)
        return time.perf_counter() - began

    # A prompt of one token takes the same pass as writing does.
    alone, batched = (n * WRITTEN / seconds([tokens[:, :1]] * n, WRITTEN) for n in (1, BATCH))
    return READ * tokens.size / seconds([tokens] * READ, 1), alone, batched, likelihoods
