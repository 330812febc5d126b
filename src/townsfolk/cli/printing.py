"""Results for people to read."""

from __future__ import annotations

import json
import re
import shlex
import sys
import time
from collections.abc import Callable
from typing import Any

_STATUS_EVERY_SECONDS = 20
_COLUMNS = (
    "calls",
    "failed_calls",
    "remembered",
    "fallbacks",
    "input_tokens",
    "cached_tokens",
    "output_tokens",
)

_PARTS_OF_A_SCORE = (
    "score recency importance relevance meaning words neighbours focus timeliness novelty".split()
)


def printable(text: str) -> str:
    """Without the control characters that would act on a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def quoted(path: object) -> str:
    """As it would be typed in a shell."""
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))


def notice(text: str) -> None:
    print(printable(text), file=sys.stderr)


def now_and_then() -> Callable[[str], None]:
    """Like `notice`, but it drops whatever comes too soon after the last."""
    due = time.monotonic() + _STATUS_EVERY_SECONDS

    def say(text: str) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + _STATUS_EVERY_SECONDS
            notice(text)

    return say


def as_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def stats(stats: Any) -> None:
    caveat = " (dummy answers are meaningless)" if "dummy" in stats["models"] else ""
    print(f"Time       {stats['time']}, from {stats['start']}")
    print(f"Residents  {stats['residents']}, for {stats['resident_days']:.1f} resident-days")
    print(f"History    {stats['memories']:,} memories, {stats['conversations']:,} conversations")
    print(f"Model      {printable(', '.join(stats['models']))}{caveat}, seed {stats['seed']}")
    print(f"Cost       {_dollars(stats['cost_usd'])}\n")
    titles = (name.split("_")[0] for name in (*_COLUMNS, "cost"))
    print(f"{'task':<21}" + "".join(f"{title:>11}" for title in titles))
    for task, figures in (*stats["by_task"].items(), ("total", stats)):
        _spending(task, figures)
    if apart := [name for name in ("interviews", "surveys", "searches") if stats[name]["calls"]]:
        print("\nNot in the town's total:")
    for name in apart:
        _spending(name, stats[name])


def _spending(name: str, figures: Any) -> None:
    counts = "".join(f"{figures[c]:>11,}" if c in figures else " " * 11 for c in _COLUMNS)
    print(f"{printable(name):<21}{counts}{_dollars(figures['cost_usd']):>11}")


def _dollars(cost: float | None) -> str:
    return "unknown" if cost is None else f"${cost:,.4f}" if cost else "$0"


def recalled(memories: Any) -> None:
    parts = [part for part in _PARTS_OF_A_SCORE if any(part in memory for memory in memories)]
    print(*parts, "memory", sep="  ")
    for memory in memories:
        numbers = (f"{memory[part]:{len(part)}.2f}" for part in parts)
        follows = " (the latest word on the first)" * bool(memory.get("follows"))
        print(*numbers, printable(memory["text"]) + follows, sep="  ")
