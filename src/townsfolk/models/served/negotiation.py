"""Finding, from a server's refusals, the best way of asking that it accepts.

Hidden reasoning is turned off, or as low as the model allows. When a part of the request is
refused, that part gives way and the rest is kept. Reasoning goes from "none" to "low", and then
unsaid. A schema gives way to JSON mode, and then to plain words. `max_tokens` and
`max_completion_tokens` take each other's place.
"""

from __future__ import annotations

from dataclasses import replace

from townsfolk.models.served.errors import ProviderError
from townsfolk.models.served.wire import Dialect, Limit, Reply

# How a refusal names each part of a dialect: by its parameter, or else loosely.
_PARAMETERS = {
    "format": ("response_format",),
    "effort": ("reasoning_effort",),
    "template": ("chat_template_kwargs",),
    "limit": ("max_completion_tokens",),
}
_WORDS = _PARAMETERS | {
    "format": ("schema", "format", "json", "grammar", "structured", "mime", "output_config"),
    "effort": ("reasoning", "think"),
}
# The most that any API lists, the most that some do, and none.
_FEWER_ALTERNATIVES = {20: 5, 5: 0}


class Negotiation:
    def __init__(self, dialects: list[Dialect]) -> None:
        self._left, self._first_limit = dialects, dialects[0].limit
        self._has_spoken = False
        self.alternatives = 20
        """How many of the likeliest tokens to ask for, where odds are wanted."""

    @property
    def dialect(self) -> Dialect:
        return self._left[0]

    def gives_way(self, tried: Dialect, error: ProviderError, answered: bool) -> bool:
        """Whether the server objects to `tried`, and there is another dialect to try."""
        said, rejected = str(error).lower(), error.trouble == "rejected"
        if not rejected and error.trouble != "server error":
            return False
        signs = _WORDS if rejected else _PARAMETERS
        named = [part for part, words in signs.items() if any(word in said for word in words)]
        if named == ["limit"] and self._rename_limit(tried):
            return True
        if len(named) == 1 and self._rule_out(tried, named[0]):
            return True
        # Its first objections may be vague. Those rule out one dialect each, so that what it
        # does accept is kept.
        if not named and (answered or not rejected):
            return False
        return self._keep([d for d in self._left if replace(d, limit=tried.limit) != tried])

    def heard(self, tried: Dialect, reply: Reply) -> None:
        """A model that cannot stop reasoning may ignore "none", or say nothing. It heeds "low"."""
        ignored = reply.reasoned or (not reply.text and reply.output_tokens > 1)
        if ignored and tried.effort == "none" and not self._has_spoken:
            self._rule_out(tried, "effort")
        self._has_spoken |= bool(reply.text)

    def too_many_alternatives(self, tried: int) -> None:
        self.alternatives = min(self.alternatives, _FEWER_ALTERNATIVES[tried])

    def _rename_limit(self, tried: Dialect) -> bool:
        """Once, though several requests may have gone out under the old name."""
        if tried.limit != self._first_limit:
            return False
        other: Limit = "max_completion_tokens" if tried.limit == "max_tokens" else "max_tokens"
        return self._keep([replace(dialect, limit=other) for dialect in self._left])

    def _rule_out(self, tried: Dialect, part: str) -> bool:
        return self._keep([d for d in self._left if getattr(d, part) != getattr(tried, part)])

    def _keep(self, dialects: list[Dialect]) -> bool:
        self._left = dialects or self._left
        return bool(dialects)
