"""A served model: each request is budgeted, paced, timed, and tried again if that can help."""

from __future__ import annotations

import asyncio
import itertools
import json
import time

import httpx2

from townsfolk.errors import StoppedError
from townsfolk.models.base import TOO_LONG, Answer, Prompt
from townsfolk.models.budget import Budget
from townsfolk.models.served import forms
from townsfolk.models.served.access import Access
from townsfolk.models.served.http import client_for
from townsfolk.models.served.pacing import Pace, wait_before_retry
from townsfolk.models.served.prices import Price
from townsfolk.models.served.wire import Format, ProviderError, Reply, Request, Wire

_SIMPLER: dict[Format, Format] = {"schema": "json", "json": "words"}
_FORMAT_WORDS = ("schema", "format", "json", "grammar", "structured", "mime", "output_config")
# Hidden reasoning spends the output limit, so the limit grows when an answer is cut off by it.
_SPARE_TOKENS, _MOST_SPARE_TOKENS = 64, 4096
# What a provider may add to a prompt: its chat template, and its own words about the schema.
_TOKENS_A_MESSAGE, _TOKENS_A_REQUEST = 16, 400


class ServedModel:
    def __init__(
        self, access: Access, price: Price | None, budget: Budget, timeout: float | None
    ) -> None:
        self.name = access.name
        self._access, self._price, self._budget = access, price, budget
        self._wire = _wire_to(access)
        # Ollama answers one at a time unless told otherwise; more would only time out in its queue.
        self._pace = Pace(4 if access.provider == "ollama" else 64, timeout)
        self._format: Format = "schema"
        self._spare_tokens = _SPARE_TOKENS

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        stalls = 0
        for tries in itertools.count(1):
            format = self._format
            try:
                return await self._ask_once(prompt, format, stalls)
            except ProviderError as error:
                if error.trouble == "too long":
                    return Answer(TOO_LONG, cost_usd=0.0)
                if error.trouble == "filtered":
                    # A refusal. Stopping would not help, since a resumed run asks the same again.
                    return Answer({}, cost_usd=0.0)
                self._budget.report_failure(prompt.task, self.name, error.trouble)
                stalls += error.trouble == "stall"
                if self._refuses(format, error):
                    self._format = _SIMPLER[format] if self._format == format else self._format
                    continue
                with self._budget.halting():
                    wait = wait_before_retry(self._access, error, tries, self._pace.answered)
            await self._budget.rest(wait)
        raise AssertionError

    async def close(self) -> None:
        await self._wire.close()

    def _refuses(self, format: Format, error: ProviderError) -> bool:
        """Whether the server objects to this way of asking. Its first objection may be vague."""
        about_format = any(word in str(error).lower() for word in _FORMAT_WORDS)
        plain = error.trouble == "rejected" and (about_format or not self._pace.answered)
        return format in _SIMPLER and (plain or "response_format" in str(error))

    async def _ask_once(self, prompt: Prompt, format: Format, stalls: int) -> Answer:
        request = forms.request_for(prompt, format, self._spare_tokens, self._access.local)
        async with self._pace.turn():
            while (pause := self._pace.pause_left()) > 0:
                await self._budget.rest(pause)
            async with self._budget.call(self._worst_cost(request)) as bill:
                began = time.monotonic()
                try:
                    reply = await self._send(request, self._pace.timeout(stalls))
                except ProviderError as error:
                    self._pace.failed(began, error)
                    bill.amount = bill.amount if error.maybe_billed else 0.0
                    raise
                except asyncio.CancelledError:
                    self._budget.report_failure(prompt.task, self.name, "interrupted")
                    raise
                self._pace.succeeded(began)
                # A server that reports no usage stays charged at the worst case.
                cost = self._price(reply) if self._price and reply.input_tokens else None
                bill.amount = bill.amount if cost is None else cost
        if reply.ending == "cut off" and reply.output_tokens >= 0.9 * request.max_tokens:
            self._spare_tokens = min(
                _MOST_SPARE_TOKENS, max(self._spare_tokens, 4 * request.max_tokens)
            )
        text = self._access.redact(reply.text) if reply.ending == "whole" else ""
        values = forms.values_in(text, prompt, format)
        return Answer(values, reply.input_tokens, reply.cached_tokens, reply.output_tokens, cost)

    async def _send(self, request: Request, timeout: float) -> Reply:
        try:
            async with asyncio.timeout(timeout):
                return await self._wire.send(request)
        except TimeoutError:
            raise ProviderError("stall", f"no answer in {timeout:g} s") from None
        except (ProviderError, StoppedError):
            raise
        except Exception as error:
            # An SDK meets a malformed reply with whatever error it happens to cause.
            raise ProviderError("dropped", f"{type(error).__name__}: {error}") from None

    def _worst_cost(self, request: Request) -> float:
        """No token is shorter than a byte, and writing to a cache can cost more than reading."""
        if self._price is None:
            return 0.0
        sent = json.dumps([request.messages, request.schema], ensure_ascii=False).encode()
        tokens = len(sent) + _TOKENS_A_MESSAGE * len(request.messages) + _TOKENS_A_REQUEST
        cases = (Reply("", "whole", tokens, request.max_tokens, 0, n) for n in (0, tokens))
        return max(map(self._price, cases))


def _wire_to(access: Access) -> Wire:
    http = client_for(access, httpx2.AsyncClient)
    if access.provider == "ollama":
        from townsfolk.models.served.ollama import OllamaWire

        return OllamaWire(access, http)
    from townsfolk.models.served.hosted import HostedWire

    return HostedWire(access, http)
