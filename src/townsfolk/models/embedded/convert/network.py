"""A Llama network, written in the operations and patterns that the runtime knows."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from townsfolk.models.embedded.convert.checkpoint import Checkpoint
from townsfolk.models.embedded.convert.products import Matrix, products, spiky_product
from townsfolk.models.embedded.openvino_import import Node, floats, op, openvino

_GROUP = 32


def write_network(checkpoint: Checkpoint, file: Path) -> None:
    openvino.save_model(_Network(checkpoint).model(), file, compress_to_fp16=False)


class _Network:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._shape = shape = checkpoint.architecture
        self._weights = checkpoint.weights
        self._heads, self._kept_heads, self._head = shape.heads, shape.kept_heads, shape.head_width
        names = ("input_ids", "attention_mask", "position_ids")
        self._inputs = [*(_input(n, 2, np.int64) for n in names), _input("beam_idx", 1, np.int32)]
        self._ids, mask, positions, self._beams = self._inputs
        self._mask = op.convert(op.unsqueeze(mask, [1, 2]), bool)
        self._batch = op.gather(op.shape_of(self._ids), [0], 0)
        self._sinks: list[Node] = []
        pace = shape.rope_paces / shape.rope_divisors
        angles = op.convert(op.unsqueeze(positions, [1, 3]), np.float32) * floats([*pace, *pace])
        self._cos, self._sin = op.cos(angles), op.sin(angles)

    def model(self) -> Any:
        words = _table(self._weights("model.embed_tokens"))
        stream = op.gather(words, self._ids, 0)
        for layer, rotates in enumerate(self._shape.rotating_layers):
            stream = stream + self._attention(stream, f"model.layers.{layer}", rotates)
            stream = stream + self._feed_forward(stream, f"model.layers.{layer}")
        if not self._shape.tied:
            words = _table(self._weights("lm_head"))
        last = self._normalised(stream) * floats(self._weights("model.norm"))
        logits = op.matmul(last, words, False, True)
        logits.output(0).set_names({"logits"})
        return openvino.Model([op.result(logits)], self._sinks, self._inputs)

    def _normalised(self, stream: Node) -> Node:
        mean = op.reduce_mean(op.power(stream, floats(2)), [-1], True)
        return stream * (floats(1) / op.sqrt(mean + floats(self._shape.epsilon)))

    def _attention(self, stream: Node, layer: str, rotates: bool) -> Node:
        q, k, v, o = (self._weights(f"{layer}.self_attn.{part}_proj") for part in "qkvo")
        gain = self._weights(f"{layer}.input_layernorm")
        queries, keys, values = map(
            self._in_heads, products(self._normalised(stream), q, k, v, gain=gain)
        )
        if rotates:
            queries, keys = self._turned(queries), self._turned(keys)
        keys = self._with_past(keys, f"{layer}.key")
        values = self._with_past(values, f"{layer}.value")
        found = op.scaled_dot_product_attention(queries, keys, values, self._mask, causal=True)
        joined = op.reshape(op.transpose(found, [0, 2, 1, 3]), [0, 0, o.shape[1]], True)
        return products(joined, o)[0]

    def _feed_forward(self, stream: Node, layer: str) -> Node:
        gate, up, down = (self._weights(f"{layer}.mlp.{n}_proj") for n in ("gate", "up", "down"))
        gain = self._weights(f"{layer}.post_attention_layernorm")
        opening, wide = products(self._normalised(stream), gate, up, gain=gain)
        return spiky_product(op.swish(opening) * wide, down)

    def _in_heads(self, rows: Node) -> Node:
        heads = rows.get_output_partial_shape(0)[2].get_length() // self._head
        return op.transpose(op.reshape(rows, [0, 0, heads, self._head], True), [0, 2, 1, 3])

    def _turned(self, heads: Node) -> Node:
        half = self._head // 2
        first, second = (op.slice(heads, [n], [n + half], [1], [3]) for n in (0, half))
        return heads * self._cos + op.concat([second * floats(-1), first], -1) * self._sin

    def _with_past(self, present: Node, name: str) -> Node:
        info = openvino.op.util.VariableInfo()
        info.data_shape = openvino.PartialShape([-1, self._kept_heads, -1, self._head])
        info.data_type, info.variable_id = openvino.Type.f32, name
        variable = openvino.op.util.Variable(info)
        shape = op.constant(np.array([self._kept_heads, 0, self._head], np.int64))
        empty = op.broadcast(floats(0), op.concat([self._batch, shape], 0))
        whole = op.concat([op.gather(op.read_value(empty, variable), self._beams, 0), present], 2)
        self._sinks.append(op.assign(whole, variable))
        if self._kept_heads == self._heads:
            return whole
        repeats = op.constant(np.array([1, 1, self._heads // self._kept_heads, 1, 1], np.int64))
        shared = op.broadcast(op.unsqueeze(whole, 2), repeats, broadcast_spec="BIDIRECTIONAL")
        return op.reshape(shared, [0, self._heads, -1, self._head], True)


def _input(name: str, rank: int, kind: type) -> Node:
    parameter = op.parameter([-1] * rank, kind, name=name)
    parameter.output(0).set_names({name})
    return parameter


def _table(matrix: Matrix) -> Node:
    """Stored as bytes but used as floats, since words are chosen on small differences."""
    groups = matrix.reshape(len(matrix), -1, _GROUP)
    scales = np.maximum(groups.max(-1), -groups.min(-1))[..., None] / 127 + 1e-12
    groups /= scales  # In place, since this can be a gigabyte.
    groups += 128.5
    whole = op.constant(groups.astype(np.uint8))
    middle = op.convert(op.constant(np.full(scales.shape, 128, np.uint8)), np.float32)
    widened = (op.convert(whole, np.float32) - middle) * floats(scales)
    return op.reshape(widened, list(matrix.shape), False)
