"""From a model's name, as users write it, to the model."""

from __future__ import annotations

from functools import cache

from townsfolk.errors import InputError
from townsfolk.models.base import Embedder, Model
from townsfolk.models.dummy import DummyEmbedder, DummyModel

DEFAULT_MODEL = "embedded"
_DEFAULT_REPO = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


def check_model_name(name: str) -> None:
    kind, colon, source = name.partition(":")
    if name != "dummy" and (kind != "embedded" or (colon and not source)):
        raise InputError(f"'{name}' is not a model. Use embedded, embedded:REPO_OR_PATH or dummy.")


def load_model(name: str) -> Model:
    check_model_name(name)
    if name == "dummy":
        return DummyModel()
    from townsfolk.models.download import runnable
    from townsfolk.models.embedded import EmbeddedModel

    return EmbeddedModel(name, runnable(name.partition(":")[2] or _DEFAULT_REPO))


def embedder_for(model_name: str) -> Embedder:
    """The embedder that a new world gets. A world keeps it, since its vectors depend on it."""
    return DummyEmbedder() if model_name == "dummy" else _local_embedder()


def load_embedder(name: str) -> Embedder:
    embedder = embedder_for(name)
    if embedder.name != name:
        raise InputError(f"This world's memories need the embedder '{name}', which is unknown.")
    return embedder


@cache
def _local_embedder() -> Embedder:
    from townsfolk.models.embedder import LocalEmbedder

    return LocalEmbedder()
