"""Turn a Llama-architecture safetensors checkpoint into a form that the runtime reads."""

from __future__ import annotations

import itertools
import json
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

from townsfolk.errors import InputError

Advance = Callable[[int, int], None]
"""Is told how many tensors are done, and how many there are."""
_WIDTHS = {"BF16": np.uint16, "F16": np.float16, "F32": np.float32}


def check_convertible(config: dict[str, Any], name: str) -> None:
    """Refuse, before gigabytes are downloaded, a model that this converter would get wrong."""
    extras = ("rope_scaling", "attention_bias", "mlp_bias")
    if config.get("model_type") != "llama" or any(map(config.get, extras)):
        kind = config.get("model_type", "unknown")
        raise InputError(
            f"{name}: cannot convert this '{kind}' model. Only plain Llama-architecture "
            "safetensors are converted; give a .gguf file or an OpenVINO folder instead."
        )


def to_network(folder: Path, target: Path, advance: Advance) -> None:
    """Write the folder `target`, whose network multiplies in bytes."""
    from townsfolk.models.network import write_network
    from townsfolk.models.runtime import openvino_genai

    # The runtime makes its tokenizer only from a GGUF file, which needs no weights for that.
    vocabulary = target / "tokenizer.gguf"
    writer, config = _described(folder, vocabulary)
    target.mkdir()
    _finish(writer)
    openvino_genai.Tokenizer(str(vocabulary), enable_save_ov_model=True)
    vocabulary.unlink()
    tensors = dict(t for file in folder.glob("*.safetensors") for t in tensors_in(file))
    done = itertools.count(1)

    def weights(name: str) -> NDArray[np.float32]:
        advance(next(done), len(tensors))
        if f"{name}.weight" not in tensors:
            raise InputError(f"{folder}: the weights called '{name}.weight' are missing.")
        return _widen(tensors[f"{name}.weight"])

    write_network(config, weights, target / "openvino_model.xml")


def to_gguf(folder: Path, target: Path, advance: Advance) -> None:
    writer, config = _described(folder, target)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    tensors = [t for file in sorted(folder.glob("*.safetensors")) for t in tensors_in(file)]
    for done, (name, stored) in enumerate(tensors, 1):
        advance(done, len(tensors))
        gguf_name = names.get_name(name, try_suffixes=(".weight",))
        if gguf_name is None:
            raise InputError(f"{folder}: cannot convert the weights called '{name}'.")
        weights = _widen(stored)
        if name.endswith("q_proj.weight"):
            weights = _interleave(weights, config["num_attention_heads"])
        elif name.endswith("k_proj.weight"):
            weights = _interleave(weights, config["num_key_value_heads"])
        if weights.ndim == 1:
            writer.add_tensor(gguf_name, weights)
        else:
            q8 = gguf.GGMLQuantizationType.Q8_0
            writer.add_tensor(gguf_name, gguf.quants.quantize(weights, q8), raw_dtype=q8)
    _finish(writer)


def _described(folder: Path, target: Path) -> tuple[gguf.GGUFWriter, dict[str, Any]]:
    config = _read_json(folder / "config.json")
    check_convertible(config, str(folder))
    writer = gguf.GGUFWriter(target, "llama", use_temp_file=True)
    _describe_network(writer, config)
    _describe_tokenizer(writer, folder, config)
    return writer, config


def _finish(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot read this part of the model ({error}).") from error


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_name("townsfolk")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config.get("rope_theta", 10000.0))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])


def _describe_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    tokenizer = _read_json(folder / "tokenizer.json")
    template = _read_json(folder / "tokenizer_config.json").get("chat_template")
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    if [step["type"] for step in steps] != ["Digits", "ByteLevel"] or not template:
        raise InputError(
            f"{folder}: cannot convert this model's tokenizer. Only chat models with SmolLM's "
            "kind of tokenizer are converted; give a .gguf file or an OpenVINO folder instead."
        )
    by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    by_id |= {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    ids = range(config["vocab_size"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([by_id.get(i, f"[PAD{i}]") for i in ids])
    writer.add_token_types(
        [gguf.TokenType.CONTROL if i in special else gguf.TokenType.NORMAL for i in ids]
    )
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    # The runtime's reader fails without these two, though nothing here pads.
    writer.add_pad_token_id(config.get("pad_token_id") or config["eos_token_id"])
    writer.add_unk_token_id(0)
    writer.add_add_bos_token(False)
    writer.add_chat_template(template)


def tensors_in(file: Path) -> Iterator[tuple[str, NDArray[Any]]]:
    # Read by hand because the safetensors package cannot give bfloat16 to NumPy.
    with file.open("rb") as stream:
        (size,) = struct.unpack("<Q", stream.read(8))
        header = json.loads(stream.read(size))
    header.pop("__metadata__", None)
    data = np.memmap(file, mode="r", offset=8 + size)
    for name, entry in header.items():
        if name.endswith("position_ids"):
            continue  # A list of whole numbers that some checkpoints keep among their weights.
        if entry["dtype"] not in _WIDTHS:
            raise InputError(f"{file}: cannot convert weights of type {entry['dtype']}.")
        start, end = entry["data_offsets"]
        yield name, data[start:end].view(_WIDTHS[entry["dtype"]]).reshape(entry["shape"])


def _widen(stored: NDArray[Any]) -> NDArray[np.float32]:
    if stored.dtype == np.uint16:
        stored = np.left_shift(np.asarray(stored), 16, dtype=np.uint32).view(np.float32)
    return np.asarray(stored, dtype=np.float32)


def _interleave(weights: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """GGUF pairs each head's rotary dimensions; safetensors keeps them as two halves."""
    rows, columns = weights.shape
    return weights.reshape(heads, 2, rows // heads // 2, columns).swapaxes(1, 2).reshape(rows, -1)
