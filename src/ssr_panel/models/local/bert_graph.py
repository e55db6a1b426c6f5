"""A BERT checkpoint as an ONNX graph: texts of one length in, a vector for each token out."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ssr_panel.models.local.onnx_graph import CONTRIB, Checkpoint, GraphWriter


def write_bert(folder: Path, path: Path) -> None:
    config = json.loads((folder / "config.json").read_bytes())
    checkpoint = Checkpoint(folder)
    root = "" if "embeddings.word_embeddings.weight" in checkpoint else "bert."

    def weight(name: str) -> NDArray[np.float32]:
        return checkpoint[root + name]

    def linear(state: str, name: str) -> str:
        product = graph.op("MatMul", state, weight(f"{name}.weight").T)
        return graph.op("Add", product, weight(f"{name}.bias"))

    def add_and_norm(first: str, second: str, name: str) -> str:
        gain, bias = weight(f"{name}.LayerNorm.weight"), weight(f"{name}.LayerNorm.bias")
        total = graph.op("Add", first, second)
        return graph.op("LayerNormalization", total, gain, bias, epsilon=config["layer_norm_eps"])

    with GraphWriter(path) as graph:
        tokens = graph.input("tokens", np.int64, ["texts", "n"])
        positions = graph.input("places", np.int64, [1, "n"])
        first_segment = weight("embeddings.token_type_embeddings.weight")[0]
        placed = weight("embeddings.position_embeddings.weight") + first_segment
        words = graph.op("Gather", weight("embeddings.word_embeddings.weight"), tokens)
        state = add_and_norm(words, graph.op("Gather", placed, positions), "embeddings")
        for layer in range(config["num_hidden_layers"]):
            name = f"encoder.layer.{layer}"
            attended = graph.op(
                "MultiHeadAttention",
                *(linear(state, f"{name}.attention.self.{of}") for of in ("query", "key", "value")),
                num_heads=config["num_attention_heads"],
                domain=CONTRIB,
            )
            attended = linear(attended, f"{name}.attention.output.dense")
            state = add_and_norm(state, attended, f"{name}.attention.output")
            widened = graph.op("Gelu", linear(state, f"{name}.intermediate.dense"), domain=CONTRIB)
            state = add_and_norm(state, linear(widened, f"{name}.output.dense"), f"{name}.output")
        graph.op("Identity", state, output=graph.output("states"))
        graph.save()
