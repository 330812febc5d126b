"""Fetching models once, into a cache that an interruption cannot leave broken."""

from __future__ import annotations

import json
import os
import platform
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import Progress

from townsfolk.errors import InputError, StoppedError


def cache_folder() -> Path:
    return Path(os.environ.get("TOWNSFOLK_CACHE") or user_cache_path("townsfolk", False))


def fetch(repo: str, files: list[str]) -> Path:
    """The folder that holds `files` of a Hugging Face repository. Cached files need no network."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    # Its advice to run Windows as an administrator would save no space here.
    os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    with _explained(repo):
        found = (try_to_load_from_cache(repo, file) for file in files)
        paths = [path for path in found if isinstance(path, str)]
        if len(paths) < len(files):
            # All are asked for, since those in the cache may be in an older revision's folder.
            paths = [hf_hub_download(repo, file) for file in files]
    return Path(paths[-1]).parents[files[-1].count("/")]


def runnable(source: str, as_gguf: bool | None = None) -> Path:
    """A GGUF file or OpenVINO folder for a path or repository, converted if it must be."""
    as_gguf = _suits_gguf() if as_gguf is None else as_gguf
    path = Path(source).expanduser()
    if path.is_file():
        with _explained(source), path.open("rb") as file:
            if file.read(4) != b"GGUF" or path.suffix != ".gguf":
                raise InputError(f"{source}: this is not a .gguf model file.")
        return path
    if (path / "openvino_model.xml").is_file():
        return path
    if path.is_dir():
        weights = sorted(path.glob("*.safetensors"))
        if not weights:
            raise InputError(f"{source}: this folder holds no safetensors or OpenVINO model.")
        version = max(file.stat().st_mtime_ns for file in weights)
        return _converted(f"{path.resolve().name}-{version}", path, as_gguf)
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", source) or source.endswith(".gguf"):
        raise InputError(f"{source}: no such model file or folder, and not an OWNER/NAME either.")
    return _converted(source.replace("/", "--"), source, as_gguf)


def _suits_gguf() -> bool:
    """Our own int8 network is the faster on x86, and untried elsewhere."""
    return platform.machine().lower() not in ("x86_64", "amd64")


def _converted(name: str, source: Path | str, as_gguf: bool) -> Path:
    target = cache_folder() / f"{name}.{'q8_0.gguf' if as_gguf else 'int8'}"
    if target.exists():
        return target
    from townsfolk.models import convert

    folder = source if isinstance(source, Path) else _fetch_checkpoint(source)
    partial = target.with_suffix(".partial")
    write = convert.to_gguf if as_gguf else convert.to_network
    with _explained(str(source)):
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")), Progress(console=Console(stderr=True)) as bar:
            if not target.exists():
                task = bar.add_task("Converting the model, once")
                try:
                    _remove(partial)
                    write(folder, partial, lambda n, of: bar.update(task, completed=n, total=of))
                    partial.replace(target)
                finally:
                    _remove(partial)
    return target


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


def _fetch_checkpoint(repo: str) -> Path:
    from townsfolk.models.convert import check_convertible

    config = fetch(repo, ["config.json"]) / "config.json"
    check_convertible(json.loads(config.read_text(encoding="utf-8")), repo)
    print(f"Fetching {repo}, once.", file=sys.stderr)
    try:
        weights = ["model.safetensors"]
        fetch(repo, weights)
    except InputError:
        index = "model.safetensors.index.json"
        shards = json.loads((fetch(repo, [index]) / index).read_text(encoding="utf-8"))
        weights = sorted(set(shards["weight_map"].values()))
    return fetch(repo, ["config.json", *weights, "tokenizer.json", "tokenizer_config.json"])


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, StoppedError):
        raise
    except Exception as error:
        # The hub client wraps its HTTP library's errors in several ways, or not at all.
        responses = (getattr(e, "response", None) for e in (error, error.__cause__))
        status = next((r.status_code for r in responses if r is not None), None)
        if status in (401, 403, 404):
            raise InputError(
                f"{name}: Hugging Face has no such model in a form that can be used here, or it "
                f"needs a login (HTTP {status}). Check the name, or give a path to a .gguf file."
            ) from error
        reason = (str(error).splitlines() or [type(error).__name__])[0]
        raise StoppedError(
            f"{name}: could not fetch or prepare the model ({reason}). Check the connection and "
            "the free disk space, then run the same command again."
        ) from error
