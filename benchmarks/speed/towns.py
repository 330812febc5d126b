"""Towns of any size, cut from or copied from the shipped one."""

import json
import re
from importlib.resources import files
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]


def shipped() -> dict[str, Any]:
    text = (files("townsfolk") / "towns" / "wrenmouth.yaml").read_text(encoding="utf-8")
    town: dict[str, Any] = YAML(typ="safe", pure=True).load(text)
    return town


def first_few(count: int) -> dict[str, Any]:
    town = shipped()
    return town | {"residents": town["residents"][:count]}


def districts(count: int) -> dict[str, Any]:
    """That many Wrenmouths on one map, each with names, homes and workplaces of its own."""
    town = shipped()
    district = {part: town[part] for part in ("places", "residents")}
    words = {entry["name"].split()[0] for entries in district.values() for entry in entries}
    names, text = re.compile(rf"\b(?:{'|'.join(sorted(words))})\b"), json.dumps(district)
    for n in range(1, count):
        ending = "".join(_SYLLABLES[digit] for digit in divmod(n, len(_SYLLABLES)))
        for part, entries in json.loads(names.sub(rf"\g<0>{ending}", text)).items():
            town[part] += entries
    return town


def written(town: dict[str, Any], path: Path) -> Path:
    path.write_text(json.dumps(town, default=str), encoding="utf-8")
    return path
