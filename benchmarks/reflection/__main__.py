"""Choices whose reason is spread over many small memories, made with reflection and without.

Each resident holds the memories of two cases among fifty others, and reflects once.
Stopped at any point, the same command goes on from there.
"""

import argparse
import asyncio
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

sys.path.append(str(Path(__file__).parents[1]))

from choices.lives import NOW, life
from choices.situations import asked

from townsfolk import TownsfolkError
from townsfolk.mind.decide import decide
from townsfolk.mind.importance import ROUTINE
from townsfolk.mind.reflection import reflect
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Think, Thought
from townsfolk.models.base import Vector
from townsfolk.models.choose import usual_embedder
from townsfolk.models.roster import Choice, Roster
from townsfolk.study.inquiry import Inquiry

Case = dict[str, Any]


@dataclass(frozen=True)
class Mark:
    wanted: bool
    right: bool
    insight: bool
    """Whether one that rests on the case's memories was in the prompt."""


async def mark(inquiry: Inquiry, mind: Mind, case: Case) -> Mark:
    situation, yes, no = asked(case["kind"], case, mind)
    made = await decide(Thought(Think("heed", NOW), NOW, mind, None, inquiry), situation)
    odds = made.odds or {made.choice: 1}
    likeliest = max(odds, key=lambda option: (odds[option], option == made.choice))
    refused = likeliest in no if no else likeliest != yes
    right = made.by == "model" and (likeliest == yes if case["agrees"] else refused)
    own = {memory.id for memory in mind.stream.oldest_first() if memory.text in case["memories"]}
    insights = [memory.text for memory in made.memories if own.intersection(memory.evidence)]
    shown = f"{len(own & {memory.id for memory in made.memories})} of its memories shown"
    verdict = f"{'right' if right else 'WRONG'} ({likeliest} {odds[likeliest]:.2f})"
    print(f"{case['memories'][0]} {verdict}, {shown} {insights}", file=sys.stderr, flush=True)
    return Mark(case["agrees"], right, bool(insights))


async def before_and_after(
    inquiry: Inquiry, embed: Callable[[str], Vector], seed: int, cases: list[Case]
) -> list[tuple[Mark, Mark]]:
    hidden = [text for case in cases for text in case["memories"]]
    mind, _ = life(seed, hidden, embed, importance=ROUTINE)
    without = [await mark(inquiry, mind, case) for case in cases]
    land = await reflect(Thought(Think("reflect", NOW), NOW, mind.snapshot(), None, inquiry))
    land(Landing(NOW, mind))
    return [(m, await mark(inquiry, mind, case)) for m, case in zip(without, cases, strict=True)]


def row(title: str, marks: tuple[Mark, ...]) -> str:
    groups = marks, *([m for m in marks if m.wanted == side] for side in (True, False))
    counts = (f"{sum(m.right for m in some)} of {len(some)}" for some in groups)
    return f"| {title} | {' | '.join(counts)} |"


async def measure(options: argparse.Namespace) -> None:
    choice = Choice(options.model, base_url=options.base_url)
    roster = Roster(choice, options.model, usual_embedder(options.model), {})
    inquiry, embed = Inquiry(roster, options.answers), cache(roster.load_embedder().embed)
    cases = YAML(typ="safe").load(Path(__file__).with_name(f"{options.half}.yaml"))
    lives = (before_and_after(inquiry, embed, n, cases[n : n + 2]) for n in range(0, len(cases), 2))
    marks = [pair for one in await asyncio.gather(*lives) for pair in one]
    await roster.close()
    without, after = zip(*marks, strict=True)
    print(f"| {options.model} | Right | Where it should agree | Where it should refuse |")
    print("| --- | --- | --- | --- |")
    print(row("Without reflection", without), row("With reflection", after), sep="\n")
    print(
        f"\nAn insight on the case was in {sum(m.insight for m in after)} of {len(after)} prompts."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="benchmarks/reflection", description=__doc__)
    parser.add_argument("--half", choices=("held_out", "tuning"), default="held_out")
    parser.add_argument("--answers", type=Path, default=Path("reflection.answers"))
    parser.add_argument("--model", default="embedded")
    parser.add_argument("--base-url")
    try:
        asyncio.run(measure(parser.parse_args()))
    except TownsfolkError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
    except KeyboardInterrupt:
        sys.exit(130)
