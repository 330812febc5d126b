"""What a resident-day costs beside Concordia: one cast, and one server that counts for both.

The first four residents of the shipped town live one whole day in each engine, once. Both ask the
loopback server of `tests/servers.py`, which counts four characters as a token, and Townsfolk's
count includes its answer schemas. Both embed by hashing words. Engine time includes the HTTP
clients, but not start-up.

Concordia is `gdm-concordia` 2.1.0, the last for Python 3.11. It uses `entity.basic` with each
resident's goal, persona and memories, `game_master.generic` with a fixed acting order, and the
`Simultaneous` engine, in which only the actor observes, without checkpoints or reports. It has no
clock, so a day is 16 actions by each resident. Its answers are one nine-word sentence, and "No"
wherever that is offered, which skips optional chains of thought. Its prompts hold the story so far,
so longer answers, shorter steps or more days would cost it more.
"""

import json
import random
import re
import time
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from speed import concordia, towns
from speed.figures import Figure, Options
from speed.timing import apart, from_tests
from townsfolk import Town

CAST = 4
TURNS = 16
"""Concordia has no clock: a day is one action in each waking hour."""
_WORDS = "apples barley candles dishes engines fiddles gardens harbours islands jumpers".split()


def answer_concordia(asked: Any) -> Any:
    """Briefly, and by the branch that costs it least. Townsfolk gets the server's usual answers."""
    if asked.body["model"] != "concordia":
        return None
    question = asked.question.rpartition("Question:")[2]
    if options := re.findall(r"^ *\((\w)\) (.*)$", question, re.MULTILINE):
        return asked.reply(next((key for key, text in options if text == "No"), options[0][0]))
    if "action spec format" in question:
        return asked.reply("prompt: What do you do in the next hour?;;type: free")
    chance = random.Random(zlib.crc32(asked.question.encode()))
    return asked.reply(f"They keep sorting {' '.join(chance.sample(_WORDS, 6))}.")


def our_day(folder: Path, url: str) -> float:
    scenario = towns.written(towns.first_few(CAST), folder / "cast.json")
    town = Town.create(folder / "cast.db", scenario, model="dummy")
    reports: list[float] = []
    # The first report comes once the model's client is imported and the world is loaded.
    town.run(
        model="openai:townsfolk",
        base_url=url,
        embedder="dummy",
        on_progress=lambda _: reports.append(time.process_time()),
    )
    return time.process_time() - reports[0]


def cost(server: Any, day: Callable[[], float]) -> list[float]:
    """Calls, tokens and seconds for a resident."""
    server.asked.clear()
    seconds = day()
    # Providers charge for an answer's schema, which the server's own count leaves out.
    schemas = (asked.body.get("response_format") for asked in server.asked)
    tokens = sum(len(json.dumps(schema)) // 4 for schema in schemas if schema)
    tokens += sum(sum(asked.tokens) for asked in server.asked)
    return [total / CAST for total in (len(server.asked), tokens, seconds)]


def measure(options: Options) -> Iterator[Figure]:
    town = towns.first_few(CAST)
    story = {"about": town["about"], "cast": town["residents"], "turns": TURNS}
    with from_tests("servers")["Server"](answer_concordia) as server:
        url = server.url()
        ours = cost(server, lambda: apart(our_day, options.scratch, url))
        theirs = cost(server, lambda: concordia.ask("day", url=url, **story)["seconds"])
    yield Figure("Calls a resident-day", "", ours[0], "Concordia", theirs[0])
    yield Figure("Tokens a resident-day", "", ours[1], "Concordia", theirs[1], times_less=10)
    yield Figure("Engine time a resident-day", "s", ours[2], "Concordia", theirs[2])
