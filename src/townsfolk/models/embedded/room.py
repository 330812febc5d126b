"""Whether this machine has the memory and the disk for a model, asked before it is downloaded."""

from __future__ import annotations

import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from townsfolk.errors import StoppedError

SMALL_REPOSITORY = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
# Beside the weights: the cache of prompts, the runtime and the engine.
_OVERHEAD = 2.5e9
_OR_ELSE = "or a served one, such as --model ollama:NAME."


def check_memory(name: str, weights: float) -> None:
    """`weights` is their size in bytes, as they are run."""
    need, have = weights + min(_OVERHEAD, 2 * weights), machine_memory()
    if need > have:
        raise StoppedError(
            f"{name} needs about {need / 1e9:.1f} GB of memory, and this machine has "
            f"{have / 1e9:.1f} GB. Use {_smaller(name)}, {_OR_ELSE}"
        )


def check_disk(name: str, *needs: tuple[Path, float]) -> None:
    """Each need is a folder, which may not exist yet, and the bytes that will go there."""
    on_disk: Counter[int] = Counter()
    for folder, size in needs:
        existing = next(p for p in (folder, *folder.absolute().parents) if p.exists())
        on_disk[disk := existing.stat().st_dev] += round(size)
        if (free := shutil.disk_usage(existing).free) < on_disk[disk]:
            total = sum(size for _, size in needs)
            raise StoppedError(
                f"{name} needs about {total / 1e9:.1f} GB of disk, and {existing} has "
                f"{free / 1e9:.1f} GB free. Make room, or point HF_HOME and TOWNSFOLK_CACHE at "
                f"another disk. Otherwise use {_smaller(name)}, {_OR_ELSE}"
            )


def _smaller(name: str) -> str:
    if name == SMALL_REPOSITORY:
        return "a smaller model"
    return f"a smaller model, such as --model embedded:{SMALL_REPOSITORY}"


def machine_memory() -> int:
    memory: int = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        return min(memory, int(_CONTAINER_LIMIT.read_text()))
    return memory
