"""How far a day's calls overlap, against a server that takes 1 s an answer."""

import time
from collections.abc import Iterator
from typing import Any

from speed.figures import Figure, Options
from speed.timing import command, from_tests
from townsfolk import Town

SECONDS, MOST_AT_ONCE, HOURS = 1.0, 64, 24


def measure(options: Options) -> Iterator[Figure]:
    servers = from_tests("servers")
    world, hours = options.scratch / "overlap.db", options.hours or HOURS

    def behave(_: object) -> Any:
        if server.busy > MOST_AT_ONCE:
            return servers["error"](429, code="rate_limit_exceeded")
        time.sleep(SECONDS)
        return None

    with servers["Server"](behave) as server:
        models = ["--model", "openai:slow", "--base-url", server.url(), "--embedder", "dummy"]
        _, wall = command("run", "--world", world, "--for", f"{round(60 * hours)}m", *models)
    calls = Town(world).stats()["calls"]
    what = f"{calls:,} calls in {hours:g} game hours, at most {server.busiest} at once"
    yield Figure(what, "s", wall, "One after another", calls * SECONDS)
