"""The engine's time and memory as an awake town grows, on `dummy`.

1, 10 and 100 renamed copies of the shipped town on one map live from 06:00 to 09:00, once each, in
a new process. Time includes loading the world, but not making it or imports. Memory is the
process's peak, of which about 150 MB does not depend on the town. Homes and workplaces grow with
the town.
"""

import time
from collections.abc import Iterator
from datetime import timedelta
from itertools import pairwise
from pathlib import Path

from speed import towns
from speed.figures import Figure, Options
from speed.timing import apart, peak_megabytes
from townsfolk import Town

HOURS = 3


def founded(folder: Path, residents: int) -> Path:
    scenario = towns.written(towns.districts(residents // 25), folder / f"{residents}.json")
    Town.create(world := folder / f"{residents}.db", scenario, model="dummy")
    return world


def lived(world: Path, span: timedelta) -> tuple[float, float, int]:
    # Imports would otherwise be most of the smallest town's time, and flatter the first step.
    Town.create(world.with_suffix(".warm"), model="dummy").run("40m")
    town, began = Town(world), time.process_time()
    town.run(span)
    return time.process_time() - began, peak_megabytes(), town.stats()["calls"]


def measure(options: Options) -> Iterator[Figure]:
    span = timedelta(hours=options.hours or HOURS)
    runs = (
        (count, apart(lived, apart(founded, options.scratch, count), span))
        for count in sorted(set(options.residents))
    )
    for (few, small), (many, large) in pairwise(runs):
        at, beside, reach = f"at {many:,} residents", f"At {few:,}", 1.2 * many / few
        yield Figure(f"Engine time {at}", "s", large[0], beside, small[0], at_most=reach)
        yield Figure(f"Peak memory {at}", "MB", large[1], beside, small[1], at_most=reach)
        yield Figure(f"Calls {at}", "", large[2], beside, small[2])
