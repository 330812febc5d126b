"""A checkpoint as a GGUF file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import gguf
import numpy as np
from numpy.typing import NDArray

from townsfolk.models.embedded.convert.checkpoint import Checkpoint

_Q8, _F32 = gguf.GGMLQuantizationType.Q8_0, np.dtype(np.float32)
# A GGUF file names its rule for splitting text. Townsfolk splits with the model's tokenizer.json,
# so this matters only to another program that is given the file.
_SPLITTING = {"Digits": "smollm", "Split": "llama-bpe"}


def write_gguf(checkpoint: Checkpoint, file: Path) -> None:
    """With matrices in 8 bits (Q8_0)."""
    shape = checkpoint.architecture
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, len(shape.rotating_layers))
    divisors = shape.rope_divisors.astype(np.float32)
    with _described(checkpoint, file) as writer:
        # All are announced first, so that each can go to the file as soon as it is made.
        if scaled := (divisors != 1).any():
            writer.add_tensor_info("rope_freqs.weight", divisors.shape, _F32, divisors.nbytes)
        for name, tensor in checkpoint.tensors.items():
            kind = _Q8 if len(tensor.shape) == 2 else gguf.GGMLQuantizationType.F32
            size = int(np.prod(gguf.quant_shape_to_byte_shape(tensor.shape, kind)))
            known_as = f"{names.get_name(name)}.weight"
            writer.add_tensor_info(known_as, tensor.shape, _F32, size, kind)
        _write_header(writer)
        if scaled:
            writer.write_tensor_data(divisors)
        for name in checkpoint.tensors:
            weights = checkpoint.weights(name)
            if name.endswith(("q_proj", "k_proj")):
                weights = _interleaved(weights, shape.head_width)
            writer.write_tensor_data(gguf.quantize(weights, _Q8) if weights.ndim == 2 else weights)


def write_vocabulary(checkpoint: Checkpoint, file: Path) -> None:
    """With no weights."""
    with _described(checkpoint, file) as writer:
        _write_header(writer)


def _write_header(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()


@contextmanager
def _described(checkpoint: Checkpoint, file: Path) -> Iterator[gguf.GGUFWriter]:
    shape = checkpoint.architecture
    with closing(
        gguf.GGUFWriter(file, "llama" if all(shape.rotating_layers) else "smollm3")
    ) as writer:
        writer.add_name("townsfolk")
        writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
        writer.add_context_length(shape.longest)
        writer.add_embedding_length(shape.width)
        writer.add_block_count(len(shape.rotating_layers))
        writer.add_feed_forward_length(shape.feed_forward_width)
        writer.add_head_count(shape.heads)
        writer.add_head_count_kv(shape.kept_heads)
        writer.add_key_length(shape.head_width)
        writer.add_value_length(shape.head_width)
        writer.add_rope_dimension_count(shape.head_width)
        writer.add_rope_freq_base(shape.rope_theta)
        writer.add_layer_norm_rms_eps(shape.epsilon)
        writer.add_vocab_size(shape.vocabulary)
        _describe_tokenizer(writer, checkpoint)
        yield writer


def _describe_tokenizer(writer: gguf.GGUFWriter, checkpoint: Checkpoint) -> None:
    tokenizer, chat = checkpoint.tokenizer, checkpoint.chat
    by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    by_id |= {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    ids = range(checkpoint.architecture.vocabulary)
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers") or [{"type": ""}]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_SPLITTING.get(steps[0]["type"], "gpt-2"))
    writer.add_token_list([by_id.get(i, f"[PAD{i}]") for i in ids])
    writer.add_token_types(
        [gguf.TokenType.CONTROL if i in special else gguf.TokenType.NORMAL for i in ids]
    )
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    for add, end in zip(
        (writer.add_eos_token_id, writer.add_eot_token_id, writer.add_eom_token_id),
        chat.ends,
        strict=False,
    ):
        add(end)
    # OpenVINO's reader fails without these, though nothing here pads.
    writer.add_bos_token_id((chat.encode(chat.bos) or chat.ends)[0])
    writer.add_pad_token_id(chat.ends[0])
    writer.add_unk_token_id(chat.ends[0])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat.template)


def _interleaved(weights: NDArray[np.float32], head_width: int) -> NDArray[np.float32]:
    """GGUF pairs each head's rotary dimensions; safetensors keeps them as two halves."""
    rows, columns = weights.shape
    return weights.reshape(-1, 2, head_width // 2, columns).swapaxes(1, 2).reshape(rows, columns)
