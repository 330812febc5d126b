"""`townsfolk view`, and the page that `run` serves beside a town."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from townsfolk.cli.printing import notice
from townsfolk.server.door import Door, open_door
from townsfolk.server.hosting import hosting
from townsfolk.server.visit import Visit


def view_town(visit: Visit, host: str, port: int | None) -> None:
    door = door_for(host, port)
    # Stopping is how viewing ends, so it is no failure.
    with suppress(KeyboardInterrupt), hosting(visit, door, eager=True):
        print(door.address, flush=True)
        notice(f"Open that address to watch {visit.town.path}. Ctrl-C stops the viewer.")
        while True:
            time.sleep(1)


def export_town(visit: Visit, folder: Path, with_private: bool) -> None:
    from townsfolk.server.replay import write_replay

    write_replay(visit, folder, notice, with_private)
    print(f"Wrote a replay to {folder}.")
    notice("Any static host can serve it. To try it, run `python -m http.server` in that folder.")


@contextmanager
def watched(visit: Visit, door: Door | None) -> Iterator[None]:
    if door is None:
        yield
        return
    with hosting(visit, door):
        notice(f"Watch the town at {door.address}")
        yield


def door_for(host: str, port: int | None) -> Door:
    door = open_door(host, port)
    if port not in (None, 0, door.port):
        notice(f"Port {port} is not free, so the viewer is on {door.port}.")
    return door
