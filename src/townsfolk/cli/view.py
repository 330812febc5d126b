"""`townsfolk view`, and the page that `run` serves beside a town."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from townsfolk.cli.printing import notice
from townsfolk.server.hosting import hosting
from townsfolk.server.listener import Listener, listen
from townsfolk.server.visit import Visit


def view_town(visit: Visit, host: str, port: int | None) -> None:
    listener = listener_for(host, port)
    # Stopping is how viewing ends, so it is no failure.
    with suppress(KeyboardInterrupt), hosting(visit, listener, eager=True):
        print(listener.address, flush=True)
        notice(f"Open that address to watch {visit.town.path}. Ctrl-C stops the viewer.")
        while True:
            time.sleep(1)


def export_town(visit: Visit, folder: Path, with_private: bool) -> None:
    from townsfolk.server.replay import write_replay

    write_replay(visit, folder, notice, with_private)
    print(f"Wrote a replay to {folder}.")
    notice("Any static host can serve it. To try it, run `python -m http.server` in that folder.")


@contextmanager
def watched(visit: Visit, listener: Listener | None) -> Iterator[None]:
    if listener is None:
        yield
        return
    with hosting(visit, listener):
        notice(f"Watch the town at {listener.address}")
        yield


def listener_for(host: str, port: int | None) -> Listener:
    listener = listen(host, port)
    if port not in (None, 0, listener.port):
        notice(f"Port {port} is not free, so the viewer is on {listener.port}.")
    return listener
