"""What every provider's client is given, and what it gives back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, Protocol

Format = Literal["schema", "json", "words"]
Ending = Literal["whole", "cut off", "moderated", "failed"]
Limit = Literal["max_tokens", "max_completion_tokens"]
FORMATS: tuple[Format, ...] = ("schema", "json", "words")


@dataclass(frozen=True)
class Dialect:
    """One way of putting a request, in the parts that servers disagree on."""

    format: Format = "schema"
    effort: Literal["none", "low"] | None = None
    """How much hidden reasoning to ask for, if that is said at all."""
    template: bool = False
    """Whether a local server's chat template is told so too."""
    limit: Limit = "max_tokens"


@dataclass(frozen=True)
class Request:
    messages: list[dict[str, str]]
    dialect: Dialect
    schema: dict[str, Any]
    max_tokens: int
    alternatives: int = 0
    """How many of the likeliest tokens to list at each step."""


@dataclass(frozen=True)
class Token:
    """Bytes, since a token may hold part of a character."""

    text: bytes
    logprob: float
    alternatives: tuple[Token, ...] = ()


@dataclass(frozen=True)
class Reply:
    text: str
    ending: Ending
    input_tokens: int
    """Those read from a cache and written to one included."""
    output_tokens: int
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    reasoned: bool = False
    tokens: tuple[Token, ...] = ()
    """If alternatives were asked for and given."""


class Wire(Protocol):
    dialects: list[Dialect]
    """Those worth trying on this server, the best first."""

    async def send(self, request: Request) -> Reply:
        """Make exactly one request."""
        ...

    async def close(self) -> None: ...
