"""Matrix products in which both sides are bytes.

Bytes have no room for outliers, and a language model's values have many. So each is first scaled
by how much its weights heed it (SmoothQuant: Xiao et al., 2023), then mixed with its neighbours
(QuaRot: Ashkboos et al., 2024). The weights undo both.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from townsfolk.models.embedded.openvino_import import Node, floats, op, openvino

Matrix = NDArray[np.float32]
Bytes = NDArray[np.int8]
Multiply = Callable[[Bytes, Matrix], Node]
# Without VNNI the products of two neighbouring bytes are added in 16 bits. That cannot overflow
# while neither weight, nor their sum, is past this.
_LIMIT = 127
_MIXED_TOGETHER, _SPIKES = 128, 32
# Rows are worked through in runs that stay in the processor's cache.
_RUN = 32
_TINY = 1e-12


def products(rows: Node, *matrices: Matrix, gain: Matrix | None = None) -> list[Node]:
    """`rows` times `gain`, times each matrix transposed. The last is the most exact."""
    width = matrices[0].shape[1]
    heed = np.sqrt(np.einsum("ij,ij->j", matrices[-1], matrices[-1]))
    heed = np.maximum(heed, max(np.median(heed) / 4, _TINY))
    mixing = _hartley(math.gcd(width, _MIXED_TOGETHER))
    scaled = rows * floats(heed if gain is None else heed * gain)
    blocks = op.reshape(scaled, [0, -1, len(mixing)], True)
    mixed = op.reshape(op.matmul(blocks, floats(mixing), False, True), [0, -1, width], True)
    largest = op.reduce_max(op.abs(mixed), [-1], True) + floats(_TINY)
    multiply = (_as_product if _has_fast_products() else _as_convolution)(mixed / largest)
    found = []
    for matrix in matrices:
        whole, scales = _rounded(matrix, heed, mixing)
        scales /= 127.5
        offset = floats([[-127.5 * whole.sum(1, dtype=np.int32) * scales[:, 0]]])
        found.append((multiply(whole, scales) + offset) * largest)
    return found


def spiky_product(rows: Node, matrix: Matrix) -> Node:
    """For rows with a few values hundreds of times the rest, which are kept apart as floats.

    Those values meet the largest weights (Yu et al., 2024, on super weights).
    """
    spikes = np.argsort(np.maximum(matrix.max(0), -matrix.min(0)))[-_SPIKES:]
    exact = op.matmul(op.gather(rows, spikes, 2), floats(matrix[:, spikes]), False, True)
    rest = np.ones(matrix.shape[1], np.float32)
    rest[spikes] = 0
    return products(rows, matrix * rest, gain=rest)[0] + exact


def _as_product(rows: Node) -> Multiply:
    as_bytes = _bytes(rows)
    return lambda whole, scales: op.matmul(as_bytes, _weights(whole, scales), False, True)


def _as_convolution(rows: Node) -> Multiply:
    """The same sums, with the rows as a line of pixels. Without VNNI this is twice as fast: the
    runtime packs a convolution's weights once, and a product's on every pass.
    """
    width = rows.get_output_partial_shape(0)[2].get_length()
    pixels = _bytes(op.transpose(op.reshape(rows, [1, 1, -1, width], False), [0, 3, 1, 2]))
    batch = op.gather(op.shape_of(rows), [0], 0)

    def multiply(whole: Bytes, scales: Matrix) -> Node:
        filters = _weights(whole[..., None, None], scales[..., None, None])
        sums = op.convolution(pixels, filters, [1, 1], [0, 0], [0, 0], [1, 1])
        shape = op.concat([batch, op.constant(np.array([-1, len(whole)], np.int64))], 0)
        return op.reshape(op.transpose(sums, [0, 2, 3, 1]), shape, False)

    return multiply


@cache
def _has_fast_products() -> bool:
    """Whether the runtime picks its packed kernel, `brgemm`, for bytes on this processor."""
    rows = op.parameter([1, -1, _MIXED_TOGETHER], np.float32)
    whole = np.eye(_MIXED_TOGETHER, dtype=np.int8)
    product = _as_product(rows)(whole, np.full((len(whole), 1), 0.5, np.float32))
    compiled = openvino.Core().compile_model(openvino.Model([product], [rows]), "CPU")
    compiled(np.zeros((1, *whole.shape), np.float32))
    kernels = (node.rt_info["primitiveType"] for node in compiled.get_runtime_model().get_ops())
    return any("brgemm" in kernel.astype(str) for kernel in kernels)


def _bytes(values: Node) -> Node:
    return op.fake_quantize(values, *map(floats, (-1, 1, 0, 255)), 256)


def _weights(whole: Bytes, scales: Matrix) -> Node:
    return op.convert(op.constant(whole), np.float32) * floats(scales)


def _rounded(matrix: Matrix, heed: Matrix, mixing: Matrix) -> tuple[Bytes, Matrix]:
    """The matrix as bytes, and each row's scale."""
    whole, scales = np.empty(matrix.shape, np.int8), np.empty((len(matrix), 1), np.float32)
    for start in range(0, len(matrix), _RUN):
        run = slice(start, start + _RUN)
        part = ((matrix[run] / heed).reshape(-1, len(mixing)) @ mixing).reshape(-1, matrix.shape[1])
        largest = np.maximum(np.abs(part).max(1), np.abs(part[:, ::2] + part[:, 1::2]).max(1))
        scales[run, 0] = largest / _LIMIT + _TINY
        whole[run] = np.rint(part / scales[run])
    return whole, scales


@cache
def _hartley(size: int) -> Matrix:
    """A rotation of any size that spreads evenly, is symmetric and is its own inverse."""
    angles = 2 * np.pi * np.outer(range(size), range(size)) / size
    return np.asarray((np.cos(angles) + np.sin(angles)) / np.sqrt(size), dtype=np.float32)
