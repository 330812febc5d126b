"""Ollama's native route. Its OpenAI route cuts a long prompt without saying so."""

from __future__ import annotations

from typing import Any

import httpx2

from townsfolk.models.served.access import Access
from townsfolk.models.served.http import bearer, body_of, translated
from townsfolk.models.served.odds import tokens_from
from townsfolk.models.served.wire import FORMATS, Dialect, Reply, Request

# Room for a usual prompt, and for an answer with hidden reasoning before it.
_CONTEXT_TOKENS, _MOST_CONTEXT_TOKENS = 8192, 32768
_BYTES_A_TOKEN = 3


class OllamaWire:
    def __init__(self, access: Access, http: httpx2.AsyncClient) -> None:
        self._access, self._http = access, http
        self._context = _CONTEXT_TOKENS
        every = [Dialect(format, effort) for format in FORMATS for effort in ("none", "low", None)]
        # Told not to think, gpt-oss gives no error and no answer.
        self.dialects = [d for d in every if d.effort != "none" or "gpt-oss" not in access.model]

    async def send(self, request: Request) -> Reply:
        dialect = request.dialect
        body: dict[str, Any] = {
            "model": self._access.model,
            "messages": request.messages,
            "options": {"num_ctx": self._context_for(request), "num_predict": request.max_tokens},
            **dict.fromkeys(("stream", "truncate", "shift"), False),
        }
        if dialect.effort:
            body["think"] = False if dialect.effort == "none" else dialect.effort
        if dialect.format != "words":
            body["format"] = request.schema if dialect.format == "schema" else "json"
        if request.alternatives:
            body |= {"logprobs": True, "top_logprobs": request.alternatives}
        url = f"{self._access.url}/api/chat"
        with translated():
            reply = body_of(await self._http.post(url, json=body, headers=bearer(self._access)))
            return Reply(
                str(reply["message"].get("content") or ""),
                "cut off" if reply.get("done_reason") == "length" else "whole",
                int(reply.get("prompt_eval_count", 0)),
                int(reply.get("eval_count", 0)),
                reasoned=bool(reply["message"].get("thinking")),
                tokens=tokens_from(reply.get("logprobs")),
            )

    async def close(self) -> None:
        await self._http.aclose()

    def _context_for(self, request: Request) -> int:
        """It never shrinks, since Ollama loads the model again at each change."""
        size = sum(len(message["content"].encode()) for message in request.messages)
        needed = min(size // _BYTES_A_TOKEN + request.max_tokens, _MOST_CONTEXT_TOKENS)
        while self._context < needed:
            self._context *= 2
        return self._context
