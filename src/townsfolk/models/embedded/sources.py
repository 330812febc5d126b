"""From a path or a repository to files that a back end can run: fetched, and converted."""

from __future__ import annotations

import re
import sys
from contextlib import suppress
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.models import download
from townsfolk.models.embedded import chat, room
from townsfolk.models.embedded.backend import OPENVINO
from townsfolk.models.embedded.convert.architecture import INSTEAD, architecture_of
from townsfolk.models.embedded.convert.checkpoint import Checkpoint
from townsfolk.models.embedded.convert.folder import convert

_REPOSITORY = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?::(\w[\w./-]*))?")
_LATER_PART = re.compile(r"-(?!00001)\d{5}-of-\d{5}\.gguf$")
_USUAL_GGUF = ("Q8_0", "Q4_K_M")
_INDEX = "model.safetensors.index.json"
# A converted weight is a byte, and its share of a scale.
_BYTES_A_WEIGHT = 1.1


def runnable(source: str, backend: str) -> Path:
    """A GGUF file, or a folder for `backend`."""
    if bundle := download.bundle_folder():
        return _from_bundle(bundle, source, backend)
    with download.explained(source):
        if (path := Path(source).expanduser()).exists():
            return _from_disk(path, source, backend)
        named = _REPOSITORY.fullmatch(source)
        if not named or named[1].endswith(".gguf"):
            raise InputError(
                f"{source}: no such model file or folder, and not an OWNER/NAME either."
            )
        return _from_hub(named[1], named[2], backend)


def _from_bundle(bundle: Path, source: str, backend: str) -> Path:
    if (converted := download.place_in(bundle, f"{source}.{backend}")).is_dir():
        return converted
    if files := sorted(download.place_in(bundle, source).glob("*.gguf")):
        return files[0]
    raise download.not_in(bundle, f"{source} for {backend}")


def _from_disk(path: Path, name: str, backend: str) -> Path:
    if path.is_file():
        with path.open("rb") as file:
            if file.read(4) != b"GGUF" or path.suffix != ".gguf":
                raise InputError(f"{name}: this is not a .gguf model file.")
        return path
    if (path / "openvino_model.xml").is_file():
        if backend != OPENVINO:
            raise InputError(f"{name}: {backend} cannot run an OpenVINO folder. {INSTEAD}")
        return path
    if not any(path.glob("*.safetensors")):
        raise InputError(f"{name}: this folder holds no safetensors or OpenVINO model.")
    parts = [*path.glob("*.safetensors"), *(path / file for file in chat.FILES)]
    version = max(part.stat().st_mtime_ns for part in parts if part.exists())
    target = download.cache_folder() / f"{path.resolve().name}-{version}.{backend}"
    if not target.exists():
        checkpoint = Checkpoint(path, name)
        room.check_memory(name, size := checkpoint.architecture.parameters * _BYTES_A_WEIGHT)
        room.check_disk(name, (target, size))
        convert(path, backend, target)
    return target


def _from_hub(repo: str, wanted: str | None, backend: str) -> Path:
    target = download.cache_folder() / f"{repo.replace('/', '--')}.{backend}"
    if target.exists() and not wanted:
        return target
    with suppress(InputError):  # A GGUF file that is here already needs no network.
        parts = _gguf_parts(repo, cached := download.cached_files_of(repo), wanted)
        if set(parts) <= set(cached):
            return download.fetch(repo, parts) / parts[0]
    files = download.files_of(repo)
    if not wanted and "config.json" in files and {"model.safetensors", _INDEX} & set(files):
        _fetch_and_convert(repo, files, backend, target)
        return target
    parts = _gguf_parts(repo, files, wanted)
    if size := download.size_to_fetch(repo, parts):
        room.check_memory(repo, size)
        room.check_disk(repo, (download.hub_folder(), size))
        print(f"Fetching {parts[0]} ({size / 1e9:.1f} GB), once.", file=sys.stderr)
    return download.fetch(repo, parts) / parts[0]


def _fetch_and_convert(repo: str, files: list[str], backend: str, target: Path) -> None:
    config = chat.read_json(download.fetch(repo, ["config.json"]) / "config.json")
    room.check_memory(repo, size := architecture_of(config, repo).parameters * _BYTES_A_WEIGHT)
    small = [file for file in (*chat.FILES, _INDEX) if file in files]
    checkpoint = Checkpoint(download.fetch(repo, small), repo)
    shards = chat.read_json(checkpoint.folder / _INDEX).get("weight_map", {}).values()
    weights = sorted(set(shards)) or ["model.safetensors"]
    to_fetch = download.size_to_fetch(repo, weights)
    room.check_disk(repo, (download.hub_folder(), to_fetch), (target, size))
    if to_fetch:
        print(f"Fetching {repo} ({to_fetch / 1e9:.1f} GB), once.", file=sys.stderr)
    convert(download.fetch(repo, small + weights), backend, target)


def _gguf_parts(repo: str, files: list[str], wanted: str | None) -> list[str]:
    """The file with `wanted` in its name, or else a usual one, and any parts that follow it."""
    models = [f for f in files if f.endswith(".gguf") and "mmproj" not in f]
    if not (firsts := sorted((f for f in models if not _LATER_PART.search(f)), key=len)):
        raise InputError(f"{repo}: this holds no safetensors or GGUF model. {INSTEAD}")
    tags = [wanted] if wanted else [""] if len(firsts) == 1 else _USUAL_GGUF
    found = (file for tag in tags for file in firsts if tag.lower() in file.lower())
    if (first := next(found, None)) is None:
        raise InputError(f"{repo}: name one of its files, as {repo}:FILE: {', '.join(firsts)}.")
    if split := re.fullmatch(r"(.+)-00001-of-(\d{5})\.gguf", first):
        return [f"{split[1]}-{n + 1:05}-of-{split[2]}.gguf" for n in range(int(split[2]))]
    return [first]
