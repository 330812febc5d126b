"""A network's shape, read from `config.json`, and whether it is one that can be converted."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from townsfolk.errors import InputError

KINDS = {"llama": 10_000.0, "granite": 10_000.0, "smollm3": 2_000_000.0}
"""Each with the `rope_theta` that it has unless told otherwise."""
INSTEAD = (
    "Give a GGUF copy of it instead, as embedded:OWNER/NAME-GGUF or embedded:FILE.gguf, "
    "or serve it and use --model ollama:NAME."
)
_UNSUPPORTED = ("attention_bias", "mlp_bias", "quantization_config", "use_sliding_window")
# llama.cpp has it built in that SmolLM3 leaves out the rotation in every fourth layer.
_UNROTATED_EVERY = 4


@dataclass(frozen=True)
class Architecture:
    """Llama's, of which the others are variations."""

    width: int
    feed_forward_width: int
    heads: int
    kept_heads: int
    head_width: int
    vocabulary: int
    longest: int
    epsilon: float
    tied: bool
    """Whether one table both reads and writes words."""
    rotating_layers: tuple[bool, ...]
    rope_theta: float
    rope_paces: NDArray[np.float64]
    rope_divisors: NDArray[np.float64]
    multipliers: dict[str, float]
    """By the last part of a weight's name. Granite is Llama once these are in its weights."""

    @property
    def parameters(self) -> int:
        attention = 2 * (self.heads + self.kept_heads) * self.head_width
        layers = len(self.rotating_layers) * (attention + 3 * self.feed_forward_width)
        return self.width * (layers + self.vocabulary * (1 if self.tied else 2))


def architecture_of(config: dict[str, Any], name: str) -> Architecture:
    """Refuses, before gigabytes are downloaded, a model that would be converted wrongly."""
    try:
        return _read(config)
    except (KeyError, TypeError, ValueError, AttributeError, ZeroDivisionError) as error:
        reason = f"its config.json lacks {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{name}: cannot convert this model: {reason}. {INSTEAD}") from error


def _read(config: dict[str, Any]) -> Architecture:
    if (kind := config["model_type"]) not in KINDS:
        raise ValueError(f"it is a '{kind}', and only {', '.join(KINDS)} are converted")
    if extra := next(filter(config.get, _UNSUPPORTED), None):
        raise ValueError(f"it has {extra}")
    if config.get("hidden_act", "silu") != "silu":
        raise ValueError(f"its activation is '{config['hidden_act']}'")
    width, heads = int(config["hidden_size"]), int(config["num_attention_heads"])
    head_width, wide = int(config.get("head_dim") or width // heads), config["intermediate_size"]
    if any(size % 32 for size in (width, wide, heads * head_width)):
        raise ValueError("its widths are not multiples of 32")
    # Newer files gather under `rope_parameters` what older ones keep in several places.
    rope = config | (config.get("rope_scaling") or config.get("rope_parameters") or {})
    theta = float(rope.get("rope_theta") or KINDS[kind])
    paces = theta ** -(np.arange(0, head_width, 2) / head_width)
    tied = bool(config.get("tie_word_embeddings", kind == "smollm3"))
    return Architecture(
        width=width,
        feed_forward_width=int(wide),
        heads=heads,
        kept_heads=int(config.get("num_key_value_heads") or heads),
        head_width=head_width,
        vocabulary=int(config["vocab_size"]),
        longest=int(config["max_position_embeddings"]),
        epsilon=float(config["rms_norm_eps"]),
        tied=tied,
        rotating_layers=_rotating_layers(config),
        rope_theta=theta,
        rope_paces=paces,
        rope_divisors=_rope_divisors(rope, paces),
        multipliers=_granite_multipliers(config, head_width, tied) if kind == "granite" else {},
    )


def _rotating_layers(config: dict[str, Any]) -> tuple[bool, ...]:
    numbers = range(1, config["num_hidden_layers"] + 1)
    if config["model_type"] != "smollm3":
        return (True,) * len(numbers)
    every = config.get("no_rope_layer_interval", _UNROTATED_EVERY)
    # Despite its name, this has a 1 for each layer that does rotate.
    marks = config.get("no_rope_layers") or [number % every for number in numbers]
    rotating = tuple(map(bool, marks[: len(numbers)]))
    if rotating != tuple(number % _UNROTATED_EVERY > 0 for number in numbers):
        raise ValueError("its no_rope_layers are not every fourth")
    return rotating


def _rope_divisors(rope: dict[str, Any], paces: NDArray[np.float64]) -> NDArray[np.float64]:
    """How much each rotation was slowed, to reach further."""
    if rope.get("partial_rotary_factor") not in (None, 1):
        raise ValueError("it has partial_rotary_factor")
    match rope.get("rope_type") or rope.get("type") or "default":
        case "default":
            return np.ones_like(paces)
        case "linear" if rope["model_type"] != "smollm3":
            return np.full_like(paces, rope["factor"])
        case "llama3" if rope["model_type"] != "smollm3":
            turns = paces * rope["original_max_position_embeddings"] / math.tau
            kept = np.interp(turns, [rope["low_freq_factor"], rope["high_freq_factor"]], [0, 1])
            return np.asarray(1 / (kept + (1 - kept) / rope["factor"]))
        case other:
            raise ValueError(f"its rope_type is '{other}'")


def _granite_multipliers(config: dict[str, Any], head_width: int, tied: bool) -> dict[str, float]:
    names = "embedding_multiplier attention_multiplier residual_multiplier logits_scaling"
    embedding, attention, residual, logits = (float(config.get(n, 1)) for n in names.split())
    return {
        "embed_tokens": embedding,
        "q_proj": attention * math.sqrt(head_width),
        "o_proj": residual,
        "down_proj": residual,
        "norm": 1 / logits / (embedding if tied else 1),
    }
