"""Checking a study's file one entry at a time, so that its author sees every mistake at once."""

from __future__ import annotations

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from townsfolk.scenario.document import Document, Keys, Position
from townsfolk.scenario.validation import cause_of, section_at
from townsfolk.text import suggestion

Spec = TypeVar("Spec", bound=BaseModel)


def checked(
    spec: type[Spec], entry: Any, at: Position, document: Document, context: object = None
) -> Spec | None:
    """The entry as `spec`, or else None with its mistakes noted in `document`."""
    try:
        return spec.model_validate(entry, context=context)
    except ValidationError as error:
        faults = error.errors(include_url=False)
    # A misspelt key may be the very one that is missing.
    misspelt = any(fault["type"] == "extra_forbidden" for fault in faults)
    for fault in faults:
        where = fault["loc"]
        if fault["type"] == "extra_forbidden":
            fields = section_at(spec, where[:-1]).model_fields
            hint = suggestion(str(where[-1]), (f.alias or name for name, f in fields.items()))
            cause = f"unknown key '{where[-1]}'. {hint}"
        elif fault["type"] == "missing" and misspelt:
            continue
        else:
            cause = cause_of(fault)
        inside = isinstance(entry, Keys) and where and where[0] in entry
        document.problem(Document(at.path, entry).position(where) if inside else at, cause)
    return None
