"""A sentence-transformers model of the BERT family."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import ceil

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ssr_panel.errors import InputError
from ssr_panel.models.catalog import ModelName
from ssr_panel.models.local.bert_networks import BertNetwork, GpuBert, ProcessorBert
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.local.hardware import find_gpu, has_gpu_driver
from ssr_panel.models.protocols import Reads, Usage
from ssr_panel.progress import Watcher

_POOLINGS = {
    "mean": "mean",
    "cls": "cls",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_cls_token": "cls",
}
# A model doesn't state its languages, but its vocabulary is BERT's, mBERT's or XLM-R's.
_READS_BY_VOCABULARY: dict[int, Reads] = {
    30522: "English",
    28996: "English",
    119547: "many",
    250037: "many",
}


class LocalEmbedder:
    def __init__(self, model: ModelName, watcher: Watcher) -> None:
        files = self._files = ModelFiles(model, watcher)
        pooling = files.json("1_Pooling/config.json") or {"pooling_mode": "mean"}
        modes = [
            _POOLINGS.get(str(on if key == "pooling_mode" else key))
            for key, on in pooling.items()
            if key.startswith("pooling_mode") and on
        ]
        config = files.config
        if (
            (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu")
            or config.get("position_embedding_type", "absolute") != "absolute"
            or modes not in (["mean"], ["cls"])
            or any("Dense" in module["type"] for module in files.json("modules.json"))
            or not (files.folder / "tokenizer.json").exists()
        ):
            raise InputError(
                f"{model} can't run as a local embedder, which takes plain BERT models such as e5, "
                "BGE and MiniLM. Use local:intfloat/e5-small-v2, or serve this one with server:."
            )
        self._pooled = slice(1 if modes == ["cls"] else None)
        # e5 was trained with this prefix on both sides of a comparison, but its files don't say so.
        is_e5 = re.search(r"(?<![a-z0-9])e5(?![a-z0-9])", model.name.lower())
        self._prefix = "query: " if is_e5 else ""
        self.reads: Reads = _READS_BY_VOCABULARY.get(config["vocab_size"], "unknown")

    def knows_word(self, word: str) -> bool:
        return self.reads != "English" or self._tokenizer.token_to_id(word) is not None

    def load(self) -> None:
        _ = self._network

    def embed(self, texts: Sequence[str]) -> tuple[NDArray[np.float32], Usage]:
        network, tokenizer = self._network, self._tokenizer
        by_length: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)
        encoded = tokenizer.encode_batch_fast([self._prefix + text for text in texts])
        for row, first in enumerate(encoded):
            # A text longer than the window is read in pieces, which count by their length.
            for piece in (first, *first.overflowing):
                by_length[len(piece)].append((row, piece.ids))
        # Pieces of one length need no padding, so no text affects another.
        batches = [
            pieces[part::parts]
            for length, pieces in sorted(by_length.items(), reverse=True)
            for parts in [ceil(len(pieces) / max(1, network.tokens_in_a_batch // length))]
            for part in range(parts)
        ]
        tokens = [np.array([ids for _, ids in batch], np.int64) for batch in batches]
        vectors = np.zeros((len(texts), self._files.config["hidden_size"]), np.float32)
        for batch, means in zip(batches, network.means(tokens, self._pooled), strict=True):
            for (row, ids), mean in zip(batch, means, strict=True):
                vectors[row] += len(ids) * mean
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True), Usage(dollars=0.0)

    @cached_property
    def _network(self) -> BertNetwork:
        gpu = has_gpu_driver() and find_gpu()
        return GpuBert(self._files, gpu) if gpu else ProcessorBert(self._files)

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        files = self._files
        tokenizer = Tokenizer.from_file(str(files.folder / "tokenizer.json"))
        trained_on = files.json("sentence_bert_config.json").get("max_seq_length")
        tokenizer.enable_truncation(trained_on or files.config["max_position_embeddings"])
        tokenizer.no_padding()
        return tokenizer
