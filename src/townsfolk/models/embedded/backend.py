"""What runs the embedded model: OpenVINO or llama.cpp, and which of them suits this machine."""

from __future__ import annotations

import os
import platform
import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, Protocol

from townsfolk.errors import InputError

if TYPE_CHECKING:
    from townsfolk.models.embedded.chat import Chat

OPENVINO, LLAMA_CPP = "openvino", "llama.cpp"
SETTING = "TOWNSFOLK_BACKEND"
LONGEST = 16_384
"""The most tokens in a prompt and its answer."""
TOP_K, TOP_P = 40, 0.9
_PACKAGES = {OPENVINO: "openvino_genai", LLAMA_CPP: "xllamacpp"}


@dataclass(frozen=True)
class Writing:
    """Text to be written after `tokens`. It matches `pattern`, and stops once it is `enough`."""

    tokens: list[int]
    pattern: str
    enough: Callable[[str], bool]
    """Is given the text so far, each time that it grows."""
    max_tokens: int
    temperature: float
    seed: int


@dataclass(frozen=True)
class Written:
    text: str
    cut_off: bool
    cached_tokens: int
    output_tokens: int


@dataclass(frozen=True)
class Weighed:
    weights: dict[int, float]
    """In proportion to each token's chance of coming next. One left out has next to none."""
    cached_tokens: int


class Backend(Protocol):
    """Many calls may be waiting at once, and any may be cancelled."""

    chat: Chat
    slots: int
    """How many requests can share a pass."""
    room: int
    """How many tokens those may come to."""
    block: int
    """Its cache keeps tokens only in whole blocks of this many."""

    async def write(self, writing: Writing) -> Written: ...

    async def weigh(self, tokens: list[int], candidates: list[int]) -> Weighed:
        """How likely each candidate is to follow `tokens`, from one pass."""
        ...

    def can_share(self, opening: list[int]) -> bool:
        """Whether a new request would find this in the cache, while a running one is using it."""
        ...


def backends() -> list[str]:
    """Those that may be used here, the best first."""
    installed = [name for name, package in _PACKAGES.items() if find_spec(package)]
    if forced := os.environ.get(SETTING):
        if forced not in _PACKAGES:
            raise InputError(f"{SETTING} is '{forced[:80]}'. Set it to {OPENVINO} or {LLAMA_CPP}.")
        if forced not in installed:
            raise InputError(f"{SETTING} asks for {forced}, which is not installed here.")
        return [forced]
    # OpenVINO reads several times as fast on x86, but cannot batch on most ARM processors.
    on_x86 = platform.machine().lower() in ("x86_64", "amd64")
    if suitable := [name for name in installed if on_x86 or name == LLAMA_CPP]:
        return suitable
    raise InputError(
        "No runtime for the embedded model is installed on this platform. "
        "Use a served model, such as --model ollama:NAME."
    )


def escaped(text: str) -> str:
    """As a pattern. `re.escape` also escapes characters that the runtimes' grammars do not."""
    text = re.sub(r"([\\.^$*+?()\[\]{}|])", r"\\\1", text)
    return re.sub(r"[\x00-\x1f]", lambda control: rf"\u{ord(control[0]):04x}", text)
