"""The best ten of a resident's memories, for a query that is already embedded.

The vectors are random and 384 wide, and each figure is the median of 31 queries on one thread. Each
memory has twelve made-up words, already indexed, and is one of four in a conversation. Townsfolk
scores all that it usually does. Concordia's `AssociativeMemoryBank` scores meaning alone, on the
same vectors.
"""

import itertools
from collections.abc import Iterator
from datetime import datetime, timedelta

import numpy as np

from speed import concordia
from speed.figures import Figure, Options
from speed.timing import apart, each_of
from townsfolk.mind.memory import Memory, Stream
from townsfolk.mind.memory.relevance import Searcher
from townsfolk.mind.memory.retrieval import ranked
from townsfolk.mind.settings import Retrieval

SIZES, WIDTH, TOP, QUERIES = (1_000, 10_000, 100_000), 384, 10, 31
VOCABULARY = 20_000


def timed(size: int, file: str) -> tuple[float, float]:
    """Milliseconds for retrieval and for the bare product. The vectors are left in `file`."""
    chance, now, stream = np.random.default_rng(0), datetime(2026, 1, 1), Stream()
    vectors = chance.standard_normal((size + QUERIES, WIDTH), dtype=np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    np.save(file, vectors)

    def sentence(length: int) -> str:
        """Words as common and as rare as a language's are."""
        return " ".join(f"w{n % VOCABULARY}" for n in chance.zipf(1.1, length))

    for n, importance in enumerate(chance.integers(1, 11, size).tolist()):
        now += timedelta(minutes=10)
        text, talk = sentence(12), n // 4
        memory = Memory(n, "Ada", now, "conversation", "heard", text, importance, conversation=talk)
        stream.add(memory, vectors[n])
    queries = {sentence(5): vector for vector in vectors[size:]}
    searcher, weights = Searcher(lambda text: queries.get(text, vectors[-1])), Retrieval()

    def best(query: str) -> object:
        return list(itertools.islice(ranked(stream, query, now, searcher, weights), TOP))

    best("So that the words are indexed.")
    return each_of(best, queries), each_of(lambda q: stream.vectors @ q, queries.values())


def measure(options: Options) -> Iterator[Figure]:
    for size in SIZES:
        what, file = f"Top {TOP} of {size:,} memories", str(options.scratch / "vectors.npy")
        ours, bare = apart(timed, size, file)
        theirs = concordia.ask("retrieval", file=file, size=size, top=TOP)["milliseconds"]
        yield Figure(what, "ms", ours, "Concordia", theirs)
        yield Figure(what, "ms", ours, "Bare product", bare, at_most=3 if size > 1_000 else None)
