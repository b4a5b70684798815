"""Writes the ONNX graph of a vision transformer, without torch."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper, save_model

Layer = tuple[NDArray, NDArray]
"""A weight and a bias."""
Shapes = Mapping[str, list[int | None]]

RUNTIME = "com.microsoft"
_EPSILON = 1e-6
# Seven bits. Without VNNI, x86 adds two products of bytes in 16 bits, which full-range weights would overflow.
_WEIGHT_STEPS = 63


class Graph:
    def __init__(self, width: int, heads: int) -> None:
        self._width, self._heads = width, heads
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self.rounds = False

    def add(self, operator: str, *inputs: str | NDArray, output: str = "", **attributes: Any) -> str:
        """Returns the name of the result. Arrays become constants."""
        output = output or f"n{len(self._nodes)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def linear(self, x: str, weight: NDArray, bias: NDArray) -> str:
        """In whole numbers while `rounds` is set, which is over twice as fast."""
        if not self.rounds:
            return self.add("Gemm", x, weight, bias, transB=1)
        scales = np.maximum(np.abs(weight).max(axis=1), np.float32(1e-12)) / _WEIGHT_STEPS
        steps = np.round(weight.T / scales).astype(np.int8)
        return self.add("DynamicQuantizeMatMul", x, steps, scales, "", bias, domain=RUNTIME)

    def normalised(self, x: str, output: str = "", gain: NDArray | None = None, bias: NDArray | None = None) -> str:
        affine = (np.ones(self._width, np.float32),) if gain is None or bias is None else (gain, bias)
        return self.add("LayerNormalization", x, *affine, output=output, epsilon=_EPSILON)

    def attention(self, asking: str, asked: str, query: Layer, key: Layer, value: Layer) -> str:
        """The heads side by side, before the last projection."""

        def by_head(x: str, layer: Layer, order: list[int], scale: float = 1) -> str:
            projected = self.linear(x, layer[0] * scale, layer[1] * scale)
            split = self.add("Reshape", projected, np.array([0, self._heads, -1], np.int64))
            return self.add("Transpose", split, perm=order)

        queries = by_head(asking, query, [1, 0, 2], (self._width / self._heads) ** -0.5)
        scores = self.add("MatMul", queries, by_head(asked, key, [1, 2, 0]))
        mixed = self.add("MatMul", self.add("Softmax", scores), by_head(asked, value, [1, 0, 2]))
        return self.add("Reshape", self.add("Transpose", mixed, perm=[1, 0, 2]), np.array([0, -1], np.int64))

    def save(self, path: Path, inputs: Shapes, outputs: Shapes) -> None:
        def declared(shapes: Shapes) -> list[Any]:
            return [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in shapes.items()]

        model = helper.make_model(
            helper.make_graph(self._nodes, "encoder", declared(inputs), declared(outputs), self._constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)],
            ir_version=8,
        )
        # Weights in a file of their own are mapped rather than parsed, which nearly halves the time to load.
        (weights := path.with_suffix(".weights")).unlink(missing_ok=True)  # onnx would append to it
        save_model(model, path, save_as_external_data=True, location=weights.name)

    def _constant(self, array: NDArray) -> str:
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(array), f"c{len(self._constants)}"))
        return self._constants[-1].name


def layer_of(weights: Mapping[str, NDArray], name: str) -> Layer:
    return weights[f"{name}.weight"], weights[f"{name}.bias"]


def after_norm(weights: Mapping[str, NDArray], norm: str, name: str) -> Layer:
    """With the norm's gain and bias folded in."""
    (gain, shift), (weight, bias) = layer_of(weights, norm), layer_of(weights, name)
    return weight * gain, bias + weight @ shift
