"""The embedded model on each back end, beside what bare products of bytes would allow."""

import asyncio
import random
import re
import time
from collections.abc import Iterator
from statistics import median

import numpy as np

from speed.figures import Figure, Options
from speed.timing import apart, peak_megabytes
from townsfolk import InputError
from townsfolk.models.choose import embedded_source
from townsfolk.models.embedded.backend import OPENVINO, Writing, backends
from townsfolk.models.embedded.chat import read_json
from townsfolk.models.embedded.convert.architecture import architecture_of
from townsfolk.models.embedded.sources import runnable
from townsfolk.models.embedded.worker import load

PASS, BATCH, WRITTEN, TRIES = 256, 8, 12, 3
"""Tokens read in a pass; prompts in a batch; tokens written for each; times that each is timed."""


def measure(options: Options) -> Iterator[Figure]:
    source, names = embedded_source(options.model), backends()
    found = [apart(_rates, source, name) for name in names]
    kinds = ("Tokens read", "Written alone", f"Written {BATCH} at a time", "Peak memory")
    for what, ours, *theirs in zip(kinds, *found, strict=True):
        unit = "GB" if what == kinds[-1] else "a second"
        yield Figure(f"{what}, on {names[0]}", unit, ours, names[-1], next(iter(theirs), None))
    if names[0] == OPENVINO:
        ceiling = apart(_ceiling, source)
        yield Figure("Tokens read", "a second", found[0][0], "Bare products", ceiling)


def _rates(source: str, name: str) -> list[float]:
    backend, chance = load(name, runnable(source, name), PASS), random.Random(0)

    async def rate(prompts: int, read: int, written: int) -> float:
        # Random tokens, so that nothing is found in the cache. The pattern allows no early end.
        noise = [chance.choices(range(1000, 9000), k=read) for _ in range(prompts)]
        writings = [Writing(n, "[a-z ]+~", lambda _: False, written, 0, 0) for n in noise]
        began = time.perf_counter()
        parts = await asyncio.gather(*map(backend.write, writings))
        tokens = read * prompts if written == 1 else sum(part.output_tokens for part in parts)
        return tokens / (time.perf_counter() - began)

    async def rates() -> list[float]:
        await rate(1, 32, 2)
        kinds = (1, PASS, 1), (1, 1, WRITTEN), (BATCH, 1, WRITTEN)
        return [median([await rate(*kind) for _ in range(TRIES)]) for kind in kinds]

    return [*asyncio.run(rates()), peak_megabytes() * 2**20 / 1e9]


def _ceiling(source: str) -> float:
    """Tokens a second, if a pass were nothing but its layers' seven products, each at its best."""
    from townsfolk.models.embedded.openvino_import import floats, op, openvino

    shape = architecture_of(read_json(runnable(source, OPENVINO) / "config.json"), source)
    width, wide = shape.width, shape.feed_forward_width
    asked, kept = (heads * shape.head_width for heads in (shape.heads, shape.kept_heads))
    sizes = [(width, n) for n in (asked, kept, kept, wide, wide)] + [(asked, width), (wide, width)]
    chance, seconds = np.random.default_rng(0), 0.0
    for inner, outer in sizes:
        rows = op.parameter([1, PASS, inner], np.float32)
        as_bytes = op.fake_quantize(rows, *map(floats, (0, 255, 0, 255)), 256)
        matrix = op.convert(op.constant(chance.integers(-60, 60, (outer, inner), np.int8)), "f32")
        model = openvino.Model([op.matmul(as_bytes, matrix * floats(0.01), False, True)], [rows])
        compiled = openvino.Core().compile_model(model, "CPU")
        request = compiled.create_infer_request()
        request.infer([255 * chance.random((1, PASS, inner), np.float32)])
        kernels = (n.rt_info["primitiveType"] for n in compiled.get_runtime_model().get_ops())
        if not any(re.fullmatch("brgemm.*I8", kernel.astype(str)) for kernel in kernels):
            raise InputError("This row needs a processor that multiplies bytes with VNNI.")
        times = []
        for _ in range(31):
            began = time.perf_counter()
            request.start_async()
            request.wait()
            times.append(time.perf_counter() - began)
        seconds += min(times)
    return PASS / (seconds * len(shape.rotating_layers))
