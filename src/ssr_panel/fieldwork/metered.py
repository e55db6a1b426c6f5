"""An embedder that spends from a budget."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext

import numpy as np
from numpy.typing import NDArray

from ssr_panel.fieldwork.budget import Budget
from ssr_panel.models.embedding_inputs import most_tokens
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Embedder, Reads, Usage
from ssr_panel.record.rows import Charge

# An embedder's tokenizer can cut an answer finer than the model that wrote it did.
_EMBEDDED_TOKENS_PER_TOKEN = 2


class MeteredEmbedder:
    def __init__(
        self,
        embedder: Embedder,
        tariff: Tariff,
        budget: Budget,
        on_charge: Callable[[Charge], None] | None = None,
    ) -> None:
        self._embedder, self._tariff = embedder, tariff
        self._budget, self._on_charge = budget, on_charge
        self._is_prepaid = False

    @property
    def reads(self) -> Reads:
        return self._embedder.reads

    @property
    def prefix(self) -> str:
        return self._embedder.prefix

    def knows_word(self, word: str) -> bool:
        return self._embedder.knows_word(word)

    def load(self) -> None:
        self._embedder.load()

    def embed(self, texts: Sequence[str]) -> tuple[NDArray[np.float32], Usage]:
        ceiling = self.ceiling(texts)
        # Prepaid work runs in a thread while requests wait for room, which only their own event
        # loop may signal.
        with nullcontext() if self._is_prepaid else self._budget.holding(ceiling):
            try:
                vectors, usage = self._embedder.embed(texts)
            except Exception:
                # Some of its requests may have been billed.
                self._budget.spend(ceiling)
                raise
            counted = self._tariff.against_cap(usage, ceiling)
            self._budget.spend(counted)
        if self._on_charge:
            self._on_charge(Charge(str(self._tariff.model), "embedding", usage, counted))
        return vectors, usage

    def ceiling(self, texts: Sequence[str]) -> float:
        return self._tariff.ceiling(most_tokens(texts, self.prefix), 0)

    def ceiling_for_an_answer(self, max_tokens: int) -> float:
        return self._tariff.ceiling(max_tokens * _EMBEDDED_TOKENS_PER_TOKEN + len(self.prefix), 0)

    @contextmanager
    def prepaid(self) -> Iterator[None]:
        """Within this, the caller already holds room in the budget for what is embedded."""
        self._is_prepaid = True
        try:
            yield
        finally:
            self._is_prepaid = False
