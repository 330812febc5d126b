"""Who knows of something, since when, from whom and in which words."""

from __future__ import annotations

from collections import deque

from townsfolk.mind.gist import Gist
from townsfolk.mind.memory import Memory
from townsfolk.store import history
from townsfolk.store.records import Record, iso
from townsfolk.study.lens import Lens


def trace(lens: Lens, topic: str, step: int) -> Record:
    """Each knower by its first memory of the topic, the earliest first."""
    asked = Gist(topic, lens.commons)
    leads = deque((name, asked) for name in lens.commons.residents)
    known: dict[str, Record] = {}
    while leads:
        name, gist = leads.popleft()
        if name not in known and (first := next(gist.memories_of(lens.mind(name, step)), None)):
            known[name] = knower(lens, gist, first)
            # "Her promotion" is found in few wordings, but the first of those finds the rest.
            if len(known) == 1 and (fuller := asked.spelt_out(first)):
                leads.extend((other, fuller) for other in lens.commons.residents)
            # A teller may hold it in words that are nearer to the hearer's than to the topic.
            if first.teller in lens.commons.residents and known[name]["how"] == "heard":
                leads.append((first.teller, Gist(first.news, lens.commons)))
    found = sorted(known.values(), key=lambda one: (one["time"], one["memory"]))
    return {"topic": topic, "knowers": found, "paths": _paths(found)}


def knower(lens: Lens, gist: Gist, memory: Memory) -> Record:
    lines = _lines_of_teller(lens, memory)
    said = next((line for line in lines if gist.is_in(line.text, line.speaker)), None)
    nearest = said or words_behind(lens, memory)
    return {
        "resident": memory.resident,
        "time": iso(nearest.time if nearest else memory.time),
        "from": memory.teller,
        "conversation": memory.conversation,
        # A listener can take away something that the words, read alone, do not hold.
        "how": "heard" if said else "misheard" if lines else memory.source,
        "words": nearest.text if nearest else memory.text,
        "memory": memory.id,
    }


def words_behind(lens: Lens, memory: Memory) -> history.Utterance | None:
    """The teller's line that has the most in common with a memory of the conversation."""
    held = lens.commons.stems(memory.text)
    lines = _lines_of_teller(lens, memory)
    return max(lines, key=lambda line: len(held & lens.commons.stems(line.text)), default=None)


def _lines_of_teller(lens: Lens, memory: Memory) -> list[history.Utterance]:
    lines = history.conversation(lens.connection, memory.conversation)
    return [line for line in lines if line.speaker == memory.teller]


def _paths(found: list[Record]) -> list[list[str]]:
    """For each who was told, the names from the source to it."""
    paths: dict[str, list[str]] = {}
    for known in found:
        # A teller who had no memory of it yet made it up, and so is a source.
        before = paths.get(known["from"], [known["from"]]) if known["from"] else []
        paths[known["resident"]] = [*before, known["resident"]]
    return [path for path in paths.values() if len(path) > 1]
