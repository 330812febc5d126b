"""An embedder of your own: anything with a `name` and an `embed`. This one forgives misspelling."""

import zlib

import numpy as np
from numpy.typing import NDArray

from townsfolk import Town


class Trigrams:
    name = "trigrams"

    def embed(self, text: str) -> NDArray[np.float32]:
        vector, padded = np.zeros(512, np.float32), f"  {text.lower()}  "
        for start in range(len(padded) - 2):
            vector[zlib.crc32(padded[start : start + 3].encode()) % len(vector)] += 1
        return vector


Town.create("trigrams.db", "alderford", model="dummy", embedder=Trigrams()).run("1h")

# A world keeps no code, so it is given the embedder whenever it is opened.
town = Town("trigrams.db", embedder=Trigrams())
found = town.recall("Brand", "brigde is vannity", top=99)
print(max(found, key=lambda memory: memory["relevance"])["text"])
