"""Tiny random models of each architecture, converted and run on each back end."""

import asyncio
import json

import pytest
from scipy.stats import entropy
from tiny_models import KINDS, QUESTIONS, SAVED, write_model

from townsfolk import InputError
from townsfolk.models.base import TOO_LONG, Blank, Prompt
from townsfolk.models.choose import load_model
from townsfolk.models.embedded.backend import LLAMA_CPP, OPENVINO, SETTING, backends
from townsfolk.models.embedded.sources import runnable


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TOWNSFOLK_CACHE", str(tmp_path / "cache"))


def ask(model, question, **changes):
    blank = Blank("a", question["lead"], tuple(question["choices"]), odds=True)
    prompt = Prompt("t", question["system"], (question | changes)["text"], (blank,))
    return asyncio.run(model.answer(prompt, 0))


def divergence_from_transformers(model, kind):
    saved = json.loads(SAVED.read_text())[kind]
    found = [list(ask(model, question).odds["a"].values()) for question in QUESTIONS]
    assert all(sum(odds) == pytest.approx(1) for odds in found)
    return sum(map(entropy, saved, found)) / len(saved)


@pytest.mark.parametrize("backend", backends())
@pytest.mark.parametrize("kind", KINDS)
def test_a_converted_model_gives_the_odds_that_transformers_gives(
    tmp_path, monkeypatch, kind, backend
):
    monkeypatch.setenv(SETTING, backend)
    model = load_model(f"embedded:{write_model(tmp_path / kind, kind)}")
    assert model.backend == backend
    assert divergence_from_transformers(model, kind) < 0.006
    assert ask(model, QUESTIONS[0]).output_tokens == 1, "Options that differ at once take one pass."
    assert ask(model, QUESTIONS[0], text="x" * 1024).values == TOO_LONG


@pytest.mark.parametrize(
    ("kind", "backend"), [("granite", OPENVINO), ("smollm3", LLAMA_CPP), ("llama", LLAMA_CPP)]
)
def test_a_gguf_file_goes_to_llama_cpp_only_if_openvino_cannot_read_it(tmp_path, kind, backend):
    """It does not know SmolLM3, and would ignore this Llama's rope scaling."""
    if backend not in backends():
        pytest.skip(f"needs {backend}")
    folder = runnable(str(write_model(tmp_path / kind, kind)), LLAMA_CPP)
    model = load_model(f"embedded:{(folder / 'model.gguf').rename(tmp_path / 'alone.gguf')}")
    assert model.backend == backend
    assert divergence_from_transformers(model, kind) < 0.006


@pytest.mark.parametrize(
    ("machine", "first"),
    [("arm64", LLAMA_CPP), ("aarch64", LLAMA_CPP), ("AMD64", OPENVINO)],
)
def test_the_back_end_is_chosen_by_the_processor(monkeypatch, machine, first):
    monkeypatch.setattr("platform.machine", lambda: machine)
    monkeypatch.setattr("townsfolk.models.embedded.backend.find_spec", lambda _: True)
    assert backends()[0] == first


def test_where_no_runtime_is_installed_a_served_model_is_suggested(monkeypatch):
    monkeypatch.setattr("townsfolk.models.embedded.backend.find_spec", lambda _: None)
    with pytest.raises(InputError, match="--model ollama:NAME"):
        load_model("embedded:some/model")


def test_a_misspelt_back_end_is_refused(monkeypatch):
    monkeypatch.setenv(SETTING, "llamacpp")
    with pytest.raises(InputError, match=r"Set it to openvino or llama\.cpp"):
        backends()
