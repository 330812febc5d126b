"""Sentence embeddings from a small BERT encoder, run in NumPy on its makers' own weights.

It serves where fastembed cannot: for the multilingual model, and where onnxruntime has no wheel.
"""

from __future__ import annotations

import json

import numpy as np
from numpy.typing import NDArray
from scipy.special import erf, softmax
from tokenizers import Tokenizer

from townsfolk.models.base import Vector
from townsfolk.models.download import fetch
from townsfolk.models.embedded.convert.checkpoint import tensors_in

Rows = NDArray[np.float32]
FILES = ["config.json", "tokenizer.json", "model.safetensors"]


class BertEmbedder:
    def __init__(self, name: str, repo: str, most_tokens: int) -> None:
        self.name = name
        folder = fetch(repo, FILES)
        self._config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        tensors = tensors_in(folder / "model.safetensors").items()
        self._weights = {name: tensor.read() for name, tensor in tensors if tensor.type == "F32"}
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(most_tokens)

    def embed(self, text: str) -> Vector:
        ids, weights = self._tokenizer.encode(text).ids, self._weights
        rows = weights["embeddings.word_embeddings.weight"][ids]
        rows = rows + weights["embeddings.position_embeddings.weight"][: len(ids)]
        rows = rows + weights["embeddings.token_type_embeddings.weight"][0]
        rows = self._normed(rows, "embeddings")
        for layer in range(self._config["num_hidden_layers"]):
            rows = self._layer(rows, f"encoder.layer.{layer}")
        mean = rows.mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)

    def _layer(self, rows: Rows, layer: str) -> Rows:
        query, key, value = (
            self._dense(rows, f"{layer}.attention.self.{part}")
            .reshape(len(rows), self._config["num_attention_heads"], -1)
            .swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = softmax(query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5, axis=-1)
        mixed = (attention @ value).swapaxes(0, 1).reshape(rows.shape)
        attended = self._dense(mixed, f"{layer}.attention.output.dense")
        rows = self._normed(rows + attended, f"{layer}.attention.output")
        wide = self._dense(rows, f"{layer}.intermediate.dense")
        gelu = wide * (1 + erf(wide / 2**0.5)) / 2
        return self._normed(rows + self._dense(gelu, f"{layer}.output.dense"), f"{layer}.output")

    def _dense(self, rows: Rows, name: str) -> Rows:
        return np.asarray(rows @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])

    def _normed(self, rows: Rows, name: str) -> Rows:
        spread = np.sqrt(rows.var(axis=1, keepdims=True) + self._config["layer_norm_eps"])
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return np.asarray((rows - rows.mean(axis=1, keepdims=True)) / spread * scale + shift)
