"""The best ten of a resident's memories, for a query that is already embedded."""

import itertools
from collections.abc import Iterator
from datetime import datetime, timedelta

import numpy as np

from speed import concordia
from speed.figures import Figure, Options
from speed.timing import apart, each_of
from townsfolk.mind.memory import Memory, Stream
from townsfolk.mind.retrieval import ranked
from townsfolk.mind.settings import Retrieval

SIZES, WIDTH, TOP, QUERIES = (1_000, 10_000, 100_000), 384, 10, 31


def timed(size: int, file: str) -> tuple[float, float]:
    """Milliseconds for retrieval and for the bare product. The vectors are left in `file`."""
    chance, now, stream = np.random.default_rng(0), datetime(2026, 1, 1), Stream()
    vectors = chance.standard_normal((size + QUERIES, WIDTH), dtype=np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    np.save(file, vectors)
    for n, importance in enumerate(chance.integers(1, 11, size).tolist()):
        now += timedelta(minutes=10)
        stream.add(Memory(n, "Ada", now, "observation", "seen", str(n), importance), vectors[n])
    queries, weights = vectors[size:], Retrieval()
    return (
        each_of(lambda q: list(itertools.islice(ranked(stream, q, now, weights), TOP)), queries),
        each_of(lambda q: stream.vectors @ q, queries),
    )


def measure(options: Options) -> Iterator[Figure]:
    for size in SIZES:
        what, file = f"Top {TOP} of {size:,} memories", str(options.scratch / "vectors.npy")
        ours, bare = apart(timed, size, file)
        theirs = concordia.ask("retrieval", file=file, size=size, top=TOP)["milliseconds"]
        faster, within = 20 if size == 10_000 else None, 3 if size == 100_000 else None
        yield Figure(what, "ms", ours, "Concordia", theirs, times_less=faster)
        yield Figure(what, "ms", ours, "Bare product", bare, at_most=within)
