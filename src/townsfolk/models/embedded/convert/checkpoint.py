"""A folder of safetensors, read one tensor at a time."""

from __future__ import annotations

import json
import math
import struct
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from townsfolk.errors import InputError
from townsfolk.models.embedded.chat import Chat, chat_in, read_json
from townsfolk.models.embedded.convert.architecture import INSTEAD, architecture_of

_TYPES = {"BF16": np.uint16, "F16": np.float16, "F32": np.float32}
_LAYER = (
    "input_layernorm self_attn.q_proj self_attn.k_proj self_attn.v_proj self_attn.o_proj "
    "post_attention_layernorm mlp.gate_proj mlp.up_proj mlp.down_proj"
)


@dataclass(frozen=True)
class Tensor:
    file: Path
    offset: int
    type: str
    shape: tuple[int, ...]

    def read(self) -> NDArray[np.float32]:
        if self.type not in _TYPES:
            raise InputError(f"{self.file}: cannot convert weights of type {self.type}.")
        # Copied, not mapped, so that the file's gigabytes are never all in memory.
        stored = np.fromfile(
            self.file, _TYPES[self.type], math.prod(self.shape), offset=self.offset
        )
        if self.type == "BF16":
            stored = np.left_shift(stored, 16, dtype=np.uint32).view(np.float32)
        return stored.astype(np.float32, copy=False).reshape(self.shape)


def tensors_in(file: Path) -> dict[str, Tensor]:
    # Read by hand because the safetensors package cannot give bfloat16 to NumPy.
    try:
        with file.open("rb") as stream:
            (size,) = struct.unpack("<Q", stream.read(8))
            header = json.loads(stream.read(min(size, file.stat().st_size)))
        header.pop("__metadata__", None)
        if 8 + size + max(e["data_offsets"][1] for e in header.values()) > file.stat().st_size:
            raise ValueError
    except (struct.error, ValueError) as error:
        raise InputError(f"{file}: this file is damaged or cut short. Fetch it again.") from error
    return {
        name: Tensor(file, 8 + size + e["data_offsets"][0], e["dtype"], tuple(e["shape"]))
        for name, e in header.items()
    }


class Checkpoint:
    """Making one checks all but the weights, which need not have been downloaded yet."""

    def __init__(self, folder: Path, name: str) -> None:
        self.folder = folder
        self.architecture = architecture_of(read_json(folder / "config.json"), name)
        self.tokenizer: dict[str, Any] = read_json(folder / "tokenizer.json")
        if (self.tokenizer.get("decoder") or {}).get("type") != "ByteLevel":
            raise InputError(
                f"{name}: cannot convert this model: it has no byte-level tokenizer.json. {INSTEAD}"
            )
        if (chat := chat_in(folder)) is None:
            raise InputError(f"{name}: this has no chat template. Use a chat or instruct model.")
        self.chat: Chat = chat
        self.tensors: dict[str, Tensor] = {}
        """Those that the network needs, once they are found."""
        self._advance: Callable[[], None] = lambda: None

    def find_weights(self, advance: Callable[[], None]) -> None:
        """`advance` is called each time that one is read."""
        self._advance, shape = advance, self.architecture
        files = sorted(self.folder.glob("*.safetensors"))
        found = {name: tensor for file in files for name, tensor in tensors_in(file).items()}
        layers = range(len(shape.rotating_layers))
        names = ["model.embed_tokens", "model.norm", *([] if shape.tied else ["lm_head"])]
        for name in names + [f"model.layers.{n}.{part}" for n in layers for part in _LAYER.split()]:
            if f"{name}.weight" not in found:
                raise InputError(f"{self.folder}: the weights called '{name}.weight' are missing.")
            self.tensors[name] = found[f"{name}.weight"]

    def weights(self, name: str) -> NDArray[np.float32]:
        """As a plain Llama would have them, in an array that the caller may change."""
        self._advance()
        weights = self.tensors[name].read()
        if multiplier := self.architecture.multipliers.get(name.rpartition(".")[2]):
            weights *= multiplier
        return weights
