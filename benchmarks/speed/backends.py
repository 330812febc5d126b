"""The embedded model on each back end, beside what bare products of bytes would allow.

A prompt is 256 random tokens to be read, or 12 to be written, and each rate is the median of three
tries. The ceiling is what a pass would take if it were nothing but its layers' products. The pass
and the ceiling are timed by turns, seven times, since a virtual machine's speed drifts.
"""

import asyncio
import random
import re
import sys
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

import numpy as np

from speed.figures import Figure, Options
from speed.timing import apart, peak_megabytes
from townsfolk import InputError
from townsfolk.models.choose import embedded_source
from townsfolk.models.embedded.backend import OPENVINO, Backend, Writing, backends
from townsfolk.models.embedded.chat import read_json
from townsfolk.models.embedded.convert.architecture import architecture_of
from townsfolk.models.embedded.sources import runnable
from townsfolk.models.embedded.worker import load

PASS, BATCH, WRITTEN, TRIES = 256, 8, 12, 3
"""Tokens read in a pass; prompts in a batch; tokens written for each; times that each is timed."""
TURNS = 7


def measure(options: Options) -> Iterator[Figure]:
    source, names = embedded_source(options.model), backends()
    found = [apart(_rates, source, name) for name in names]
    kinds = ("Tokens read", "Written alone", f"Written {BATCH} at a time", "Peak memory")
    for what, ours, *theirs in zip(kinds, *found, strict=True):
        unit = "GB" if what == kinds[-1] else "a second"
        yield Figure(f"{what}, on {names[0]}", unit, ours, names[-1], next(iter(theirs), None))
    if names[0] == OPENVINO:
        reading, ceiling = apart(_beside_ceiling, source)
        yield Figure("Tokens read, by turns", "a second", reading, "Bare products", ceiling)


async def _rate(backend: Backend, prompts: int, read: int, written: int) -> float:
    # Random tokens, so that nothing is found in the cache. The pattern allows no early end.
    noise = [random.choices(range(1000, 9000), k=read) for _ in range(prompts)]
    writings = [Writing(n, "[a-z ]+~", lambda _: False, written, 0, 0) for n in noise]
    began = time.perf_counter()
    parts = await asyncio.gather(*map(backend.write, writings))
    tokens = read * prompts if written == 1 else sum(part.output_tokens for part in parts)
    return tokens / (time.perf_counter() - began)


def _rates(source: str, name: str) -> list[float]:
    backend = load(name, runnable(source, name), PASS)

    async def rates() -> list[float]:
        await _rate(backend, 1, 32, 2)
        kinds = (1, PASS, 1), (1, 1, WRITTEN), (BATCH, 1, WRITTEN)
        return [median([await _rate(backend, *kind) for _ in range(TRIES)]) for kind in kinds]

    return [*asyncio.run(rates()), peak_megabytes() * 2**20 / 1e9]


def _beside_ceiling(source: str) -> tuple[float, float]:
    """The two take turns, since a machine's speed drifts. This is the pair of middling ratio."""
    backend = load(OPENVINO, folder := runnable(source, OPENVINO), PASS)
    shape = architecture_of(read_json(folder / "config.json"), source)
    width, wide = shape.width, shape.feed_forward_width
    asked, kept = (heads * shape.head_width for heads in (shape.heads, shape.kept_heads))
    sizes = [(width, n) for n in (asked, kept, kept, wide, wide)] + [(asked, width), (wide, width)]
    products = [_bare_product(*size) for size in sizes]

    def ceiling() -> float:
        """Tokens a second, if a pass were nothing but each layer's seven products."""
        began = time.perf_counter()
        for request in products * len(shape.rotating_layers):
            request.infer(share_outputs=True)
        return PASS / (time.perf_counter() - began)

    async def pairs() -> list[tuple[float, float]]:
        await _rate(backend, 1, PASS, 1)
        return [(await _rate(backend, 1, PASS, 1), ceiling()) for _ in range(TURNS)]

    found = sorted(asyncio.run(pairs()), key=lambda pair: pair[0] / pair[1])
    print("Each turn:", *(f"{ours / most:.0%}" for ours, most in found), file=sys.stderr)
    return found[TURNS // 2]


def _bare_product(inner: int, outer: int) -> Any:
    from townsfolk.models.embedded.openvino_import import floats, op, openvino

    chance, rows = np.random.default_rng(0), op.parameter([1, PASS, inner], np.float32)
    as_bytes = op.fake_quantize(rows, *map(floats, (0, 255, 0, 255)), 256)
    matrix = op.convert(op.constant(chance.integers(-60, 60, (outer, inner), np.int8)), "f32")
    model = openvino.Model([op.matmul(as_bytes, matrix * floats(0.01), False, True)], [rows])
    compiled = openvino.Core().compile_model(model, "CPU")
    request = compiled.create_infer_request()
    request.infer([255 * chance.random((1, PASS, inner), np.float32)])
    kernels = (node.rt_info["primitiveType"] for node in compiled.get_runtime_model().get_ops())
    if not any(re.fullmatch("brgemm.*I8", kernel.astype(str)) for kernel in kernels):
        raise InputError("The ceiling needs a processor that multiplies bytes with VNNI.")
    return request
