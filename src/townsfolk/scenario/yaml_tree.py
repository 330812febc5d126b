"""YAML as plain text values, lists and mappings, with the line that each came from."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, SequenceNode

from townsfolk.errors import InputError
from townsfolk.scenario.files import read_text, tidy

MAX_VALUES, MAX_DEPTH = 300_000, 20
MAX_BYTES = 5_000_000
Where = tuple[str | int, ...]


class YamlFile:
    """Values stay text, so that `17:30`, `No` and `007` mean what their author meant."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[Where, int] = {}
        text = read_text(path, MAX_BYTES)
        text = re.sub(r"(?m)[ \t\u00a0]+$", "", text).replace("\u00a0", " ")
        if deep := re.search(rf"(?:[\[{{] *){{{MAX_DEPTH}}}", text):
            line = text.count("\n", 0, deep.start()) + 1
            raise InputError(f"{path}:{line}: nested more than {MAX_DEPTH} deep.")
        try:
            root = YAML(typ="base", pure=True).compose(text)
        except YAMLError as error:
            raise InputError(_explain(path, text, error)) from error
        except (RecursionError, AssertionError, ValueError) as error:
            raise InputError(f"{path}: not YAML that can be read.") from error
        if root is None:
            raise InputError(f"{path}: the file is empty. A scenario needs at least `residents:`.")
        self.data = self._plain(root, ())

    def problem(self, where: Iterable[str | int], message: str) -> str:
        """`message`, after the file and the line nearest to `where`."""
        where = tuple(where)
        while where and where not in self._lines:
            where = where[:-1]
        return f"{self.path}:{self._lines.get(where, 1)}: {message}"

    def _plain(self, node: Any, where: Where) -> Any:
        self._lines.setdefault(where, node.start_mark.line + 1)
        if len(self._lines) > MAX_VALUES or len(where) > MAX_DEPTH:
            limits = f"more than {MAX_VALUES:,} values, or nested more than {MAX_DEPTH} deep"
            raise InputError(self.problem(where, f"{limits}, counting what aliases repeat."))
        if isinstance(node, SequenceNode):
            return [self._plain(item, (*where, n)) for n, item in enumerate(node.value)]
        if isinstance(node, MappingNode):
            return self._mapping(node, where)
        empty = not node.style and node.value in ("", "~", "null", "Null", "NULL")
        return None if empty else tidy(node.value)

    def _mapping(self, node: Any, where: Where) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key_node, value in node.value:
            line = key_node.start_mark.line + 1
            if not isinstance(key_node.value, str):
                raise InputError(f"{self.path}:{line}: a key must be plain text.")
            key = tidy(key_node.value)
            if key == "<<":
                for base in value.value if isinstance(value, SequenceNode) else [value]:
                    taken = self._plain(base, (*where, key, len(self._lines)))
                    merged = (taken if isinstance(taken, dict) else {}) | merged
                continue
            # "- Rule one: never lend" in a list of memories is a sentence, not a mapping.
            sentence = where[-2:-1] == ("memories",) and len(node.value) == 1
            if not (where[-1:] == ("inventory",) or sentence):
                key = re.sub(r"[ -]", "_", key.lower())
            if key in own:
                first = self._lines[(*where, key)]
                raise InputError(f"{self.path}:{line}: '{key}' is given twice (see line {first}).")
            self._lines[(*where, key)] = line
            own[key] = self._plain(value, (*where, key))
        return {key: value for key, value in (merged | own).items() if value is not None}


def _explain(path: Path, text: str, error: YAMLError) -> str:
    if not isinstance(error, MarkedYAMLError) or error.problem_mark is None:
        return f"{path}: not valid YAML ({str(error).splitlines()[0]})."
    number = error.problem_mark.line
    line = "".join(text.split("\n")[number : number + 1])
    cause = f"not valid YAML ({error.problem})."
    if "\t" in line:
        cause = "a tab cannot stand here in YAML. Indent with spaces."
    elif "mapping values" in str(error.problem):
        cause = "check the indentation here, and put quotes around any text that holds ': '."
    elif error.context_mark and error.context_mark.line != number:
        cause += f" The trouble may begin on line {error.context_mark.line + 1}."
    return f"{path}:{number + 1}: {cause}"
