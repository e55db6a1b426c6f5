"""A checkpoint of the Llama family as an ONNX graph with integer matrix products.

The graph takes a flat list of tokens, so no product is spent on padding. Only attention sees them
arranged in lanes; `llama_network` explains those.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from ssr_panel.models.local.llama_shape import LlamaShape
from ssr_panel.models.local.onnx_graph import (
    CONTRIB,
    OMITTED,
    Checkpoint,
    GraphWriter,
    hadamard,
    rotated,
)

# AVX2 adds two byte products in 16 bits, and saturates: 2 * 255 * 63 fits, 2 * 255 * 127 doesn't.
_LARGEST_WEIGHT = 63
_LARGEST_ACTIVATION = 127
_ACTIVATION_ZERO = 128
_ROTATION_BLOCK = 128
_SLAB_ROWS = 64
_TINY = np.array(1e-30, np.float32)


def write_llama(folder: Path, path: Path) -> None:
    with GraphWriter(path) as graph:
        _LlamaWriter(graph, Checkpoint(folder), LlamaShape.read(folder)).write()
        graph.save()


def _quantized(
    weight: NDArray[Any], rotation: NDArray[np.float32]
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """`weight` rotated and transposed, as integers and the step of each column."""
    integers = np.empty(weight.shape[::-1], np.int8)
    steps = np.empty(len(weight), np.float32)
    # A slab stays in the processor's cache through all of its passes.
    for start in range(0, len(weight), _SLAB_ROWS):
        rows = slice(start, start + _SLAB_ROWS)
        slab = rotated(weight[rows].astype(np.float32), rotation)
        steps[rows] = np.maximum(np.abs(slab).max(axis=1), _TINY) / _LARGEST_WEIGHT
        slab /= steps[rows, None]
        integers[:, rows] = np.rint(slab, out=slab).astype(np.int8).T
    return integers, steps


class _LlamaWriter:
    def __init__(self, graph: GraphWriter, weights: Checkpoint, shape: LlamaShape) -> None:
        self.graph, self.weights, self.shape = graph, weights, shape

    def write(self) -> None:
        graph, shape = self.graph, self.shape
        graph.input("tokens", np.int64, ["tokens"])
        graph.input("cos", np.float32, [1, "tokens", shape.head_size // 2])
        graph.input("sin", np.float32, [1, "tokens", shape.head_size // 2])
        # From each cell of the grid of lanes to its token, and from each token to its cell.
        graph.input("token_at", np.int64, ["lanes", "width"])
        graph.input("place_of", np.int64, ["tokens"])
        # How many tokens each lane gains, where it then ends, and the length of the longest.
        graph.input("added", np.int32, ["lanes"])
        graph.input("last_slot", np.int32, ["lanes"])
        graph.input("slots", np.int32, [])
        graph.input("bias", np.float32, ["lanes", 1, "width", "slots"])
        graph.input("wanted", np.int64, ["wanted"])

        embeddings = "model.embed_tokens.weight"
        state = graph.op("Gather", self.weights.stored(embeddings), "tokens")
        state = graph.op("Cast", state, to=TensorProto.FLOAT)
        for layer in range(shape.layers):
            state = self._layer(state, layer)
        head = self.weights.stored(embeddings if shape.tied_embeddings else "lm_head.weight")
        logits = self._linear(self._norm(state, "model.norm"), head)
        graph.op("Identity", logits, output=graph.output("logits"))

    def _layer(self, state: str, layer: int) -> str:
        graph, name = self.graph, f"model.layers.{layer}"

        normed = self._norm(state, f"{name}.input_layernorm")
        attended = self._attend(self._project(normed, f"{name}.self_attn", "q", "k", "v"), layer)
        if layer == self.shape.layers - 1:
            # Nothing reads the rest of the last layer for tokens inside a prompt.
            state = graph.op("Gather", state, "wanted")
            attended = graph.op("Gather", attended, "wanted")
        state = graph.op("Add", state, self._project(attended, f"{name}.self_attn", "o"))

        normed = self._norm(state, f"{name}.post_attention_layernorm")
        gate_and_up = self._project(normed, f"{name}.mlp", "gate", "up")
        gate, up = graph.node("Split", gate_and_up, outputs=[None, None], axis=1, num_outputs=2)
        # With an alpha of 1, QuickGelu is SiLU.
        gated = graph.op("Mul", graph.op("QuickGelu", gate, alpha=1.0, domain=CONTRIB), up)
        return graph.op("Add", state, self._project(gated, f"{name}.mlp", "down"))

    def _project(self, rows: str, block: str, *parts: str) -> str:
        """Projections that read the same rows, stacked so that one product serves them all."""
        names = [f"{block}.{part}_proj" for part in parts]
        weight = np.concatenate([self.weights.stored(f"{name}.weight") for name in names])
        product = self._linear(rows, weight)
        if f"{names[0]}.bias" not in self.weights:
            return product
        bias = np.concatenate([self.weights[f"{name}.bias"] for name in names])
        return self.graph.op("Add", product, bias)

    def _attend(self, projected: str, layer: int) -> str:
        graph, shape = self.graph, self.shape
        query_width, key_width = shape.heads * shape.head_size, shape.kv_heads * shape.head_size
        widths = np.array([query_width, key_width, key_width], np.int64)
        query, key, value = graph.node("Split", projected, widths, outputs=[None] * 3, axis=1)

        def prepared(tensor: str, heads: int, norm: str) -> str:
            width = heads * shape.head_size
            norm = f"model.layers.{layer}.self_attn.{norm}"
            if f"{norm}.weight" in self.weights:
                tensor = self._norm(graph.reshape(tensor, -1, shape.head_size), norm)
            if layer not in shape.layers_without_position:
                batch = graph.reshape(tensor, 1, -1, width)
                tensor = graph.op("RotaryEmbedding", batch, "cos", "sin", num_heads=heads)
            return graph.reshape(tensor, -1, width)

        flat = [
            prepared(query, shape.heads, "q_norm"),
            prepared(key, shape.kv_heads, "k_norm"),
            value,
        ]
        caches = [f"keys.{layer}", f"values.{layer}"]
        cache_shape: list[int | str] = ["lanes", shape.kv_heads, "capacity", shape.head_size]
        in_lanes = [graph.op("Gather", tensor, "token_at") for tensor in flat]
        for cache in caches:
            graph.input(cache, np.float32, cache_shape)
        # The operator's inputs go by position, and those that aren't used are left empty.
        operands = [*in_lanes, *caches, "last_slot", "slots"]
        operands += [*[OMITTED] * 3, "bias", *[OMITTED] * 5, "added"]
        attended, *_ = graph.node(
            "GroupQueryAttention",
            *operands,
            outputs=[None, *(graph.output(f"{cache}.updated") for cache in caches)],
            num_heads=shape.heads,
            kv_num_heads=shape.kv_heads,
            domain=CONTRIB,
        )
        return graph.op("Gather", graph.reshape(attended, -1, query_width), "place_of")

    def _norm(self, state: str, name: str) -> str:
        gain = self.weights[f"{name}.weight"]
        return self.graph.op("RMSNormalization", state, gain, epsilon=self.shape.norm_epsilon)

    def _linear(self, rows: str, weight: NDArray[Any]) -> str:
        """`rows @ weight.T` in integers.

        A few channels of a language model's activations are huge, and rounding to their scale
        garbles its answers. Turning both sides by one orthogonal matrix leaves the product as it
        is and spreads those channels out. Each token has its own scale, so that one with huge
        channels doesn't coarsen the others in its batch.
        """
        graph, width = self.graph, weight.shape[1]
        rotation = hadamard(width, _ROTATION_BLOCK)
        integers, weight_step = _quantized(weight, rotation)

        rows = graph.rotate(rows, width, rotation)
        largest = graph.op("ReduceMax", graph.op("Abs", rows), np.array([1], np.int64))
        step = graph.op(
            "Div", graph.op("Max", largest, _TINY), np.array(_LARGEST_ACTIVATION, np.float32)
        )
        one, zero = np.array(1, np.float32), np.array(_ACTIVATION_ZERO, np.uint8)
        levels = graph.op("QuantizeLinear", graph.op("Div", rows, step), one, zero)
        product = graph.op(
            "MatMulIntegerToFloat", levels, integers, one, weight_step, zero, domain=CONTRIB
        )
        return graph.op("Mul", product, step)
