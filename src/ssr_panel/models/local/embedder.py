"""A sentence-transformers model of the BERT family."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, normalizers

from ssr_panel.hardware import find_gpu, has_gpu_driver
from ssr_panel.models.local.bert_networks import Batch, BertNetwork, GpuBert, ProcessorBert
from ssr_panel.models.local.embedder_config import EmbedderConfig
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.names import ModelName
from ssr_panel.models.protocols import Reads, Usage
from ssr_panel.progress import Watcher

# A model doesn't state its languages, but its vocabulary is BERT's, mBERT's or XLM-R's.
_READS_BY_VOCABULARY: dict[int, Reads] = {
    30522: "English",
    28996: "English",
    119547: "many",
    250037: "many",
}


class _Piece(NamedTuple):
    """As much of a text as the model reads at once."""

    row: int
    """The number of its text."""
    tokens: list[int]
    first_pooled: int
    """Its first token that counts towards the vector."""


class LocalEmbedder:
    def __init__(self, model: ModelName, watcher: Watcher, tuning: Path | None = None) -> None:
        self._tuning = tuning
        self._files = ModelFiles(model, watcher)
        self._config = EmbedderConfig.read(self._files)
        self.prefix = self._config.prefix
        self.reads: Reads = _READS_BY_VOCABULARY.get(self._files.config["vocab_size"], "unknown")

    def knows_word(self, word: str) -> bool:
        return self.reads != "English" or self._tokenizer.token_to_id(word) is not None

    def load(self) -> None:
        # Both are made on first use.
        _ = self._network, self._tokenizer

    def embed(self, texts: Sequence[str]) -> tuple[NDArray[np.float32], Usage]:
        groups = list(_alike_groups(self._pieces(texts), self._network.tokens_in_a_batch))
        means = self._network.means([self._batch(group) for group in groups])
        vectors = np.zeros((len(texts), self._files.config["hidden_size"]), np.float32)
        for group, group_means in zip(groups, means, strict=True):
            for piece, mean in zip(group, group_means, strict=True):
                # The pieces of a long text count by their length.
                vectors[piece.row] += len(piece.tokens) * mean
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True), Usage(dollars=0.0)

    def _pieces(self, texts: Sequence[str]) -> Iterator[_Piece]:
        first_pooled = 0
        if self.prefix and not self._config.pools_prefix:
            # Alone, the prefix ends in a separator, which isn't there when a text follows.
            first_pooled = len(self._tokenizer.encode(self.prefix)) - 1
        encodings = self._tokenizer.encode_batch_fast([self.prefix + text for text in texts])
        for row, encoding in enumerate(encodings):
            yield _Piece(row, encoding.ids, first_pooled)
            for overflow in encoding.overflowing:
                yield _Piece(row, overflow.ids, first_pooled=0)

    def _batch(self, group: list[_Piece]) -> Batch:
        start = group[0].first_pooled
        end = start + 1 if self._config.pooling == "cls" else None
        return Batch(np.array([piece.tokens for piece in group], np.int64), slice(start, end))

    @cached_property
    def _network(self) -> BertNetwork:
        gpu = find_gpu() if has_gpu_driver() else None
        if gpu:
            return GpuBert(self._files, gpu, self._tuning)
        return ProcessorBert(self._files, self._tuning)

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        tokenizer = self._files.tokenizer()
        tokenizer.enable_truncation(self._config.window)
        if self._config.lowercases:
            own = [tokenizer.normalizer] if tokenizer.normalizer else []
            tokenizer.normalizer = normalizers.Sequence([normalizers.Lowercase(), *own])
        return tokenizer


def _alike_groups(pieces: Iterator[_Piece], most_tokens: int) -> Iterator[list[_Piece]]:
    """Longest first. Pieces of one length need no padding, so no text affects another."""
    by_shape: dict[tuple[int, int], list[_Piece]] = defaultdict(list)
    for piece in pieces:
        by_shape[len(piece.tokens), piece.first_pooled].append(piece)
    for (length, _), alike in sorted(by_shape.items(), reverse=True):
        pieces_to_a_group = max(1, most_tokens // length)
        group_count = ceil(len(alike) / pieces_to_a_group)
        # Dealt out in turn, so that the groups are of nearly equal size.
        for first in range(group_count):
            yield alike[first::group_count]
