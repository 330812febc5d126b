"""Choices, talk and plans on several models, side by side.

python benchmarks/models.py dummy embedded embedded:OWNER/NAME ...

The table goes to standard output, and every answer to standard error, to be read.

A choice is one question asked twice, with a memory that calls for yes and with one that calls for
no. The pair is in order if yes is likelier with the first. Replies and plans are checked for words,
which is lenient.
"""

import asyncio
import re
import sys
import zlib
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from townsfolk.mind.answers import GERUND
from townsfolk.models.base import Blank, Model, Prompt
from townsfolk.models.choose import load_model

Case = dict[str, Any]
CASES = YAML(typ="safe").load(Path(__file__).with_suffix(".yaml"))
SLOTS = ("9am", "noon", "3pm", "7pm")


def prompt(case: Case, memories: list[str], text: str, *blanks: Blank) -> Prompt:
    remembered = "".join(f"- {memory}\n" for memory in memories)
    system = f"You are {case['who']}. Stay in character."
    return Prompt("benchmark", system, f"You remember:\n{remembered}\n{text}", blanks)


def is_good(case: Case, part: str, whole: str) -> bool:
    wrong = "lacks" in case and re.search(case["lacks"], whole, re.IGNORECASE)
    good = bool(re.search(case["has"], part, re.IGNORECASE)) and not wrong
    print(f"{'good' if good else 'BAD '} {case['who']}: {whole}", file=sys.stderr)
    return good


async def says_yes(model: Model, case: Case, memory: str) -> tuple[bool, float]:
    """Whether it does, and with what probability."""
    blank = Blank("answer", choices=("Yes", "No"), odds=True)
    question = prompt(case, [memory], f"{case['ask']} Answer Yes or No.", blank)
    answer = await model.answer(question, zlib.crc32(memory.encode()))
    yes = answer.values["answer"] == "Yes"
    chance = answer.odds["answer"]["Yes"] if answer.odds else yes
    print(f"{chance:.2f} {memory} {case['ask']}", file=sys.stderr)
    return yes, chance


async def talks_well(model: Model, case: Case) -> bool:
    text = f'A visitor says: "{case["ask"]}" What do you reply?'
    question = prompt(case, case["knows"], text, Blank("reply", 'I say: "', sentences=2))
    reply = (await model.answer(question, 0)).values["reply"]
    return is_good(case, reply, reply)


async def plans_well(model: Model, case: Case) -> bool:
    text = f"Today is Monday. Say in a few words what you will be doing at {', '.join(SLOTS)}."
    blanks = (Blank(slot, f"At {slot} I will be", opening=GERUND) for slot in SLOTS)
    plan = (await model.answer(prompt(case, case["knows"], text, *blanks), 0)).values
    return is_good(case, plan[case["at"]], "; ".join(plan.values()))


async def scores(model: Model) -> list[str]:
    yes, no = [
        await asyncio.gather(*(says_yes(model, case, case[key]) for case in CASES["choices"]))
        for key in ("if_yes", "if_no")
    ]
    results = (
        [said for said, _ in yes] + [not said for said, _ in no],
        [a > b for (_, a), (_, b) in zip(yes, no, strict=True)],
        await asyncio.gather(*(talks_well(model, case) for case in CASES["talk"])),
        await asyncio.gather(*(plans_well(model, case) for case in CASES["plans"])),
    )
    return [f"{sum(result)} of {len(result)}" for result in results]


if __name__ == "__main__":
    print("| Model | Choices | Pairs in order | Talk | Plans |\n" + "| --- " * 5 + "|")
    for name in sys.argv[1:] or ["dummy", "embedded"]:
        print(f"| {' | '.join([name, *asyncio.run(scores(load_model(name)))])} |", flush=True)
