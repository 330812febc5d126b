"""Day 30 of the shipped town beside its day 2, on `dummy`.

Each is lived three times from a copy, by turns, and the medians are shown. Engine time leaves out
loading. Resuming is a whole `run` command that lives one game minute.
"""

import shutil
import time
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from statistics import mean, median

from speed.figures import Figure, Options
from speed.timing import apart, command
from townsfolk import Town

YOUNG, OLD, RUNS = 2, 30, 3


def aged(options: Options, days: int) -> Path:
    """The world after that many days, lived on from the oldest one at hand."""
    (folder := options.keep or options.scratch).mkdir(parents=True, exist_ok=True)
    worlds = [folder / f"day-{day}.db" for day in range(days + 1)]
    if not worlds[days].exists():
        draft = options.scratch / "ageing.db"
        if younger := [world for world in worlds if world.exists()]:
            shutil.copy(younger[-1], draft)
        command("run", "--world", draft, "--model", "dummy", "--for", f"{days}d")
        shutil.move(draft, worlds[days])
    return worlds[days]


def one_day(world: Path, day: int) -> dict[str, float]:
    # So that neither day pays for imports.
    (warm := world.with_suffix(".warm")).unlink(missing_ok=True)
    Town.create(warm, model="dummy").run("40m")
    town = Town(world)
    eve, reports = town.time.isoformat(), [time.process_time()]
    # A run first reports when it has loaded the world, before it takes a step.
    town.run(timedelta(days=day), on_progress=lambda _: reports.append(time.process_time()))
    living = time.process_time() - reports[1]
    prompts = [call["input_tokens"] for call in town.export("calls") if call["time"] >= eve]
    sizes = {"mean": mean(prompts), "longest": max(prompts)}
    return {"living": living, "loading": reports[1] - reports[0], **sizes}


def trial(options: Options, day: int) -> dict[str, float]:
    eve, world = aged(options, day - 1), options.scratch / "trial.db"
    shutil.copy(eve, world)
    resuming, _ = command("run", "--world", world, "--for", f"{(day - 1) * 1440 + 1}m")
    shutil.copy(eve, world)
    return apart(one_day, world, day) | {"resuming": resuming}


def measure(options: Options) -> Iterator[Figure]:
    # By turns, so that a change in the machine's load falls on both.
    trials = [(trial(options, YOUNG), trial(options, OLD)) for _ in range(RUNS)]
    for key, what, unit, reach in (
        ("living", "engine time", "s", 1.3),
        ("mean", "mean prompt", "tokens", 1.5),
        ("longest", "longest prompt", "tokens", 1.5),
        ("resuming", "resuming, the whole command", "s", 1.5),
        ("loading", "of that, loading the world", "s", None),
    ):
        young, old = (median(pair[n][key] for pair in trials) for n in (0, 1))
        yield Figure(f"Day {OLD}: {what}", unit, old, f"Day {YOUNG}", young, at_most=reach)
