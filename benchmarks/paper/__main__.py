"""The paper's experiment: its 25 residents for two days, then its measures, for each seed.

Stopped at any point, the same command goes on from there.
"""

import argparse
import asyncio
import csv
import json
import random
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

from townsfolk import Progress, Town, TownsfolkError
from townsfolk.cli.evaluation import absences, counter
from townsfolk.cli.progress import showing_progress
from townsfolk.models.base import Blank, Prompt
from townsfolk.models.choose import load_model
from townsfolk.store.address import beside

SIMULATION, HISTORY = "base_the_ville_n25", "agent_history_init_n25.csv"
TOPICS = ("the Valentine's Day party", "Sam Moore is running for mayor")
PARTY = "Hobbs Cafe@2023-02-14 17:00"
ILL_TEMPERED = ("Tom Moreno", "Carlos Gomez")
VIEWS = {
    "Tom Moreno": "What do you think of Sam Moore?",
    "Carlos Gomez": "What do you think of Giorgio Rossi?",
    "Giorgio Rossi": "What do you think of Carlos Gomez?",
    "Jennifer Moore": "Do you want Sam Moore to run for mayor?",
    "Jane Moreno": "Do you care about politics?",
}
Result = dict[str, Any]
Figures = dict[str, object]


def find(folder: Path, name: str) -> Path:
    return next(iter(sorted(folder.rglob(name))), None) or sys.exit(f"No {name} under {folder}.")


def live(town: Town, span: str, **models: Any) -> float:
    """The seconds that the town's life has taken, over every command that had a part in it."""
    tally = beside(town.path, "").with_suffix(".seconds")
    before, began = float(tally.read_text()) if tally.exists() else 0.0, time.monotonic()
    with showing_progress() as show:

        def note(progress: Progress) -> None:
            show(progress)
            draft = tally.with_suffix(".draft")
            draft.write_text(str(before + time.monotonic() - began))
            draft.replace(tally)

        town.run(span, on_progress=note, **models)
    return float(tally.read_text()) if tally.exists() else 0.0


async def peak_rates(name: str) -> tuple[float, float]:
    """Tokens a second that the model reads, and writes in a full batch, on this machine now."""
    model, chance = load_model(name), random.Random()

    async def timed(count: int, words: int, blank: Blank) -> tuple[int, int, float]:
        noise = [
            " ".join(chance.choices("the old mill by a river".split(), k=words))
            for _ in range(count)
        ]
        prompts = [Prompt("rate", text, "Tell a long story.", (blank,)) for text in noise]
        began = time.perf_counter()
        answers = await asyncio.gather(*(model.answer(prompt, 0) for prompt in prompts))
        read = sum(answer.input_tokens - answer.cached_tokens for answer in answers)
        return read, sum(answer.output_tokens for answer in answers), time.perf_counter() - began

    read, _, seconds = await timed(4, 230, Blank("word", choices=("yes", "no")))
    reading = read / seconds
    read, written, seconds = await timed(24, 8, Blank("story", sentences=2))
    return reading, written / max(seconds - read / reading, 1e-9)


def character(town: Town, **models: Any) -> Result:
    """Words to be read: no rule can say whether someone has stayed in character."""
    asked = [
        (r["name"], "How old are you, and what is your job?") for r in town.export("residents")
    ]
    replies = [town.interview(*pair, **models) for pair in (*asked, *VIEWS.items())]
    spoken = list(town.export("utterances"))
    return {
        "answers": [{key: r[key] for key in ("resident", "question", "answer")} for r in replies],
        "last_words": {
            n: [u["text"] for u in spoken if u["speaker"] == n][-8:] for n in ILL_TEMPERED
        },
    }


def founded(seed: int, options: argparse.Namespace) -> Town:
    world, given = options.out / f"seed-{seed}.db", options.remembers
    if not world.exists():
        history = options.out / f"history-{seed}.csv"
        with history.open("w", encoding="utf-8", newline="") as file:
            print(find(options.data, HISTORY).read_text(encoding="utf-8").strip(), file=file)
            csv.writer(file).writerows(given)
        simulation = find(options.data, SIMULATION)
        Town.create(world, simulation, history=history, seed=seed, model=options.model)
    town = Town(world)
    seeds = [memory for memory in town.export("memories") if memory["source"] == "seeded"]
    for name, text in given:
        if not any(m["resident"] == name and m["text"].startswith(text) for m in seeds):
            sys.exit(f"In {world}, {name} does not remember that. Give another --out.")
        print(f"Added to the paper's town: {name} remembers “{text}”")
    return town


def experiment(seed: int, options: argparse.Namespace) -> Result:
    """The cheapest findings are printed first, since the dearest take a long time."""
    town, report = founded(seed, options), options.out / f"seed-{seed}.json"
    models = {"model": options.model, "base_url": options.base_url}
    seconds = live(town, options.span, **models)

    def show_records(found: Result) -> None:
        show(f"Seed {seed}, from the records", recorded(found))
        print(*absences(found["gatherings"][0]), sep="\n", flush=True)

    evaluate = partial(town.evaluate, TOPICS, PARTY, on_progress=counter(), **models)
    show("Asked about the news", on_the_news(evaluate(sample=0, pairs=0, on_records=show_records)))
    show("Asked about each other", on_each_other(evaluate(sample=0, pairs=options.pairs)))
    result = evaluate(sample=options.sample, pairs=options.pairs) | {"added": options.remembers}
    earlier = json.loads(report.read_text(encoding="utf-8")) if report.exists() else {}
    if earlier.get("time") == result["time"]:
        result = earlier | result
    if "wall" not in result:
        result["wall"] = {"minutes": seconds / 60}
        if options.model.startswith("embedded"):
            stats, (reading, writing) = town.stats(), asyncio.run(peak_rates(options.model))
            need = (stats["input_tokens"] - stats["cached_tokens"]) / reading
            need += stats["output_tokens"] / writing
            result["wall"] |= {"reading": reading, "writing": writing, "times_need": seconds / need}
    if options.character and "character" not in result:
        result["character"] = character(town, **models)
    report.write_text(json.dumps(result, indent=1, ensure_ascii=False), encoding="utf-8")
    return result


def recorded(result: Result) -> Figures:
    (party, candidacy), [held] = result["topics"], result["gatherings"]
    daily, absent = result["town"]["per_resident_day"], held["absent"]
    return {
        "Remember being told of the party": party["remember"],
        "Remember being told of the candidacy": candidacy["remember"],
        "Guests who had planned to come": len(held["guests"]),
        "There anyway": len(held["there_anyway"]),
        "Knew of the party and were no guests": len(absent),
        "Of those, with a recorded decision": sum(bool(one["decision"]) for one in absent),
        "Density, by memory alone": _both(result, "density_by_memory"),
        "Density, seeded or have talked": _both(result, "density_seeded_or_talked"),
        **{f"A resident-day: {name.replace('_', ' ')}": daily[name] for name in daily},
        "Memories rated above 6": result["importance"]["share_above_6"],
    }


def on_the_news(result: Result) -> Figures:
    party, candidacy = result["topics"]
    return {
        "Know of the party": party["know"],
        "Know of the party, place and day right": party["know_place_and_day"],
        "Know of the candidacy": candidacy["know"],
        "Know only from seeing it": party["witnessed"] + candidacy["witnessed"],
        "Claim to know, with no trace": party["untraced"] + candidacy["untraced"],
    }


def on_each_other(result: Result) -> Figures:
    figures: Figures = {"Density": _both(result, "density")}
    for when in ("start", "end"):
        asked = result["acquaintance"][when]
        figures |= {
            f"Density at the {when}, 95% interval": asked["density_interval"],
            f"Invented acquaintances at the {when}": f"{asked['invented']} of {asked['claimed']}",
            f"Asked of strangers at the {when}": f"{asked['strangers']} of {asked['answers']}",
        }
    return figures


def figures(result: Result) -> Figures:
    interviews = result["interviews"]
    return {
        **recorded(result),
        **on_the_news(result),
        **on_each_other(result),
        **{f"Interviews: {name}": score["all"] for name, score in interviews["scores"].items()},
        "Interviews: by chance": interviews["chance"],
        **{f"Wall time: {name}": round(value, 1) for name, value in result["wall"].items()},
    }


def _both(result: Result, name: str) -> str:
    return " → ".join(str(result["acquaintance"][when][name]) for when in ("start", "end"))


def show(heading: str, found: Figures) -> None:
    print(f"\n{heading}", *(f"  {name}: {found[name]}" for name in found), sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/paper", description=__doc__)
    parser.add_argument("data", type=Path, help=f"a folder with {SIMULATION} somewhere in it")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1])
    parser.add_argument("--out", type=Path, default=Path("paper-runs"))
    parser.add_argument("--for", dest="span", default="2d")
    parser.add_argument("--model", default="embedded")
    parser.add_argument("--base-url")
    parser.add_argument(
        "--remembers",
        nargs=2,
        metavar=("NAME", "TEXT"),
        action="append",
        default=[],
        help="one more first memory for a resident, such as a reason to stay away",
    )
    parser.add_argument("--pairs", type=int, help="asked if they know each other, of the 300")
    parser.add_argument("--sample", type=int, default=5, help="residents given the long interview")
    parser.add_argument("--character", action="store_true", help="also ask some open questions")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    columns = [figures(experiment(seed, options)) for seed in options.seeds]
    print(f"\n| On {options.model} |", *(f"Seed {seed} |" for seed in options.seeds))
    print("| --- " * (len(columns) + 1) + "|")
    for name in columns[0]:
        print(f"| {name} |", *(f"{column[name]} |" for column in columns))


if __name__ == "__main__":
    try:
        main()
    except TownsfolkError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
    except KeyboardInterrupt:
        sys.exit(130)
