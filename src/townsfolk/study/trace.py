"""Who knows of something, since when, from whom and in which words, and who believes it."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass

from townsfolk.mind.dialogue.belief import CREDITS
from townsfolk.mind.gist import Gist
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.store import decisions, history
from townsfolk.store.records import Record, iso
from townsfolk.study.lens import Lens

STANCES = ("believes", "doubts", "denies")


@dataclass(frozen=True)
class Held:
    """What one resident has of a claim, oldest first."""

    tellings: list[Memory]
    denials: list[Memory]
    stance: str
    decision: int | None
    """The one that the stance rests on."""

    @classmethod
    def by(cls, lens: Lens, mind: Mind, gist: Gist, step: int) -> Held:
        judged = decisions.latest_first(lens.connection, resident=mind.name, kind="believe")
        verdicts = {made.memory: made for made in [*judged][::-1] if made.step <= step}
        tellings, denials = list[Memory](), list[Memory]()
        believes, verdict = True, None
        for memory in gist.memories_of(mind):
            denial = _is_denial(memory)
            if denials and not denial and not _is_a_telling(memory):
                continue  # Its own thoughts, or a passing remark, may as well be of the denial.
            (denials if denial else tellings).append(memory)
            if memory.id in verdicts:
                verdict = verdicts[memory.id]
                # It is about the claim, even when it was a denial that raised the question.
                believes = verdict.choice in CREDITS
            elif denial:
                believes, verdict = False, None
            elif verdict is None:
                believes = True
        topics = (topic for topic in mind.state.topics if topic.denies)
        denies = denials or any(gist.is_in(topic.text, mind.name) for topic in topics)
        stance = "believes" if believes else "denies" if denies else "doubts"
        return cls(tellings, denials, stance, verdict.id if verdict else None)


def trace(lens: Lens, topic: str, step: int) -> Record:
    """Each knower by its first memory of the topic, the earliest first. Denials are kept apart."""
    asked = Gist(topic, lens.commons)
    leads = deque((name, asked) for name in lens.commons.residents)
    known: dict[str, Record] = {}
    denied: dict[str, Record] = {}
    itself_a_denial = False
    while leads:
        name, gist = leads.popleft()
        if name in known:
            continue
        held = Held.by(lens, lens.mind(name, step), gist, step)
        view = {"stance": held.stance, "decision": held.decision}
        if held.denials:
            denied[name] = knower(lens, gist, held.denials[0]) | view
            itself_a_denial |= any(_bare(m.text) == _bare(topic) for m in held.denials)
        if first := next(iter(held.tellings), None):
            known[name] = knower(lens, gist, first) | view
            # "Her promotion" is found in few wordings, but the first of those finds the rest.
            if len(known) == 1 and (fuller := asked.spelt_out(first)):
                leads.extend((other, fuller) for other in lens.commons.residents)
            # A teller may hold it in words that are nearer to the hearer's than to the topic.
            if first.teller in lens.commons.residents and known[name]["how"] == "heard":
                leads.append((first.teller, Gist(first.news, lens.commons)))
    found, denials = _in_order(known), _in_order(denied)
    if itself_a_denial:
        found, denials = [*map(_of_the_denial, denials)], [*map(_of_the_denial, found)]
    stances = {one["resident"]: one["stance"] for one in (*found, *denials)}
    views = {view: sorted(name for name in stances if stances[name] == view) for view in STANCES}
    return {"topic": topic, "knowers": found, "paths": _paths(found), "denials": denials, **views}


def _is_denial(memory: Memory) -> bool:
    return memory.quote is not None and memory.quote.kind == "denial"


def _is_a_telling(memory: Memory) -> bool:
    told = memory.quote is not None and memory.quote.kind == "news"
    return told or memory.source in ("whispered", "announced")


def _of_the_denial(one: Record) -> Record:
    """To trace a denial, in the very words that it was given in, is to turn the stances round."""
    opposite = {"believes": "denies", "denies": "believes"}
    return one | {"stance": opposite.get(one["stance"], one["stance"])}


def _bare(text: str) -> str:
    return text.casefold().strip(" .!")


def _in_order(found: dict[str, Record]) -> list[Record]:
    return sorted(found.values(), key=lambda one: (one["time"], one["memory"]))


def knower(lens: Lens, gist: Gist, memory: Memory) -> Record:
    lines = _lines_of_teller(lens, memory)
    if _is_denial(memory):
        # "That is not true" holds none of the story's words.
        said = next((line for line in lines if line.act == "deny"), None)
    else:
        told = (line for line in lines if line.act != "deny")
        said = next((line for line in told if gist.is_in(line.text, line.speaker)), None)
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
