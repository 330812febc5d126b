"""What the rest of the engine knows about a language model and an embedder."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
TOO_LONG = {"": "the prompt was too long for the model"}
"""The values of an answer that says so."""
MODERATED = {"": "the provider's moderation stopped it"}
"""Likewise."""
LISTENER: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)
"""Set while a player waits for the answer. Such a request goes first, and a model that can
gives the listener its text so far as it writes."""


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
    start: str = ""
    """First words for a model that wanders without them. They are part of its answer."""
    odds: bool = False
    """Whether the probability of each of its choices is wanted too."""
    number: bool = False
    """Whether it is a number in digits, and nothing else."""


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
    memories: tuple[str, ...] = ()
    """The passages that can be left out if the prompt is too long, the least needed last."""
    resident: str = ""
    """Whose question it is, if anyone's. Messages name them; the model is not told."""
    one_of_many: bool = False
    """Whether many short prompts differ from it only from `text` on."""

    @property
    def about(self) -> str:
        return f"the '{self.task}' question" + (f" for {self.resident}" if self.resident else "")

    def shorter(self) -> Prompt | None:
        """With half of its memories or, once those are gone, of its earlier exchanges."""
        if not self.memories:
            half = self.earlier[(len(self.earlier) + 1) // 2 :]
            return replace(self, earlier=half) if self.earlier else None
        kept = self.memories[: len(self.memories) // 2]
        system, text = self.system, self.text
        for memory in self.memories[len(kept) :]:
            passage = re.compile(rf"(?:- )?{re.escape(memory)}[ \n]?")
            system, text = passage.sub("", system), passage.sub("", text)
        return replace(self, system=system, text=text, memories=kept)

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
            lines.append(f"[{blank.name}] {blank.lead}{blank.start} ___ {choices}".rstrip())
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
    odds: dict[str, dict[str, float]] = field(default_factory=dict)
    """For each blank that asked, from a model that can say: choice to probability, summing to 1."""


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
