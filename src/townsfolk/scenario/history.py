"""The reference implementation's history file: a name, then memories separated by semicolons."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.scenario.document import Document
from townsfolk.scenario.files import folded, tidy
from townsfolk.scenario.people.grids import read_grid
from townsfolk.scenario.people.headings import role_of, weight
from townsfolk.text import suggestion


def read_history(
    names: list[str], path: Path, notify: Callable[[str], None]
) -> dict[str, list[str]]:
    seeds: dict[str, list[str]] = {folded(name): [] for name in names}
    headings, _, rows = read_grid(path, document := Document(path), weight)
    by_role = {role_of(heading): heading for heading in reversed(headings)}
    if not {"name", "memories"} <= by_role.keys():
        raise InputError(f"{path}:1: a history file needs the header `Name,Whisper`.")
    for record, at in rows:
        name, text = (record.get(by_role[key], "").replace("*", "") for key in ("name", "memories"))
        if folded(name) in seeds:
            seeds[folded(name)] += filter(None, map(tidy, text.split(";")))
        else:
            cause = f"nobody is called '{name[:60]}'" if name else "this row has no name"
            document.problem(at, f"{cause}. {suggestion(name, names)}")
    document.refuse_if_faulty()
    for note in document.notes:
        notify(note)
    return {name: seeds[folded(name)] for name in names}
