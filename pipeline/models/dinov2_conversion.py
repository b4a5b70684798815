"""Builds an ONNX network from a DINOv2 checkpoint, without torch."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from ...analyzers.vision.encoder import NETWORK_FILE, PATCH_PX, POSITIONS_FILE
from .graph import RUNTIME, Graph, Layer, after_norm, layer_of

_WIDTH, _HEADS, _LAYERS, _POSITIONS_A_SIDE = 384, 6, 12, 37  # dinov2-small's, on which our heads were fitted
_TEXTURE_LAYERS = (2, 5, 8)


def convert_dinov2(checkpoint: Path, out: Path) -> None:
    """Reads model.safetensors and writes the encoder's files. Another model's is a KeyError or a ValueError."""
    weights = {name: array.astype(np.float32) for name, array in load_file(checkpoint / "model.safetensors").items()}
    positions = weights["embeddings.position_embeddings"].reshape(1 + _POSITIONS_A_SIDE**2, _WIDTH)
    np.save(out / POSITIONS_FILE, positions[1:].reshape(_POSITIONS_A_SIDE, _POSITIONS_A_SIDE, _WIDTH))

    graph, square = Graph(_WIDTH, _HEADS), 3 * PATCH_PX**2
    projection, bias = layer_of(weights, "embeddings.patch_embeddings.projection")
    x = graph.add("Add", graph.linear("squares", projection.reshape(_WIDTH, square), bias), "positions")
    x = graph.add("Concat", weights["embeddings.cls_token"][0] + positions[0], x, axis=0)
    means = []
    for layer in range(_LAYERS):
        graph.rounds = layer > 0  # rounding the first layer too takes the cosine with torch's patches from 0.99 to 0.96
        prefix = f"encoder.layer.{layer}."
        own = {name.removeprefix(prefix): array for name, array in weights.items() if name.startswith(prefix)}
        x = graph.add("Add", x, _attention(graph, x, own))
        x = graph.add("Add", x, _perceptron(graph, x, own))
        if layer in _TEXTURE_LAYERS:
            means.append(graph.add("ReduceMean", graph.normalised(x), axes=[0], keepdims=0))
    graph.normalised(x, "tokens", *layer_of(weights, "layernorm"))
    graph.add("Concat", *means, output="texture", axis=0)
    outputs = {"tokens": [None, _WIDTH], "texture": [len(means) * _WIDTH]}
    graph.save(out / NETWORK_FILE, {"squares": [None, square], "positions": [None, _WIDTH]}, outputs)


def _scaled(weights: dict[str, NDArray], name: str, layer_scale: str) -> Layer:
    (weight, bias), scale = layer_of(weights, name), weights[f"{layer_scale}.lambda1"]
    return weight * scale[:, None], bias * scale


def _attention(graph: Graph, x: str, weights: dict[str, NDArray]) -> str:
    x = graph.normalised(x)
    parts = (after_norm(weights, "norm1", f"attention.attention.{part}") for part in ("query", "key", "value"))
    joined = graph.attention(x, x, *parts)
    return graph.linear(joined, *_scaled(weights, "attention.output.dense", "layer_scale1"))


def _perceptron(graph: Graph, x: str, weights: dict[str, NDArray]) -> str:
    hidden = graph.linear(graph.normalised(x), *after_norm(weights, "norm2", "mlp.fc1"))
    return graph.linear(graph.add("Gelu", hidden, domain=RUNTIME), *_scaled(weights, "mlp.fc2", "layer_scale2"))
