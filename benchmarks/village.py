"""The shipped village on a real model: `python benchmarks/village.py months|replies|week [MODEL]`.

`months` lets five seeds live 30 dormant days. `replies` times a player's talk with two residents,
while the town thinks. `week` prints what a player is told before and after a week away, having
helped one resident and cheated another.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from townsfolk import Client, Town

BY_RULE = ("Good morning!", "What do you have for sale?")
"""A reply to these opens with words that a rule gives."""
FREE = (
    "What are you doing today?",
    "Is it hard work?",
    "Have you lived here long?",
    "What do you think of the bridge?",
)


def roots(tree: dict[str, Any]) -> set[str]:
    return {kind for child in tree["because"] for kind in roots(child)} or {tree["deed"]}


def months(folder: Path, model: str) -> None:
    for seed in range(5):
        town = Town.create(folder / f"{seed}.db", "alderford", seed=seed, model=model)
        town.advance("30d")
        stats = town.stats()
        print(
            f"Seed {seed}: {stats['calls']} calls,",
            stats["input_tokens"] + stats["output_tokens"],
            "tokens",
        )
        for news in town.society()["news"]:
            if news["kind"] == "feud" or " replaces " in news["text"]:
                print(" ", news["time"][5:10], news["text"], sorted(roots(town.why(news["id"]))))


def timed(player: Client, name: str, line: str) -> float:
    began, heard = time.monotonic(), list[float]()
    reply = player.say(name, line, lambda _: heard.append(time.monotonic() - began))
    print(
        f"{heard[0]:5.2f} s to the first word, {heard[-1]:5.2f} to the last. {line} {reply}",
        flush=True,
    )
    return heard[0]


@contextmanager
def served(town: Town) -> Iterator[Client]:
    serve = [sys.executable, "-m", "townsfolk", "serve", str(town.path), "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield Client(server.stdout.readline())
        finally:
            server.terminate()


def meet(game: Client, player: Client, name: str) -> None:
    """Someone who is on the road can be spoken to only on arriving."""
    while name not in [person["name"] for person in player.look()["people"]]:
        game.report("whereabouts", who="Robin", place=game.resident(name)["place"])
        time.sleep(1)


def week(folder: Path, model: str) -> None:
    town = Town.create(folder / "week.db", "alderford", model=model)
    questions = {
        "Perkin Thresher": "How much is your wool?",
        "Brand Ashby": "How much are your tools?",
        "Sela Ashby": "What have you heard about me?",
    }

    def call_on(game: Client, player: Client, name: str) -> None:
        meet(game, player, name)
        for line in ("Good morning!", questions[name]):
            print(f"To {name}: {line} {player.say(name, line)}", flush=True)

    with served(town) as game:
        player = game.join("Robin")
        call_on(game, player, "Perkin Thresher")
        print("A gift of 50 pence:", player.give("Perkin Thresher", {"pence": 50})["accepted"])
        call_on(game, player, "Brand Ashby")
        deal = player.trade("Brand Ashby", {"pence": 14}, {"tools": 1}, due_in_hours=24)
        print("Tools on credit, never paid for:", deal["accepted"])
        player.leave()
    town.advance("7d")
    with served(town) as game:
        player = game.join("Robin")
        print("A week later:", *player.account, sep="\n  ")
        for name in questions:
            call_on(game, player, name)


def replies(folder: Path, model: str) -> None:
    town = Town.create(folder / "served.db", "alderford", model=model)
    waits: dict[str, list[float]] = {"Opened by rule": [], "Free talk": []}
    with served(town) as game:
        player = game.join("Robin")
        for name in ("Brand Ashby", "Agnes Reed"):
            meet(game, player, name)
            for line in (*BY_RULE, *FREE):
                time.sleep(3)  # The town's own thoughts get going again.
                waits["Free talk" if line in FREE else "Opened by rule"].append(
                    timed(player, name, line)
                )
    for kind, some in waits.items():
        print(
            f"{kind}: median {statistics.median(some):.2f} s, worst {max(some):.2f}, of {len(some)}"
        )
    tasks = town.stats()["by_task"]
    print("Calls meanwhile:", {task: figures["calls"] for task, figures in tasks.items()})
    print(
        "Uncached tokens in all replies:",
        tasks["reply"]["input_tokens"] - tasks["reply"]["cached_tokens"],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure = {"months": months, "replies": replies, "week": week}[sys.argv[1]]
        measure(Path(scratch), sys.argv[2] if sys.argv[2:] else "embedded")
