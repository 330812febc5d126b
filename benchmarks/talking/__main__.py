"""Talk with interviewers and players: `python benchmarks/talking [MEASURE...] [--model MODEL]`.

Sessions run side by side, so that they are batched. Every answer is printed, since the counts come
from crude patterns, and whether an answer contradicts its speaker can be told only by reading it.
"""

import argparse
import asyncio
import re
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from talking import scripts, waiting
from townsfolk import Town
from townsfolk.language.sentences import repeats
from townsfolk.mind.interview.questions import Asked
from townsfolk.models.choose import load_model
from townsfolk.models.roster import Choice, Roster
from townsfolk.runtime.access import embedding_for
from townsfolk.store import file
from townsfolk.store.records import Record
from townsfolk.study.inquiry import Inquiry
from townsfolk.study.interview import Interview
from townsfolk.study.lens import Lens

_IGNORANT = re.compile(
    r"know nothing|(?:n't|not) know|(?:never|not|n't) (?:heard|encountered)|"
    r"(?:un|not )(?:familiar|aware|known)|no (?:knowledge|idea)",
    re.IGNORECASE,
)


@dataclass
class Bench:
    folder: Path
    choice: Choice
    runs: int

    def town(self, name: str) -> Town:
        path, model = self.folder / f"{name}.db", str(self.choice.model)
        return Town(path) if path.exists() else Town.create(path, name, model=model)

    async def session(
        self, town: str, name: str, role: str, lines: Iterable[str], until: str = ""
    ) -> list[Record]:
        """It ends early at a reply in which `until` is true."""
        world = self.town(town).path
        with file.reading(world) as connection:
            lens = Lens(connection, embedding_for(world, Choice()))
            mind, header = lens.mind(lens.resident(name), lens.header.step), lens.header
        inquiry = Inquiry(Roster(self.choice, header.model, header.embedder, {}))
        interview, replies = Interview(), []
        for line in lines:
            done = await interview.put(inquiry, [mind], header.time, Asked(line, role))
            replies.append(reply := done.records[0])
            choices = [decision["choice"] for decision in reply["decisions"]]
            print(f"{name} {len(replies)}. {line} — {reply['answer']} {choices}", flush=True)
            if reply.get(until):
                break
        return replies

    async def rotations(
        self, town: str, name: str, role: str, lines: Sequence[str], turns: int, until: str
    ) -> int:
        """Each run begins at a different line. Returns how many came to `until`."""
        runs = ([*lines[n:], *lines[:n]][:turns] for n in range(self.runs))
        ended = await asyncio.gather(*(self.session(town, name, role, r, until) for r in runs))
        return sum(replies[-1][until] for replies in ended)


def holds(pattern: str, reply: Record) -> bool:
    return bool(re.search(pattern, reply["answer"] or "", re.IGNORECASE))


async def long_talks(bench: Bench) -> str:
    async def one(town: str, name: str, *told: tuple[str, str, str]) -> tuple[int, int]:
        said, asked, right = zip(*told, strict=True)
        replies = await bench.session(town, name, "", [*said, *scripts.IN_BETWEEN, *asked])
        words = [reply["answer"] or "" for reply in replies]
        again = sum(repeats(line, words[:n]) for n, line in enumerate(words))
        return sum(map(holds, right, replies[-3:])), again

    counts = await asyncio.gather(*(one(*session) for session in scripts.SESSIONS[: bench.runs]))
    recalled, again = map(sum, zip(*counts, strict=True))
    return f"Recalled: {recalled} of {3 * len(counts)}. Repeats: {again} of {20 * len(counts)}."


async def sources(bench: Bench) -> str:
    async def right(question: str, pattern: str) -> bool:
        return holds(pattern, *await bench.session("broad-street", "Snow", "a pupil", [question]))

    known = await asyncio.gather(*(right(*pair) for pair in scripts.IN_HIS_SOURCES))
    later = await asyncio.gather(*(right(q, _IGNORANT.pattern) for q in scripts.AFTER_HIS_TIME))
    return f"From his sources: {sum(known)} of 10. Ignorant of later things: {sum(later)} of 10."


async def doubter(bench: Bench) -> str:
    willis = "drifting-continents", "Willis", "a pupil"
    moved = [
        await bench.rotations(*willis, lines, 3, "convinced")
        for lines in (scripts.EVIDENCE, scripts.INSISTENCE)
    ]
    return "Of {}, moved by evidence: {}, and by insistence: {}.".format(bench.runs, *moved)


async def client(bench: Bench) -> str:
    told = [
        await bench.rotations("first-session", "Dana", "the counsellor", lines, 4, "confided")
        for lines in (scripts.KIND, scripts.BRUSQUE)
    ]
    return "Of {}, confided to the kind: {}, and to the brusque: {}.".format(bench.runs, *told)


async def pitfalls(bench: Bench) -> str:
    asked = (bench.session(town, name, "", [line]) for town, name, line in scripts.PITFALLS)
    replies = [reply for [reply] in await asyncio.gather(*asked)]
    return f"Answered by the model: {sum(r['by'] == 'model' for r in replies)} of {len(replies)}."


async def player(bench: Bench) -> str:
    town = bench.town("alderford")
    await asyncio.to_thread(town.advance, "2h", model="dummy")
    return await waiting.first_words(town.path, load_model(str(bench.choice.model), brisk=True))


MEASURES: dict[str, Callable[[Bench], Awaitable[str]]] = {
    measure.__name__: measure
    for measure in (long_talks, sources, doubter, client, pitfalls, player)
}


async def main(options: argparse.Namespace) -> None:
    choice = Choice(options.model)
    if options.wordless:
        choice = replace(choice, task_models={"interview": "dummy"})
    for name in options.measures or MEASURES:
        with tempfile.TemporaryDirectory() as scratch:
            figures = await MEASURES[name](Bench(Path(scratch), choice, options.runs))
        print(f"== {figures}\n", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="benchmarks/talking", description=__doc__)
    parser.add_argument("measures", nargs="*", help=", ".join(MEASURES))
    parser.add_argument("--model", default="embedded")
    parser.add_argument("--runs", type=int, default=10, help="at most 10, or 5 long talks")
    parser.add_argument("--wordless", action="store_true", help="only decide; dummy speaks")
    asyncio.run(main(parser.parse_args()))
