"""A hosted embedder that never pays twice for a text."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from ssr_panel.files import cache_folder
from ssr_panel.models.hosted.endpoints import Endpoint
from ssr_panel.models.hosted.vector_cache import VectorCache
from ssr_panel.models.names import ModelName
from ssr_panel.models.pricing import total_cost
from ssr_panel.models.protocols import Embedder, Usage

_BATCH = 2048


class CachedEmbedder:
    def __init__(self, source: Embedder, model: ModelName, endpoint: Endpoint) -> None:
        self._source, self._model, self._endpoint = source, model, endpoint
        self.reads, self.prefix = source.reads, source.prefix

    def knows_word(self, word: str) -> bool:
        return self._source.knows_word(word)

    def load(self) -> None:
        self._source.load()

    def embed(self, texts: Sequence[str]) -> tuple[NDArray[np.float32], Usage]:
        keys = {text: sha256(f"{self._identity}\n{text}".encode()).digest() for text in texts}
        cache = VectorCache(cache_folder() / "embeddings.sqlite")
        vectors, costs = cache.find(keys), []
        missing = [text for text in keys if text not in vectors]
        for start in range(0, len(missing), _BATCH):
            batch = missing[start : start + _BATCH]
            bought, usage = self._source.embed(batch)
            vectors.update(zip(batch, bought, strict=True))
            costs.append(usage.dollars)
            cache.add([keys[text] for text in batch], bought)
        return np.array([vectors[text] for text in texts]), Usage(dollars=total_cost(costs))

    @cached_property
    def _identity(self) -> str:
        """All that a vector depends on, other than its text."""
        identity = f"{self._endpoint.url} {self._model}"
        if self.prefix:
            identity += f" {self.prefix!r}"
        if not self._model.is_own_server:
            return identity
        # The user's own server can load another model under the same name.
        (probe,), _ = self._source.embed(["Which model is this?"])
        return f"{identity} {len(probe)} {np.argsort(probe, kind='stable')[-8:]}"
