"""From a model's name, as users write it, to a model or embedder in this process."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from importlib.util import find_spec

from townsfolk.errors import InputError
from townsfolk.models.base import Embedder, Model
from townsfolk.models.dummy import DummyEmbedder, DummyModel
from townsfolk.models.embedded.sidecar import Sidecar

DEFAULT_MODEL = "embedded:ibm-granite/granite-3.3-2b-instruct"
PROVIDERS = ("openai", "anthropic", "google", "ollama")
LOCAL_EMBEDDER = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_WEIGHTS_AND_MOST_TOKENS = {
    LOCAL_EMBEDDER: ("sentence-transformers/all-MiniLM-L6-v2", 512),
    MULTILINGUAL_EMBEDDER: (MULTILINGUAL_EMBEDDER, 128),
}
# Whatever has been the default stays here, so that the same command never changes a world's model.
_DEFAULTS = (DEFAULT_MODEL, "embedded:HuggingFaceTB/SmolLM2-1.7B-Instruct")


def is_served(name: str) -> bool:
    return name.partition(":")[0] in PROVIDERS


def check_model_name(name: str) -> None:
    # A served model's name goes into some providers' URLs, so it may not be able to bend one.
    served = rf"(?:{'|'.join(PROVIDERS)}):(?!.*(?:\.\.|://))[\w./][\w.:/@+ -]{{0,200}}"
    if not re.fullmatch(rf"dummy|embedded(?::.+)?|{served}", name):
        forms = ", ".join(f"{provider}:NAME" for provider in PROVIDERS)
        raise InputError(
            f"'{name[:80]}' is not a model. Use embedded, embedded:REPO_OR_PATH, {forms} or dummy."
        )


def model_name(name: str, last: str = "") -> str:
    """The name that a world records, for one that a user gave. `last` is its model so far."""
    if name != "embedded":
        return name
    return last if last in _DEFAULTS else DEFAULT_MODEL


def usual_embedder(model: str) -> str:
    """What a new world gets unless told otherwise: a dry run downloads nothing."""
    return "dummy" if model == "dummy" else "embedded"


def embedder_name(name: str) -> str:
    """The name that a world records, for one that a user gave."""
    if name in ("embedded", LOCAL_EMBEDDER):
        return LOCAL_EMBEDDER
    if name in ("multilingual", MULTILINGUAL_EMBEDDER):
        return MULTILINGUAL_EMBEDDER
    if name != "dummy" and not name.startswith(("openai:", "ollama:")):
        raise InputError(
            f"'{name[:80]}' is not an embedder. "
            "Use embedded, multilingual, openai:NAME, ollama:NAME or dummy."
        )
    check_model_name(name)
    return name


def embedded_source(name: str) -> str:
    """The repository or path of an embedded model."""
    return model_name(name).partition(":")[2]


def load_model(name: str, brisk: bool = False) -> Model:
    """A `brisk` one is quicker to turn to a new request, and a little slower in all."""
    if name == "dummy":
        return DummyModel()
    name = model_name(name)
    if not _embedded(name, brisk).alive:
        _embedded.cache_clear()
    return _embedded(name, brisk)


def load_embedder(name: str) -> Embedder:
    return (
        DummyEmbedder() if embedder_name(name) == "dummy" else _local_embedder(embedder_name(name))
    )


# Kept for the next run, since loading takes seconds; but only one, since it takes gigabytes.
@lru_cache(maxsize=1)
def _embedded(name: str, brisk: bool) -> Sidecar:
    from townsfolk.models.embedded.start import start

    return start(name, embedded_source(name), brisk)


def embedder_files(name: str) -> tuple[str, list[str]]:
    """The repository and the files that a local embedder runs from on this platform."""
    from townsfolk.models import bert, embedder

    if _is_for_fastembed(name):
        return name, embedder.FILES
    return _WEIGHTS_AND_MOST_TOKENS[name][0], bert.FILES


def _is_for_fastembed(name: str) -> bool:
    return name == LOCAL_EMBEDDER and find_spec("fastembed") is not None


@cache
def _local_embedder(name: str) -> Embedder:
    if _is_for_fastembed(name):
        from townsfolk.models.embedder import LocalEmbedder

        return LocalEmbedder(name)
    from townsfolk.models.bert import BertEmbedder

    return BertEmbedder(name, *_WEIGHTS_AND_MOST_TOKENS[name])
