"""Finding and reading whatever a user gave as a scenario."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.mind.calendar import find_appointment
from townsfolk.scenario.authored import read_yaml
from townsfolk.scenario.history import with_history
from townsfolk.scenario.smallville import is_simulation, read_simulation
from townsfolk.scenario.town import Scenario
from townsfolk.text import listed

File = str | PathLike[str]
DEFAULT_TOWN = "wrenmouth"
_SHIPPED = Path(__file__).parent.parent / "towns"


def load_scenario(
    source: File | None,
    history: File | None = None,
    matrix: File | None = None,
    notify: Callable[[str], None] = lambda _: None,
) -> Scenario:
    path = _locate(source or DEFAULT_TOWN)
    if path.is_dir():
        scenario = read_simulation(path, Path(matrix) if matrix else None, notify)
    elif matrix:
        raise InputError(f"{path}: --map is for Smallville folders; this town lays out its own.")
    else:
        scenario = read_yaml(path)
    if history:
        scenario = replace(scenario, residents=with_history(scenario.residents, Path(history)))
    for warning in _locked_out(scenario):
        notify(warning)
    return scenario


def _locked_out(scenario: Scenario) -> Iterator[str]:
    for resident in scenario.residents:
        found = find_appointment(resident.goal, scenario.start, scenario.places)
        place = next((p for p in scenario.places if found and p.name == found.place), None)
        if found and place and not place.open_to(resident.name, found.start):
            yield (
                f"{resident.name}'s goal is set at {place.name} at {found.start:%H:%M}, when it is "
                "closed. Only someone who lives or works there can let people in."
            )


def _locate(source: File) -> Path:
    path = Path(source).expanduser()
    shipped = {file.stem: file for file in sorted(_SHIPPED.glob("*.yaml"))}
    if path.is_file() or is_simulation(path):
        return path
    for name in ("town.yaml", "town.yml"):
        if (path / name).is_file():
            return path / name
    if str(source).lower() in shipped:
        return shipped[str(source).lower()]
    if path.is_dir():
        raise InputError(f"{path}: this folder holds neither town.yaml nor reverie/meta.json.")
    raise InputError(f"{path}: no such file or folder. The shipped towns are: {listed(shipped)}.")
