"""Matrix products in which both sides are bytes.

Bytes have no room for outliers, and a language model's values have many. So each is first scaled
by how much its weights heed it (SmoothQuant: Xiao et al., 2023), then mixed with its neighbours
(QuaRot: Ashkboos et al., 2024). The weights undo both.
"""

from __future__ import annotations

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from townsfolk.models.runtime import Node, floats, op

Matrix = NDArray[np.float32]
# Without VNNI two byte products are added in 16 bits. Weights up to the safe limit cannot overflow
# that, and those on a bell curve almost never do at the usual one.
_USUAL_LIMIT, _SAFE_LIMIT = 112, 63
_LOPSIDED = 5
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
    as_bytes = op.fake_quantize(mixed / largest, *map(floats, (-1, 1, 0, 255)), 256)
    found = []
    for matrix in matrices:
        whole, scales = _rounded(matrix, heed, mixing)
        scales /= 127.5
        weights = op.convert(op.constant(whole), np.float32) * floats(scales)
        offset = floats([[-127.5 * whole.sum(1, dtype=np.int32) * scales[:, 0]]])
        found.append((op.matmul(as_bytes, weights, False, True) + offset) * largest)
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


def _rounded(matrix: Matrix, heed: Matrix, mixing: Matrix) -> tuple[NDArray[np.int8], Matrix]:
    """The matrix as bytes, and each row's scale."""
    whole, scales = np.empty(matrix.shape, np.int8), np.empty((len(matrix), 1), np.float32)
    for start in range(0, len(matrix), _RUN):
        run = slice(start, start + _RUN)
        part = ((matrix[run] / heed).reshape(-1, len(mixing)) @ mixing).reshape(-1, matrix.shape[1])
        largest, usual = np.abs(part).max(1), np.sqrt(np.square(part).mean(1))
        limit = np.where(largest > _LOPSIDED * usual, _SAFE_LIMIT, _USUAL_LIMIT)
        scales[run, 0] = largest / limit + _TINY
        whole[run] = np.rint(part / scales[run])
    return whole, scales


@cache
def _hartley(size: int) -> Matrix:
    """A rotation of any size that spreads evenly, is symmetric and is its own inverse."""
    angles = 2 * np.pi * np.outer(range(size), range(size)) / size
    return np.asarray((np.cos(angles) + np.sin(angles)) / np.sqrt(size), dtype=np.float32)
