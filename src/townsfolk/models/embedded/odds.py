"""The probability of each option, read from the model where the options' tokens part ways.

At each such fork the model's chances are shared among the ways that lead to an option. So a long
option pays nothing for its length, and options that differ in their first token take one pass.
"""

from __future__ import annotations

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from itertools import takewhile

from townsfolk.models.embedded.backend import Backend

_ENDINGS = ("\n", ".", ",", '"', '."', ',"')


@dataclass(frozen=True)
class Odds:
    of: dict[str, float]
    passes: int = 0
    cached_tokens: int = 0


async def odds_after(backend: Backend, text: str, options: dict[str, str]) -> Odds:
    """`options` gives each option's name, and the words with which it would continue `text`."""
    encode = backend.chat.encode
    # Each is read with the text, since a token can reach across the join.
    paths = {name: encode(text + words) for name, words in options.items()}
    ends = {*backend.chat.ends, *(encode(f"a{ending}")[-1] for ending in _ENDINGS)}
    return await _shared(backend, paths, ends)


async def _shared(backend: Backend, paths: dict[str, list[int]], ends: set[int]) -> Odds:
    steps = zip(*paths.values(), strict=False)
    common = [step[0] for step in takewhile(lambda step: len(set(step)) == 1, steps)]
    ways: defaultdict[int | None, dict[str, list[int]]] = defaultdict(dict)
    for name, path in paths.items():
        ways[path[len(common)] if len(path) > len(common) else None][name] = path
    if len(ways) == 1:
        return Odds(dict.fromkeys(paths, 1 / len(paths)))
    # An option that stops where another goes on is chosen by any token that ends an answer.
    tokens = [sorted(ends - set(ways)) if way is None else [way] for way in ways]
    weighed = await backend.weigh(common, [token for some in tokens for token in some])
    weights = [sum(weighed.weights.get(token, 0) for token in some) for some in tokens]
    weights = weights if any(weights) else [1] * len(weights)
    beyond = await asyncio.gather(*(_shared(backend, way, ends) for way in ways.values()))
    found = {
        name: weight / sum(weights) * chance
        for weight, odds in zip(weights, beyond, strict=True)
        for name, chance in odds.of.items()
    }
    passes = 1 + sum(odds.passes for odds in beyond)
    return Odds({name: found[name] for name in paths}, passes, weighed.cached_tokens)
