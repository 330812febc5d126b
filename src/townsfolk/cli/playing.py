"""`townsfolk serve`, `bundle` and `advance`."""

from __future__ import annotations

import secrets
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Unpack

import typer

from townsfolk.cli.child import end_with_the_parent, greeting
from townsfolk.cli.printing import notice
from townsfolk.cli.progress import showing_progress
from townsfolk.cli.run import spent, warn_of_dummy
from townsfolk.cli.view import listener_for
from townsfolk.game import session
from townsfolk.models.bundle import make_bundle
from townsfolk.runtime.run import roster_of, run_to_completion
from townsfolk.server.visit import Visit
from townsfolk.store import file
from townsfolk.town import Models, Town


def serve(
    town: Town,
    *,
    speed: float = 10,
    host: str = "127.0.0.1",
    port: int | None = None,
    saves: str | PathLike[str] | None = None,
    catch_up: bool | None = None,
    child: bool = False,
    **models: Unpack[Models],
) -> None:
    """As the command does, but with the town's own parts. It returns on Ctrl-C."""
    from townsfolk.server.api.serving import opened

    if child:
        end_with_the_parent()
        # Its player has merely quit, and expects to find the town as it was left.
        port, catch_up = port or 0, bool(catch_up)
    listener = listener_for(host, port)
    # Players may be on this machine too, so even on loopback the game has a key.
    listener = replace(listener, token=listener.token or secrets.token_urlsafe(24))
    # Otherwise an answer's body waits 40 ms for its head to be acknowledged.
    listener.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    warn_of_dummy(models.get("model") or town.stats()["model"])

    @asynccontextmanager
    async def announced(live: session.Session) -> AsyncIterator[None]:
        async with opened(live, Visit(town, run="running", served=True), listener):
            print(greeting(listener) if child else listener.address, flush=True)
            notice(
                f"Serving {town.path} at {speed:g} times real time. The token in that address is "
                "the game's key. Open it to watch or to enter the town. Ctrl-C stops."
            )
            yield

    choice, folder = town._choice(models), None if saves is None else Path(saves)
    # Stopping is how serving ends, so it is no failure.
    with suppress(KeyboardInterrupt):
        run_to_completion(
            session.serve(town.path, choice, speed, notice, announced, folder, catch_up)
        )
    notice(f"{town.path} is saved at {town.time:%Y-%m-%d %H:%M}.")


def bundle_models(town: Town, folder: Path, model: str | None) -> None:
    with file.reading(town.path) as connection:
        roster = roster_of(connection, town._choice({"model": model}))
    make_bundle(folder, roster)
    for part in sorted(path for path in folder.iterdir() if path.is_dir()):
        size = sum(path.stat().st_size for path in part.rglob("*") if path.is_file())
        print(f"{part}: {size / 1e6:,.0f} MB")


def advance_town(town: Town, duration: str, **models: Unpack[Models]) -> None:
    before, began = town.stats(), time.monotonic()
    warn_of_dummy(models.get("model") or before["model"])
    try:
        with showing_progress() as show:
            town.advance(duration, on_notice=notice, on_progress=show, **models)
    except KeyboardInterrupt:
        notice(f"Interrupted at {town.time:%Y-%m-%d %H:%M}. Run the same command again to go on.")
        raise typer.Exit(130) from None
    after = town.stats()
    print(f"{town.path} is now at {after['time']}: {spent(before, after, began)}.")
