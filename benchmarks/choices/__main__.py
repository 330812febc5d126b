"""Pairs of choices that differ in one memory, hidden among fifty others.

Stopped at any point, the same command goes on from there.
"""

import argparse
import asyncio
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ruamel.yaml import YAML
from scipy.stats import binomtest

sys.path.insert(0, str(Path(__file__).parents[1]))

from choices.lives import NOW, life
from choices.situations import asked
from townsfolk import TownsfolkError
from townsfolk.mind.decide import decide
from townsfolk.mind.thought import Think, Thought
from townsfolk.models.base import Vector
from townsfolk.models.choose import usual_embedder
from townsfolk.models.roster import Choice, Roster
from townsfolk.study.inquiry import Inquiry

SIDES = {"for": "Acceptances", "against": "Refusals"}
_AT_ONCE = 4


@dataclass(frozen=True)
class Mark:
    kind: str
    side: str
    right: bool
    retrieved: bool


async def mark(
    inquiry: Inquiry,
    embed: Callable[[str], Vector],
    seed: int,
    kind: str,
    case: dict[str, str],
    side: str,
) -> Mark:
    mind, [hidden] = life(seed, [case[side]], embed)
    situation, yes, no = asked(kind, case, mind)
    if kind == "replan":  # The product asks this of news, which it always shows.
        situation = replace(situation, given=(hidden,))
    made = await decide(Thought(Think("heed", NOW), NOW, mind, None, inquiry), situation)
    odds = made.odds or {made.choice: 1}
    likeliest = max(odds, key=lambda option: (odds[option], option == made.choice))
    refused = likeliest in no if no else likeliest != yes
    right = made.by == "model" and (likeliest == yes if side == "for" else refused)
    found = hidden in made.memories
    shown = ", ".join(f"{option} {chance:.3f}" for option, chance in odds.items())
    verdict = "right" if right else "WRONG" if found else "WRONG, not retrieved"
    print(f"{kind} {side}: {verdict} ({shown}) {hidden.text}", file=sys.stderr, flush=True)
    return Mark(kind, side, right, found)


def share(marks: list[Mark]) -> str:
    """With Wilson's 95% interval."""
    right = sum(mark.right for mark in marks)
    low, high = binomtest(right, len(marks)).proportion_ci(method="wilson")
    return f"{right} of {len(marks)}, {right / len(marks):.0%} ({low:.0%} to {high:.0%})"


async def measure(options: argparse.Namespace) -> None:
    choice = Choice(options.model, base_url=options.base_url)
    roster = Roster(choice, options.model, usual_embedder(options.model), {})
    inquiry, embed = Inquiry(roster, options.answers), cache(roster.load_embedder().embed)
    pairs = YAML(typ="safe").load(Path(__file__).with_name(f"{options.half}.yaml"))
    room = asyncio.Semaphore(_AT_ONCE)

    async def in_turn(seed: int, kind: str, case: dict[str, str], side: str) -> Mark:
        async with room:
            return await mark(inquiry, embed, seed, kind, case, side)

    numbered = enumerate((kind, case) for kind, cases in pairs.items() for case in cases)
    wanted = [(n, kind, case) for n, (kind, case) in numbered if kind in (options.kind or pairs)]
    marks = await asyncio.gather(*(in_turn(*pair, side) for pair in wanted for side in SIDES))
    await roster.close()
    print(
        f"| {len(wanted)} pairs on {options.model} | The likeliest option is right |\n| --- | --- |"
    )
    print(f"| All | {share(marks)} |")
    for side, title in SIDES.items():
        print(f"| {title} | {share([mark for mark in marks if mark.side == side])} |")
    for kind in dict.fromkeys(mark.kind for mark in marks):
        print(f"| `{kind}` | {share([mark for mark in marks if mark.kind == kind])} |")
    print(
        f"\nThe deciding memory was in {sum(m.retrieved for m in marks)} of {len(marks)} prompts."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="benchmarks/choices", description=__doc__)
    parser.add_argument("--half", choices=("held_out", "tuning"), default="held_out")
    parser.add_argument("--kind", action="append", help="only pairs of this kind")
    parser.add_argument("--answers", type=Path, default=Path("choices.answers"))
    parser.add_argument("--model", default="embedded")
    parser.add_argument("--base-url")
    try:
        asyncio.run(measure(parser.parse_args()))
    except TownsfolkError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
    except KeyboardInterrupt:
        sys.exit(130)
