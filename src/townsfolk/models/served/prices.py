"""What tokens cost: as the user says, or else by the table that genai-prices ships."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress

from townsfolk.models.served.access import Access
from townsfolk.models.served.wire import Reply

Price = Callable[[Reply], float]
GivenPrices = Mapping[str, tuple[float, float]]
"""Dollars for a million input and output tokens, by model name, or by "*" for any."""


def price_of(access: Access, given: GivenPrices) -> Price | None:
    rates = given.get(access.name) or given.get("*")
    if rates is None and access.provider == "ollama":
        rates = (0, 0) if access.local and not access.model.endswith("cloud") else None
    elif rates is None:
        # The user's own server may be free under any name, or a gateway to one that is not.
        return None if access.private else _listed(access)
    if rates is None:
        return None
    into, out = rates
    return lambda reply: (reply.input_tokens * into + reply.output_tokens * out) / 1e6


def _listed(access: Access) -> Price | None:
    from genai_prices import Usage, calc_price

    found, token = None, Usage(input_tokens=1)
    # The seller at that address if it is a known one, such as OpenRouter, and else the maker.
    with suppress(LookupError):
        found = calc_price(token, access.model, provider_api_url=access.url)
    with suppress(LookupError):
        found = found or calc_price(token, access.model, provider_id=access.provider)
    if found is None:
        return None
    seller = found.provider.id

    def price(reply: Reply) -> float:
        cached = reply.cached_tokens + reply.cache_write_tokens
        usage = Usage(
            input_tokens=max(reply.input_tokens, cached),
            cache_read_tokens=reply.cached_tokens,
            cache_write_tokens=reply.cache_write_tokens,
            output_tokens=reply.output_tokens,
        )
        return float(calc_price(usage, access.model, provider_id=seller).total_price)

    return price
