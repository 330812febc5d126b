"""The file beside a world for calls that are no part of its history, as JSON Lines.

Each line is the bill of one request. Those of a survey or an evaluation also hold its key and its
answer, so that it is never asked twice. No line holds a prompt.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, get_args

from townsfolk.errors import InputError, StoppedError
from townsfolk.store.address import Address, beside

Purpose = Literal["interviews", "surveys", "searches"]
TOKENS = ("input_tokens", "cached_tokens", "output_tokens")
_NEW_WORLD = {"new_world": True}


def notebook_of(world: Address) -> Path:
    return beside(world, ".answers")


def add(notebook: Path, entry: dict[str, Any]) -> None:
    try:
        notebook.parent.mkdir(parents=True, exist_ok=True)
        with notebook.open("a", encoding="utf-8") as lines:
            # The break comes first, to end a line that a kill may have left half written.
            lines.write("\n" + json.dumps(entry))
    except OSError as error:
        raise StoppedError(
            f"{notebook}: cannot keep the answers here ({error.strerror}). Free some space or "
            "check the permissions, and run the same command again."
        ) from error


def add_bill(notebook: Path, purpose: Purpose, **figures: object) -> None:
    """A world in a folder that is read-only can still be questioned, and nothing is kept."""
    with suppress(StoppedError):
        add(notebook, {"for": purpose, **figures})


def entries(notebook: Path) -> Iterator[dict[str, Any]]:
    try:
        lines = notebook.read_bytes().splitlines()
    except FileNotFoundError:
        return
    except OSError as error:
        raise InputError(f"{notebook}: cannot read this ({error.strerror}).") from error
    for line in lines:
        with suppress(ValueError):
            if isinstance(entry := json.loads(line), dict):
                yield entry


def begin_anew(notebook: Path) -> None:
    """What a deleted world of the same name paid for can be reused, but is not this one's bill."""
    if notebook.exists():
        with suppress(StoppedError):
            add(notebook, _NEW_WORLD)


def bills(notebook: Path) -> dict[str, dict[str, Any]]:
    """For each purpose, with the same figures as the town's own."""
    since: list[dict[str, Any]] = []
    for entry in entries(notebook):
        if entry == _NEW_WORLD:
            since.clear()
        else:
            since.append(entry)
    return {
        purpose: total([entry for entry in since if entry.get("for", "surveys") == purpose])
        for purpose in get_args(Purpose)
    }


def total(requests: list[dict[str, Any]]) -> dict[str, Any]:
    answered = [request for request in requests if "trouble" not in request]
    costs: list[Any] = [request.get("cost_usd") for request in answered]
    return {
        "calls": len(requests),
        "failed_calls": len(requests) - len(answered),
        **{name: sum(request.get(name, 0) for request in answered) for name in TOKENS},
        "cost_usd": None if None in costs else float(sum(costs)),
    }
