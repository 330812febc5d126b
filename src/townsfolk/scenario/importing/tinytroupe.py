"""TinyTroupe's agents, and its fragments of agents."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from townsfolk.scenario.document import Document, Position
from townsfolk.scenario.people.columns import Entry, prose, residents_from
from townsfolk.scenario.people.headings import in_words
from townsfolk.scenario.people.tables import as_text
from townsfolk.text import as_sentence, listed

_PERSONA_KEYS = ("persona", "_persona", "_configuration")
_REMEMBERED = ("relationships", "other_facts", "beliefs", "skills", "preferences")


def is_agent(data: Any) -> bool:
    if not isinstance(data, dict) or not any(isinstance(data.get(k), dict) for k in _PERSONA_KEYS):
        return False
    return "name" not in data or "type" in data or "json_serializable_class_name" in data


def resident_of(agent: dict[str, Any], path: Path, notes: list[str]) -> Entry:
    key = next(key for key in _PERSONA_KEYS if isinstance(agent.get(key), dict))
    fields = as_text(agent[key], Position(path, 1))
    if others := [k for k in agent if agent[k] and ("memory" in k or "mental" in k)]:
        notes.append(f"{path}: left out its {listed(in_words(k).lower() for k in others)}.")
    job, personality, behaviours = (
        value if isinstance(value := fields.pop(key, {}), dict) else {main: value}
        for key, main in (
            ("occupation", "title"),
            ("personality", "traits"),
            ("behaviors", "general"),
        )
    )
    memories = [text for key in _REMEMBERED for text in _facts(key, fields.pop(key, []))]
    role = " at ".join(filter(None, (prose(job.pop(k, "")) for k in ("title", "organization"))))
    # Prompts begin with the first part of a long persona, so work and character come first.
    first = (role, personality.pop("traits", ""), fields.pop("style", ""), *job.values())
    record = {
        "name": fields.pop("name", "") or agent.get("name") or "",
        "persona": [as_sentence(prose(part)) for part in first],
        "goal": _each_a_sentence(fields.pop("long_term_goals", "")),
        "habits": _each_a_sentence(behaviours.pop("routines", "")),
        "behaviour": list(behaviours.values()),
        **fields,
        **personality,
    }
    [(entry, _)] = residents_from([(record, Position(path, 1))], Document(path))
    return entry | {"memories": memories}


def _each_a_sentence(value: Any) -> list[str]:
    if isinstance(value, dict):
        parts = ((key, " ".join(_each_a_sentence(inner))) for key, inner in value.items())
        return [f"{in_words(key)}: {text}" for key, text in parts if text]
    return [as_sentence(prose(item)) for item in (value if isinstance(value, list) else [value])]


def _facts(key: str, value: Any) -> Iterator[str]:
    """One memory for each item of a list."""
    if isinstance(value, dict):
        for inner, items in value.items():
            yield from _facts(inner, items)
        return
    for item in filter(None, value if isinstance(value, list) else [value]):
        if isinstance(item, dict) and item.get("name"):
            yield f"{prose(item['name'])}: {prose([v for k, v in item.items() if k != 'name'])}"
        elif text := prose(item):
            yield text if key == "other_facts" else f"{in_words(key)}: {text}"
