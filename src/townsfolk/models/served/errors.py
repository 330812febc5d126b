"""Why a request got no answer, in terms that hold for every provider."""

from __future__ import annotations

from typing import Literal

Trouble = Literal[
    "rate limit", "overload", "server error", "dropped", "unreachable", "stall",
    "too long", "cut off", "moderated", "rejected", "no credit", "wrong key", "unknown model",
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
        return self.trouble in ("dropped", "stall", "cut off")


# What providers write in an error's body, where its status misleads. The first that fits holds.
_SIGNS: dict[Trouble, tuple[str, ...]] = {
    # Azure, OpenRouter, OpenAI and Anthropic.
    "moderated": (
        *("content_filter", "flagged_input", "invalid_prompt", "content_policy_violation"),
        *("violating our usage policy", "content filtering policy"),
    ),
    "no credit": (
        *("insufficient_quota", "billing_not_active", "credit balance", "credit_balance"),
        *("spend_limit", "perday"),
    ),
    "wrong key": ("api_key_invalid", "invalid_api_key", "api key not valid"),
    # llama.cpp's slots share one context, and together they have filled it.
    "overload": ("context size has been exceeded",),
    "cut off": ("could not finish the message",),
    # OpenRouter knows the model, but no host of it takes this request.
    "rejected": ("no endpoints found", "no allowed providers"),
    "too long": (
        *("context_length", "context length", "context size", "context window"),
        *("exceed_context", "prompt is too long", "exceeds the maximum number of tokens"),
    ),
}
_BY_STATUS: dict[int, Trouble] = {
    **{401: "wrong key", 402: "no credit", 403: "wrong key", 404: "unknown model", 408: "stall"},
    **{409: "server error", 413: "too long", 429: "rate limit", 503: "overload", 529: "overload"},
}


def trouble_named_in(status: int, body: object) -> Trouble | None:
    said = str(body).lower()
    named = next((t for t, signs in _SIGNS.items() if any(sign in said for sign in signs)), None)
    # A 429 means "slow down" or "no money left", whatever else it mentions.
    return named if status != 429 or named == "no credit" else None


def trouble_of(status: int, body: object) -> Trouble:
    usual: Trouble = "server error" if status >= 500 else "rejected"
    return trouble_named_in(status, body) or _BY_STATUS.get(status, usual)
