"""Retrieval scoring of your own. Here residents dwell on the past: their seeds come first."""

import numpy as np
from numpy.typing import NDArray

from townsfolk import Candidates, Town


def nostalgic(found: Candidates) -> NDArray[np.float64]:
    seeded = np.array([found.memory(n).kind == "seed" for n in range(len(found.recency))])
    return np.where(seeded, found.relevance + 2, found.relevance)


town = Town.create("nostalgia.db", "alderford", model="dummy", scoring=nostalgic)
town.run("3h")
for name, opened in {"nostalgic": town, "usual": Town("nostalgia.db")}.items():
    print(name, [memory["kind"] for memory in opened.recall("Brand", "what I plan to do", top=3)])
