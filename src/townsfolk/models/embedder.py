"""Sentence embeddings in this process, through fastembed."""

from __future__ import annotations

import os

import numpy as np

from townsfolk.models.base import Vector
from townsfolk.models.download import cache_folder, fetch

_WEIGHTS = "onnx/model.onnx"
_TOKENIZER = ["tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"]
FILES = ["config.json", *_TOKENIZER, _WEIGHTS]


class LocalEmbedder:
    def __init__(self, repo: str) -> None:
        self.name = repo
        folder = fetch(repo, FILES)
        # Its telemetry client starts on import, before it can be switched off by a call.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType

        if all(known["model"] != repo for known in TextEmbedding.list_supported_models()):
            TextEmbedding.add_custom_model(
                repo, PoolingType.MEAN, True, ModelSource(hf=repo), 384, model_file=_WEIGHTS
            )
        # One thread: more would spin while waiting, on cores that the language model needs.
        self._model = TextEmbedding(
            repo, str(cache_folder()), threads=1, specific_model_path=str(folder)
        )

    def embed(self, text: str) -> Vector:
        # One text at a time, because its neighbours in a batch would change the last digits.
        return np.asarray(next(iter(self._model.embed([text]))), dtype=np.float32)
