"""What every provider's client gives and raises."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, Protocol

Format = Literal["schema", "json", "words"]


@dataclass(frozen=True)
class Request:
    messages: list[dict[str, str]]
    format: Format
    schema: dict[str, Any]
    max_tokens: int


@dataclass(frozen=True)
class Reply:
    text: str
    ending: Literal["whole", "cut off", "refused"]
    input_tokens: int
    """Those read from a cache and written to one included."""
    output_tokens: int
    cached_tokens: int = 0
    cache_write_tokens: int = 0


class Wire(Protocol):
    async def send(self, request: Request) -> Reply:
        """Make exactly one request."""
        ...

    async def close(self) -> None: ...


Trouble = Literal[
    "rate limit", "overload", "server error", "dropped", "unreachable", "stall",
    "too long", "filtered", "rejected", "no credit", "wrong key", "unknown model",
]  # fmt: skip


class ProviderError(Exception):
    def __init__(self, trouble: Trouble, reason: object, wait: float | None = None) -> None:
        super().__init__(f"{trouble}: {' '.join(str(reason).split())}")
        self.trouble: Trouble = trouble
        self.wait = wait
        """The seconds that the server asked for, if it did."""

    @property
    def passing(self) -> bool:
        """Whether the same request may succeed later."""
        return self.crowded or self.trouble in ("server error", "dropped", "unreachable")

    @property
    def crowded(self) -> bool:
        return self.trouble in ("rate limit", "overload", "stall")

    @property
    def maybe_billed(self) -> bool:
        return self.trouble in ("dropped", "stall")


_NO_CREDIT = ("insufficient_quota", "billing_not_active", "credit balance", "spend_limit", "perday")
# How Azure and OpenRouter say that their moderation stopped this one prompt.
_FILTERED = ("content_filter", "flagged_input")
_TOO_LONG = (
    *("context_length", "context length", "context size", "context window"),
    *("exceed_context", "prompt is too long", "exceeds the maximum number of tokens"),
)


def trouble_of(status: int, body: object) -> Trouble:
    """A 429 means "slow down" or "no money left", and only its body tells which."""
    said = str(body).lower()
    if status in (400, 403) and any(sign in said for sign in _FILTERED):
        return "filtered"
    if status == 402 or (status < 500 and any(sign in said for sign in _NO_CREDIT)):
        return "no credit"
    if status in (401, 403) or "api_key_invalid" in said or "api key not valid" in said:
        return "wrong key"
    if status != 429 and (status == 413 or any(sign in said for sign in _TOO_LONG)):
        return "too long"
    by_status: dict[int, Trouble] = {404: "unknown model", 408: "stall", 429: "rate limit"}
    by_status |= {409: "server error", 503: "overload", 529: "overload"}
    return by_status.get(status, "server error" if status >= 500 else "rejected")
