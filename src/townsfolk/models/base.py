"""What the rest of the engine knows about a language model and an embedder."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]


@dataclass(frozen=True)
class Blank:
    """One part of an answer: one of `choices`, some `sentences`, or else a short phrase."""

    name: str
    lead: str = ""
    """Words that the blank continues. They are given, so they cost no generation."""
    choices: tuple[str, ...] = ()
    sentences: int = 0
    opening: str = ""
    """A pattern that a phrase must begin with."""


@dataclass(frozen=True)
class Prompt:
    """A question whose answer is one line for each blank."""

    task: str
    system: str
    text: str
    blanks: tuple[Blank, ...]
    earlier: tuple[tuple[str, str], ...] = ()
    """Exchanges before `text`, as (asked, answered): worked examples, or the talk so far."""
    temperature: float = 0.0

    def messages(self) -> list[dict[str, str]]:
        messages = [{"role": "system", "content": self.system}]
        for asked, answered in self.earlier:
            messages.append({"role": "user", "content": asked})
            messages.append({"role": "assistant", "content": answered})
        return [*messages, {"role": "user", "content": self.text}]

    def transcript(self) -> str:
        """The whole prompt as readable text, for the record."""
        lines = [f"[{message['role']}] {message['content']}" for message in self.messages()]
        for blank in self.blanks:
            choices = json.dumps(blank.choices, ensure_ascii=False) if blank.choices else ""
            lines.append(f"[{blank.name}] {blank.lead} ___ {choices}".rstrip())
        return "\n".join(lines)


@dataclass(frozen=True)
class Answer:
    """Unchecked text for each blank, by name, and what it cost."""

    values: dict[str, str]
    input_tokens: int = 0
    """Cached tokens included."""
    cached_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None


class Model(Protocol):
    name: str

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        """Fill in the blanks. Many calls may be waiting at once."""
        ...


class Embedder(Protocol):
    name: str

    def embed(self, text: str) -> Vector:
        """A unit vector that depends on `text` alone."""
        ...
