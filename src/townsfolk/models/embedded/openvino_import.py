"""OpenVINO, which is imported here alone."""

import sys
from typing import Any

import numpy as np

# Importing the runtime sends an analytics event unless this module is unavailable.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

import openvino  # noqa: E402
import openvino.opset13 as op  # noqa: E402
import openvino_genai  # noqa: E402

__all__ = ["Node", "floats", "op", "openvino", "openvino_genai"]
Node = Any


def floats(values: Any) -> Node:
    return op.constant(np.array(values, dtype=np.float32))
