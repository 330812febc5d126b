"""The back end for ARM processors, GPUs and any GGUF file: llama.cpp's server, in this process."""

from __future__ import annotations

import json
import math
import os
import secrets
from pathlib import Path
from typing import Any

import httpx2
import psutil

from townsfolk.models.embedded.backend import LONGEST, TOP_K, TOP_P, Weighed, Writing, Written
from townsfolk.models.embedded.chat import Chat, chat_in

# Prompts that have left their slots are kept in this much memory.
_SAVED_PROMPTS_MIB = 1024
# Added to each candidate's logit, it leaves them the likeliest and their ratios as they were.
_BIAS = 100
_LIKELIEST = 8192


class LlamaCpp:
    slots, block = 8, 1

    def __init__(self, path: Path, tokens_per_pass: int) -> None:
        key, chat = secrets.token_hex(), chat_in(path)
        self.room = min((chat and chat.longest) or LONGEST, LONGEST)
        self._server = self._serve(
            path / "model.gguf" if path.is_dir() else path, tokens_per_pass, key
        )
        reach: dict[str, Any] = {
            "base_url": self._server.listening_address,
            "headers": {"Authorization": f"Bearer {key}"},
            "timeout": None,
            "trust_env": False,
            # The server closes a connection after a stream without saying so.
            "limits": httpx2.Limits(max_keepalive_connections=0),
        }
        self._client = httpx2.AsyncClient(**reach)
        self.chat = chat or _chat_of(httpx2.Client(**reach))

    def _serve(self, file: Path, tokens_per_pass: int, key: str) -> Any:
        # Its threads otherwise spin for so long that one busy core slows it many times over.
        os.environ.setdefault("GOMP_SPINCOUNT", "2000")
        import xllamacpp

        params = xllamacpp.CommonParams()
        params.model.path = str(file)
        # It always listens, so only on loopback, and only to whoever has the key.
        params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [key]
        params.ui, params.endpoint_slots, params.offline = False, False, True
        params.verbosity = 1  # Errors alone.
        params.n_parallel, params.n_ctx, params.kv_unified = self.slots, self.room, True
        params.n_batch = params.n_ubatch = tokens_per_pass
        params.cache_ram_mib = _SAVED_PROMPTS_MIB
        params.n_gpu_layers = -1  # As many as fit, if this build has a GPU to use.
        params.cpuparams.n_threads = params.cpuparams_batch.n_threads = _cores()
        return xllamacpp.Server(params)

    def can_share(self, opening: list[int]) -> bool:
        """A prompt stays in its slot, and another can take it over only once that is idle."""
        return False

    async def write(self, writing: Writing) -> Written:
        pattern = writing.pattern.replace("/", r"\/")
        request = {
            "prompt": writing.tokens,
            "n_predict": writing.max_tokens,
            "grammar": f"%llguidance {{}}\nstart: /{pattern}/",
            "samplers": ["temperature", "top_k", "top_p"],
            "temperature": writing.temperature,
            "top_k": TOP_K,
            "top_p": TOP_P,
            "seed": writing.seed,
            "stream": True,
            "timings_per_token": True,
        }
        text, enough, cached, count = "", False, 0, 0
        # Leaving the stream is what stops the writing.
        async with self._client.stream("POST", "/completion", json=request) as response:
            if response.is_error:
                _checked(json.loads(await response.aread()))
            async for line in response.aiter_lines():
                if not line.startswith("data: "):
                    continue
                part = _checked(json.loads(line.removeprefix("data: ")))
                text += part["content"]
                cached, count = part["timings"]["cache_n"], part["tokens_predicted"]
                if enough := bool(part["content"]) and writing.enough(text):
                    break
        return Written(text, not enough and count >= writing.max_tokens, cached, count)

    async def weigh(self, tokens: list[int], candidates: list[int]) -> Weighed:
        count = len(candidates)
        found = await self._next(tokens, candidates, n_probs=count, post_sampling_probs=True)
        cached = found["timings"]["cache_n"]
        if drawn := found.get("completion_probabilities"):
            return Weighed({token["id"]: token["prob"] for token in drawn[0]["top_probs"]}, cached)
        # The server tells nothing when it draws part of a character, so it is made to draw a whole.
        found = await self._next(tokens, self.chat.ends, n_probs=_LIKELIEST)
        likeliest = found["completion_probabilities"][0]["top_logprobs"]
        return Weighed({token["id"]: math.exp(token["logprob"]) for token in likeliest}, cached)

    async def _next(self, tokens: list[int], among: list[int], **wanted: int) -> dict[str, Any]:
        request = {
            "prompt": tokens,
            "n_predict": 1,
            "logit_bias": [[token, _BIAS] for token in among],
            "samplers": ["top_k"],
            "top_k": len(among),
        }
        return _checked((await self._client.post("/completion", json=request | wanted)).json())


def _chat_of(client: httpx2.Client) -> Chat:
    """From the GGUF file's own vocabulary and template."""
    about = client.get("/props").json()
    return Chat(
        about["chat_template"],
        lambda text: list(client.post("/tokenize", json={"content": text}).json()["tokens"]),
        bos=about["bos_token"],
        eos=about["eos_token"],
        longest=about["default_generation_settings"]["n_ctx"],
    )


def _checked(reply: dict[str, Any]) -> dict[str, Any]:
    if "error" in reply:
        raise RuntimeError(reply["error"]["message"])
    return reply


def _cores() -> int:
    """Real cores that this process may use. More threads than that only wait for each other."""
    cores = psutil.cpu_count(logical=False) or 1
    return min(cores, len(os.sched_getaffinity(0))) if hasattr(os, "sched_getaffinity") else cores
