"""A day of the shipped town on an embedded model, beside what its tokens take at peak rates.

The need is the uncached input tokens at the peak reading rate, plus the output tokens at the peak
rate of a full batch. The rates are the better of two tries just before the run. The same command
goes on after a stop, and the world stays in the cache folder, or in that of `--keep`, until you
delete it.
"""

import asyncio
import re
import sys
from collections.abc import Iterator

from paper.__main__ import live, peak_rates

from speed.figures import Figure, Options
from townsfolk import InputError, Town
from townsfolk.models.download import cache_folder

HOURS = 24


def measure(options: Options) -> Iterator[Figure]:
    if not (model := options.model).startswith("embedded"):
        raise InputError("Peak rates can be measured only for an embedded model.")
    (folder := options.keep or cache_folder() / "benchmarks").mkdir(parents=True, exist_ok=True)
    world = folder / (re.sub(r"\W+", "-", model) + ".db")
    print(f"This goes on with {world}. Delete it to start afresh.", file=sys.stderr)
    if not world.exists():
        world.with_suffix(".seconds").unlink(missing_ok=True)
        Town.create(world, model=model)
    # Before the day, so that it does not pay for a download. The first try also warms the runtime.
    reading, writing = max(asyncio.run(peak_rates(model)) for _ in range(2))
    town = Town(world)
    seconds = live(town, f"{round(60 * (options.hours or HOURS))}m", model=model)
    stats = town.stats()
    read, written = stats["input_tokens"] - stats["cached_tokens"], stats["output_tokens"]
    what = f"{24 * stats['resident_days'] / stats['residents']:.3g} game hours on `{model}`"
    need = read / reading + written / writing
    yield Figure(what, "s", seconds, "Its tokens at peak rates", need, at_most=1.3)
    yield Figure(f"Reading {read:,} uncached tokens: peak rate", "a second", reading)
    yield Figure(f"Writing {written:,} tokens: peak rate", "a second", writing)
