"""`townsfolk run`: make or continue a world, and tell the user what is happening."""

from __future__ import annotations

import re
import time
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import typer

from townsfolk.cli.printing import notice, quoted
from townsfolk.cli.progress import showing_progress
from townsfolk.cli.view import listener_for, watched
from townsfolk.engine.clock import Progress
from townsfolk.errors import InputError
from townsfolk.models.choose import (
    DEFAULT_MODEL,
    check_model_name,
    is_served,
    load_model,
    usual_embedder,
)
from townsfolk.models.roster import Choice
from townsfolk.runtime.run import end_of_run, roster_for
from townsfolk.scenario.sources import DEFAULT_TOWN, load_scenario
from townsfolk.server.visit import Visit
from townsfolk.store import file, past
from townsfolk.store.address import Address, Schema, locate
from townsfolk.store.records import Record
from townsfolk.town import Town
from townsfolk.world.clock import DAY


@dataclass(frozen=True)
class Request:
    scenario: str | None
    world: Address | None
    duration: str | None
    until: str | None
    seed: int | None
    history: Path | None
    map: Path | None
    choice: Choice
    viewer: tuple[str, int | None] | None
    """The host and port to serve a page on."""


def run_town(request: Request) -> None:
    given = locate(request.scenario or "")
    if request.world is None and (
        isinstance(given, Schema) or (given.is_file() and file.is_world(given))
    ):
        request = replace(request, scenario=None, world=given)
    elif isinstance(given, Schema):
        raise InputError(f"{given} is a world, not a scenario. `townsfolk fork` copies one.")
    path = request.world or _default_world(request.scenario)
    try:
        _run(request, path)
    except KeyboardInterrupt:
        saved = (
            f"{path} is saved at {Town(path).time:%Y-%m-%d %H:%M}. " if file.exists(path) else ""
        )
        notice(f"Interrupted. {saved}Run the same command again to go on.")
        raise typer.Exit(130) from None


def _run(request: Request, path: Address) -> None:
    choice = request.choice
    listener = listener_for(*request.viewer) if request.viewer else None
    town = _continued(request, path) if file.exists(path) else _founded(request, path)
    before, began = town.stats(), time.monotonic()
    warn_of_dummy(choice.model or before["model"])
    visit = Visit(town, run="waking")
    end = end_of_run(datetime.fromisoformat(before["start"]), request.duration, request.until)
    with watched(visit, listener if end > town.time else None), showing_progress() as show:

        def report(progress: Progress) -> None:
            visit.run = "running"
            show(progress)

        town.run(
            request.duration,
            until=request.until,
            on_notice=notice,
            on_progress=report,
            **{name: value for name, value in vars(choice).items() if name != "own"},
        )
    after = town.stats()
    if after["time"] == after["start"]:
        print(f"{path} is ready, at {after['time']}.")
    elif after["time"] == before["time"]:
        print(f"{path} is already at {after['time']}. --for counts from the world's start.")
    else:
        print(f"{path} is now at {after['time']}: {spent(before, after, began)}.")
    if after["fallbacks"]:
        notice(f"Answers that fell back to a default: {after['fallbacks']}. `stats` shows where.")
    days = (town.time - datetime.fromisoformat(after["start"])) // DAY + 1
    # A world keeps no address, and no model that was chosen for one command.
    unkept = is_served(after["model"]) or choice.task_models or choice.base_url or choice.embedder
    again = "the same command with" if unkept else f"townsfolk run --world {quoted(path)}"
    if listener:
        notice(f"To watch it: townsfolk view {quoted(path)}")
    notice(f"To go on: {again} --for {days}d")


def warn_of_dummy(model: object) -> None:
    if model == "dummy":
        notice("The dummy model is in use: what residents do and say is meaningless.")


def spent(before: Record, after: Record, began: float) -> str:
    calls, *tokens = (after[n] - before[n] for n in ("calls", "input_tokens", "output_tokens"))
    cost = (after["cost_usd"] or 0) - (before["cost_usd"] or 0)
    dollars = f", for ${cost:,.4f}" if cost > 0 else ""
    return (
        f"{calls:,} calls and {sum(tokens):,} tokens in {time.monotonic() - began:,.0f} s{dollars}"
    )


def _founded(request: Request, path: Address) -> Town:
    """Whatever can be refused without a server is refused before a file is made."""
    choice = request.choice
    scenario = load_scenario(request.scenario, request.history, request.map)
    model = str(choice.model or DEFAULT_MODEL)
    embedder = choice.embedder or usual_embedder(model)
    check_model_name(model)
    lives = end_of_run(scenario.start, request.duration, request.until) > scenario.start
    for name in roster_for(scenario, choice, model, embedder).names:
        if lives and name.startswith("embedded"):
            load_model(name)
    town = Town.create(
        path,
        request.scenario,
        seed=request.seed or 0,
        model=model,
        # A served embedder is brought in by the run, which holds it to the budget.
        embedder="dummy" if is_served(embedder) else embedder,
        history=request.history,
        map=request.map,
        on_notice=notice,
    )
    notice(f"Made {path}. Its residents are fiction, played by software.")
    return town


def _continued(request: Request, path: Address) -> Town:
    town = Town(path)
    with file.reading(town.path) as connection:
        header, made_from = past.header(connection), past.scenario(connection, 0)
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
    choice = request.choice
    if header.embedder == "dummy" and not choice.embedder and choice.model not in (None, "dummy"):
        notice("This world has the dummy embedder, so recall is crude. --embedder changes that.")
    return town


def _default_world(scenario: str | None) -> Path:
    source = Path(scenario or DEFAULT_TOWN).resolve()
    name = source.parent.name if re.fullmatch(r"town\.ya?ml", source.name) else source.stem
    return Path(f"{name}.db")
