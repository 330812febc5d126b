"""A tiny chat model of each architecture, with seeded random weights."""

import json
import struct
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

SAVED = Path(__file__).parent / "models" / "odds_in_transformers.json"
"""Its odds for each of QUESTIONS. benchmarks/agreement.py renews them."""
WIDTH, WIDE, LAYERS, HEAD, VOCABULARY = 128, 256, 4, 32, 288
MERGES = [("Ġ", letter) for letter in "abcdefgh"] + [("Ġa", "b")]
SPECIAL = ["<|turn|>", "<|end|>", "<|stop|>"]
END = 256 + len(MERGES) + 1
TEMPLATE = (
    "{% for m in messages %}<|turn|>{{ m.role }}\n{{ m.content }}{{ eos_token }}{% endfor %}"
    "{% if add_generation_prompt %}<|turn|>assistant: {% endif %}"
)
LLAMA3 = {"rope_type": "llama3", "factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0}
KINDS = {
    "llama": {
        "tie_word_embeddings": False,
        "rope_parameters": LLAMA3 | {"rope_theta": 300.0, "original_max_position_embeddings": 64},
    },
    "granite": {
        "rope_theta": 500.0,
        "embedding_multiplier": 3.0,
        "attention_multiplier": 0.3,
        "residual_multiplier": 2.0,
        "logits_scaling": 0.7,
    },
    "smollm3": {"rope_theta": 50.0, "no_rope_layers": [1, 1, 1, 0]},
}
QUESTIONS = [
    {"system": "Be brief. " * n, "text": f"What is {n}?", "lead": lead, "choices": choices}
    for n in range(1, 4)
    for lead, choices in (
        ("It is", list("abcdefgh")),
        ("Say", ["c", "cd", "cde", "cf", "ch", "ab", "ax", "ay", "d d", "d e"]),
        ("Or", ["é", "è", "日", "月", "本"]),
    )
]


def write_model(folder, kind, **changes):
    folder.mkdir(parents=True, exist_ok=True)
    config = {
        "model_type": kind,
        "hidden_size": WIDTH,
        "intermediate_size": WIDE,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": WIDTH // HEAD,
        "num_key_value_heads": 2,
        "vocab_size": VOCABULARY,
        "max_position_embeddings": 1024,
        "rms_norm_eps": 1e-5,
        "tie_word_embeddings": True,
        "bos_token_id": END - 1,
        "pad_token_id": END,
        "eos_token_id": [END, END + 1],
    } | KINDS[kind]
    (folder / "config.json").write_text(json.dumps(config | changes))
    settings = {"eos_token": "<|end|>", "tokenizer_class": "PreTrainedTokenizerFast"}
    if kind == "smollm3":
        (folder / "chat_template.jinja").write_text(TEMPLATE)
    else:
        settings["chat_template"] = TEMPLATE
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    _tokenizer().save(str(folder / "tokenizer.json"))
    _save(folder / "model.safetensors", _weights(config["tie_word_embeddings"]))
    return folder


def _tokenizer():
    tokens = [*sorted(pre_tokenizers.ByteLevel.alphabet()), *map("".join, MERGES)]
    tokenizer = Tokenizer(models.BPE({token: n for n, token in enumerate(tokens)}, MERGES))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(SPECIAL)
    return tokenizer


def _weights(tied):
    chance = np.random.RandomState(0)  # Its numbers, unlike a Generator's, never change.

    def matrix(rows, columns, size=1.0):
        return chance.standard_normal((rows, columns)) * size / columns**0.5

    def gain():
        return chance.uniform(0.7, 1.3, WIDTH)

    weights = {"model.embed_tokens": matrix(VOCABULARY, WIDTH, 2), "model.norm": gain()}
    if not tied:
        weights["lm_head"] = matrix(VOCABULARY, WIDTH, 2)
    for n in range(LAYERS):
        layer = {
            "input_layernorm": gain(),
            "self_attn.q_proj": matrix(WIDTH, WIDTH, 1.3),
            "self_attn.k_proj": matrix(2 * HEAD, WIDTH),
            "self_attn.v_proj": matrix(2 * HEAD, WIDTH),
            "self_attn.o_proj": matrix(WIDTH, WIDTH, 0.3),
            "post_attention_layernorm": gain(),
            "mlp.gate_proj": matrix(WIDE, WIDTH),
            "mlp.up_proj": matrix(WIDE, WIDTH),
            "mlp.down_proj": matrix(WIDTH, WIDE, 0.15),
        }
        weights |= {f"model.layers.{n}.{name}": values for name, values in layer.items()}
    return weights


def _save(file, weights):
    header, data = {}, b""
    for name, values in weights.items():
        stored = (values.astype(np.float32).view(np.uint32) >> 16).astype("<u2").tobytes()
        span = [len(data), len(data) + len(stored)]
        header[f"{name}.weight"] = {"dtype": "BF16", "shape": values.shape, "data_offsets": span}
        data += stored
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)
    file.write_bytes(struct.pack("<Q", len(text)) + text + data)
