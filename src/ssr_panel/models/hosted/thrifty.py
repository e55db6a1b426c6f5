"""A hosted embedder that never pays twice for a text, and stops at a cap."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from hashlib import sha256
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from ssr_panel.errors import SSRError
from ssr_panel.models.catalog import ModelName
from ssr_panel.models.hosted.embedder import HostedEmbedder
from ssr_panel.models.hosted.endpoints import Endpoint
from ssr_panel.models.pricing import Tariff, total_cost
from ssr_panel.models.protocols import Usage
from ssr_panel.tables.files import cache_folder

_BATCH = 2048
_MOST_KEPT_BYTES = 2_000_000_000


class ThriftyEmbedder(HostedEmbedder):
    """The cache holds vectors under digests of their texts, never the texts."""

    def __init__(self, model: ModelName, endpoint: Endpoint, max_cost: float) -> None:
        super().__init__(model, endpoint)
        self._tariff, self._cap, self._spent = Tariff.of_embedder(model), max_cost, 0.0
        self._counting = Lock()

    def embed(self, texts: Sequence[str]) -> tuple[NDArray[np.float32], Usage]:
        keys = {text: sha256(f"{self._identity}\n{text}".encode()).digest() for text in texts}
        vectors, costs = {}, []
        with _cache() as cache:
            for text, key in keys.items():
                for (stored,) in cache.execute("SELECT vector FROM vectors WHERE key = ?", (key,)):
                    vectors[text] = np.frombuffer(stored, "<f4")
            missing = [text for text in keys if text not in vectors]
            for start in range(0, len(missing), _BATCH):
                batch = missing[start : start + _BATCH]
                bought, usage = self._buy(batch)
                vectors.update(zip(batch, bought, strict=True))
                costs.append(usage.dollars)
                _keep(cache, [(keys[text], vectors[text].astype("<f4").data) for text in batch])
        return np.array([vectors[text] for text in texts]), Usage(dollars=total_cost(costs))

    def _buy(self, texts: Sequence[str]) -> tuple[NDArray[np.float32], Usage]:
        most = self._tariff.ceiling(sum(len(text.encode()) for text in texts), 0)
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
        identity = f"{self._endpoint.url} {self._model}"
        if self._model.provider not in ("server", "ollama"):
            return identity
        # The user's own server can load another model under the same name.
        (probe,), _ = super().embed(["Which model is this?"])
        return f"{identity} {len(probe)} {np.argsort(probe, kind='stable')[-8:]}"


def _keep(cache: sqlite3.Connection, rows: Sequence[tuple[bytes, memoryview]]) -> None:
    with cache:
        cache.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
        kept = _MOST_KEPT_BYTES // rows[0][1].nbytes
        oldest = "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?"
        cache.execute(oldest, (kept,))


@contextmanager
def _cache() -> Iterator[sqlite3.Connection]:
    path = cache_folder() / "embeddings.sqlite"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path, timeout=60)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, vector BLOB)")
            yield cache
    except (OSError, sqlite3.Error) as error:
        raise SSRError(
            f"The cache {path} could not be used: {error}. Delete it, or set SSR_CACHE_DIR to "
            "another folder."
        ) from None
