"""Checking a document against the schema, and going on past each mistake to find the next."""

from __future__ import annotations

import difflib
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from townsfolk.scenario.document import Document, Keys, Where, holds
from townsfolk.scenario.schema import ScenarioSpec, SettingsSpec
from townsfolk.text import suggestion

_EXPECTED = {
    "list_type": "expected a list here, each entry on a line that begins with '- '.",
    "model_type": "expected keys and values here, such as `name: ...`.",
    "dict_type": "expected keys and values here.",
    "string_type": "expected text here. Put quotes around text that holds ': ' or begins with '['.",
    "int_parsing": "expected a whole number, not '{input}'.",
    "float_parsing": "expected a number such as 0.5, not '{input}'.",
    "bool_parsing": "expected true or false, not '{input}'.",
    "literal_error": "expected {expected}, not '{input}'.",
    "greater_than_equal": "expected at least {ge}, not {input}.",
    "less_than_equal": "expected at most {le}, not {input}.",
    "string_too_short": "this is empty.",
    "string_too_long": "longer than the limit of {max_length:,} characters. Shorten it.",
    "too_long": "more than the limit of {max_length:,} entries.",
}


def validated(document: Document) -> ScenarioSpec:
    """What is left of the document once each mistake has been noted and mended or taken out."""
    excused: set[tuple[int, str]] = set()
    while True:
        try:
            return ScenarioSpec.model_validate(document.data)
        except ValidationError as error:
            faults = error.errors(include_url=False)
        if not isinstance(document.data, Keys):
            document.problem((), cause_of(faults[0]))
            document.refuse_if_faulty()
        # A misspelt key may be the very one that is missing, so those are mended first.
        unknown = [fault for fault in faults if fault["type"] == "extra_forbidden"]
        # Later entries go first, so that taking one out moves none that is still to be noted.
        for fault in reversed(unknown or faults):
            holder, key = _holder(document, fault["loc"])
            if unknown:
                _respell(document, fault["loc"], holder, key)
            elif (id(holder[key]), str(fault["loc"][-1])) not in excused:
                document.problem(fault["loc"], cause_of(fault))
        spoilt = [] if unknown else [_holder(document, fault["loc"]) for fault in faults]
        for holder, key in reversed({(id(h), k): (h, k) for h, k in spoilt}.values()):
            del holder[key], holder.at[key]
            excused.add((id(holder), str(key)))


def _holder(document: Document, where: Where) -> tuple[Any, Any]:
    """The innermost list or mapping on the way to `where`, and its key that leads there."""
    holder, key, value = None, None, document.data
    for part in where:
        if not holds(value, part):
            break
        holder, key, value = value, part, value[part]
    return holder, key


def _respell(document: Document, where: Where, holder: Any, key: Any) -> None:
    known = {
        f.alias or name: f for name, f in section_at(ScenarioSpec, where[:-1]).model_fields.items()
    }
    misplaced = len(where) == 1 and where[0] in SettingsSpec.model_fields
    hint = "It goes under `settings:`." if misplaced else suggestion(str(where[-1]), known)
    if "persona" in known and not hint.startswith("Did you mean"):
        hint = f"Say who they are in `persona`, and whom they know in `memories`. {hint}"
    document.problem(where, f"unknown key '{where[-1]}'. {hint}")
    value, at = holder.pop(key), holder.at.pop(key)
    meant = difflib.get_close_matches(str(key), known.keys() - holder.keys(), 1, 0.7)
    if meant:
        holder.put(meant[0], value, at)


def section_at(section: type[BaseModel], where: Where) -> type[BaseModel]:
    for key in (part for part in where if isinstance(part, str)):
        inner: list[Any] = [section.model_fields[key].annotation]
        while not (isinstance(inner[0], type) and issubclass(inner[0], BaseModel)):
            inner = [*get_args(inner[0]), *inner[1:]]
        section = inner[0]
    return section


def cause_of(fault: Any) -> str:
    keys = [part for part in fault["loc"] if isinstance(part, str) and part != "[key]"]
    if fault["type"] == "missing":
        return f"`{keys[-1]}:` is missing."
    if fault["input"] is None:
        cause = "this entry is empty."
    elif fault["type"] in _EXPECTED:
        given = str(fault["input"])[:40]
        cause = _EXPECTED[fault["type"]].format(input=given, **fault.get("ctx", {}))
    else:
        cause = fault["msg"].removeprefix("Value error, ").rstrip(".")
        cause += "" if cause.endswith("?") else "."
    return f"{keys[-1]}: {cause}" if keys else cause
