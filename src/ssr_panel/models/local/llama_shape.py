"""The dimensions of a model of the Llama family, and which checkpoints are one.

SmolLM3, Qwen 2 and Qwen 3 differ from Llama only in details: layers without rotary position,
biases, and a norm on each query and key.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

# What transformers assumes of each family, where its config.json is silent.
_DEFAULTS: dict[str, dict[str, Any]] = {
    "llama": {},
    "smollm3": {"tie_word_embeddings": True, "no_rope_layer_interval": 4, "rope_theta": 2e6},
    "qwen2": {},
    "qwen3": {"head_dim": 128},
}
_FLOAT32_BYTES = 4


def _rope(config: Mapping[str, Any]) -> dict[str, Any]:
    # transformers 4 wrote `rope_theta` and `rope_scaling`; 5 writes `rope_parameters`.
    stated = config.get("rope_parameters") or config.get("rope_scaling") or {}
    return {
        "rope_theta": config.get("rope_theta", 10_000.0),
        "rope_type": stated.get("type", "default"),
        **stated,
    }


def is_like_llama(config: Mapping[str, Any]) -> bool:
    """Whether the model uses nothing that `llama_graph` leaves out."""
    attends_to_everything = set(config.get("layer_types") or ()) <= {"full_attention"}
    return (
        config.get("model_type") in _DEFAULTS
        and config.get("hidden_act", "silu") == "silu"
        and _rope(config)["rope_type"] in ("default", "llama3")
        and attends_to_everything
        and not config.get("use_sliding_window")
        and not config.get("quantization_config")
    )


def _layers_without_position(config: Mapping[str, Any]) -> frozenset[int]:
    layers = range(config["num_hidden_layers"])
    # In spite of its name, this list has a 1 for each layer that has rotary position.
    if has_position := config.get("no_rope_layers"):
        return frozenset(layer for layer in layers if not has_position[layer])
    if interval := config.get("no_rope_layer_interval"):
        return frozenset(layer for layer in layers if (layer + 1) % interval == 0)
    return frozenset()


@dataclass(frozen=True)
class LlamaShape:
    layers: int
    heads: int
    kv_heads: int
    head_size: int
    window: int
    norm_epsilon: float
    rope: Mapping[str, Any]
    layers_without_position: frozenset[int]
    tied_embeddings: bool

    @classmethod
    def read(cls, folder: Path) -> Self:
        stated = json.loads((folder / "config.json").read_bytes())
        config = _DEFAULTS[stated["model_type"]] | stated
        heads = config["num_attention_heads"]
        return cls(
            layers=config["num_hidden_layers"],
            heads=heads,
            kv_heads=config.get("num_key_value_heads") or heads,
            head_size=config.get("head_dim") or config["hidden_size"] // heads,
            window=config["max_position_embeddings"],
            norm_epsilon=config["rms_norm_eps"],
            rope=_rope(config),
            layers_without_position=_layers_without_position(config),
            tied_embeddings=config.get("tie_word_embeddings", False),
        )

    @property
    def cache_bytes_per_token(self) -> int:
        """For a key and a value in each layer."""
        return 2 * self.layers * self.kv_heads * self.head_size * _FLOAT32_BYTES

    def frequencies(self) -> NDArray[np.float64]:
        """The angle by which each pair of a head's channels turns from one token to the next.

        Llama 3 was trained on short texts first. To read longer ones it slows the pairs that turned
        seldom in such a text, keeps those that turned often, and blends those between.
        """
        rope = self.rope
        exponents = np.arange(0, self.head_size, 2) / self.head_size
        plain: NDArray[np.float64] = float(rope["rope_theta"]) ** -exponents
        if rope["rope_type"] == "default":
            return plain
        turns = plain * rope["original_max_position_embeddings"] / (2 * np.pi)
        kept = np.interp(turns, [rope["low_freq_factor"], rope["high_freq_factor"]], [0, 1])
        scaled: NDArray[np.float64] = plain * (kept + (1 - kept) / rope["factor"])
        return scaled
