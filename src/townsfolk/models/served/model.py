"""A served model: each request is budgeted, paced, timed, and tried again if that can help."""

from __future__ import annotations

import asyncio
import json
import time

import httpx2

from townsfolk.errors import StoppedError
from townsfolk.models.base import MODERATED, TOO_LONG, Answer, Prompt
from townsfolk.models.budget import Budget
from townsfolk.models.served import forms
from townsfolk.models.served.access import Access
from townsfolk.models.served.errors import ProviderError
from townsfolk.models.served.http import client_for
from townsfolk.models.served.negotiation import Negotiation
from townsfolk.models.served.odds import odds_of
from townsfolk.models.served.pacing import Pace
from townsfolk.models.served.prices import Price
from townsfolk.models.served.retrying import TRIES_AT_FIRST, Notices, Retries
from townsfolk.models.served.wire import Reply, Request, Wire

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
        self._terms, self._notices = Negotiation(self._wire.dialects), Notices(access)
        self._spare_tokens = _SPARE_TOKENS
        self._has_given_odds = False

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        retries, without_odds = Retries(self._notices, prompt.about), False
        while True:
            request = self._request(prompt, without_odds)
            try:
                reply, cost = await self._ask_once(prompt.task, request, retries.stalls)
            except ProviderError as error:
                if (answer := self._answer_in(error, prompt)) is not None:
                    return answer
                self._budget.report_failure(prompt.task, self.name, error.trouble)
                if request.alternatives and "logprob" in str(error).lower():
                    self._terms.too_many_alternatives(request.alternatives)
                elif request.alternatives and _may_be_the_odds(error, retries):
                    without_odds = True
                elif self._terms.gives_way(request.dialect, error, self._pace.answered):
                    without_odds = False
                else:
                    with self._budget.halting():
                        wait = retries.wait_after(error, self._pace.answered)
                    await self._budget.rest(wait)
                continue
            self._has_given_odds |= bool(reply.tokens)
            if without_odds and not self._has_given_odds:
                self._terms.alternatives = 0
            self._terms.heard(request.dialect, reply)
            return self._read(reply, cost, prompt, request)

    async def close(self) -> None:
        await self._wire.close()

    def _request(self, prompt: Prompt, without_odds: bool) -> Request:
        dialect = self._terms.dialect
        wanted = any(blank.odds and blank.choices for blank in prompt.blanks)
        alternatives = self._terms.alternatives if wanted and not without_odds else 0
        local = self._access.local
        return forms.request_for(prompt, dialect, self._spare_tokens, local, alternatives)

    def _answer_in(self, error: ProviderError, prompt: Prompt) -> Answer | None:
        """Some errors are about this one question, and a resumed run would only meet them again."""
        if error.trouble == "too long":
            return Answer(TOO_LONG, cost_usd=0.0)
        if error.trouble == "moderated":
            self._notices.moderated(prompt.about)
            return Answer(MODERATED, cost_usd=0.0)
        if error.trouble == "cut off":
            self._spare_tokens = _MOST_SPARE_TOKENS
            return Answer({}, cost_usd=0.0)
        return None

    def _read(self, reply: Reply, cost: float | None, prompt: Prompt, request: Request) -> Answer:
        values: dict[str, str] = {}
        if reply.ending == "whole":
            text = self._access.redact(reply.text)
            values = forms.values_in(text, prompt, request.dialect.format)
        elif reply.ending == "moderated":
            self._notices.moderated(prompt.about)
            values = MODERATED
        elif reply.ending == "cut off" and reply.output_tokens >= 0.9 * request.max_tokens:
            # If reasoning took it all, there is no telling how much more it needs.
            needed = 4 * request.max_tokens if reply.text else _MOST_SPARE_TOKENS
            self._spare_tokens = min(_MOST_SPARE_TOKENS, max(self._spare_tokens, needed))
        odds = {
            blank.name: found
            for blank in prompt.blanks
            if blank.odds and (found := odds_of(blank, values.get(blank.name, ""), reply.tokens))
        }
        counts = reply.input_tokens, reply.cached_tokens, reply.output_tokens
        return Answer(values, *counts, cost, odds)

    async def _ask_once(
        self, task: str, request: Request, stalls: int
    ) -> tuple[Reply, float | None]:
        """The reply and its cost."""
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
                    self._budget.report_failure(task, self.name, "interrupted")
                    raise
                self._pace.succeeded(began)
                # A server that reports no usage stays charged at the worst case.
                cost = self._price(reply) if self._price and reply.input_tokens else None
                bill.amount = bill.amount if cost is None else cost
        return reply, cost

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


def _may_be_the_odds(error: ProviderError, retries: Retries) -> bool:
    """Whether to go without them: before anything stops the run, but not for a passing fault."""
    lasting = not error.passing or retries.failures + 1 >= TRIES_AT_FIRST - 1
    return lasting and not error.crowded


def _wire_to(access: Access) -> Wire:
    http = client_for(access, httpx2.AsyncClient)
    if access.provider == "ollama":
        from townsfolk.models.served.ollama import OllamaWire

        return OllamaWire(access, http)
    from townsfolk.models.served.hosted import HostedWire

    return HostedWire(access, http)
