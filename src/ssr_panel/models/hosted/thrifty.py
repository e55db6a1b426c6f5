"""A hosted embedder that never pays twice for a text, and stops at a cap."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from ssr_panel.errors import SSRError
from ssr_panel.files import cache_folder
from ssr_panel.models.embedding_inputs import most_tokens
from ssr_panel.models.hosted.embedder import HostedEmbedder
from ssr_panel.models.hosted.endpoints import Endpoint
from ssr_panel.models.hosted.vector_cache import VectorCache
from ssr_panel.models.names import ModelName
from ssr_panel.models.pricing import Tariff, total_cost
from ssr_panel.models.protocols import Usage

_BATCH = 2048


class ThriftyEmbedder(HostedEmbedder):
    def __init__(self, model: ModelName, endpoint: Endpoint, max_cost: float) -> None:
        super().__init__(model, endpoint)
        self._tariff, self._cap, self._spent = Tariff.of_embedder(model), max_cost, 0.0
        self._counting = Lock()

    def embed(self, texts: Sequence[str]) -> tuple[NDArray[np.float32], Usage]:
        keys = {text: sha256(f"{self._identity}\n{text}".encode()).digest() for text in texts}
        cache = VectorCache(cache_folder() / "embeddings.sqlite")
        vectors, costs = cache.find(keys), []
        missing = [text for text in keys if text not in vectors]
        for start in range(0, len(missing), _BATCH):
            batch = missing[start : start + _BATCH]
            bought, usage = self._buy(batch)
            vectors.update(zip(batch, bought, strict=True))
            costs.append(usage.dollars)
            cache.add([keys[text] for text in batch], bought)
        return np.array([vectors[text] for text in texts]), Usage(dollars=total_cost(costs))

    def _buy(self, texts: Sequence[str]) -> tuple[NDArray[np.float32], Usage]:
        most = self._tariff.ceiling(most_tokens(texts, self.prefix), 0)
        # Threads can share a rater, so the most that a request could cost is held while it is out.
        with self._counting:
            if most and self._spent + most > self._cap:
                raise SSRError(
                    f"The next request could take the cost past its cap of ${self._cap:g}. Raise "
                    "--max-cost to go on: what was paid for is cached."
                )
            self._spent += most
        vectors, usage = super().embed(texts)
        with self._counting:
            self._spent += self._tariff.against_cap(usage, most) - most
        return vectors, usage

    @cached_property
    def _identity(self) -> str:
        """All that a vector depends on, other than its text."""
        identity = f"{self._endpoint.url} {self._model}"
        if self.prefix:
            identity += f" {self.prefix!r}"
        if self._model.provider not in ("server", "ollama"):
            return identity
        # The user's own server can load another model under the same name.
        (probe,), _ = super().embed(["Which model is this?"])
        return f"{identity} {len(probe)} {np.argsort(probe, kind='stable')[-8:]}"
