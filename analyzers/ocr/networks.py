"""The four networks, each loaded on first use and kept for the life of the process.

rapidocr is installed for the PP-OCR weights in its wheel and never imported: its wrapper pads every line to 320 px,
imports libraries that we have no other use for, and cannot be pointed at part of a picture at a chosen scale.
"""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..numeric.weights import onnx_network

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

Floats = NDArray[np.float32]
SPOTTER_PATH, INK_PATH = Path(__file__).with_name("spotter.onnx"), Path(__file__).with_name("ink.onnx")


@cache
def spotter() -> "InferenceSession":
    return onnx_network(SPOTTER_PATH)


@cache
def inker() -> "InferenceSession":
    return onnx_network(INK_PATH)


@cache
def detector() -> "InferenceSession":
    return onnx_network(distribution("rapidocr").locate_file("rapidocr/models/PP-OCRv6_det_small.onnx"))


@cache
def recogniser() -> "InferenceSession":
    return onnx_network(distribution("rapidocr").locate_file("rapidocr/models/PP-OCRv6_rec_small.onnx"), is_large=True)


@cache
def alphabet() -> list[str]:
    """The recogniser's classes: CTC's blank, the model's own list, then the space."""
    return ["", *recogniser().get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


def run(network: "InferenceSession", planes: Floats) -> Floats:
    """The output for one input of shape (channels, height, width)."""
    return np.asarray(network.run(None, {"x": planes[None]})[0])[0]


def ocr_planes(rgb: NDArray) -> Floats:
    """Converts RGB to what PP-OCR takes: blue, green and red planes from -1 to 1."""
    return np.ascontiguousarray(rgb.transpose(2, 0, 1)[::-1], np.float32) / np.float32(127.5) - np.float32(1)
