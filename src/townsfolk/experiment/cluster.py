"""Legs as stateless Ray tasks. A world travels with its task, so no shared disk is needed."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from townsfolk.errors import InputError
from townsfolk.experiment.workers import Job, Outcome, work
from townsfolk.folders import replace_file
from townsfolk.store import file
from townsfolk.store.notebook import notebook_of

# A task hands its world back this often, which bounds what a lost worker takes with it.
SHIFT_SECONDS = 120.0
_LOOK_FOR_NODES_SECONDS = 2.0
Files = tuple[bytes, bytes]
"""A world, and the answers to its surveys."""


@contextmanager
def on_ray(address: str, models: list[str]) -> Iterator[Cluster]:
    if embedded := next((name for name in models if name.startswith("embedded")), None):
        raise InputError(f"--ray needs a served --model: every worker would load {embedded}.")
    # Ray would start a head of its own, which probes cloud metadata hosts.
    if address.strip() in ("", "local"):
        raise InputError("--ray needs a running cluster's address. Leave it out to run here.")
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    try:
        import ray
    except ImportError as error:
        raise InputError('--ray needs the extra: pip install "townsfolk[ray]".') from error
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"--ray: cannot join a cluster at {address}. {error}") from error
    try:
        yield Cluster(ray)
    finally:
        ray.shutdown()


class Cluster:
    def __init__(self, ray: Any) -> None:
        # Ray's own retries would spend a job's share of the budget twice.
        self._ray, self._task = ray, ray.remote(num_cpus=1, max_retries=0)(_shift)
        self._worlds: dict[Any, Path] = {}
        self.capacity = self._cpus()

    def start(self, job: Job, world: Path) -> None:
        self._worlds[self._task.remote(job, _packed(world), SHIFT_SECONDS)] = world

    def next_finished(self) -> tuple[Path, Outcome] | None:
        finished: list[Any] = []
        while not finished:
            finished, _ = self._ray.wait(list(self._worlds), timeout=_LOOK_FOR_NODES_SECONDS)
            before, self.capacity = self.capacity, self._cpus()
            if self.capacity > before and not finished:
                return None
        world = self._worlds.pop(task := finished[0])
        try:
            outcome, files = self._ray.get(task)
        except self._ray.exceptions.RayError as error:
            cause = str(error).strip().splitlines()[-1]
            return world, Outcome("lost", trouble=f"Its worker was lost: {cause}")
        _unpack(files, world)
        return world, outcome

    def _cpus(self) -> int:
        """With no worker, one task is still queued, and waits for one."""
        return max(1, int(self._ray.cluster_resources().get("CPU", 1)))


def _shift(job: Job, files: Files, seconds: float) -> tuple[Outcome, Files]:
    with TemporaryDirectory(prefix="townsfolk-") as folder:
        _unpack(files, world := Path(folder) / "world.db")
        return work(job, world, seconds=seconds), _packed(world)


def _packed(world: Path) -> Files:
    # Opening it folds in the log that a killed run may have left beside it.
    with file.writing(world):
        pass
    notebook = notebook_of(world)
    return world.read_bytes(), notebook.read_bytes() if notebook.exists() else b""


def _unpack(files: Files, world: Path) -> None:
    for path, content in zip((world, notebook_of(world)), files, strict=True):
        if content:
            replace_file(path, content)
