"""Loads the small networks that ship as plain arrays."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


@cache
def stored_weights(path: Path) -> dict[str, NDArray[np.float32]]:
    with np.load(path) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}
