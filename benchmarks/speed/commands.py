"""Commands that should answer at once.

Each time is the median of five, with Python's bytecode cached, as an installation leaves it.
"""

from collections.abc import Iterator
from statistics import median

from speed.age import OLD, aged
from speed.figures import Figure, Options
from speed.timing import command

RUNS = 5


def measure(options: Options) -> Iterator[Figure]:
    for what, arguments, reach in (
        ("`townsfolk --help`", ["--help"], 0.3),
        (f"`stats` on a {OLD}-day world", ["stats", str(aged(options, OLD))], 1),
    ):
        processor, wall = map(median, zip(*(command(*arguments) for _ in range(RUNS)), strict=True))
        yield Figure(f"{what}, wall time", "s", wall, at_most=reach)
        yield Figure(f"{what}, processor time", "s", processor)
