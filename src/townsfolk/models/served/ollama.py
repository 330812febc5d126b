"""Ollama's native route. Its OpenAI route cuts a long prompt without saying so."""

from __future__ import annotations

import httpx2

from townsfolk.models.served.access import Access
from townsfolk.models.served.http import bearer, body_of, translated
from townsfolk.models.served.wire import Reply, Request

# Room for the longest prompt, and for an answer with hidden reasoning before it.
_CONTEXT_TOKENS = 8192


class OllamaWire:
    def __init__(self, access: Access, http: httpx2.AsyncClient) -> None:
        self._access, self._http = access, http

    async def send(self, request: Request) -> Reply:
        body = {
            "model": self._access.model,
            "messages": request.messages,
            "options": {"num_ctx": _CONTEXT_TOKENS, "num_predict": request.max_tokens},
            **dict.fromkeys(("stream", "think", "truncate", "shift"), False),
        }
        if request.format != "words":
            body["format"] = request.schema if request.format == "schema" else "json"
        url = f"{self._access.url}/api/chat"
        with translated():
            reply = body_of(await self._http.post(url, json=body, headers=bearer(self._access)))
            return Reply(
                str(reply["message"].get("content") or ""),
                "cut off" if reply.get("done_reason") == "length" else "whole",
                int(reply.get("prompt_eval_count", 0)),
                int(reply.get("eval_count", 0)),
            )

    async def close(self) -> None:
        await self._http.aclose()
