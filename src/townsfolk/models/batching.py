"""Continuous batching over openvino-genai: many continuations share each pass of the model."""

from __future__ import annotations

import asyncio
import itertools
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from townsfolk.errors import InputError, StoppedError
from townsfolk.models.base import LISTENER
from townsfolk.models.runtime import openvino, openvino_genai

# About 19,000 tokens of the default model; with its weights the process stays under 8 GB.
CACHE_GB = 2
# Requests beyond this wait, so that those running never push each other out of the cache.
MAX_RUNNING = 24
# Requests that open with the same this-many tokens wait for the first to put them in the cache.
SHARED_OPENING = 64
# The runtime caches whole blocks of tokens; CACHE_GB holds 574 blocks of the default model.
BLOCK_TOKENS, CACHE_BLOCKS = 32, 574


@dataclass(frozen=True)
class Continuation:
    text: str
    cut_off: bool
    prompt_tokens: int
    cached_tokens: int
    output_tokens: int


@dataclass
class _Request:
    tokens: list[int]
    config: Any
    finished: Callable[[str], bool]
    result: asyncio.Future[Continuation]
    listener: Callable[[str], None] | None = None
    handle: Any = None
    cached_tokens: int = 0
    generated: list[int] = field(default_factory=list)

    @property
    def opening(self) -> tuple[int, ...]:
        return tuple(self.tokens[:SHARED_OPENING])


class _CacheTally:
    """Estimates what the prefix cache holds, which the runtime does not report."""

    def __init__(self) -> None:
        self._blocks: OrderedDict[int, None] = OrderedDict()

    def add(self, tokens: list[int]) -> None:
        for block in self._hashes(tokens):
            self._blocks[block] = None
            self._blocks.move_to_end(block)
        while len(self._blocks) > CACHE_BLOCKS:
            self._blocks.popitem(last=False)

    def held(self, tokens: list[int]) -> int:
        found = itertools.takewhile(self._blocks.__contains__, self._hashes(tokens))
        return BLOCK_TOKENS * sum(1 for _ in found)

    @staticmethod
    def _hashes(tokens: list[int]) -> Iterator[int]:
        block = 0
        for end in range(BLOCK_TOKENS, len(tokens) + 1, BLOCK_TOKENS):
            block = hash((block, *tokens[end - BLOCK_TOKENS : end]))
            yield block


class Batcher:
    def __init__(self, path: Path, tokens_per_pass: int) -> None:
        scheduling = openvino_genai.SchedulerConfig()
        scheduling.cache_size = CACHE_GB
        scheduling.enable_prefix_caching = True
        scheduling.max_num_batched_tokens = tokens_per_pass
        try:
            self._pipeline = openvino_genai.ContinuousBatchingPipeline(str(path), scheduling, "CPU")
            self._tokenizer = self._pipeline.get_tokenizer()
            self.chat([{"role": "user", "content": "Hello"}])
        except (RuntimeError, IndexError, ValueError, MemoryError) as error:
            reason = (str(error).strip().splitlines() or ["out of memory"])[-1]
            raise InputError(f"{path}: cannot load this as a chat model ({reason}).") from error
        self._waiting: list[_Request] = []
        self._running: list[_Request] = []
        self._driver: asyncio.Task[None] | None = None
        self._ids = itertools.count()
        self._cache = _CacheTally()

    def chat(self, messages: list[dict[str, str]]) -> str:
        return str(self._tokenizer.apply_chat_template(messages, True))

    async def continue_text(
        self,
        text: str,
        *,
        pattern: str,
        finished: Callable[[str], bool],
        max_tokens: int,
        temperature: float,
        seed: int,
    ) -> Continuation:
        """Generate text that matches `pattern` until `finished` says that it is enough."""
        config = openvino_genai.GenerationConfig()
        config.max_new_tokens = max_tokens
        config.structured_output_config = openvino_genai.StructuredOutputConfig(regex=pattern)
        if temperature:
            config.do_sample, config.temperature = True, temperature
            config.top_k, config.top_p, config.rng_seed = 40, 0.9, seed % 2**31
        tokens = self._tokenizer.encode(text, add_special_tokens=False).input_ids.data[0].tolist()
        result = asyncio.get_running_loop().create_future()
        request = _Request(tokens, config, finished, result, LISTENER.get())
        self._waiting.append(request)
        if self._driver is None or self._driver.done():
            self._driver = asyncio.create_task(self._drive())
        return await request.result

    async def _drive(self) -> None:
        try:
            while self._waiting or self._running:
                self._admit()
                if self._running:
                    self._pipeline.step()
                before, self._running = (
                    self._running,
                    [r for r in self._running if not self._collect(r)],
                )
                if not self._running:
                    self._pipeline.step()
                # Let those just answered ask their next question in time for the next pass.
                await asyncio.sleep(0.01 if len(self._running) < len(before) else 0.001)
        except Exception as error:
            for request in (*self._waiting, *self._running):
                if not request.result.done():
                    request.result.set_exception(StoppedError(f"The model failed: {error}"))
        finally:
            # With every request stopped a pass computes nothing, but frees their cache blocks,
            # which the runtime would otherwise report as leaked.
            for request in self._running:
                request.handle.stop()
            self._waiting, self._running = [], []
            with suppress(RuntimeError):
                self._pipeline.step()

    def _admit(self) -> None:
        awaited = any(request.listener for request in (*self._waiting, *self._running))
        if awaited:
            self._make_way()
        filling = {request.opening for request in self._running if not request.generated}
        held = []
        for request in self._waiting:
            if request.result.cancelled():
                continue
            if request.handle is None:
                request.cached_tokens = self._cache.held(request.tokens)
            cold = request.opening in filling and request.cached_tokens < SHARED_OPENING
            if cold or (awaited and not request.listener) or len(self._running) >= MAX_RUNNING:
                held.append(request)
                continue
            ids = openvino.Tensor(np.array([request.tokens], dtype=np.int64))
            request.handle = self._pipeline.add_request(next(self._ids), ids, request.config)
            self._running.append(request)
            filling.add(request.opening)
        self._waiting = held

    def _make_way(self) -> None:
        """A player is waiting, so the rest go back in the queue. Their prompts stay cached."""
        others = [request for request in self._running if not request.listener]
        for request in others:
            request.handle.stop()
            request.generated = []
        self._running = [request for request in self._running if request.listener]
        self._waiting[:0] = others

    def _collect(self, request: _Request) -> bool:
        """Take the request's new tokens, and say whether it has left the batch."""
        handle = request.handle
        if request.result.cancelled():
            handle.stop()
            return True
        while handle.can_read():
            for output in handle.read().values():
                request.generated += output.generated_ids
        if request.generated:
            self._cache.add(request.tokens + request.generated[:-1])
        ended = handle.get_status() != openvino_genai.GenerationStatus.RUNNING
        text = str(self._tokenizer.decode(request.generated)) if request.generated else ""
        if request.listener and text:
            request.listener(text)
        enough = bool(text) and request.finished(text)
        if not (ended or enough):
            return False
        handle.stop()
        cut_off = not enough and len(request.generated) >= request.config.max_new_tokens
        counts = len(request.tokens), request.cached_tokens, len(request.generated)
        request.result.set_result(Continuation(text, cut_off, *counts))
        return True
