"""Loads the small networks that ship as plain data."""

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_MOST_THREADS = 4  # the inputs are too small for more


@cache
def stored_weights(path: Path) -> dict[str, NDArray[np.float32]]:
    with np.load(path) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def onnx_network(path: object, *, is_large: bool = False) -> "InferenceSession":
    """A large one shares each run among the cores: on two, that is 1.6 times as fast, with the same result."""
    from .runtime import onnxruntime  # here, so that the import overlaps decoding

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(os.cpu_count() or 1, _MOST_THREADS) if is_large else 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # other stages want the idle time
    options.enable_mem_pattern = False  # no two inputs have the same shape
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
