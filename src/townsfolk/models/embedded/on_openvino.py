"""The back end for x86: openvino-genai, where many requests share each pass of the model."""

from __future__ import annotations

import asyncio
import itertools
import math
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from townsfolk.models.embedded.backend import TOP_K, TOP_P, Weighed, Writing, Written, escaped
from townsfolk.models.embedded.chat import Chat, chat_in
from townsfolk.models.embedded.mapped_weights import releasing
from townsfolk.models.embedded.openvino_import import openvino, openvino_genai
from townsfolk.models.embedded.room import machine_memory

# The runtime caches whole blocks of tokens.
BLOCK_TOKENS = 32
# A larger cache keeps a town's personas between their turns, where there is the memory for it.
CACHE_BLOCKS = 574 * min(3, max(1, int(machine_memory() / 7.5e9)))
# With this many draws for each token that can be drawn, one is missed once in 500 million times.
_DRAWS = 20
_LIKELIEST = 512
# The names of settings and tensors come first, after a few megabytes of vocabulary.
_GGUF_HEADER = 64 * 2**20


@dataclass
class _Request:
    tokens: list[int]
    handle: Any
    enough: Callable[[list[int]], bool]
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)
    generated: list[int] = field(default_factory=list)
    log_probabilities: list[float] = field(default_factory=list)


class OpenVino:
    slots, room, block = 24, BLOCK_TOKENS * CACHE_BLOCKS, BLOCK_TOKENS

    def __init__(self, path: Path, tokens_per_pass: int) -> None:
        if path.is_file():
            _check_gguf(path)
        scheduling = openvino_genai.SchedulerConfig()
        scheduling.num_kv_blocks = CACHE_BLOCKS
        scheduling.enable_prefix_caching = True
        scheduling.max_num_batched_tokens = tokens_per_pass
        self._pipeline = openvino_genai.ContinuousBatchingPipeline(str(path), scheduling, "CPU")
        self._tokenizer = tokenizer = self._pipeline.get_tokenizer()
        self.chat = chat_in(path) or Chat(
            tokenizer.get_original_chat_template(),
            lambda text: (
                tokenizer.encode(text, add_special_tokens=False).input_ids.data[0].tolist()
            ),
            bos=tokenizer.get_bos_token(),
            eos=tokenizer.get_eos_token(),
        )
        with releasing(path / "openvino_model.bin"):
            first = openvino.Tensor(np.array([self.chat.encode("Hello")], dtype=np.int64))
            self._pipeline.generate([first], [self._config(1)])
        self._running: list[_Request] = []
        self._driver: asyncio.Task[None] | None = None
        self._ids = itertools.count()
        self._cache = _CacheTally()

    def can_share(self, opening: list[int]) -> bool:
        return self._cache.held(opening) == len(opening)

    async def write(self, writing: Writing) -> Written:
        config = self._config(writing.max_tokens, writing.pattern)
        if writing.temperature:
            config.do_sample, config.temperature = True, writing.temperature
            config.top_k, config.top_p, config.rng_seed = TOP_K, TOP_P, writing.seed
        cached, text, enough = self._cache.held(writing.tokens), "", False

        def grown(generated: list[int]) -> bool:
            nonlocal text, enough
            self._cache.add(writing.tokens + generated[:-1])
            text = self._tokenizer.decode(generated)
            enough = bool(text) and writing.enough(text)
            return enough

        count = len((await self._run(writing.tokens, config, grown)).generated)
        return Written(text, not enough and count >= writing.max_tokens, cached, count)

    async def weigh(self, tokens: list[int], candidates: list[int]) -> Weighed:
        """The runtime tells the probability only of a token that it has drawn. So from the one
        pass it draws, evenly and many times over, among the tokens that begin some candidate.
        """
        words = [_whole(self._spellings[n]) for n in candidates if n not in self.chat.ends]
        if all(words):
            # An empty match allows the tokens that end a turn.
            config = self._config(1, f"({'|'.join(map(escaped, words))})?")
            drawn_from = len(self.chat.ends) + len("".join(words).encode())
        else:  # No pattern can begin inside a character, but few tokens can either.
            config = self._config(1)
            config.top_k = drawn_from = _LIKELIEST
        config.do_sample, config.temperature, config.logprobs = True, 1000, 1
        config.num_return_sequences = _DRAWS * drawn_from
        cached = self._cache.held(tokens)
        request = await self._run(tokens, config, lambda _: False)
        self._cache.add(tokens)
        found = dict(zip(request.generated, request.log_probabilities, strict=True))
        return Weighed({n: math.exp(found[n]) for n in candidates if n in found}, cached)

    @cached_property
    def _spellings(self) -> defaultdict[int, bytes]:
        return defaultdict(bytes, {n: text for text, n in self._tokenizer.get_vocab().items()})

    def _config(self, max_tokens: int, pattern: str | None = None) -> Any:
        config = openvino_genai.GenerationConfig()
        config.max_new_tokens, config.stop_token_ids = max_tokens, set(self.chat.ends)
        if pattern:
            config.structured_output_config = openvino_genai.StructuredOutputConfig(regex=pattern)
        return config

    async def _run(
        self, tokens: list[int], config: Any, enough: Callable[[list[int]], bool]
    ) -> _Request:
        ids = openvino.Tensor(np.array([tokens], dtype=np.int64))
        request = _Request(tokens, self._pipeline.add_request(next(self._ids), ids, config), enough)
        self._running.append(request)
        if self._driver is None or self._driver.done():
            self._driver = asyncio.create_task(self._drive())
        try:
            await request.done
        finally:
            request.handle.stop()
        return request

    async def _drive(self) -> None:
        try:
            while self._pipeline.has_non_finished_requests():
                # With every request stopped a pass computes nothing, but frees their cache blocks.
                self._pipeline.step()
                before = self._running
                self._running = [request for request in before if not _collect(request)]
                # Let those just answered ask their next question in time for the next pass.
                await asyncio.sleep(0.01 if len(self._running) < len(before) else 0.001)
        except Exception as error:
            failed, self._running = self._running, []
            for request in failed:
                if not request.done.done():
                    request.done.set_exception(error)


def _check_gguf(file: Path) -> None:
    """The runtime's reader ignores rope scaling, such as Llama 3.1's, and then answers wrongly."""
    with file.open("rb") as stream:
        header = stream.read(_GGUF_HEADER)
    if b"rope_freqs.weight" in header or b".rope.scaling.factor" in header:
        raise ValueError("it has rope scaling, which needs llama.cpp")


def _whole(token: bytes) -> str:
    """Some text that begins with these bytes, though they may stop inside a character."""
    for filler, count in itertools.product((b"\xa0", b"\x80"), range(4)):
        with suppress(UnicodeDecodeError):
            return (token + filler * count).decode()
    return ""


def _collect(request: _Request) -> bool:
    """Take the request's new tokens, and say whether it has left the batch."""
    if request.done.cancelled():
        return True
    handle, had = request.handle, len(request.generated)
    while handle.can_read():
        for output in handle.read().values():
            request.generated += output.generated_ids
            request.log_probabilities += output.generated_log_probs
    enough = len(request.generated) > had and request.enough(request.generated)
    if enough or handle.get_status() != openvino_genai.GenerationStatus.RUNNING:
        handle.stop()
        request.done.set_result(None)
    return request.done.done()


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
