"""Putting a new scenario on disk: whole, known to load, and over nothing that was there."""

from __future__ import annotations

import io
import re
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq

from townsfolk.errors import InputError
from townsfolk.scenario.files import tidy
from townsfolk.scenario.json_schema import SCHEMA_FILE
from townsfolk.scenario.sources import load_scenario
from townsfolk.scenario.town import Scenario

Files = dict[str, bytes]
"""By path within the scenario's folder."""
TOWN_FILE = "town.yaml"
_FOR_EDITORS = f"# yaml-language-server: $schema={SCHEMA_FILE.name}\n"


def starter() -> Files:
    text = Path(__file__).with_name("starter.yaml").read_text(encoding="utf-8")
    return {TOWN_FILE: text.encode()}


def town_file(town: dict[str, Any], heading: str) -> Files:
    yaml, text = YAML(), io.StringIO()
    # Folding a line can put a space inside a word, in scripts that are written without any.
    yaml.width = 1_000_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(_for_yaml(without_gaps(town)), text)
    spaced = re.sub(r"(?m)^(?=(?:places|residents|evaluate):)", "\n", text.getvalue())
    comment = (
        f"# {tidy(heading)}\n# Edit it freely: `townsfolk check` shows how it is understood.\n"
    )
    return {TOWN_FILE: (_FOR_EDITORS + comment + spaced).encode()}


def without_gaps(value: Any) -> Any:
    if isinstance(value, dict):
        return {k: without_gaps(v) for k, v in value.items() if v not in (None, "", [], {})}
    return [without_gaps(item) for item in value] if isinstance(value, list) else value


def _for_yaml(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _for_yaml(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        items = CommentedSeq(map(_for_yaml, value))
        if key in ("objects", "topics"):
            items.fa.set_flow_style()
        return items
    return int(value) if key == "age" else value


def check_free(folder: Path, names: tuple[str, ...] = (TOWN_FILE, "town.yml")) -> None:
    if not (
        nearest := next(p for p in (folder, *folder.absolute().parents) if p.exists())
    ).is_dir():
        raise InputError(f"{nearest}: this is a file. Give a folder for the scenario.")
    for path in (folder / name for name in names):
        if path.exists() or path.is_symlink():
            raise InputError(f"{path}: already there, and never overwritten. Give another folder.")


def save(files: Files, folder: Path, notify: Callable[[str], None]) -> Scenario:
    check_free(folder, tuple(files))
    with tempfile.TemporaryDirectory() as trial:
        _write(files, Path(trial))
        try:
            town = load_scenario(trial, notify=notify)
        except InputError as error:
            causes = str(error).replace(trial, str(folder))
            raise InputError(f"Nothing was written, since it would not load:\n{causes}") from error
    if not (folder / SCHEMA_FILE.name).exists():
        files = files | {SCHEMA_FILE.name: SCHEMA_FILE.read_bytes()}
    _write(files, folder)
    return town


def _write(files: Files, folder: Path) -> None:
    written: list[Path] = []
    try:
        for name, content in files.items():
            (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(content)
    except BaseException as error:
        for made in written:
            with suppress(OSError):
                made.unlink()
        if isinstance(error, OSError):
            raise InputError(f"{path}: cannot write this file ({error.strerror}).") from error
        raise
