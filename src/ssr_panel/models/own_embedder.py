"""An embedder that the caller brings, as a function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ssr_panel.errors import InputError
from ssr_panel.models.protocols import Reads, Usage

EmbedFunction = Callable[[list[str]], ArrayLike]


@dataclass(frozen=True)
class OwnEmbedder:
    function: EmbedFunction
    reads: Reads = "unknown"
    prefix: str = ""

    def knows_word(self, word: str) -> bool:
        return True

    def load(self) -> None:
        """The caller has loaded it."""

    def embed(self, texts: Sequence[str]) -> tuple[NDArray[np.float32], Usage]:
        vectors = np.asarray(self.function(list(texts)), np.float32)
        if vectors.ndim != 2 or len(vectors) != len(texts):
            raise InputError(
                f"The embedder gave the shape {vectors.shape} for {len(texts)} texts.",
                "It must take a list of texts, and return a vector for each.",
            )
        return vectors, Usage()
