"""How an embedder's files say that it is used, read as sentence-transformers reads them."""

from dataclasses import dataclass
from typing import Any, Self

from ssr_panel.errors import InputError
from ssr_panel.models.embedding_inputs import prefix_by_name
from ssr_panel.models.local.files import ModelFiles

_POOLING_OF_FLAG = {"pooling_mode_mean_tokens": "mean", "pooling_mode_cls_token": "cls"}


@dataclass(frozen=True)
class EmbedderConfig:
    prefix: str
    pooling: str
    """`mean` over the tokens, or `cls` for the first alone."""
    pools_prefix: bool
    """Whether the prefix's tokens count towards a text's vector."""
    window: int
    """The most tokens that it reads at once."""
    lowercases: bool

    @classmethod
    def read(cls, files: ModelFiles) -> Self:
        pooling = files.json("1_Pooling/config.json") or {"pooling_mode": "mean"}
        modes = _pooling_modes(pooling)
        if not _is_plain_bert(files) or modes not in (["mean"], ["cls"]):
            raise InputError(
                f"{files.model} can't run as a local embedder, which takes plain BERT models such "
                "as e5, BGE and MiniLM.",
                "Use local:intfloat/e5-small-v2, or serve this one with server:.",
            )
        if not files.has_tokenizer:
            raise InputError(
                f"{files.model} has no tokenizer.json, which a local embedder needs.",
                "Add it, or serve the model with server:.",
            )
        text_options = files.json("sentence_bert_config.json")
        return cls(
            prefix=_prefix(files),
            pooling=modes[0],
            pools_prefix=pooling.get("include_prompt", True),
            window=_window(files, text_options.get("max_seq_length")),
            lowercases=text_options.get("do_lower_case", False),
        )


def _is_plain_bert(files: ModelFiles) -> bool:
    config = files.config
    return (
        config.get("model_type") == "bert"
        and config.get("hidden_act") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
        and not any("Dense" in module["type"] for module in files.json("modules.json"))
    )


def _pooling_modes(pooling: dict[str, Any]) -> list[str]:
    """Newer files name the mode, and older ones have a flag for each."""
    if mode := pooling.get("pooling_mode"):
        return [mode] if isinstance(mode, str) else list(mode)
    flags = [key for key, is_on in pooling.items() if key.startswith("pooling_mode_") and is_on]
    return [_POOLING_OF_FLAG.get(flag, flag) for flag in flags]


def _prefix(files: ModelFiles) -> str:
    stated = files.json("config_sentence_transformers.json")
    prompts = stated.get("prompts") or {}
    default = prompts.get(stated.get("default_prompt_name"))
    return prefix_by_name(files.model.name) if default is None else str(default)


def _window(files: ModelFiles, max_seq_length: int | None) -> int:
    """Newer versions of sentence-transformers save the length with the tokenizer instead."""
    positions = files.config["max_position_embeddings"]
    stated = max_seq_length or files.json("tokenizer_config.json").get("model_max_length")
    return int(min(stated or positions, positions))
