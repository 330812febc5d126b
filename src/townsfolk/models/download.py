"""Fetching models once, into a cache that an interruption cannot leave broken."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from platformdirs import user_cache_path

from townsfolk.errors import InputError, StoppedError

BUNDLE = "TOWNSFOLK_BUNDLE"
"""Names a folder made by `townsfolk bundle`. Models then come from it alone."""


def bundle_folder() -> Path | None:
    return Path(folder).expanduser() if (folder := os.environ.get(BUNDLE)) else None


def place_in(bundle: Path, source: str) -> Path:
    return bundle / re.sub(r"[^\w.-]", "--", source).lstrip(".-")


def not_in(bundle: Path, what: str) -> InputError:
    return InputError(
        f"{bundle}: this bundle does not hold {what}, and nothing is downloaded while one is in "
        "use. `townsfolk bundle WORLD FOLDER` adds what a world needs."
    )


def cache_folder() -> Path:
    return Path(os.environ.get("TOWNSFOLK_CACHE") or user_cache_path("townsfolk", False))


def hub_folder() -> Path:
    return Path(_hub().constants.HF_HUB_CACHE)


def fetch(repo: str, files: list[str]) -> Path:
    """The folder that holds `files` of a Hugging Face repository. Cached files need no network."""
    if bundle := bundle_folder():
        if not all((place_in(bundle, repo) / file).is_file() for file in files):
            raise not_in(bundle, repo)
        return place_in(bundle, repo)
    with explained(repo):
        paths = [path for file in files if (path := _cached(repo, file))]
        if len(paths) < len(files):
            # All are asked for, since those in the cache may be in an older revision's folder.
            paths = [_hub().hf_hub_download(repo, file) for file in files]
    return Path(paths[-1]).parents[files[-1].count("/")]


def files_of(repo: str) -> list[str]:
    try:
        return list(_hub().list_repo_files(repo))
    except Exception:  # With no network, weights that are already here can still be converted.
        if any(file.endswith(".safetensors") for file in cached_files_of(repo)):
            return cached_files_of(repo)
        raise


def cached_files_of(repo: str) -> list[str]:
    """Those that have been downloaded. This needs no network."""
    cached = hub_folder() / f"models--{repo.replace('/', '--')}" / "snapshots"
    paths = (path.relative_to(cached).parts[1:] for path in cached.glob("*/**/*.*"))
    return sorted({file for file in map("/".join, paths) if _cached(repo, file)})


def size_to_fetch(repo: str, files: list[str]) -> int:
    """In bytes, of those that are not in the cache."""
    urls = [_hub().hf_hub_url(repo, file) for file in files if not _cached(repo, file)]
    return sum(_hub().get_hf_file_metadata(url).size or 0 for url in urls)


def _cached(repo: str, file: str) -> str | None:
    path = _hub().try_to_load_from_cache(repo, file)
    return path if isinstance(path, str) else None


def _hub() -> ModuleType:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    # Its advice to run Windows as an administrator would save no space here.
    os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")
    import huggingface_hub.constants

    return huggingface_hub


@contextmanager
def explained(name: str) -> Iterator[None]:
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
