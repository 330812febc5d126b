"""A prompt's blanks as a form for a served model to fill in, and reading what comes back."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from typing import Any

from townsfolk.language.sentences import sentences
from townsfolk.models.base import Blank, Prompt
from townsfolk.models.served.wire import Dialect, Format, Request

_THINKING = re.compile(r"^.*</think(?:ing)?>|<think(?:ing)?>.*$", re.DOTALL)
_ACTIVITY = "^[A-Za-z][a-z]{1,11}ing( [A-Za-z][A-Za-z ']{1,90})?$"
_NEXT_SPEAKER = re.compile(r"\n[ \t]*[^\W\d]\w*(?: \w+)?:[\s\"“]")
_LONGEST_REPLY = 20_000


def request_for(
    prompt: Prompt, dialect: Dialect, spare_tokens: int, local: bool, alternatives: int
) -> Request:
    """The fixed system text and examples come first, for the server's prompt cache."""
    in_words = dialect.format == "words"
    if not in_words:
        # Shown its examples as plain lines, a small model makes a mess of the JSON.
        earlier = tuple((asked, _as_json(answered, prompt)) for asked, answered in prompt.earlier)
        prompt = replace(prompt, earlier=earlier)
    messages = prompt.messages()
    # A server that enforces a schema does not show it to the model, so the words must.
    if in_words:
        form = ["Reply with just these lines, filled in:", *map(_wanted, prompt.blanks)]
    else:
        fields = (f'"{blank.name}": {_wanted(blank)}' for blank in prompt.blanks)
        form = ["Reply with just a JSON object. Each key holds the text for its <blank>:", *fields]
    messages[-1]["content"] += "\n\n" + "\n".join(form)
    room = sum(40 + 60 * blank.sentences for blank in prompt.blanks)
    # Odds are read at a JSON string's opening quote, which an answer in words lacks.
    alternatives = 0 if in_words else alternatives
    return Request(messages, dialect, _schema(prompt, local), room + spare_tokens, alternatives)


def values_in(text: str, prompt: Prompt, format: Format) -> dict[str, str]:
    """Whatever can be recovered. The mind checks it, and asks again if it will not do."""
    text = _THINKING.sub("", text[-_LONGEST_REPLY:])
    found = _last_object(text)
    if found is not None:
        given = {key.lower(): value for key, value in found.items()}
        raw = [_as_text(given.get(blank.name)) for blank in prompt.blanks]
    elif format == "words" or all(blank.choices or blank.number for blank in prompt.blanks):
        raw = [*_answering_lines(text, prompt.blanks)]
    else:
        raw = []
    pairs = zip(prompt.blanks, raw, strict=False)
    return {blank.name: _bare(value, blank) for blank, value in pairs if isinstance(value, str)}


def _as_text(value: object) -> object:
    """A JSON number is its digits, so that 4.0 is a scale's choice "4"."""
    return (
        f"{value:.15g}" if isinstance(value, float) else str(value) if type(value) is int else value
    )


def _answering_lines(text: str, blanks: tuple[Blank, ...]) -> list[str]:
    """The lines that begin with the blanks' leads or, failing that, the last ones."""
    lines = [line for line in text.splitlines() if line.strip(" `-") and "```" not in line]
    unread = iter(lines)
    leads = [blank.lead.rstrip(' "').lower() for blank in blanks]
    led = [next((n for n in unread if n.lstrip(" *").lower().startswith(s)), "") for s in leads]
    if all(leads) and all(led):
        return led
    return lines[-len(blanks) :] if len(lines) >= len(blanks) else []


def _as_json(example: str, prompt: Prompt) -> str:
    """An example has the lines of an answer, though its leads and their number may differ."""
    values = {}
    for n, line in enumerate(example.split("\n")):
        blank = prompt.blanks[min(n, len(prompt.blanks) - 1)]
        name = re.sub(r"\d+$", str(n + 1), blank.name)
        labelled = blank.lead.endswith((":", '"'))
        value = (
            line.partition(": ")[2] if labelled else line.split(" ", len(blank.lead.split()))[-1]
        )
        # A long lead may hold colons of its own, but it ends as its examples do.
        ending = " ".join(blank.lead.rstrip(' "').split()[-4:])
        if len(blank.lead.split()) > 4 and ending in line:
            value = line.rpartition(ending)[2].lstrip()
        values[name] = value.strip('"')
    return json.dumps(values, ensure_ascii=False)


def _wanted(blank: Blank) -> str:
    if blank.choices:
        kind = "one of: " + " | ".join(blank.choices)
    elif blank.number:
        kind = "a number"
    elif blank.sentences:
        kind = "one sentence" if blank.sentences == 1 else f"up to {blank.sentences} sentences"
    else:
        kind = "a few words" + (", beginning with an -ing verb" if blank.opening else "")
    return f"{blank.lead.rstrip(chr(34)).rstrip()} <{kind}>".lstrip()


def _schema(prompt: Prompt, local: bool) -> dict[str, Any]:
    """What every provider accepts and, for a local server's small model, one pattern too."""
    properties: dict[str, dict[str, Any]] = {
        blank.name: {"type": "string"} | ({"enum": list(blank.choices)} if blank.choices else {})
        for blank in prompt.blanks
    }
    for blank in prompt.blanks:
        if local and blank.opening:
            properties[blank.name]["pattern"] = _ACTIVITY
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _last_object(text: str) -> dict[str, Any] | None:
    """The last JSON object in `text`, whatever preamble or code fence stands around it."""
    for brace in reversed([*re.finditer(r"\{", text)][-20:]):
        try:
            found: dict[str, Any] = json.JSONDecoder(strict=False).raw_decode(text, brace.start())[
                0
            ]
        except (ValueError, RecursionError):
            continue
        return found
    return None


def _bare(value: str, blank: Blank) -> str:
    """Without the lead, the quotation marks and the stage directions that models add."""
    value = re.sub(r"[\ud800-\udfff]|\*\*|\*[^*]*\*", "", value)
    if blank.sentences:
        value = _NEXT_SPEAKER.split(value.strip())[0]
    elif "\n" in value.strip():
        return ""  # There is no telling which of the lines is the answer.
    value = " ".join(value.split()).strip('"“” ')
    lead = blank.lead.rstrip(' "')
    if lead and value.lower().startswith(lead.lower()):
        value = value[len(lead) :]
    value = value.strip('"“” ').removeprefix("<").removesuffix(">")
    if blank.sentences:
        return " ".join(sentences(value)[: blank.sentences + 2])
    return value if value in blank.choices else value.rstrip(".")
