"""`townsfolk run`: make or continue a world, and tell the user what is happening."""

from __future__ import annotations

import re
import shlex
import sys
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import typer

from townsfolk.cli.printing import notice
from townsfolk.cli.progress import showing_progress
from townsfolk.engine.town import Town, end_of_run
from townsfolk.errors import InputError
from townsfolk.models.base import Model
from townsfolk.models.choose import DEFAULT_MODEL, check_model_name, load_model
from townsfolk.scenario.sources import DEFAULT_TOWN, load_scenario
from townsfolk.store import file, past
from townsfolk.world.clock import DAY


@dataclass(frozen=True)
class Request:
    scenario: str | None
    world: Path | None
    duration: str | None
    until: str | None
    seed: int | None
    model: str | None
    max_calls: int | None
    history: Path | None
    map: Path | None


def run_town(request: Request) -> None:
    path = request.world or _default_world(request.scenario)
    try:
        _run(request, path)
    except KeyboardInterrupt:
        saved = f"{path} is saved at {Town(path).time:%Y-%m-%d %H:%M}. " if path.exists() else ""
        notice(f"Interrupted. {saved}Run the same command again to go on.")
        raise typer.Exit(130) from None


def _run(request: Request, path: Path) -> None:
    if request.model:
        check_model_name(request.model)
    model: str | Model | None = request.model
    if path.exists():
        town = _continued(request, path)
    else:
        # Whatever can be refused is refused before a file is made.
        start = load_scenario(request.scenario, request.history, request.map).start
        name = request.model or DEFAULT_MODEL
        if end_of_run(start, request.duration, request.until) > start:
            model = load_model(name)
        town = Town.create(
            path,
            request.scenario,
            seed=request.seed or 0,
            model=name,
            history=request.history,
            map=request.map,
            on_notice=notice,
        )
        notice(f"Made {path}. Its residents are fiction, played by software.")
    before, began = town.stats(), time.monotonic()
    if (request.model or before["model"]) == "dummy":
        notice("The dummy model is in use: what residents do and say is meaningless.")
    with showing_progress() as show:
        town.run(
            request.duration,
            until=request.until,
            model=model,
            max_calls=request.max_calls,
            on_progress=show,
        )
    after = town.stats()
    spent = {
        name: after[name] - before[name] for name in ("calls", "input_tokens", "output_tokens")
    }
    tokens = spent["input_tokens"] + spent["output_tokens"]
    cost = f"{spent['calls']:,} calls and {tokens:,} tokens in {time.monotonic() - began:,.0f} s"
    moved = after["time"] != before["time"]
    print(
        f"{path} is {'now' if moved else 'already'} at {after['time']}"
        + (f": {cost}." if moved else ".")
    )
    if after["fallbacks"]:
        notice(f"Answers that fell back to a default: {after['fallbacks']}. `stats` shows where.")
    days = (town.time - datetime.fromisoformat(after["start"])) // DAY + 1
    notice(f"To go on: townsfolk run --world {_quoted(path)} --for {days}d")


def _continued(request: Request, path: Path) -> Town:
    town = Town(path)
    with file.reading(town.path) as connection:
        header, made_from = past.header(connection), past.scenario(connection)
    if request.seed not in (None, header.seed):
        raise InputError(
            f"{path} was made with seed {header.seed}. For seed {request.seed}, give a new --world."
        )
    given = request.scenario or request.history
    if given and load_scenario(request.scenario, request.history, request.map) != made_from:
        notice(
            f"The scenario has changed since {path} was made. The world goes on as it was; "
            "to start from the changed scenario, give a new --world."
        )
    if header.embedder == "dummy" and request.model not in (None, "dummy"):
        notice("This world keeps the dummy embedder that it was made with, so recall stays crude.")
    return town


def _default_world(scenario: str | None) -> Path:
    source = Path(scenario or DEFAULT_TOWN).resolve()
    name = source.parent.name if re.fullmatch(r"town\.ya?ml", source.name) else source.stem
    return Path(f"{name}.db")


def _quoted(path: Path) -> str:
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
