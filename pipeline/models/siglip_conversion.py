"""Builds an ONNX network from the vision tower of a SigLIP checkpoint, without torch."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from ...analyzers.vision.embedder import PATCH_PX, PATCHES_A_SIDE, WIDTH
from ...analyzers.vision.encoder import NETWORK_FILE
from .graph import RUNTIME, Graph, Layer, layer_of

TOWER = "vision_model."
_HEADS, _LAYERS = 12, 12
_LEAST_PEAK = 0.5  # well beyond GELU's trough, so that no row is stretched below -1


def convert_siglip(checkpoint: Path, out: Path) -> None:
    """Reads model.safetensors and writes the embedder's file. Another model's is a KeyError or a ValueError."""
    with safe_open(checkpoint / "model.safetensors", "np") as stored:
        names = stored.keys()

        def part(prefix: str) -> dict[str, NDArray]:
            """One at a time, since together they are 372 MB."""
            own = (name for name in names if name.startswith(TOWER + prefix))
            return {name.removeprefix(TOWER + prefix): stored.get_tensor(name).astype(np.float32) for name in own}

        graph, square, patches = Graph(WIDTH, _HEADS), 3 * PATCH_PX**2, PATCHES_A_SIDE**2
        embeddings = part("embeddings.")
        projection, bias = layer_of(embeddings, "patch_embedding")
        positions = embeddings["position_embedding.weight"].reshape(patches, WIDTH)
        x = graph.add("Add", graph.linear("squares", projection.reshape(WIDTH, square), bias), positions)
        graph.rounds = True
        for layer in range(_LAYERS):
            own = part(f"encoder.layers.{layer}.")
            normal, parts = _normalised(graph, x, own, "layer_norm1", *(f"self_attn.{part}_proj" for part in "qkv"))
            mixed = graph.attention(normal, normal, *parts)
            x = graph.add("Add", x, graph.linear(mixed, *layer_of(own, "self_attn.out_proj")))
            x = graph.add("Add", x, _perceptron(graph, x, own, "layer_norm2"))
        _pool(graph, graph.normalised(x, "", *layer_of(part("post_"), "layernorm")), part("head."))
    graph.save(out / NETWORK_FILE, {"squares": [patches, square]}, {"embedding": [1, WIDTH]})


def _normalised(graph: Graph, x: str, weights: dict[str, NDArray], norm: str, *readers: str) -> tuple[str, list[Layer]]:
    """The norm's result, and the layers that read it. They share its uneven gain, so that rounding costs little."""
    gain, shift = layer_of(weights, norm)
    share = np.sqrt(np.abs(gain) + np.float32(1e-3))
    layers = [(weight * share, bias) for weight, bias in (layer_of(weights, name) for name in readers)]
    return graph.normalised(x, "", gain / share, shift / share), layers


def _perceptron(graph: Graph, x: str, weights: dict[str, NDArray], norm: str) -> str:
    normal, (first,) = _normalised(graph, x, weights, norm, "mlp.fc1")
    hidden = graph.add("FastGelu", graph.linear(normal, *first), domain=RUNTIME)
    # A few patches peak twenty times higher than the rest, so each is rounded on a scale of its own.
    peaks = graph.add("Max", graph.add("ReduceMax", hidden, axes=[1]), np.array(_LEAST_PEAK, np.float32))
    weight, bias = layer_of(weights, "mlp.fc2")
    result = graph.linear(graph.add("Div", hidden, peaks), weight, np.zeros_like(bias))
    return graph.add("Add", graph.add("Mul", result, peaks), bias)


def _pool(graph: Graph, patches: str, weights: dict[str, NDArray]) -> None:
    """One learnt query gathers the patches."""
    graph.rounds = False
    parts = zip(*(np.split(weights[f"attention.in_proj_{part}"], 3) for part in ("weight", "bias")), strict=True)
    gathered = graph.attention(graph.add("Identity", weights["probe"][0]), patches, *parts)
    x = graph.linear(gathered, *layer_of(weights, "attention.out_proj"))
    graph.rounds = True
    graph.add("Add", x, _perceptron(graph, x, weights, "layernorm"), output="embedding")
