"""The dimensions of a Llama-architecture model, and which checkpoints are one."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

_UNSUPPORTED_OPTIONS = ("attention_bias", "mlp_bias", "quantization_config")
_FLOAT32_BYTES = 4


def _rope(config: dict[str, Any]) -> dict[str, Any]:
    # transformers 4 wrote `rope_theta` and `rope_scaling`; 5 writes `rope_parameters`.
    stated = config.get("rope_parameters") or config.get("rope_scaling") or {}
    return {"rope_theta": config.get("rope_theta", 10_000.0), **stated}


def is_plain_llama(config: dict[str, Any]) -> bool:
    """Whether the model uses nothing that `llama_graph` leaves out."""
    rope = _rope(config)
    return (
        config.get("model_type") == "llama"
        and config.get("hidden_act", "silu") == "silu"
        and rope.get("rope_type", rope.get("type", "default")) == "default"
        and not any(config.get(option) for option in _UNSUPPORTED_OPTIONS)
    )


@dataclass(frozen=True)
class LlamaShape:
    layers: int
    heads: int
    kv_heads: int
    head_size: int
    window: int
    norm_epsilon: float
    rope_theta: float
    tied_embeddings: bool

    @classmethod
    def read(cls, folder: Path) -> Self:
        config = json.loads((folder / "config.json").read_bytes())
        heads = config["num_attention_heads"]
        return cls(
            layers=config["num_hidden_layers"],
            heads=heads,
            kv_heads=config.get("num_key_value_heads") or heads,
            head_size=config.get("head_dim") or config["hidden_size"] // heads,
            window=config["max_position_embeddings"],
            norm_epsilon=config["rms_norm_eps"],
            rope_theta=_rope(config)["rope_theta"],
            tied_embeddings=config.get("tie_word_embeddings", False),
        )

    @property
    def cache_bytes_per_token(self) -> int:
        """For a key and a value in each layer."""
        return 2 * self.layers * self.kv_heads * self.head_size * _FLOAT32_BYTES
