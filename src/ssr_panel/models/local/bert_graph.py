"""A BERT checkpoint as an ONNX graph with integer matrix products.

Texts of one length go in, and a vector for each token comes out. Every scale is either fixed or a
token's own, so no text affects another in its batch.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ssr_panel.models.local.onnx_graph import (
    CONTRIB,
    OMITTED,
    Checkpoint,
    GraphWriter,
    hadamard,
    rotated,
)

Weights = NDArray[np.float32]

_ROTATION_BLOCK = 32
# A normalised token, once rotated, is about standard normal, so one step suits them all.
_NORMED_STEP = 5 / 128
# A value is stored as one of the levels 0 to 255, and one of those levels stands for zero.
_TOP_LEVEL = 255
_MIDDLE_LEVEL = 128
# GELU never falls below -0.17, so nearly all levels can go to positive values.
_GELU_ZERO_LEVEL = 16
# With any smaller value at the top level, the levels below zero would not reach -0.17.
_GELU_SMALLEST_TOP = 0.17 * (_TOP_LEVEL - _GELU_ZERO_LEVEL) / _GELU_ZERO_LEVEL


class _Normed(NamedTuple):
    """A layer norm's output before its gain and bias, which go into the weights that read it."""

    rows: str
    gain: Weights
    bias: Weights


class _Scaled(NamedTuple):
    """Rows that are yet to be multiplied, each by its own step."""

    rows: str
    steps: str


def write_bert(folder: Path, path: Path, changes: Mapping[str, Weights]) -> None:
    """`changes` are added to the weights that they name."""
    config = json.loads((folder / "config.json").read_bytes())
    with GraphWriter(path) as graph:
        _BertWriter(graph, Checkpoint(folder), config, changes).write()
        graph.save()


def _quantized(weight: Weights) -> tuple[NDArray[np.int8], Weights]:
    """`weight` transposed, as integers, and the step of each column.

    AVX2 adds two neighbouring byte products in 16 bits, and saturates. So it is the sum of each
    pair of weights that must fit a byte, as well as each weight.
    """
    pairs = weight.reshape(len(weight), -1, 2).sum(axis=2)
    steps = np.abs(np.hstack([weight, pairs])).max(axis=1, initial=1e-30) / 127
    return np.rint(weight / steps[:, None]).astype(np.int8).T, steps


class _BertWriter:
    def __init__(
        self,
        graph: GraphWriter,
        checkpoint: Checkpoint,
        config: dict[str, Any],
        changes: Mapping[str, Weights],
    ) -> None:
        self.graph, self.checkpoint, self.config = graph, checkpoint, config
        self.changes = changes
        # A checkpoint that was saved with a task's head has its encoder under `bert`.
        self.root = "" if "embeddings.word_embeddings.weight" in checkpoint else "bert."
        self.width, self.heads = config["hidden_size"], config["num_attention_heads"]

    def write(self) -> None:
        graph = self.graph
        graph.input("tokens", np.int64, ["texts", "length"])
        graph.input("places", np.int64, ["length"])
        self.shape_by_text = graph.op(
            "Concat", graph.op("Shape", "tokens"), np.array([self.width], np.int64), axis=0
        )
        words, places, segments = (
            self.checkpoint[f"{self.root}embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        # Every token is in the first segment.
        placed = graph.op("Gather", places + segments[0], "places")
        summed = graph.op("Add", graph.op("Gather", words, "tokens"), placed)
        state = self._norm(graph.reshape(summed, -1, self.width), "embeddings")
        for layer in range(self.config["num_hidden_layers"]):
            state = self._attend(state, f"encoder.layer.{layer}.attention")
            state = self._feed_forward(state, f"encoder.layer.{layer}")
        final = graph.op("Add", graph.op("Mul", state.rows, state.gain), state.bias)
        graph.op("Reshape", final, self.shape_by_text, output=graph.output("states"))

    def _attend(self, state: _Normed, name: str) -> _Normed:
        graph = self.graph
        rotation = hadamard(self.width // self.heads, _ROTATION_BLOCK)
        query, key = self._dense(f"{name}.self.query"), self._dense(f"{name}.self.key")
        value, value_bias = self._dense(f"{name}.self.value")
        # Attention only mixes tokens, so values that are rotated here come out of it rotated.
        value, value_bias = rotated(value.T, rotation).T, rotated(value_bias, rotation)
        projected = self._project(state, query, key, (value, value_bias))
        attended = graph.op(
            "Attention",
            *(graph.op("Reshape", rows, self.shape_by_text) for rows in projected),
            q_num_heads=self.heads,
            kv_num_heads=self.heads,
        )
        attended = graph.reshape(attended, -1, self.width)
        weight, bias = self._dense(f"{name}.output.dense")
        largest = self._largest(graph.op("Abs", attended), at_least=1e-20)
        change = self._scaled_product(attended, rotated(weight, rotation), largest, _MIDDLE_LEVEL)
        return self._add_and_norm(state, change, bias, f"{name}.output")

    def _feed_forward(self, state: _Normed, name: str) -> _Normed:
        (widened,) = self._project(state, self._dense(f"{name}.intermediate.dense"))
        widened = self.graph.op("Gelu", widened, domain=CONTRIB)
        weight, bias = self._dense(f"{name}.output.dense")
        largest = self._largest(widened, at_least=_GELU_SMALLEST_TOP)
        change = self._scaled_product(widened, weight, largest, _GELU_ZERO_LEVEL)
        return self._add_and_norm(state, change, bias, f"{name}.output")

    def _dense(self, name: str) -> tuple[Weights, Weights]:
        layer = f"{self.root}{name}"
        change = self.changes.get(f"{name}.weight", 0)
        return self.checkpoint[f"{layer}.weight"] + change, self.checkpoint[f"{layer}.bias"]

    def _norm(self, rows: str, name: str) -> _Normed:
        no_gain = np.ones(self.width, np.float32)
        epsilon = self.config["layer_norm_eps"]
        normed = self.graph.op("LayerNormalization", rows, no_gain, epsilon=epsilon)
        return _Normed(normed, *self._dense(f"{name}.LayerNorm"))

    def _add_and_norm(self, state: _Normed, change: _Scaled, bias: Weights, name: str) -> _Normed:
        graph = self.graph
        residual = graph.op("Add", graph.op("Mul", state.rows, state.gain), bias + state.bias)
        return self._norm(graph.op("GatedAdd", residual, *change, domain=CONTRIB), name)

    def _project(self, state: _Normed, *layers: tuple[Weights, Weights]) -> list[str]:
        """Each dense layer's output. Rotating both sides spreads out the few huge channels."""
        graph = self.graph
        rotation = hadamard(self.width, _ROTATION_BLOCK)
        step, zero = np.array(_NORMED_STEP, np.float32), np.array(_MIDDLE_LEVEL, np.uint8)
        levels = graph.op(
            "QuantizeLinear", graph.rotate(state.rows, self.width, rotation), step, zero
        )
        outputs = []
        for weight, bias in layers:
            integers, steps = _quantized(rotated(weight * state.gain, rotation))
            full_bias = bias + weight @ state.bias
            operands = (levels, integers, step, steps, zero, OMITTED, full_bias)
            outputs.append(graph.op("MatMulIntegerToFloat", *operands, domain=CONTRIB))
        return outputs

    def _largest(self, rows: str, *, at_least: float) -> str:
        largest = self.graph.op("ReduceMax", rows, np.array([1], np.int64), keepdims=0)
        return self.graph.op("Max", largest, np.array([at_least], np.float32))

    def _scaled_product(self, rows: str, weight: Weights, largest: str, zero_level: int) -> _Scaled:
        """`rows @ weight.T`, with each token's `largest` value at the top level."""
        graph = self.graph
        integers, steps = _quantized(weight)
        one, zero = np.array(1, np.float32), np.array(zero_level, np.uint8)
        step = graph.op("Mul", largest, np.array([1 / (_TOP_LEVEL - zero_level)], np.float32))
        zeros = graph.op("Expand", zero, graph.op("Shape", step))
        levels = graph.op("QuantizeLinear", rows, step, zeros, axis=0)
        product = graph.op(
            "MatMulIntegerToFloat", levels, integers, one, steps, zero, domain=CONTRIB
        )
        return _Scaled(product, graph.reshape(step, -1, 1))
