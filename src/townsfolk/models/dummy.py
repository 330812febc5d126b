"""A model and an embedder that need no download: instant, seeded and meaningless."""

from __future__ import annotations

import random
import re
import zlib

import numpy as np

from townsfolk.models.base import Answer, Blank, Prompt, Vector
from townsfolk.text import words

_DOINGS = ("sorting", "humming", "folding", "counting", "drawing", "stacking", "mending", "testing")
_STUFF = ("pebbles", "ribbons", "teacups", "ladders", "buttons", "lanterns", "kites", "marbles")
_WIDTH = 256


class DummyModel:
    name = "dummy"

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        chance = random.Random(seed)
        values = {blank.name: _fill(blank, prompt, chance) for blank in prompt.blanks}
        # Four characters a token, so that a dry run gives the size of a real one.
        output = sum(len(value) // 4 + 1 for value in values.values())
        odds = {
            blank.name: dict.fromkeys(blank.choices, 1 / len(set(blank.choices)))
            for blank in prompt.blanks
            if blank.odds and blank.choices
        }
        return Answer(values, len(prompt.transcript()) // 4, 0, output, 0.0, odds)


def _fill(blank: Blank, prompt: Prompt, chance: random.Random) -> str:
    if blank.choices:
        return chance.choice(blank.choices)
    if blank.number:
        return str(chance.randrange(10))
    nonsense = f"{chance.choice(_DOINGS)} dummy {chance.choice(_STUFF)} {chance.randrange(1000)}"
    if not blank.sentences:
        return nonsense
    # Words from the question make retrieval and the passing of news do real work in tests.
    subject = prompt.text.splitlines()[-1].rpartition(": ")[2]
    long = dict.fromkeys(re.findall(r"\b[^\W\d]{4,14}\b", subject))
    echoed = [word for word in long if word.lower() not in ("dummy", *_DOINGS, *_STUFF)][:12]
    chance.shuffle(echoed)
    said = " ".join(["Dummy", *echoed, nonsense])
    return f"{blank.start} {said}.".strip()


class DummyEmbedder:
    """Hashes words, so texts that share words are near each other."""

    name = "dummy"

    def embed(self, text: str) -> Vector:
        vector = np.zeros(_WIDTH, dtype=np.float32)
        for word in words(text) or [""]:
            vector[zlib.crc32(word.encode()) % _WIDTH] += min(len(word), 6) or 1
        return vector / np.float32(np.linalg.norm(vector))
