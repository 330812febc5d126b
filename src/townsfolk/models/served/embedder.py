"""Embeddings from an OpenAI-compatible server or from Ollama."""

from __future__ import annotations

import time

import httpx2
import numpy as np

from townsfolk.models.base import Vector
from townsfolk.models.budget import Budget
from townsfolk.models.served.access import Access
from townsfolk.models.served.errors import ProviderError
from townsfolk.models.served.http import bearer, body_of, client_for, translated
from townsfolk.models.served.prices import Price
from townsfolk.models.served.retrying import Notices, Retries
from townsfolk.models.served.wire import Reply

# About 250 tokens, which the smallest embedding models take whole.
_LONGEST_TEXT = 1000
_TIMEOUT_SECONDS = 60


class ServedEmbedder:
    def __init__(self, access: Access, price: Price | None, budget: Budget) -> None:
        self.name = access.name
        self._access, self._price, self._budget = access, price, budget
        self._http = client_for(access, httpx2.Client, _TIMEOUT_SECONDS)
        self._notices, self._answered = Notices(access), False

    def embed(self, text: str) -> Vector:
        return self.embed_at_cost(text)[0]

    def embed_at_cost(self, text: str) -> tuple[Vector, int, float | None]:
        """The vector, its input tokens and their price."""
        text = text[:_LONGEST_TEXT] or "."
        retries = Retries(self._notices, "an embedding")
        while True:
            try:
                with self._budget.call_now(self._cost(len(text.encode()) + 16) or 0.0) as bill:
                    vector, tokens = self._request(text)
                    cost = self._cost(tokens) if tokens else None
                    bill.amount = bill.amount if cost is None else cost
            except ProviderError as error:
                self._budget.report_failure("embedding", self.name, error.trouble)
                with self._budget.halting():
                    time.sleep(retries.wait_after(error, self._answered))
            else:
                self._answered = True
                return vector, tokens, cost

    def close(self) -> None:
        self._http.close()

    def _cost(self, tokens: int) -> float | None:
        return self._price(Reply("", "whole", tokens, 0)) if self._price else None

    def _request(self, text: str) -> tuple[Vector, int]:
        access, ollama = self._access, self._access.provider == "ollama"
        url = f"{access.url}/api/embed" if ollama else f"{access.url}/embeddings"
        body = {"model": access.model, "input": [text]}
        with translated():
            reply = body_of(self._http.post(url, json=body, headers=bearer(access)))
            if ollama:
                values, tokens = reply["embeddings"][0], reply.get("prompt_eval_count", 0)
            else:
                values = reply["data"][0]["embedding"]
                tokens = (reply.get("usage") or {}).get("prompt_tokens", 0)
            vector = np.array(values, dtype=np.float32)
            length = np.float32(np.linalg.norm(vector))
            if vector.ndim != 1 or not 0 < length < np.inf:
                raise ValueError
            return vector / length, int(tokens)
