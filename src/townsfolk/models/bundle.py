"""Making a bundle: a plain folder with a world's models in it, ready to run with no network."""

from __future__ import annotations

import glob
import shutil
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.models import choose, download
from townsfolk.models.embedded.backend import backends
from townsfolk.models.embedded.sources import runnable
from townsfolk.models.roster import Roster


def make_bundle(folder: Path, roster: Roster) -> None:
    """What is not yet on this machine is fetched and converted. A served model needs no files."""
    wanted: dict[Path, list[tuple[Path, Path]]] = {}
    for name in (name for name in roster.names if name.startswith("embedded")):
        source, backend = choose.embedded_source(name), backends()[0]
        if (path := runnable(source, backend)).is_dir():
            files = [(file, file.relative_to(path)) for file in path.rglob("*") if file.is_file()]
            wanted[download.place_in(folder, f"{source}.{backend}")] = files
        else:
            parts = path.parent.glob(glob.escape(path.name).replace("-00001-of-", "-*-of-"))
            files = [(file, Path(file.name)) for file in parts]
            wanted[download.place_in(folder, source)] = files
    if roster.embedder in (choose.LOCAL_EMBEDDER, choose.MULTILINGUAL_EMBEDDER):
        repo, names = choose.embedder_files(roster.embedder)
        fetched = download.fetch(repo, names)
        wanted[download.place_in(folder, repo)] = [(fetched / name, Path(name)) for name in names]
    if not wanted:
        raise InputError(
            f"{roster.default} and {roster.embedder} have no files to bundle. Make the world "
            "with an embedded model, or give one as --model."
        )
    for target, files in wanted.items():
        if not target.exists():
            _copy(files, target)


def _copy(files: list[tuple[Path, Path]], target: Path) -> None:
    """The folder appears only once it is whole. The cache's links become plain files."""
    partial = target.with_name(f".{target.name}.partial")
    try:
        for source, name in files:
            (partial / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, partial / name)
        partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
