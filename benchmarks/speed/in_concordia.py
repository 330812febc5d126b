"""Concordia's side of each comparison. It runs in Concordia's environment, without Townsfolk."""

import contextlib
import io
import json
import statistics
import sys
import time
import urllib.request
import zlib
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import numpy as np


def part(name: str) -> Any:
    """By name, since the type checker's environment has no Concordia."""
    return import_module(f"concordia.{name}")


class Served:
    """Its prompts as they are, without the examples that its own OpenAI client puts first."""

    def __init__(self, url: str) -> None:
        self._url = f"{url}/chat/completions"
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def sample_text(self, prompt: str, **_: object) -> str:
        body = {"model": "concordia", "messages": [{"role": "user", "content": prompt}]}
        with self._opener.open(self._url, json.dumps(body).encode()) as reply:
            return str(json.load(reply)["choices"][0]["message"]["content"])

    def sample_choice(
        self, prompt: str, responses: Sequence[str], **_: object
    ) -> tuple[int, str, dict[str, float]]:
        answer = self.sample_text(prompt)
        return responses.index(answer), answer, {}


def embed(text: str) -> Any:
    """As cheap as Townsfolk's dummy embedder."""
    counts = np.bincount([zlib.crc32(word.encode()) % 256 for word in text.split()], minlength=256)
    return counts / (np.linalg.norm(counts) or 1)


def day(url: str, about: str, cast: list[dict[str, Any]], turns: int) -> dict[str, float]:
    prefab = part("typing.prefab")
    people = [{"name": person["name"], "goal": person["goal"]} for person in cast]
    rules = {"name": "rules", "acting_order": "fixed"}
    config = prefab.Config(
        prefabs={
            "resident": part("prefabs.entity.basic").Entity(),
            "rules": part("prefabs.game_master.generic").GameMaster(),
        },
        instances=[
            *(prefab.InstanceConfig("resident", prefab.Role.ENTITY, who) for who in people),
            prefab.InstanceConfig("rules", prefab.Role.GAME_MASTER, rules),
        ],
    )
    # Under its default engine everyone observes at every step, which costs more.
    engine = part("environment.engines.simultaneous").Simultaneous()
    town = part("prefabs.simulation.generic").Simulation(config, Served(url), embed, engine)
    for entity, person in zip(town.get_entities(), cast, strict=True):
        for memory in (person["persona"], *person["memories"]):
            entity.observe(memory)
    began = time.process_time()
    # The engine alone: `play` would add a checkpoint at each step, and a report.
    engine.run_loop(town.get_game_masters(), town.get_entities(), about, turns * len(cast))
    return {"seconds": time.process_time() - began}


def retrieval(file: str, size: int, top: int) -> dict[str, float]:
    vectors, seconds = np.load(file), []
    banks = part("associative_memory.basic_associative_memory")
    bank = banks.AssociativeMemoryBank(lambda text: vectors[int(text)])
    # Each `add` copies the whole table, so the table that it would make is put in at once.
    columns = {"text": [str(n) for n in range(size)], "embedding": list(vectors[:size])}
    bank._memory_bank = import_module("pandas").DataFrame(columns)
    for query in range(size, len(vectors)):
        began = time.process_time()
        found = bank.retrieve_associative(str(query), top)
        seconds.append(time.process_time() - began)
        assert len(found) == top
    return {"milliseconds": 1000 * statistics.median(seconds)}


if __name__ == "__main__":
    with contextlib.redirect_stdout(io.StringIO()):
        result = globals()[sys.argv[1]](**json.load(sys.stdin))
    print(json.dumps(result))
