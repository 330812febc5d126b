"""What a run shows: residents' doings and words, above a line with the time left."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

from rich.console import Console
from rich.progress import BarColumn, TextColumn
from rich.progress import Progress as Bar

from townsfolk.cli.printing import printable
from townsfolk.engine.clock import Progress

_STATUS_EVERY_SECONDS = 30
_MOST_LINES = 200
# Long enough to smooth over one slow conversation, short enough to forget a quick night.
_PACE_SECONDS = 600


class _Pace:
    def __init__(self) -> None:
        self._marks: deque[tuple[float, datetime]] = deque()

    def time_left(self, progress: Progress) -> str:
        now = time.monotonic()
        self._marks.append((now, progress.time))
        while self._marks[0][0] < now - _PACE_SECONDS:
            self._marks.popleft()
        then, game_then = self._marks[0]
        if progress.time == game_then or now - then < 2:
            return "estimating the time left"
        seconds = (progress.until - progress.time) / (progress.time - game_then) * (now - then)
        return (
            f"about {seconds:.0f} s left" if seconds < 90 else f"about {seconds / 60:.0f} min left"
        )


def _spending(progress: Progress) -> str:
    """The total, and the tasks that most of it went on."""
    costs = progress.cost_by_task
    dearest = sorted(costs, key=costs.__getitem__, reverse=True)[:3]
    parts = ", ".join(f"{task} ${costs[task]:.3f}" for task in dearest)
    return f"${sum(costs.values()):.3f} ({parts}) · " if costs else ""


@contextmanager
def showing_progress() -> Iterator[Callable[[Progress], None]]:
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    columns = BarColumn(20), TextColumn("{task.description}", markup=False)
    pace, start, last_status = _Pace(), None, -float(_STATUS_EVERY_SECONDS)
    with Bar(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Waking the town", total=None)

        def show(progress: Progress) -> None:
            nonlocal start, last_status
            start = start or progress.time
            shown = progress.happenings[-_MOST_LINES:]
            if lines := [f"{when:%a %H:%M}  {printable(what)}" for when, what in shown]:
                console.out("\n".join(lines))
            done = (progress.time - start) / (progress.until - start)
            status = (
                f"{progress.time:%a %H:%M} · {done:.0%} · {progress.calls:,} calls · "
                f"{progress.tokens:,} tokens · {_spending(progress)}{pace.time_left(progress)}"
            )
            bar.update(task, description=status, total=1, completed=done)
            if not console.is_terminal and time.monotonic() > last_status + _STATUS_EVERY_SECONDS:
                last_status = time.monotonic()
                console.out(f"[{status}]")

        yield show
